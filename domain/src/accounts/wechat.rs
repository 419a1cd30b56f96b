//! Who a diner is to a restaurant's WeChat apps.

use std::net::IpAddr;

use async_graphql::Enum;
use canteen_entities::{
    DinerId, RestaurantId,
    merchant::{self, MerchantKind},
    wechat_identity::{Column, Entity, Model},
};
use canteen_providers::wechat::{self, Kind, Refused};
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, IntoActiveModel, QueryFilter};
use serde::Serialize;

use super::{
    access::Diner,
    diners,
    sign_in::{self, Token},
};
use crate::{App, Error, Result, UserErrorCode, check, limits, merchants, text};

/// Where WeChat shows the diner's app. Each knows a person under another id.
#[derive(Clone, Copy, PartialEq, Eq, Enum, Serialize)]
pub enum WechatApp {
    MiniProgram,
    /// A web page opened inside WeChat.
    ServiceAccount,
}

impl WechatApp {
    async fn of(self, app: &App, restaurant_id: RestaurantId) -> Result<Option<merchant::Model>> {
        let kind = if self == Self::MiniProgram {
            MerchantKind::WechatMiniProgram
        } else {
            MerchantKind::WechatServiceAccount
        };
        merchants::in_use(app, restaurant_id, kind).await
    }
}

/// Where a page inside WeChat goes to get a code. None if the restaurant has no service account.
pub async fn authorize_url(
    app: &App,
    restaurant_id: RestaurantId,
    return_path: &str,
    state: &str,
) -> Result<Option<String>> {
    let back = check::own_url("returnPath", &app.config.public_url, return_path)?;
    if state.len() > 128 || !state.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return Err(check::invalid(
            "state",
            text!("state must be up to 128 letters and digits.", "state 必须是不超过 128 位的字母和数字。"),
        )
        .into());
    }
    let account = WechatApp::ServiceAccount.of(app, restaurant_id).await?;
    Ok(account.map(|account| wechat::authorize_url(&account.account, &back, state)))
}

/// Someone whom the app has not seen before becomes a new diner.
pub(crate) async fn sign_in(
    app: &App,
    from: IpAddr,
    restaurant_id: RestaurantId,
    wechat_app: WechatApp,
    code: &str,
) -> Result<(DinerId, Token)> {
    check::length("code", code, 1..=limits::KEY_CHARS)?;
    sign_in::take_newcomers_turn(app, from).await?;
    let off = || {
        UserErrorCode::MethodUnavailable
            .because(text!("Signing in with WeChat is not set up here.", "本餐厅未开通微信登录。"))
            .at("app")
    };
    let account = wechat_app.of(app, restaurant_id).await?.ok_or_else(off)?;
    let kind = if wechat_app == WechatApp::MiniProgram { Kind::MiniProgram } else { Kind::ServiceAccount };
    let answer =
        wechat::open_id(&app.http()?, &app.config.providers.wechat, &merchants::open(app, &account)?, kind, code)
            .await?;
    let open_id = answer.map_err(|refused| match refused {
        Refused::BadCode => UserErrorCode::WrongCredentials
            .because(text!("WeChat's code is old or used. Try again.", "微信登录凭证已失效，请重试。"))
            .at("code")
            .into(),
        Refused::Blocked => UserErrorCode::AccountDisabled
            .because(text!("WeChat does not let this account sign in.", "微信限制了该账号登录。"))
            .into(),
        Refused::TooOften => Error::RateLimited { retry_after_seconds: 60 },
    })?;

    let (tx, key) = (app.begin().await?, (account.account, open_id));
    if Entity::find_by_id(key.clone()).one(&tx).await?.is_none() {
        let new =
            Model { app_id: key.0.clone(), open_id: key.1.clone(), diner_id: diners::insert(app, &tx, None).await? };
        // Of two first sign-ins at once, both get the diner of the one that came first.
        Entity::insert(new.into_active_model())
            .on_conflict_do_nothing_on([Column::AppId, Column::OpenId])
            .exec_without_returning(&tx)
            .await?;
    }
    let diner_id = Entity::find_by_id(key)
        .one(&tx)
        .await?
        .ok_or_else(|| Error::unavailable("the account is being deleted"))?
        .diner_id;
    let token = sign_in::as_diner(app, &tx, diner_id).await?;
    tx.commit().await?;
    Ok((diner_id, token))
}

pub(crate) async fn identities(db: &impl ConnectionTrait, id: DinerId) -> Result<Vec<Model>> {
    Ok(Entity::find().filter(Column::DinerId.eq(id)).all(db).await?)
}

pub(crate) async fn identity_of(
    app: &App,
    diner: &Diner,
    restaurant_id: RestaurantId,
    wechat_app: WechatApp,
) -> Result<Option<Model>> {
    let Some(account) = wechat_app.of(app, restaurant_id).await? else { return Ok(None) };
    Ok(identities(app.db.reader(), diner.id).await?.into_iter().find(|identity| identity.app_id == account.account))
}

/// Whoever signs in as one diner, or has done, is the other from now on.
pub(crate) async fn hand_over(db: &impl ConnectionTrait, from: DinerId, to: DinerId) -> Result<()> {
    use canteen_entities::sign_in::{Column::DinerId as Holder, Entity as SignIns};
    Entity::update_many().col_expr(Column::DinerId, to.into()).filter(Column::DinerId.eq(from)).exec(db).await?;
    Ok(SignIns::update_many().col_expr(Holder, to.into()).filter(Holder.eq(from)).exec(db).await.map(drop)?)
}

pub(crate) async fn forget(db: &impl ConnectionTrait, id: DinerId) -> Result<()> {
    Ok(Entity::delete_many().filter(Column::DinerId.eq(id)).exec(db).await.map(drop)?)
}
