//! Deciding a ticket. The first outcome stored stands, however often the request is delivered.

use std::collections::BTreeSet;

use canteen_entities::{
    BranchId, OrderId, TicketId, Timestamp,
    ticket::{Column, Entity, Model},
};
use canteen_platform::{db::Tx, rows::Rows, writes::Writes};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter};
use serde::{Deserialize, Serialize};

use super::Stub;
use crate::{
    Error, Refusal, Result, UserErrorCode,
    catalog::Catalog,
    desk::{Command, Desk, Needs},
    idempotency::Key,
    orders::{Order, place::Place},
    text,
};

/// The tickets of one batch, in memory.
#[derive(Default)]
pub struct Outcomes(Rows<TicketId, Model>);

impl Outcomes {
    pub async fn load(tx: &Tx, ids: &BTreeSet<TicketId>) -> Result<Self> {
        let mut outcomes = Self::default();
        if !ids.is_empty() {
            outcomes.0.fill(Entity::find().filter(Column::Id.is_in(ids.clone())).all(tx).await?, |ticket| ticket.id);
        }
        Ok(outcomes)
    }

    pub fn is_empty(&self) -> bool {
        self.0.values().len() == 0
    }

    pub fn flush(mut self, writes: &mut Writes) {
        writes.insert::<Entity>(self.0.take_changed());
    }
}

pub(super) fn read(stored: &Model) -> Result<Result<OrderId, Refusal>> {
    match stored.order_id {
        Some(id) => Ok(Ok(id)),
        None => serde_json::from_str(stored.refusal.as_deref().unwrap_or_default()).map(Err).map_err(Error::internal),
    }
}

fn store(desk: &mut Desk, stub: Stub, outcome: Result<OrderId, &Refusal>) -> Result<Model> {
    let refusal = outcome.err().map(serde_json::to_string).transpose().map_err(Error::internal)?;
    let stored = Model { id: stub.id, order_id: outcome.ok(), refusal, created_at: desk.now };
    desk.tickets.0.put(stub.id, stored.clone());
    Ok(stored)
}

/// Refuses a ticket that has no outcome yet.
pub(super) struct Expire(pub Stub);

impl Command for Expire {
    type Answer = Model;

    fn branch_id(&self) -> BranchId {
        self.0.branch_id
    }

    fn needs(&self, _: &Catalog, _: Timestamp, needs: &mut Needs) {
        needs.tickets.insert(self.0.id);
    }

    fn decide(&self, desk: &mut Desk) -> Result<Model> {
        if let Some(stored) = desk.tickets.0.get(self.0.id) {
            return Ok(stored.clone());
        }
        let message = text!("The order could not be placed in time. Please try again.", "订单未能及时提交，请重试。");
        store(desk, self.0, Err(&UserErrorCode::TicketExpired.because(message)))
    }
}

/// A request to place an order under a ticket. This is what the queue carries.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Ticketed {
    pub stub: Stub,
    pub place: Place,
    /// Set, to the name of the gate's counts, if a copy may be in the queue. A refusal must then be stored too, or
    /// that copy could still be placed.
    pub queued: Option<String>,
    pub traceparent: Option<String>,
}

impl Command for Ticketed {
    /// None: it was decided before, or has expired.
    type Answer = Option<Result<Order, Refusal>>;

    fn branch_id(&self) -> BranchId {
        self.stub.branch_id
    }

    fn key(&self) -> Option<&Key> {
        self.place.key()
    }

    fn needs(&self, catalog: &Catalog, now: Timestamp, needs: &mut Needs) {
        if self.queued.is_some() {
            needs.tickets.insert(self.stub.id);
        }
        self.place.needs(catalog, now, needs);
    }

    fn decide(&self, desk: &mut Desk) -> Result<Self::Answer> {
        if desk.tickets.0.get(self.stub.id).is_some() || desk.now >= self.stub.expires_at {
            return Expire(self.stub).decide(desk).map(|_| None);
        }
        let outcome = match self.place.decide(desk) {
            Err(Error::Refused(refusal)) if self.queued.is_some() => Err(*refusal),
            placed => Ok(placed?),
        };
        store(desk, self.stub, outcome.as_ref().map(|order| order.id))?;
        Ok(Some(outcome))
    }
}
