//! Queued orders.

use std::sync::Arc;

use async_graphql::{Context, ID, Object};
use canteen_domain::{
    Result,
    orders::{
        OrderInput,
        tickets::{self, OrderTicketStatus, Ticket},
    },
};
use canteen_entities::Timestamp;

use super::{
    order::Order,
    payload::{UserError, payload},
};
use crate::context::{Resolving, nullable};

pub struct OrderTicket(pub Arc<Ticket>);

/// A request to place an order, for its diner. It always ends PLACED or REFUSED.
#[Object]
impl OrderTicket {
    /// Its id.
    async fn id(&self) -> ID {
        ID(self.0.id.clone())
    }

    /// What has become of it.
    async fn status(&self) -> OrderTicketStatus {
        self.0.status()
    }

    /// Once PLACED: the order, as it now stands.
    async fn order(&self) -> Option<Order> {
        self.0.outcome.clone()?.ok().map(Order)
    }

    /// Once REFUSED: why.
    async fn refusal(&self) -> Option<UserError> {
        self.0.outcome.clone()?.err().map(UserError)
    }

    /// If it is still queued then, it is refused with TICKET_EXPIRED.
    async fn expires_at(&self) -> Timestamp {
        self.0.expires_at
    }
}

payload! {
    /// A ticket, or why the order was refused at once.
    OrderTicketPayload(Ticket) {
        /// As it now stands.
        ticket: OrderTicket = |ticket| OrderTicket(Arc::new(ticket)),
    }
}

#[derive(Default)]
pub struct TicketQuery;

#[Object]
impl TicketQuery {
    /// Its diner.
    async fn order_ticket(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Its id.")] id: ID,
    ) -> Option<Result<OrderTicket>> {
        nullable(async { Ok(tickets::find(ctx.app(), ctx.diner()?, &id).await?.map(Arc::new).map(OrderTicket)) }).await
    }
}

#[derive(Default)]
pub struct TicketMutation;

#[Object]
impl TicketMutation {
    /// Diners, for a rush: answers once the request is durably queued, and the ticket tells what became of it. With
    /// no queue to hand it is placed at once. A repeat may get a new ticket, never a second order.
    async fn order_enqueue(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The order.")] input: OrderInput,
    ) -> Result<OrderTicketPayload> {
        OrderTicketPayload::of(tickets::enqueue(ctx.app(), ctx.diner()?, input)).await
    }
}
