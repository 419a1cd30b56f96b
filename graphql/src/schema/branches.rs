//! Restaurants and branches.

use std::sync::Arc;

use async_graphql::{Context, Object};
use canteen_domain::{
    Result,
    accounts::access::Scope,
    branches::{self, BranchInput, RestaurantInput},
    calendar,
    page::{Page, PageRequest},
};
use canteen_entities::{BranchId, Date, MealHours, Money, RestaurantId, branch, restaurant};

use super::{connection::connection, payload::payload, stamp::Stamp};
use crate::context::{Resolving, grant, nullable};

pub struct Restaurant(restaurant::Model);

/// A business on the platform.
#[Object]
impl Restaurant {
    /// Its id.
    async fn id(&self) -> RestaurantId {
        self.0.id
    }

    /// Its name.
    async fn name(&self) -> &str {
        &self.0.name
    }

    /// The ISO 4217 code of all its amounts.
    async fn currency(&self) -> &str {
        &self.0.currency
    }

    /// Staff of the whole restaurant: who created it.
    async fn created(&self, ctx: &Context<'_>) -> Option<Result<Stamp>> {
        Stamp::within(ctx, Scope::Restaurant(self.0.id), self.0.created_at, self.0.created_by)
    }

    /// Staff of the whole restaurant: who last changed it.
    async fn updated(&self, ctx: &Context<'_>) -> Option<Result<Stamp>> {
        Stamp::within(ctx, Scope::Restaurant(self.0.id), self.0.updated_at, self.0.updated_by)
    }
}

pub struct Branch(pub Arc<branch::Model>);

/// A place that serves meals.
#[Object]
impl Branch {
    /// Its id.
    async fn id(&self) -> BranchId {
        self.0.id
    }

    /// Its name.
    async fn name(&self) -> &str {
        &self.0.name
    }

    /// Whose it is.
    async fn restaurant(&self, ctx: &Context<'_>) -> Result<Restaurant> {
        ctx.loaders().restaurants.one(self.0.restaurant_id).await.map(Restaurant)
    }

    /// The IANA time zone of its dates and times.
    async fn time_zone(&self) -> &str {
        self.0.time_zone.name()
    }

    /// The switch that staff set. Opening hours apply as well.
    async fn open(&self) -> bool {
        self.0.open
    }

    /// The business day now. One starts at local midnight, or when the last meal before it closes, if later.
    async fn today(&self, ctx: &Context<'_>) -> Date {
        calendar::today(&self.0, ctx.app().now())
    }

    /// When it serves each meal.
    async fn meal_hours(&self) -> &[MealHours] {
        &self.0.meal_hours
    }

    /// How many days ahead diners may order.
    async fn days_ahead(&self) -> i32 {
        self.0.days_ahead
    }

    /// How long an order may stay unpaid.
    async fn payment_timeout_seconds(&self) -> i32 {
        self.0.payment_timeout_seconds
    }

    /// How many unpaid orders one diner may hold here.
    async fn max_unpaid_orders(&self) -> i32 {
        self.0.max_unpaid_orders
    }

    /// Per portion, on all but dine-in orders.
    async fn packaging_fee(&self) -> Money {
        self.0.packaging_fee
    }

    /// A pickup slot can be booked until this long before it starts. Null: until it ends.
    async fn slot_lead_minutes(&self) -> Option<i32> {
        self.0.slot_lead_minutes
    }

    /// Staff with VIEW_ORDERS: where the branch's events stand now, to subscribe from.
    async fn event_cursor(&self, ctx: &Context<'_>) -> Option<Result<String>> {
        let app = ctx.app();
        nullable(async { Ok(Some(branches::event_cursor(app, grant(ctx, self.0.id).await?).await?.encode(app))) }).await
    }

    /// Its staff: who created it.
    async fn created(&self, ctx: &Context<'_>) -> Option<Result<Stamp>> {
        Stamp::at_branch(ctx, self.0.id, self.0.created_at, self.0.created_by).await
    }

    /// Its staff: who last changed it.
    async fn updated(&self, ctx: &Context<'_>) -> Option<Result<Stamp>> {
        Stamp::at_branch(ctx, self.0.id, self.0.updated_at, self.0.updated_by).await
    }
}

pub struct BranchConnection(Page<Arc<branch::Model>>);

impl BranchConnection {
    async fn page(&self, _: &Context<'_>) -> Result<&Page<Arc<branch::Model>>> {
        Ok(&self.0)
    }
}

connection! {
    /// A page of branches, oldest first.
    BranchConnection, BranchEdge, Branch {}
}

payload! {
    /// A restaurant, or why nothing changed.
    RestaurantPayload(restaurant::Model) {
        /// As it now stands.
        restaurant: Restaurant = Restaurant,
    }
}

payload! {
    /// A branch, or why nothing changed.
    BranchPayload(Arc<branch::Model>) {
        /// As it now stands.
        branch: Branch = Branch,
    }
}

#[derive(Default)]
pub struct BranchQuery;

#[Object]
impl BranchQuery {
    /// Public.
    async fn branches(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Omitted: those of every restaurant.")] restaurant_id: Option<RestaurantId>,
        #[graphql(default = 20, desc = "How many, up to 100.")] first: i32,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<BranchConnection> {
        branches::list(ctx.app(), restaurant_id, PageRequest::new(first, after.as_deref())?).await.map(BranchConnection)
    }

    /// Public.
    async fn branch(&self, ctx: &Context<'_>, #[graphql(desc = "Its id.")] id: BranchId) -> Option<Result<Branch>> {
        nullable(async { Ok(branches::find(ctx.app(), id).await?.map(Branch)) }).await
    }
}

#[derive(Default)]
pub struct BranchMutation;

#[Object]
impl BranchMutation {
    /// The platform's staff: creates the restaurant with its manager, who holds every permission within it.
    async fn restaurant_create(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The restaurant.")] input: RestaurantInput,
    ) -> Result<RestaurantPayload> {
        RestaurantPayload::of(branches::create_restaurant(ctx.app(), ctx.staff()?.on_platform()?, input)).await
    }

    /// Staff with MANAGE_BRANCHES across the restaurant: creates the branch, open, with its manager, who holds every
    /// permission within it.
    async fn branch_create(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Whose it is.")] restaurant_id: RestaurantId,
        #[graphql(desc = "The branch.")] input: BranchInput,
    ) -> Result<BranchPayload> {
        BranchPayload::of(branches::create(ctx.app(), ctx.staff()?.at_restaurant(restaurant_id)?, input)).await
    }

    /// Staff with MANAGE_BRANCHES. A closed branch takes no new order; those that it has go on.
    async fn branch_set_open(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The branch.")] id: BranchId,
        #[graphql(desc = "Whether it takes orders.")] open: bool,
    ) -> Result<BranchPayload> {
        let app = ctx.app();
        BranchPayload::of(async { branches::set_open(app, ctx.staff()?.at_branch(app, "id", id).await?, open).await })
            .await
    }
}
