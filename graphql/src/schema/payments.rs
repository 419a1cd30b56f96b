//! Payments and refunds.

use async_graphql::{Context, Object};
use canteen_domain::{
    Result,
    orders::{self, Paid, PaymentInput, RefundInput},
    page::PageRequest,
    payments::{self, PaymentOutcome},
    settlement, top_ups,
};
use canteen_entities::{
    BranchId, Money, OrderId, PaymentId, RefundId, Timestamp,
    payment::{self, Checkout, PaymentMethod, PaymentStatus},
    refund::{self, RefundCause, RefundStatus},
};

use super::{connection::paged, order::Order, orders::OrderPayload, payload::payload};
use crate::context::{Resolving, grant, nullable, or_null};

pub struct Payment(pub payment::Model);

/// What the payer of an open attempt needs to go on.
pub fn checkout(payment: &payment::Model) -> Option<Checkout> {
    payment.checkout.as_deref().filter(|_| payment.status == PaymentStatus::Pending).cloned()
}

/// One attempt to pay for an order, or to top up a wallet.
#[Object]
impl Payment {
    /// Its id.
    async fn id(&self) -> PaymentId {
        self.0.id
    }

    /// How.
    async fn method(&self) -> PaymentMethod {
        self.0.method
    }

    /// Where it stands.
    async fn status(&self) -> PaymentStatus {
        self.0.status
    }

    /// How much, for this order. One payment for a whole table has a share on each of its orders.
    async fn amount(&self) -> Money {
        self.0.amount
    }

    /// How much of it was subsidy.
    async fn subsidy(&self) -> Money {
        self.0.subsidy()
    }

    /// For its payer, while it is PENDING: how to go on. Null for anyone else, and for the sandbox.
    async fn checkout(&self, ctx: &Context<'_>) -> Option<Checkout> {
        checkout(&self.0).filter(|_| ctx.diner().is_ok_and(|diner| self.0.payer_id == Some(diner.id)))
    }

    /// When it was started.
    async fn created_at(&self) -> Timestamp {
        self.0.created_at
    }

    /// When its status last changed.
    async fn updated_at(&self) -> Timestamp {
        self.0.updated_at
    }
}

pub struct Refund(pub refund::Model);

/// Money going back the way that it came.
#[Object]
impl Refund {
    /// Its id.
    async fn id(&self) -> RefundId {
        self.0.id
    }

    /// The payment that it returns.
    async fn payment_id(&self) -> PaymentId {
        self.0.payment_id
    }

    /// The order that it is for.
    async fn order_id(&self) -> OrderId {
        OrderId(self.0.reference)
    }

    /// How it goes back.
    async fn method(&self) -> PaymentMethod {
        self.0.method
    }

    /// Why.
    async fn cause(&self) -> RefundCause {
        self.0.cause
    }

    /// Where it stands.
    async fn status(&self) -> RefundStatus {
        self.0.status
    }

    /// How much.
    async fn amount(&self) -> Money {
        self.0.amount
    }

    /// For staff, what its provider last said against it. Always null for diners.
    async fn problem(&self, ctx: &Context<'_>) -> Option<&str> {
        self.0.problem.as_deref().filter(|_| ctx.staff().is_ok())
    }

    /// When it became owed.
    async fn created_at(&self) -> Timestamp {
        self.0.created_at
    }

    /// When its status last changed.
    async fn updated_at(&self) -> Timestamp {
        self.0.updated_at
    }
}

payload! {
    /// A payment and its order, or why nothing changed.
    PaymentPayload(Paid) {
        /// As it now stands.
        payment: Payment = |paid| Payment(paid.payment),
        /// As it now stands; null for a top-up, and if it is that of someone else at the table.
        order: Option<Order> = |paid| paid.order.map(Order),
    }
}

payload! {
    /// A refund, or why nothing changed.
    RefundPayload(refund::Model) {
        /// As it now stands.
        refund: Refund = Refund,
    }
}

paged! {
    /// A page of refunds, oldest first.
    RefundConnection, RefundEdge, Refund(refund::Model)
}

#[derive(Default)]
pub struct PaymentQuery;

#[Object]
impl PaymentQuery {
    /// For the diner who started it, to follow a top-up. Null for other diners.
    async fn payment(&self, ctx: &Context<'_>, #[graphql(desc = "Its id.")] id: PaymentId) -> Option<Result<Payment>> {
        nullable(async { Ok(top_ups::find(ctx.app(), ctx.diner()?, id).await?.map(Payment)) }).await
    }

    /// Staff with CANCEL_ORDERS: the refunds that a provider has refused, or has not finished in three days.
    async fn stuck_refunds(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(default = 20, desc = "How many, up to 100.")] first: i32,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Option<Result<RefundConnection>> {
        or_null(async {
            let (grant, request) = (grant(ctx, branch_id).await?, PageRequest::new(first, after.as_deref())?);
            payments::stuck_refunds(ctx.app(), grant, request).await.map(RefundConnection)
        })
        .await
    }
}

#[derive(Default)]
pub struct PaymentMutation;

#[Object]
impl PaymentMutation {
    /// The order's diner. Each new key opens a new attempt; what arrives beyond the amount due is refunded.
    async fn payment_start(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The attempt.")] input: PaymentInput,
    ) -> Result<PaymentPayload> {
        PaymentPayload::of(orders::start_payment(ctx.app(), ctx.diner()?, input)).await
    }

    /// Staff with CANCEL_ORDERS: gives back some lines, or an amount, to where the money came from.
    async fn order_refund(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The refund.")] input: RefundInput,
    ) -> Result<OrderPayload> {
        OrderPayload::of(orders::refund(ctx.app(), ctx.staff()?, input)).await
    }

    /// Staff with CANCEL_ORDERS: moves a refund that its provider cannot make to `cashRefundsOwed`.
    async fn refund_move_to_counter(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The refund.")] id: RefundId,
    ) -> Result<RefundPayload> {
        RefundPayload::of(settlement::refund_in_cash(ctx.app(), ctx.staff()?, id)).await
    }

    /// The sandbox provider's callback, by the payment's diner. It takes the real callbacks' path, and may come late.
    async fn sandbox_payment_settle(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The attempt.")] payment_id: PaymentId,
        #[graphql(desc = "What the provider reports.")] outcome: PaymentOutcome,
    ) -> Result<PaymentPayload> {
        PaymentPayload::of(settlement::sandbox_callback(ctx.app(), ctx.diner()?, payment_id, outcome)).await
    }
}
