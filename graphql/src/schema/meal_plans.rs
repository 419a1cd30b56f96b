//! Dated menus.

use async_graphql::{Context, Object};
use canteen_domain::{
    Result,
    meal_plans::{self, MealPlanInput, OrderedItems, spreadsheet},
    sheets::{self, TextEncoding},
};
use canteen_entities::{
    BranchId, Date, ItemId, Meal, MealPlanId, Timestamp,
    meal_plan::{self, Entry},
};

use super::{files::Upload, list::List, order::Order, payload::payload, record::record};
use crate::context::{Resolving, grant, or_null};

pub struct MealPlan(meal_plan::Model);

record! {
    /// What a branch that plans its meals offers at one of them.
    MealPlan {
        /// Its id.
        id: MealPlanId,
        /// The meal.
        meal: Meal,
        /// Its items.
        entries: Vec<Entry>,
        /// When it last changed.
        updated_at: Timestamp,
    }
    impl {
        /// The username of the employee who last changed it; null if the nightly job made it.
        async fn updated_by(&self, ctx: &Context<'_>) -> Option<Result<String>> {
            Some(ctx.loaders().usernames.one(self.0.updated_by?).await.map(|(_, username)| username))
        }
    }
}

fn all(plans: Vec<meal_plan::Model>) -> Vec<MealPlan> {
    plans.into_iter().map(MealPlan).collect()
}

payload! {
    /// Meal plans, or why nothing changed.
    MealPlansPayload(Vec<meal_plan::Model>) {
        /// Those that were written, by meal.
        meal_plans: Vec<MealPlan> = all,
    }
}

#[derive(Default)]
pub struct MealPlanQuery;

#[Object]
impl MealPlanQuery {
    /// Staff with MANAGE_MENUS: the plans of up to 31 days, by meal.
    async fn meal_plans(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(desc = "The first day.")] from: Date,
        #[graphql(desc = "The last day.")] to: Date,
    ) -> Option<Result<Vec<MealPlan>>> {
        or_null(async { meal_plans::list(ctx.app(), grant(ctx, branch_id).await?, from, to).await.map(all) }).await
    }

    /// Staff with VIEW_ORDERS: the orders that would be affected if these items were taken off a meal's plan.
    async fn meal_plan_orders(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(desc = "The meal.")] meal: Meal,
        #[graphql(desc = "The items.")] item_ids: Vec<ItemId>,
    ) -> Option<Result<List<Order>>> {
        or_null(async {
            Ok(meal_plans::affected(ctx.app(), grant(ctx, branch_id).await?, meal, item_ids)
                .await?
                .into_iter()
                .map(Order)
                .collect())
        })
        .await
    }
}

#[derive(Default)]
pub struct MealPlanMutation;

#[Object]
impl MealPlanMutation {
    /// Staff with MANAGE_MENUS: creates, replaces or deletes one meal's plan.
    async fn meal_plan_save(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(desc = "The plan.")] input: MealPlanInput,
        #[graphql(default_with = "OrderedItems::Refuse", desc = "For items that it no longer has.")]
        ordered_items: OrderedItems,
    ) -> Result<MealPlansPayload> {
        MealPlansPayload::of(async {
            meal_plans::save(ctx.app(), ctx.staff()?, grant(ctx, branch_id).await?, input, ordered_items).await
        })
        .await
    }

    /// Staff with MANAGE_MENUS: copies the plans of some days to others, for the meals that are served then.
    async fn meal_plans_copy(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(desc = "The first day to copy.")] from: Date,
        #[graphql(desc = "The first day to copy to.")] to: Date,
        #[graphql(default = 1, desc = "How many days: 7 for a week.")] days: i32,
        #[graphql(default = false, desc = "True also replaces the plans that a person made.")] replace: bool,
    ) -> Result<MealPlansPayload> {
        MealPlansPayload::of(async {
            meal_plans::copy(ctx.app(), grant(ctx, branch_id).await?, from, to, days, replace).await
        })
        .await
    }

    /// Staff with MANAGE_MENUS: replaces the plans of the meals that an xlsx or CSV file names, all or none.
    async fn meal_plan_import(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(desc = "The spreadsheet.")] file: Upload,
        #[graphql(default = false, desc = "True checks it and reports, and changes nothing.")] dry_run: bool,
        #[graphql(default_with = "TextEncoding::Utf8", desc = "For CSV.")] encoding: TextEncoding,
    ) -> Result<MealPlansPayload> {
        MealPlansPayload::of(async {
            let grant = grant(ctx, branch_id).await?;
            spreadsheet::import(ctx.app(), grant, sheets::Upload { bytes: file.bytes(ctx)?, encoding }, dry_run).await
        })
        .await
    }
}
