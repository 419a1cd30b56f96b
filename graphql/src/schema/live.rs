//! The live subscriptions.

use std::sync::Arc;

use async_graphql::{Context, ID, Object, Subscription};
use canteen_domain::{
    Result, group_orders, inbox, meal_subscriptions, menus,
    orders::{
        handover::{self, PickupBoard},
        live, tickets,
    },
    prep_list::{self, PrepList},
    reports::workbench::{self, Workbench},
    visits::view,
};
use canteen_entities::{
    BranchId, GroupOrderId, Meal, MealSubscriptionId, OrderId, RestaurantId, Timestamp, VisitId, order::OrderEventKind,
};
use futures_util::{Stream, StreamExt, TryStreamExt};

use super::{
    group_orders::GroupOrder, inbox::Inbox, list::List, meal_subscriptions::MealSubscription, menu::Menu, order::Order,
    slots::SlotAvailability, tables::Table, tickets::OrderTicket, visits::Visit,
};
use crate::{
    context::{Resolving, grant, level},
    engine::source,
};

pub struct OrderEvent(Arc<live::OrderEvent>);

/// A change to an order. `kind` and `at` are history; `order` is as it stands on delivery.
#[Object]
impl OrderEvent {
    /// Pass the last one seen as `after`, to miss nothing across a reconnect.
    async fn cursor(&self, ctx: &Context<'_>) -> String {
        self.0.cursor.encode(ctx.app())
    }

    /// What happened.
    async fn kind(&self) -> OrderEventKind {
        self.0.kind
    }

    /// When.
    async fn at(&self) -> Timestamp {
        self.0.at
    }

    /// The order.
    async fn order(&self) -> Order {
        Order(self.0.order.clone())
    }
}

pub struct KitchenUpdate(Arc<live::KitchenUpdate>);

/// What a kitchen screen should show or change.
#[Object]
impl KitchenUpdate {
    /// If true, `orders` replaces the screen.
    async fn snapshot(&self) -> bool {
        self.0.snapshot
    }

    /// The whole queue, or else the orders that changed, those that left the queue included. Oldest first.
    async fn orders(&self) -> List<Order> {
        self.0.orders.iter().cloned().map(Order).collect()
    }
}

async fn events(
    ctx: &Context<'_>,
    branch_id: BranchId,
    kind: Option<OrderEventKind>,
    after: Option<String>,
) -> Result<impl Stream<Item = OrderEvent> + use<>> {
    let open = async { live::events(ctx.app(), grant(ctx, branch_id).await?, kind, after.as_deref()).await };
    Ok(source(ctx, open, |event| Some(event.serial)).await?.map(OrderEvent))
}

pub struct Subscription;

