//! Finding, placing and advancing orders.

use async_graphql::{Context, Object};
use canteen_domain::{
    Result,
    orders::{
        self, OrderInput,
        search::{self, OrderFilter, OrderSearch, OrderStatusCount},
        states::OrderAction,
    },
    page::{Page, PageRequest},
};
use canteen_entities::{BranchId, OrderId};
use tokio::sync::OnceCell;

use super::{connection::connection, order::Order, payload::payload};
use crate::context::{Resolving, grant, nullable};

/// The page and the counts are each read only if asked for.
pub struct OrderConnection {
    search: OrderSearch,
    request: PageRequest,
    page: OnceCell<Page<orders::Order>>,
    counts: OnceCell<Vec<OrderStatusCount>>,
}

impl OrderConnection {
    pub fn new(search: OrderSearch, request: PageRequest) -> Self {
        Self { search, request, page: OnceCell::new(), counts: OnceCell::new() }
    }

    async fn page(&self, ctx: &Context<'_>) -> Result<&Page<orders::Order>> {
        self.page.get_or_try_init(|| Box::pin(self.search.page(ctx.app(), self.request))).await
    }

    async fn counts(&self, ctx: &Context<'_>) -> Result<&Vec<OrderStatusCount>> {
        self.counts.get_or_try_init(|| Box::pin(self.search.counts_by_status(ctx.app()))).await
    }
}

connection! {
    /// A page of orders, newest first.
    OrderConnection, OrderEdge, Order by id {
        /// How many there are on all pages.
        async fn total_count(&self, ctx: &Context<'_>) -> Result<i64> {
            Ok(self.search.total(self.counts(ctx).await?))
        }

        /// How many have each status. It follows all of the filter but `statuses`, to label a row of tabs.
        async fn counts_by_status(&self, ctx: &Context<'_>) -> Result<&Vec<OrderStatusCount>> {
            self.counts(ctx).await
        }
    }
}

payload! {
    /// An order, or why nothing changed.
    OrderPayload(orders::Order) {
        /// As it now stands.
        order: Order = Order,
    }
}

#[derive(Default)]
pub struct OrderQuery;

#[Object]
impl OrderQuery {
    /// For its diner, and for staff with VIEW_ORDERS at its branch. Null for other diners and staff.
    async fn order(&self, ctx: &Context<'_>, #[graphql(desc = "Its id.")] id: OrderId) -> Option<Result<Order>> {
        nullable(async { Ok(search::find(ctx.app(), ctx.viewer(), id).await?.map(Order)) }).await
    }

    /// Staff with VIEW_ORDERS.
    async fn orders(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(desc = "Omitted: all of the branch's orders.")] filter: Option<OrderFilter>,
        #[graphql(default = 20, desc = "How many, up to 100.")] first: i32,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Option<Result<OrderConnection>> {
        nullable(async {
            let search = OrderSearch::at_branch(&grant(ctx, branch_id).await?, filter.unwrap_or_default());
            Ok(Some(OrderConnection::new(search, PageRequest::new(first, after.as_deref())?)))
        })
        .await
    }
}

async fn act(ctx: &Context<'_>, id: OrderId, action: OrderAction, reason: Option<&str>) -> Result<OrderPayload> {
    OrderPayload::of(orders::act(ctx.app(), ctx.viewer(), id, action, reason)).await
}

#[derive(Default)]
pub struct OrderMutation;

#[Object]
impl OrderMutation {
    /// Diners. Answers only once the order is durably stored. One that costs nothing goes straight to the kitchen.
    async fn order_place(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The order.")] input: OrderInput,
    ) -> Result<OrderPayload> {
        OrderPayload::of(orders::place(ctx.app(), ctx.diner()?, input)).await
    }

    /// By its diner: while unpaid, and until its `cancelBy`; with none, until the meal opens or the kitchen confirms,
    /// whichever is later. By staff with CANCEL_ORDERS: until it is completed. What was paid is refunded.
    async fn order_cancel(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The order.")] id: OrderId,
        #[graphql(desc = "Shown in its timeline.")] reason: Option<String>,
    ) -> Result<OrderPayload> {
        act(ctx, id, OrderAction::Cancel, reason.as_deref()).await
    }

    /// Its diner asks the kitchen to hurry a paid order, once a minute at most.
    async fn order_remind(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The order.")] id: OrderId,
    ) -> Result<OrderPayload> {
        act(ctx, id, OrderAction::Remind, None).await
    }

    /// Staff with HANDLE_ORDERS: from TO_BE_CONFIRMED.
    async fn order_confirm(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The order.")] id: OrderId,
    ) -> Result<OrderPayload> {
        act(ctx, id, OrderAction::Confirm, None).await
    }

    /// Staff with CANCEL_ORDERS: from TO_BE_CONFIRMED. It is cancelled and refunded.
    async fn order_reject(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The order.")] id: OrderId,
        #[graphql(desc = "Shown to the diner.")] reason: String,
    ) -> Result<OrderPayload> {
        act(ctx, id, OrderAction::Reject, Some(&reason)).await
    }

    /// Staff with CANCEL_ORDERS: gives up what a COMPLETED or UNCOLLECTED order still owes.
    async fn order_write_off(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The order.")] id: OrderId,
        #[graphql(desc = "Shown in its timeline.")] reason: String,
    ) -> Result<OrderPayload> {
        act(ctx, id, OrderAction::WriteOff, Some(&reason)).await
    }

    /// Staff with HANDLE_ORDERS: from CONFIRMED.
    async fn order_mark_ready(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The order.")] id: OrderId,
    ) -> Result<OrderPayload> {
        act(ctx, id, OrderAction::MarkReady, None).await
    }

    /// Staff with HANDLE_ORDERS: a delivery, from CONFIRMED or READY.
    async fn order_dispatch(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The order.")] id: OrderId,
    ) -> Result<OrderPayload> {
        act(ctx, id, OrderAction::Dispatch, None).await
    }

    /// Staff with HANDLE_ORDERS: handed over, from CONFIRMED, READY or DELIVERY_IN_PROGRESS.
    async fn order_complete(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The order.")] id: OrderId,
    ) -> Result<OrderPayload> {
        act(ctx, id, OrderAction::Complete, None).await
    }

    /// Staff with HANDLE_ORDERS: nobody came for it, from READY. It is not refunded.
    async fn order_mark_uncollected(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The order.")] id: OrderId,
    ) -> Result<OrderPayload> {
        act(ctx, id, OrderAction::MarkUncollected, None).await
    }
}
