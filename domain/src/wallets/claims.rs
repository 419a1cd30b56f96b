//! Whose wallet a request is for, and what shows that it may be charged.

use async_graphql::{InputObject, SimpleObject};
use canteen_entities::{
    DinerId, MemberId, RestaurantId, Timestamp,
    member::{self, MemberStatus},
    wallet::{Column, Entity},
};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, sea_query::Expr};
use serde::{Deserialize, Serialize};

use super::purse::{Purse, Purses};
use crate::{
    App, Error, Refusal, Result, UserErrorCode,
    accounts::access::{Diner, Grant, can},
    check::{self, Checked},
    codes, limits, members, text,
};

/// What someone shows at the counter. Give exactly one.
#[derive(Clone, InputObject, Serialize, Deserialize)]
pub struct BadgeInput {
    /// Their member number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub badge_number: Option<String>,
    /// From `payCodeCreate`, on their phone.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[graphql(secret)]
    pub pay_code: Option<String>,
}

/// Lets a cashier charge the wallet once.
#[derive(Clone, SimpleObject)]
pub struct PayCode {
    /// 18 digits, to show as a bar code or a QR code.
    pub code: String,
    /// It works until then, or until it is used or another is made.
    pub expires_at: Timestamp,
}

/// It is looked up before any lock is taken, and checked again under the wallet's.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Claim {
    Diner(DinerId, Vec<(RestaurantId, MemberId)>),
    Badge(Option<MemberId>),
    PayCode(Option<MemberId>, String),
}

impl Claim {
    pub fn of_diner(diner: &Diner) -> Self {
        Self::Diner(diner.id, diner.memberships.to_vec())
    }

    pub async fn at_counter(app: &App, grant: &Grant<can::TakeOrders>, shown: &BadgeInput) -> Result<Self> {
        let restaurant_id =
            grant.scope().restaurant_id().ok_or_else(|| Error::internal("a counter with no restaurant"))?;
        match (&shown.badge_number, &shown.pay_code) {
            (Some(number), None) => {
                check::length("badgeNumber", number, 1..=limits::NAME_CHARS)?;
                Ok(Self::Badge(
                    members::by_number(app.db.reader(), restaurant_id, number).await?.map(|member| member.id),
                ))
            }
            (None, Some(typed)) => {
                check::length("payCode", typed, 1..=limits::NAME_CHARS)?;
                let code = codes::read(typed);
                let holder =
                    Entity::find().filter(Column::PayCode.eq(&code)).filter(Column::RestaurantId.eq(restaurant_id));
                let holder = holder.filter(Column::PayCodeExpiresAt.gt(app.now())).one(app.db.reader()).await?;
                Ok(Self::PayCode(holder.map(|wallet| wallet.id), code))
            }
            _ => Err(check::one_of("badgeNumber", "payCode").into()),
        }
    }

    pub fn member_id(&self, restaurant_id: RestaurantId) -> Option<MemberId> {
        match self {
            Self::Diner(_, memberships) => memberships.iter().find(|(at, _)| *at == restaurant_id).map(|(_, id)| *id),
            Self::Badge(id) | Self::PayCode(id, _) => *id,
        }
    }

    /// The wallet, if it is that of an active member and the claim still holds.
    pub fn check<'p>(&self, purses: &'p Purses, restaurant_id: RestaurantId) -> Checked<&'p Purse> {
        let holds = |purse: &&Purse| match self {
            Self::Diner(id, _) => purse.standing.member.diner_id == Some(*id),
            Self::Badge(_) => true,
            Self::PayCode(_, code) => purse.wallet.pay_code.as_ref() == Some(code),
        };
        let purse =
            self.member_id(restaurant_id).and_then(|id| purses.get(id)).filter(holds).ok_or_else(|| self.unknown())?;
        members::check_active(&purse.standing.member).map(|()| purse)
    }

    pub fn use_up(&self, purse: &mut Purse) {
        if let Self::PayCode(..) = self {
            (purse.wallet.pay_code, purse.wallet.pay_code_expires_at) = (None, None);
        }
    }

    fn unknown(&self) -> Refusal {
        match self {
            Self::Diner(..) => members::members_only(),
            Self::Badge(_) => UserErrorCode::NotFound
                .because(text!("No member has that number.", "没有该编号的会员。"))
                .at("badgeNumber"),
            Self::PayCode(..) => UserErrorCode::WrongCredentials
                .because(text!(
                    "That pay code is used, old or wrong. Ask for a new one.",
                    "付款码已使用、已过期或有误，请刷新后重试。"
                ))
                .at("payCode"),
        }
    }
}

/// Who is at the counter. It does not use up a pay code.
pub async fn holder(app: &App, grant: Grant<can::TakeOrders>, shown: BadgeInput) -> Result<Option<member::Model>> {
    match Claim::at_counter(app, &grant, &shown).await? {
        Claim::Badge(Some(id)) | Claim::PayCode(Some(id), _) => members::stored(app.db.reader(), id).await,
        _ => Ok(None),
    }
}

pub async fn new_pay_code(app: &App, diner: &Diner, restaurant_id: RestaurantId) -> Result<PayCode> {
    diner.take_turn(app).await?;
    let member = members::of_diner(app, diner).await?.into_iter().find(|member| member.restaurant_id == restaurant_id);
    let member = member.filter(|member| member.status != MemberStatus::Left).ok_or_else(members::members_only)?;
    members::check_active(&member)?;
    // WeChat's and Alipay's codes begin with 1, 2 and 3, so a scanner can tell ours apart.
    let code = format!("9{:017}", rand::random_range(0..10_u64.pow(17)));
    let expires_at = app.now().plus_seconds(limits::PAY_CODE_SECONDS);
    Entity::update_many()
        .col_expr(Column::PayCode, Expr::value(&code))
        .col_expr(Column::PayCodeExpiresAt, Expr::value(expires_at))
        .filter(Column::Id.eq(member.id))
        .exec(app.db.writer())
        .await?;
    Ok(PayCode { code, expires_at })
}
