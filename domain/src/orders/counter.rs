//! The counter: orders that staff enter for a walk-up diner, and cash.

use async_graphql::InputObject;
use canteen_entities::{Money, OrderId, RefundId, TableId, VisitId, order::Actor, payment::PaymentMethod, refund};
use serde::{Deserialize, Serialize};

use super::{
    Bill, Order, OrderInput, Paid, Request, pay_in_cash,
    place::{Place, Placer},
    settle::Refunded,
};
use crate::{
    App, Refusal, Result,
    accounts::access::{Grant, Staff, can},
    desk,
    idempotency::Key,
    page::{Page, PageRequest},
    payments, tables, text,
    wallets::claims::{BadgeInput, Claim},
};

type MayTake = Grant<can::TakeOrders>;

/// What staff add to an order that they enter.
#[derive(Clone, Default, InputObject, Serialize, Deserialize)]
#[graphql(name = "CounterInput")]
pub struct CounterDetails {
    /// What to call the diner.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Where tables are untracked: the table to bring it to. Elsewhere give the order a `visitId`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub table_id: Option<TableId>,
    /// Records that its total has been handed over, so that it is placed and paid in one step, or neither.
    #[graphql(default = false)]
    pub paid_in_cash: bool,
    /// The member that it is for, who gets their discount. With the order's `payFromWallet`, their wallet pays.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub member: Option<BadgeInput>,
}

/// Cash for one order.
#[derive(InputObject, Serialize)]
pub struct CashInput {
    /// An unpaid order.
    pub order_id: OrderId,
    /// Any text of up to 128 characters. A repeat returns the same payment.
    pub idempotency_key: String,
}

/// Cash for all of a party's unpaid orders.
#[derive(InputObject, Serialize)]
pub struct VisitCashInput {
    /// The visit, open or closed.
    pub visit_id: VisitId,
    /// Any text of up to 128 characters. A repeat returns the same payment.
    pub idempotency_key: String,
    /// The `amountDue` that the cashier took. If the party has ordered since, the answer is PRICE_CHANGED.
    pub expected_total: Money,
}

pub async fn place_at_counter(app: &App, grant: MayTake, input: OrderInput, details: CounterDetails) -> Result<Order> {
    let key = Key::new(grant.by().0, &input.idempotency_key, &(&input, &details))?;
    let table = match details.table_id {
        Some(id) => tables::find(app, id).await?,
        None => None,
    };
    let claim = match &details.member {
        Some(shown) => Some(Claim::at_counter(app, &grant, shown).await?),
        None => None,
    };
    let mut place = Place::new(app, key, Placer::Counter(grant.by(), details), input, table).await?;
    place.claim = claim;
    desk::submit(app, place).await
}

pub async fn record_cash(app: &App, staff: &Staff, input: CashInput) -> Result<Paid> {
    let grant: MayTake =
        staff.over_record(app, "orderId", super::search::branch_of(app, input.order_id).await?).await?;
    let request = Request::new(grant.by().0, &input.idempotency_key, &input, Bill::Order(input.order_id), None)?;
    Ok(pay_in_cash(app, grant, request).await?.paid(None))
}

/// Oldest first.
pub async fn cash_refunds_owed(app: &App, grant: MayTake, request: PageRequest) -> Result<Page<refund::Model>> {
    payments::cash_owed(app, grant.at(), request).await
}

/// The cashier has handed over the cash of a refund.
pub async fn hand_back_cash(app: &App, staff: &Staff, id: RefundId) -> Result<Order> {
    let refund = payments::find_refund(app, id).await?.filter(|refund| refund.method == PaymentMethod::Cash);
    let refund = refund.ok_or_else(|| Refusal::not_found("id"))?;
    let grant: MayTake = staff.over_record(app, "id", Some(refund.branch_id)).await?;
    let order = desk::submit(app, Refunded { refund, by: Actor::Employee(grant.by()) }).await?;
    Ok(order
        .ok_or_else(|| Refusal::wrong_status("id", text!("This cash has been handed back.", "该笔现金已退还。")))?)
}
