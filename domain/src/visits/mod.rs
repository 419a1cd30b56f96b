//! A party's stay at a table. A QR code names a table and gives no sight of anything: only a diner who opened the visit,
//! or who gave its code, sees its orders.

mod seating;
mod serving;
pub mod view;

use std::sync::Arc;

use canteen_entities::{DinerId, VisitId, dining_table, visit};
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QuerySelect, QueryTrait};

pub use self::{
    seating::{join, open},
    serving::{clear, close, move_to},
};
use crate::{
    App, Refusal, Result,
    accounts::access::{Can, Diner, Grant, Staff},
    desk::Desk,
    log::Locked,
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
    let choice = orders::Choice { method: input.method, client: input.client.as_ref(), allow_partial: false };
    orders::pay_as_diner(app, diner, found, request, choice).await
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

/// The open visits that a diner has joined.
pub(crate) async fn joined_by(db: &impl ConnectionTrait, id: DinerId) -> Result<Vec<visit::Model>> {
    let seated = dining_table::Entity::find().select_only().column(dining_table::Column::VisitId).into_query();
    let open = visit::Entity::find().filter(visit::Column::Id.in_subquery(seated));
    let found = open.filter(visit::Column::DinerIds.contains(id.to_string())).all(db).await?;
    Ok(found.into_iter().filter(|visit| visit.diner_ids.contains(&id)).collect())
}

/// Gives a diner's places at the locked branches' tables to another, and says at which visits.
pub(crate) async fn hand_over(locked: &mut Locked, from: DinerId, to: DinerId) -> Result<Vec<VisitId>> {
    let mut visits = joined_by(&locked.tx, from).await?;
    visits.retain(|visit| locked.heads().any(|head| head.branch_id == visit.branch_id));
    for visit in &mut visits {
        visit.diner_ids.edit(|ids| {
            ids.retain(|id| ![from, to].contains(id));
            ids.push(to);
        });
        locked.floor_changed(visit.branch_id)?;
    }
    locked.writes.upsert::<visit::Entity>(&visits, &[visit::Column::DinerIds]);
    Ok(visits.iter().map(|visit| visit.id).collect())
}
