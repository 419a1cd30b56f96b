//! Branches.

use std::sync::Arc;

use async_graphql::{Context, Object};
use canteen_domain::{
    Result,
    accounts::access::Scope,
    branches::{self, BranchInput, BranchPatch},
    calendar,
    page::PageRequest,
};
use canteen_entities::{
    BranchId, Date, MealHours, Money, RestaurantId,
    branch::{self, DeliveryRules, TableMode},
    order::Fulfilment,
};

use super::{connection::paged, payload::payload, record::record, restaurants::Restaurant, stamp::Stamp};
use crate::context::{Resolving, grant, nullable};

pub struct Branch(pub Arc<branch::Model>);

record! {
    /// A place that serves meals.
    Branch {
        /// Its id.
        id: BranchId,
        /// Its name.
        name: String,
        /// Where it is.
        address: Option<String>,
        /// The digits of its phone number.
        phone: Option<String>,
        /// The switch that staff set. Opening hours apply as well.
        open: bool,
        /// When it serves each meal.
        meal_hours: Vec<MealHours>,
        /// How many days ahead diners may order.
        days_ahead: i32,
        /// How long an order may stay unpaid.
        payment_timeout_seconds: i32,
        /// How many unpaid orders one diner may hold here.
        max_unpaid_orders: i32,
        /// Per portion, on all but dine-in orders.
        packaging_fee: Money,
        /// A pickup slot can be booked until this long before it starts. Null: until it ends.
        slot_lead_minutes: Option<i32>,
        /// Staff are told when orders bring a count down to this many portions.
        low_stock_at: i32,
        /// The ways to eat that it offers.
        fulfilments: Vec<Fulfilment>,
        /// Whether diners may pay online, or from their wallets.
        pay_online: bool,
        /// Whether diners may pay at the counter.
        pay_at_counter: bool,
        /// Whether only the restaurant's members may order, except through staff.
        members_only: bool,
        /// The kinds of order that reach the kitchen before they are paid, and so never expire.
        pay_later: Vec<Fulfilment>,
        /// Whether orders are confirmed as they reach the kitchen.
        auto_confirm: bool,
        /// Where its menus come from.
        meal_planning: canteen_entities::meal_plan::MealPlanning,
        /// How much automatic plans offer.
        plan_sizes: Vec<canteen_entities::meal_plan::PlanSize>,
        /// How it keeps track of its tables.
        table_mode: TableMode,
    }
    impl {
        /// Whose it is.
        async fn restaurant(&self, ctx: &Context<'_>) -> Result<Restaurant> {
            ctx.loaders().restaurants.one(self.0.restaurant_id).await.map(Restaurant)
        }

        /// What the caller can give `paymentStart` here.
        async fn payment_methods(&self, ctx: &Context<'_>) -> Result<Vec<canteen_entities::payment::PaymentMethod>> {
            Box::pin(canteen_domain::payments::online::methods(ctx.app(), ctx.diner().ok(), &self.0)).await
        }

        /// Its working days.
        async fn calendar(&self) -> super::calendar::Calendar {
            super::calendar::Calendar(self.0.clone())
        }

        /// The IANA time zone of its dates and times.
        async fn time_zone(&self) -> &str {
            self.0.time_zone.name()
        }

        /// How far that zone is ahead of UTC now, for clients that know no zones.
        async fn utc_offset_minutes(&self, ctx: &Context<'_>) -> i32 {
            self.0.time_zone.offset_minutes(ctx.app().now())
        }

        /// The business day now. One starts at local midnight, or when the last meal before it closes, if later.
        async fn today(&self, ctx: &Context<'_>) -> Date {
            calendar::today(&self.0, ctx.app().now())
        }

        /// Null: deliveries are free, and need no address.
        async fn delivery(&self) -> Option<&DeliveryRules> {
            self.0.delivery.as_deref()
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
}

paged! {
    /// A page of branches, oldest first.
    BranchConnection, BranchEdge, Branch(Arc<branch::Model>)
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
        branches::list(ctx.app(), Scope::new(restaurant_id, None), PageRequest::new(first, after.as_deref())?)
            .await
            .map(BranchConnection)
    }

    /// Public.
    async fn branch(&self, ctx: &Context<'_>, #[graphql(desc = "Its id.")] id: BranchId) -> Option<Result<Branch>> {
        nullable(async { Ok(branches::find(ctx.app(), id).await?.map(Branch)) }).await
    }
}

async fn update(ctx: &Context<'_>, id: BranchId, patch: BranchPatch) -> Result<BranchPayload> {
    let app = ctx.app();
    BranchPayload::of(async { branches::update(app, ctx.staff()?.at_branch(app, "id", id).await?, patch).await }).await
}

#[derive(Default)]
pub struct BranchMutation;

#[Object]
impl BranchMutation {
    /// A manager of the restaurant: creates the branch, open, with its manager, who holds every permission within it.
    async fn branch_create(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Whose it is.")] restaurant_id: RestaurantId,
        #[graphql(desc = "The branch.")] input: BranchInput,
    ) -> Result<BranchPayload> {
        BranchPayload::of(branches::create(ctx.app(), ctx.staff()?, restaurant_id, input)).await
    }

    /// Staff with MANAGE_BRANCHES.
    async fn branch_update(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The branch.")] id: BranchId,
        #[graphql(desc = "What changes.")] input: BranchPatch,
    ) -> Result<BranchPayload> {
        update(ctx, id, input).await
    }

    /// Staff with MANAGE_BRANCHES. A closed branch takes no new order; those that it has go on.
    async fn branch_set_open(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The branch.")] id: BranchId,
        #[graphql(desc = "Whether it takes orders.")] open: bool,
    ) -> Result<BranchPayload> {
        update(ctx, id, BranchPatch { open: Some(open), ..BranchPatch::default() }).await
    }
}
