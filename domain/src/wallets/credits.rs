//! What staff put into one wallet, or take out of it.

use std::sync::Arc;

use async_graphql::InputObject;
use canteen_entities::{
    BranchId, Date, MemberId, Money,
    ledger_entry::{HouseAccount, LedgerEntryKind},
    member::{self, MemberStatus},
    role::Permission,
    wallet::{Draw, Terms, WalletFund},
};
use canteen_platform::writes::Writes;
use serde::Serialize;

use super::{
    Wallet,
    purse::{Memo, Purse, Purses, insufficient},
};
use crate::{
    App, Refusal, Result, UserErrorCode,
    accounts::access::{Grant, Scope, Staff, can},
    check::{self, Checked},
    idempotency::{Key, Keys},
    limits,
    members::{self, Roster},
    text,
};

/// A counter top-up, or a grant of subsidy.
#[derive(InputObject, Serialize)]
pub struct WalletCreditInput {
    /// Whose wallet.
    pub member_id: MemberId,
    /// CASH records that the amount has been handed over.
    pub fund: WalletFund,
    /// How much.
    pub amount: Money,
    /// The last day on which a subsidy can be spent. Omitted: it never expires.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expires_on: Option<Date>,
    /// The branch whose counter took the cash. Omitted: the employee's own, if they have one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub branch_id: Option<BranchId>,
    /// Any text of up to 128 characters. A repeat credits nothing more.
    pub idempotency_key: String,
}

/// A correction.
#[derive(InputObject, Serialize)]
pub struct WalletAdjustInput {
    /// Whose wallet.
    pub member_id: MemberId,
    /// Which of its funds.
    pub fund: WalletFund,
    /// How much to add or, if negative, to take.
    pub amount: Money,
    /// Of the subsidy. Omitted: what is added never expires, and what is taken is what expires soonest.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expires_on: Option<Date>,
    /// Shown on the member's statement.
    pub reason: String,
    /// Any text of up to 128 characters. A repeat changes nothing more.
    pub idempotency_key: String,
}

/// The terms of what is added to a fund; None for cash.
pub(super) fn terms(fund: WalletFund, expires_on: Option<Date>, today: Date) -> Checked<Option<Terms>> {
    let message = match (fund, expires_on) {
        (WalletFund::Cash, None) => return Ok(None),
        (WalletFund::Cash, Some(_)) => text!("Cash does not expire.", "现金余额不会过期。"),
        (WalletFund::Subsidy, Some(last)) if last < today => text!("That day is past.", "该日期已过。"),
        (WalletFund::Subsidy, until) => return Ok(Some(Terms { from: None, until })),
    };
    Err(check::invalid("expiresOn", message))
}

/// Adds to the wallet of someone who has not left.
pub(super) fn add(purse: &mut Purse, subsidy: Option<Terms>, amount: Money, memo: &Memo) -> Checked {
    if purse.standing.member.status == MemberStatus::Left {
        members::check_active(&purse.standing.member).map_err(|refusal| refusal.at("memberId"))?;
    }
    let fund = if subsidy.is_some() { WalletFund::Subsidy } else { WalletFund::Cash };
    purse.check_room("amount", fund, check::sum("amount", amount)?)?;
    purse.post(Draw { subsidy, amount }, memo);
    Ok(())
}

pub async fn credit(app: &App, staff: &Staff, input: WalletCreditInput) -> Result<Wallet> {
    let member =
        members::stored(app.db.reader(), input.member_id).await?.filter(|member| staff.works_for(member.restaurant_id));
    let restaurant_id = member.ok_or_else(|| Refusal::not_found("memberId"))?.restaurant_id;
    if !(input.fund == WalletFund::Cash && staff.holds(Permission::TakeOrders)) {
        staff.at_restaurant::<can::ManageWallets>(restaurant_id)?;
    }
    let branch_id = input.branch_id.or(staff.scope().branch_id());
    if let Some(id) = branch_id {
        let theirs = |scope: &Scope| staff.scope().includes(*scope) && scope.restaurant_id() == Some(restaurant_id);
        Scope::of_branch(app, id).await?.filter(theirs).ok_or_else(|| Refusal::not_found("branchId"))?;
    }
    let (key, today) =
        (Key::new(staff.record().id.0, &input.idempotency_key, &input)?, super::today(app, restaurant_id).await?);
    let (kind, account) = match input.fund {
        WalletFund::Cash => (LedgerEntryKind::TopUp, HouseAccount::Counter),
        WalletFund::Subsidy => (LedgerEntryKind::Grant, HouseAccount::Subsidies),
    };
    let memo = Memo { branch_id, by: Some(staff.record().id), ..Memo::new(kind, account, app.now()) };
    once(app, &key, input.member_id, |purse| {
        add(purse, terms(input.fund, input.expires_on, today)?, input.amount, &memo)
    })
    .await
}

