//! A party's stay at a table. A QR code names a table and gives no sight of anything: only a diner who opened the visit,
//! or who gave its code, sees its orders.

mod seating;
mod serving;
pub mod view;

use std::sync::Arc;

use canteen_entities::{VisitId, visit};
use sea_orm::EntityTrait;

pub use self::{
    seating::{join, open},
    serving::{clear, close, move_to},
};
use crate::{
    App, Refusal, Result,
    accounts::access::{Can, Diner, Grant, Staff},
    desk::Desk,
    orders::{self, Bill, Charged, Order, VisitPaymentInput},
};

/// A visit with its orders, oldest first.
#[derive(PartialEq)]
pub struct Visit {
    pub record: visit::Model,
    pub orders: Vec<Order>,
}

impl Visit {
    /// Its orders must have been asked for.
    fn on(desk: &Desk, record: visit::Model) -> Arc<Self> {
        Arc::new(Self { orders: desk.orders.of_visit(record.id), record })
    }
}

async fn stored(app: &App, id: VisitId) -> Result<Option<visit::Model>> {
    Ok(visit::Entity::find_by_id(id).one(app.db.reader()).await?)
}

async fn granted<P: Can>(app: &App, staff: &Staff, field: &str, id: VisitId) -> Result<Grant<P>> {
    staff.over_record(app, field, stored(app, id).await?.map(|visit| visit.branch_id)).await
}

/// One of the party pays for all of its unpaid orders.
pub async fn start_payment(app: &App, diner: &Diner, input: VisitPaymentInput) -> Result<Charged> {
    let visit = stored(app, input.visit_id).await?.filter(|visit| visit.diner_ids.contains(&diner.id));
    let found = visit.map(|visit| visit.branch_id).ok_or_else(|| Refusal::not_found("visitId").into());
    let request = orders::Request::new(
        diner.id.0,
        &input.idempotency_key,
        &input,
        Bill::Visit(input.visit_id),
        input.expected_total,
    )?;
    orders::pay_online(app, diner, found, request, input.method).await
}

/// The cashier has been handed the money for all of its unpaid orders.
pub async fn record_cash(app: &App, staff: &Staff, input: orders::VisitCashInput) -> Result<Charged> {
    let grant = granted(app, staff, "visitId", input.visit_id).await?;
    let request = orders::Request::new(
        grant.by().0,
        &input.idempotency_key,
        &input,
        Bill::Visit(input.visit_id),
        Some(input.expected_total),
    )?;
    orders::pay_in_cash(app, grant, request).await
}
