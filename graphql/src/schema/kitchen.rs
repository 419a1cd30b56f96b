//! The kitchen's prep list, its work on lines and on many orders, and the pickup counter.

use async_graphql::{Context, ID, Object};
use canteen_domain::{
    Result,
    orders::{
        self,
        handover::{self, CollectInput},
        kitchen::{self, KitchenStep},
        states::OrderAction,
    },
    prep_list::{self, PrepList},
};
use canteen_entities::{BranchId, GroupOrderId, Meal, OrderId, SlotId};

use super::{order::Order, orders::OrderPayload, payload::payload};
use crate::context::{Resolving, grant, or_null};

payload! {
    /// What was handed over, or why nothing was.
    OrdersPayload(Vec<orders::Order>) {
        /// As they now stand. One that is paid later may still have an `amountDue`.
        orders: Vec<Order> = |orders| orders.into_iter().map(Order).collect(),
    }
}

payload! {
    /// How many orders took a step, or why none did.
    OrdersAdvancePayload(usize) {
        /// How many.
        count: usize = |count| count,
    }
}

#[derive(Default)]
pub struct KitchenQuery;

#[Object]
impl KitchenQuery {
    /// Staff with VIEW_ORDERS: the portions to cook for a meal.
    async fn prep_list(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(desc = "The meal.")] meal: Meal,
    ) -> Option<Result<PrepList>> {
        or_null(async { prep_list::list(ctx.app(), grant(ctx, branch_id).await?, meal).await }).await
    }
}

#[derive(Default)]
pub struct KitchenMutation;

#[Object]
impl KitchenMutation {
    /// Staff with HANDLE_ORDERS: ticks a line of a CONFIRMED order. The last tick makes it READY.
    async fn order_line_tick(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The line.")] line_id: ID,
        #[graphql(default = true, desc = "False takes the tick back.")] done: bool,
    ) -> Result<OrderPayload> {
        OrderPayload::of(kitchen::tick(ctx.app(), ctx.staff()?, &line_id, done)).await
    }

    /// Staff with HANDLE_ORDERS, within an hour: from READY to CONFIRMED, or from COMPLETED or UNCOLLECTED to READY.
    async fn order_recall(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The order.")] id: OrderId,
    ) -> Result<OrderPayload> {
        OrderPayload::of(orders::act(ctx.app(), ctx.viewer(), id, OrderAction::Recall, None)).await
    }

    /// Staff with HANDLE_ORDERS: takes one step with each of a meal's orders, a slot's or a group's, that it fits.
    #[expect(clippy::too_many_arguments, reason = "each is an argument of the field")]
    async fn orders_advance(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(desc = "The meal.")] meal: Meal,
        #[graphql(desc = "Omitted: all of the meal's orders.")] pickup_slot_id: Option<SlotId>,
        #[graphql(desc = "Only the orders of this group.")] group_order_id: Option<GroupOrderId>,
        #[graphql(desc = "Only these, up to 1,000: those that a cook has seen, say.")] order_ids: Option<Vec<OrderId>>,
        #[graphql(desc = "The step.")] step: KitchenStep,
    ) -> Result<OrdersAdvancePayload> {
        OrdersAdvancePayload::of(async {
            kitchen::advance_all(
                ctx.app(),
                grant(ctx, branch_id).await?,
                meal,
                pickup_slot_id,
                group_order_id,
                order_ids,
                step,
            )
            .await
        })
        .await
    }

    /// Staff with HANDLE_ORDERS: hands over and completes. A second time it is WRONG_STATUS.
    async fn order_collect(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(desc = "What the diner shows or says.")] input: CollectInput,
    ) -> Result<OrdersPayload> {
        OrdersPayload::of(async { handover::collect(ctx.app(), grant(ctx, branch_id).await?, input).await }).await
    }
}