pub async fn adjust(app: &App, staff: &Staff, input: WalletAdjustInput) -> Result<Wallet> {
    let (_, grant) = members::granted::<can::ManageWallets>(app, staff, "memberId", input.member_id).await?;
    let (key, today) = (Key::new(grant.by().0, &input.idempotency_key, &input)?, super::today(app, grant.at()).await?);
    let change = |purse: &mut Purse| {
        let reason = Some(check::required_prose("reason", &input.reason, limits::NOTE_CHARS)?);
        let memo = Memo {
            by: Some(grant.by()),
            reason,
            ..Memo::new(LedgerEntryKind::Adjustment, HouseAccount::Adjustments, app.now())
        };
        let subsidy = terms(input.fund, input.expires_on, today)?;
        if input.amount >= Money::ZERO {
            return add(purse, subsidy, input.amount, &memo);
        }
        let wanted = -input.amount;
        let draws = match input.fund {
            WalletFund::Cash => vec![Draw { subsidy, amount: wanted.min(purse.wallet.cash) }],
            WalletFund::Subsidy => purse.subsidy_for(wanted, |terms| {
                input
                    .expires_on
                    .map_or(terms.until.is_none_or(|last| today <= last), |named| terms.until == Some(named))
            }),
        };
        if draws.iter().map(|draw| draw.amount).sum::<Money>() < wanted {
            return Err(insufficient().at("amount"));
        }
        purse.take(&draws, &memo);
        Ok(())
    };
    once(app, &key, input.member_id, change).await
}

async fn once(app: &App, key: &Key, id: MemberId, change: impl FnOnce(&mut Purse) -> Checked) -> Result<Wallet> {
    let tx = app.begin().await?;
    let (mut purses, mut writes) = (Purses::lock(&tx, &[id].into(), []).await?, Writes::default());
    let mut keys = Keys::load(&tx, vec![key]).await?;
    if keys.repeat_of::<MemberId>(key)?.is_none() {
        change(purses.edit(id)?)?;
        keys.add(key, id.0, app.now());
    }
    keys.flush(&mut writes);
    purses.commit(tx, writes).await?;
    super::find(app, id).await
}

/// Their cash has been handed over, and their subsidy lapses. It can be done again for a refund that came afterwards.
pub async fn leave(app: &App, staff: &Staff, id: MemberId, paid_out: Money) -> Result<member::Model> {
    let (_, grant): (_, Grant<can::ManageWallets, _>) = members::granted(app, staff, "id", id).await?;
    let today = super::today(app, grant.at()).await?;
    let mut roster = Roster::lock(app, grant.author()).await?;
    let mut purses = Purses::lock(&roster.office.tx, &[id].into(), []).await?;
    let purse = purses.edit(id)?;
    let (before, cash) = (purse.standing.member.clone(), purse.wallet.cash);
    if before.status == MemberStatus::Left && cash.is_zero() {
        return Err(Refusal::wrong_status("id", text!("They have left already.", "该会员已退出。")).into());
    }
    if paid_out != cash {
        let changed = UserErrorCode::PriceChanged
            .because(text!("The wallet holds another amount of cash.", "钱包的现金余额与此不符。"));
        return Err(Refusal { current_total: Some(cash), ..changed.at("paidOut") }.into());
    }
    let member =
        roster.put(Some(&before), member::Model { status: MemberStatus::Left, ..member::Model::clone(&before) })?;
    let memo = Memo { by: Some(grant.by()), ..Memo::new(LedgerEntryKind::PayOut, HouseAccount::Counter, app.now()) };
    purse.take(&[Draw { subsidy: None, amount: cash }], &memo);
    purse.standing.member = Arc::new(member.clone());
    purse.let_lapse(today, app.now());
    purses.flush(&mut roster.office.writes);
    roster.commit().await.map(|()| member)
}
