//! Payments and refunds.

use async_graphql::{Context, Object};
use canteen_domain::{
    Result,
    orders::{self, Paid, PaymentInput},
    payments::PaymentOutcome,
};
use canteen_entities::{
    Money, OrderId, PaymentId, RefundId, Timestamp,
    payment::{self, PaymentMethod, PaymentStatus},
    refund::{self, RefundCause, RefundStatus},
};

use super::{order::Order, payload::payload};
use crate::context::Resolving;

pub struct Payment(pub payment::Model);

/// One attempt to pay for an order.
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
        /// As it now stands; null if it is that of someone else at the table.
        order: Option<Order> = |paid| paid.order.map(Order),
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

    /// The sandbox provider's callback, by the payment's diner. It takes the real callbacks' path, and may come late.
    async fn sandbox_payment_settle(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The attempt.")] payment_id: PaymentId,
        #[graphql(desc = "What the provider reports.")] outcome: PaymentOutcome,
    ) -> Result<PaymentPayload> {
        PaymentPayload::of(orders::settle_sandbox_payment(ctx.app(), ctx.diner()?, payment_id, outcome)).await
    }
}
