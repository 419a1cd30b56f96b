//! A party at a table.

use std::sync::Arc;

use async_graphql::{Context, Object};
use canteen_domain::{
    Result,
    orders::{self, Charged, VisitCashInput, VisitPaymentInput},
    visits::{self, view},
};
use canteen_entities::{
    BranchId, Money, OrderId, PaymentId, TableId, Timestamp, VisitId,
    order::{OrderStatus, TableName},
    payment::{Checkout, PaymentStatus},
};

use super::{
    list::List,
    order::diner_name,
    order_lines::{OrderLine, lines},
    payload::payload,
};
use crate::context::{Resolving, nullable};

pub struct Visit(pub Arc<visits::Visit>);

/// One party's stay at a table. For those who have joined it, and for staff with VIEW_ORDERS.
#[Object]
impl Visit {
    /// Give it as an order's `visitId`.
    async fn id(&self) -> VisitId {
        self.0.record.id
    }

    /// Where.
    async fn branch_id(&self) -> BranchId {
        self.0.record.branch_id
    }

    /// Where the party sits, or last sat.
    async fn table(&self) -> TableName {
        TableName { table_id: self.0.record.table_id, name: self.0.record.table_name.clone() }
    }

    /// What the others must give to join. It is good for this visit alone.
    async fn code(&self) -> &str {
        &self.0.record.code
    }

    /// How many were said to be eating.
    async fn guests(&self) -> Option<i32> {
        self.0.record.guests
    }

    /// How many diners have joined.
    async fn diner_count(&self) -> usize {
        self.0.record.diner_ids.len()
    }

    /// When it began.
    async fn opened_at(&self) -> Timestamp {
        self.0.record.opened_at
    }

    /// When staff closed it; null until then.
    async fn closed_at(&self) -> Option<Timestamp> {
        self.0.record.closed_at
    }

    /// The party's orders, oldest first.
    async fn orders(&self) -> List<SharedOrder<'_>> {
        self.0.orders.iter().map(SharedOrder).collect()
    }

    /// Of the orders that are not cancelled.
    async fn total(&self) -> Money {
        self.0.orders.iter().filter(|order| order.status != OrderStatus::Cancelled).map(|order| order.total).sum()
    }

    /// What is still to be paid.
    async fn amount_due(&self) -> Money {
        self.0.orders.iter().map(|order| order.amount_due()).sum()
    }
}

pub struct SharedOrder<'a>(&'a orders::Order);

/// As much of an order as the rest of its party may see.
#[Object]
impl SharedOrder<'_> {
    /// That of the order.
    async fn id(&self) -> OrderId {
        self.0.id
    }

    /// Where it stands.
    async fn status(&self) -> OrderStatus {
        self.0.status
    }

    /// What was ordered.
    async fn lines(&self) -> List<OrderLine<'_>> {
        lines(self.0)
    }

    /// Its lines and its fees.
    async fn total(&self) -> Money {
        self.0.total
    }

    /// What is still to be paid.
    async fn amount_due(&self) -> Money {
        self.0.amount_due()
    }

    /// When it was placed.
    async fn placed_at(&self) -> Timestamp {
        self.0.placed_at
    }

    /// Who ordered it.
    async fn diner_name(&self, ctx: &Context<'_>) -> Option<Result<String>> {
        nullable(diner_name(ctx, self.0)).await
    }

    /// Whether the viewer did.
    async fn is_mine(&self, ctx: &Context<'_>) -> bool {
        ctx.diner().is_ok_and(|diner| self.0.diner_id == Some(diner.id))
    }
}

payload! {
    /// A visit, or why nothing changed.
    VisitPayload(Arc<visits::Visit>) {
        /// As it now stands.
        visit: Visit = Visit,
    }
}

payload! {
    /// One payment for a party's orders, or why there is none.
    VisitPaymentPayload(Charged) {
        /// The payment, as its provider knows it.
        payment_id: PaymentId = |charged| charged.0[0].0.attempt_id(),
        /// Where it stands.
        status: PaymentStatus = |charged| charged.0[0].0.status,
        /// For WECHAT_PAY and STRIPE, while it is PENDING: how to go on.
        checkout: Option<Checkout> = |charged| super::payments::checkout(&charged.0[0].0),
        /// For all of them.
        amount: Money = |charged| charged.amount(),
        /// The orders that it is for.
        order_ids: Vec<OrderId> = |charged| charged.0.iter().map(|(_, order)| order.id).collect(),
    }
}

#[derive(Default)]
pub struct VisitQuery;

#[Object]
impl VisitQuery {
    /// For those who have joined it, and for staff with VIEW_ORDERS at its branch. Null for other diners and staff.
    async fn visit(&self, ctx: &Context<'_>, #[graphql(desc = "Its id.")] id: VisitId) -> Option<Result<Visit>> {
        nullable(async { Ok(view::find(ctx.app(), ctx.viewer(), id).await?.map(Visit)) }).await
    }
}

#[derive(Default)]
pub struct VisitMutation;

#[Object]
impl VisitMutation {
    /// Diners: joins the party at a table that they have scanned, or opens a free one where the first scan does. Joining
    /// takes the visit's code, else CODE_NEEDED. For one who has joined, a repeat gives the same visit.
    async fn table_join(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "What the QR code says, or just its last part.")] token: String,
        #[graphql(desc = "In any letter case.")] code: Option<String>,
        #[graphql(desc = "How many are eating, if this opens the table.")] guests: Option<i32>,
    ) -> Result<VisitPayload> {
        VisitPayload::of(visits::join(ctx.app(), ctx.diner()?, &token, code.as_deref(), guests)).await
    }

    /// Staff with SERVE_TABLES: seats a party at a FREE table. Give them the visit's `code`.
    async fn table_open(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The table.")] id: TableId,
        #[graphql(desc = "How many are eating.")] guests: Option<i32>,
    ) -> Result<VisitPayload> {
        VisitPayload::of(visits::open(ctx.app(), ctx.staff()?, id, guests)).await
    }

    /// Staff with SERVE_TABLES: moves a party, with the orders that are still to be served, to a FREE table.
    async fn visit_move(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The visit.")] id: VisitId,
        #[graphql(desc = "Where to.")] table_id: TableId,
    ) -> Result<VisitPayload> {
        VisitPayload::of(visits::move_to(ctx.app(), ctx.staff()?, id, table_id)).await
    }

    /// Staff with SERVE_TABLES: ends the visit, and leaves its table BEING_CLEARED. IN_USE while an order is unpaid.
    async fn visit_close(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The visit.")] id: VisitId,
        #[graphql(default = false, desc = "True closes it all the same. What is due stays due.")] leave_unpaid: bool,
    ) -> Result<VisitPayload> {
        VisitPayload::of(visits::close(ctx.app(), ctx.staff()?, id, leave_unpaid)).await
    }

    /// Those who have joined it: one payment for all of the party's unpaid orders. If one of them is paid or cancelled
    /// first, the attempt is given up, and whatever still arrives for that order is refunded.
    async fn visit_payment_start(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The attempt.")] input: VisitPaymentInput,
    ) -> Result<VisitPaymentPayload> {
        VisitPaymentPayload::of(visits::start_payment(ctx.app(), ctx.diner()?, input)).await
    }

    /// Staff with TAKE_ORDERS: the party's `amountDue` has been handed over.
    async fn visit_cash_record(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The visit and the amount.")] input: VisitCashInput,
    ) -> Result<VisitPaymentPayload> {
        VisitPaymentPayload::of(visits::record_cash(ctx.app(), ctx.staff()?, input)).await
    }
}
