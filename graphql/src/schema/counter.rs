//! The counter: walk-up orders and cash.

use async_graphql::{Context, Object};
use canteen_domain::{
    Result,
    orders::{self, CashInput, CounterDetails, OrderInput},
    page::PageRequest,
};
use canteen_entities::{BranchId, RefundId, refund};

use super::{
    connection::paged,
    orders::OrderPayload,
    payments::{PaymentPayload, Refund},
};
use crate::context::{Resolving, grant, or_null};

paged! {
    /// A page of refunds, oldest first.
    RefundConnection, RefundEdge, Refund(refund::Model)
}

#[derive(Default)]
pub struct CounterQuery;

#[Object]
impl CounterQuery {
    /// Staff with TAKE_ORDERS: the cash that is to be handed back for cancelled orders.
    async fn cash_refunds_owed(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(default = 20, desc = "How many, up to 100.")] first: i32,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Option<Result<RefundConnection>> {
        or_null(async {
            orders::cash_refunds_owed(
                ctx.app(),
                grant(ctx, branch_id).await?,
                PageRequest::new(first, after.as_deref())?,
            )
            .await
            .map(RefundConnection)
        })
        .await
    }
}

#[derive(Default)]
pub struct CounterMutation;

#[Object]
impl CounterMutation {
    /// Staff with TAKE_ORDERS: an order for a walk-up diner, at the menu's prices and within its stock. It may be for a
    /// meal of today's that is over, and takes no slot unless it names one.
    async fn counter_order_place(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The order, with its lines.")] input: OrderInput,
        #[graphql(desc = "Who it is for, and whether they have paid.")] counter: Option<CounterDetails>,
    ) -> Result<OrderPayload> {
        OrderPayload::of(async {
            let grant = grant(ctx, input.branch_id).await?;
            orders::place_at_counter(ctx.app(), grant, input, counter.unwrap_or_default()).await
        })
        .await
    }

    /// Staff with TAKE_ORDERS: an order's `amountDue` has been handed over.
    async fn cash_record(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The order.")] input: CashInput,
    ) -> Result<PaymentPayload> {
        PaymentPayload::of(orders::record_cash(ctx.app(), ctx.staff()?, input)).await
    }

    /// Staff with TAKE_ORDERS: the cash of a refund has been handed back.
    async fn cash_refund_record(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The refund.")] id: RefundId,
    ) -> Result<OrderPayload> {
        OrderPayload::of(orders::hand_back_cash(ctx.app(), ctx.staff()?, id)).await
    }
}