/// Everything that can be watched, over a WebSocket.
#[Subscription]
impl Subscription {
    /// Staff with VIEW_ORDERS: an order was released to the kitchen, being paid, free or to be paid later.
    async fn new_order(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(desc = "First replay what came after this cursor.")] after: Option<String>,
    ) -> Result<impl Stream<Item = OrderEvent> + use<>> {
        events(ctx, branch_id, Some(OrderEventKind::Released), after).await
    }

    /// Staff with VIEW_ORDERS: a diner asked to hurry.
    async fn order_reminder(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(desc = "First replay what came after this cursor.")] after: Option<String>,
    ) -> Result<impl Stream<Item = OrderEvent> + use<>> {
        events(ctx, branch_id, Some(OrderEventKind::Reminded), after).await
    }

    /// Staff with VIEW_ORDERS: every change to the branch's orders, in commit order, with no gap.
    async fn order_events(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(desc = "First replay what came after this cursor.")] after: Option<String>,
    ) -> Result<impl Stream<Item = OrderEvent> + use<>> {
        events(ctx, branch_id, None, after).await
    }

    /// Staff with VIEW_ORDERS: the open, released orders for meals up to today, then each change, and a new snapshot
    /// when the business day turns. A plain reconnect heals a screen.
    async fn kitchen_queue(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(desc = "Only the orders that have a line of this station's, or of none.")] station: Option<String>,
    ) -> Result<impl Stream<Item = KitchenUpdate> + use<>> {
        let open =
            async { Ok(live::kitchen_queue(ctx.app(), grant(ctx, branch_id).await?, station).await?.map_ok(Arc::new)) };
        Ok(source(ctx, open, |update| Some(update.serial)).await?.map(KitchenUpdate))
    }

    /// Staff with VIEW_ORDERS: the portions to cook for a meal, then whenever they change.
    async fn prep_list_updated(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(desc = "The meal.")] meal: Meal,
    ) -> Result<impl Stream<Item = Arc<PrepList>> + use<>> {
        source(ctx, async { prep_list::watch(ctx.app(), grant(ctx, branch_id).await?, meal).await }, |_| None).await
    }

    /// Staff with VIEW_REPORTS: today's trade, then whenever it changes, at most once a second.
    async fn workbench_updated(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "All of this restaurant's branches.")] restaurant_id: Option<RestaurantId>,
        #[graphql(desc = "One branch.")] branch_id: Option<BranchId>,
    ) -> Result<impl Stream<Item = Arc<Workbench>> + use<>> {
        source(ctx, async { workbench::watch(ctx.app(), level(ctx, restaurant_id, branch_id).await?).await }, |_| None)
            .await
    }

    /// Diners and staff: their inbox as it stands, then whenever a message arrives.
    async fn inbox_updated(&self, ctx: &Context<'_>) -> Result<impl Stream<Item = Inbox> + use<>> {
        Ok(source(ctx, inbox::live::watch(ctx.app(), ctx.viewer()), |_| None).await?.map(Inbox))
    }

    /// Public: the codes of today's pickups, then whenever they change.
    async fn pickup_board(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
    ) -> Result<impl Stream<Item = Arc<PickupBoard>> + use<>> {
        source(ctx, handover::board(ctx.app(), branch_id), |_| None).await
    }

    /// Public: a meal's slots that can still be booked, then whenever their places change, at most twice a second.
    async fn pickup_slots_updated(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(desc = "Omitted: whichever is being served, else the next.")] meal: Option<Meal>,
    ) -> Result<impl Stream<Item = Vec<SlotAvailability>> + use<>> {
        Ok(source(ctx, menus::watch_places(ctx.app(), branch_id, meal), |menu| Some(menu.serial))
            .await?
            .map(SlotAvailability::all_on))
    }

    /// Its members: as it stands, then after each change. It ends with NOT_FOUND for one who is removed.
    async fn group_order_updated(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The group.")] id: GroupOrderId,
    ) -> Result<impl Stream<Item = GroupOrder> + use<>> {
        Ok(source(ctx, async { group_orders::watch(ctx.app(), ctx.diner()?, id).await }, |_| None)
            .await?
            .map(GroupOrder))
    }

    /// Its member: as it stands, then after each change or meal.
    async fn meal_subscription_updated(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The subscription.")] id: MealSubscriptionId,
    ) -> Result<impl Stream<Item = MealSubscription> + use<>> {
        Ok(source(ctx, async { meal_subscriptions::watch(ctx.app(), ctx.diner()?, id).await }, |_| None)
            .await?
            .map(MealSubscription))
    }

    /// Its diner: the order as it stands, then after each change.
    async fn order_updated(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The order.")] id: OrderId,
    ) -> Result<impl Stream<Item = Order> + use<>> {
        let open = async { live::order(ctx.app(), ctx.diner()?, id).await };
        Ok(source(ctx, open, |_| None).await?.map(Order))
    }

    /// Its diner: the ticket as it stands, and then its outcome, with which the subscription ends.
    async fn order_ticket_updated(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The ticket.")] id: ID,
    ) -> Result<impl Stream<Item = OrderTicket> + use<>> {
        let open = async { tickets::watch(ctx.app(), ctx.diner()?, &id).await };
        Ok(source(ctx, open, |_| None).await?.map(OrderTicket))
    }

    /// Those who have joined it, and staff with VIEW_ORDERS: the visit as it stands, then after each change to it or to
    /// its orders. It ends when the table is closed.
    async fn visit_updated(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The visit.")] id: VisitId,
    ) -> Result<impl Stream<Item = Visit> + use<>> {
        Ok(source(ctx, view::watch(ctx.app(), ctx.viewer(), id), |_| None).await?.map(Visit))
    }

    /// Staff with SERVE_TABLES: all of the branch's tables as they stand, then after each change to one or to its party.
    async fn tables_updated(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
    ) -> Result<impl Stream<Item = Vec<Table>> + use<>> {
        let open = async { view::watch_floor(ctx.app(), grant(ctx, branch_id).await?).await };
        Ok(source(ctx, open, |floor| Some(floor.serial)).await?.map(Table::all_on))
    }

    /// Public: the menu as it stands, then whenever a price, an item or a sold-out mark changes.
    async fn menu_updated(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(desc = "Omitted: whichever is being served, else the next.")] meal: Option<Meal>,
    ) -> Result<impl Stream<Item = Menu> + use<>> {
        Ok(source(ctx, menus::watch(ctx.app(), branch_id, meal), |menu| Some(menu.serial)).await?.map(Menu))
    }
}
