//! A branch's working days.

use std::sync::Arc;

use async_graphql::{Context, Object};
use canteen_domain::{
    Result,
    calendar::working_days::{self, CalendarPatch},
};
use canteen_entities::{BranchId, Date, SpecialDay, Weekday, branch};

use super::branches::BranchPayload;
use crate::context::{Resolving, grant};

pub struct Calendar(pub Arc<branch::Model>);

/// Which days a branch's diners work. Meal hours and daily subsidy go by it.
#[Object]
impl Calendar {
    /// The usual working days.
    async fn weekdays(&self) -> &[Weekday] {
        &self.0.working_days.weekdays
    }

    /// A year's holidays and make-up workdays, by date.
    async fn special_days(&self, #[graphql(desc = "Such as 2027.")] year: i32) -> Vec<&SpecialDay> {
        self.0.working_days.special.iter().filter(|day| day.date.year() == year).collect()
    }

    /// Whether a day is worked.
    async fn is_working_day(&self, #[graphql(desc = "The day.")] date: Date) -> bool {
        self.0.working_days.is_working(date)
    }

    /// The years, now or soon, whose holidays nobody has entered. They go by `weekdays` alone: tell the staff.
    async fn unknown_years(&self, ctx: &Context<'_>) -> Vec<i32> {
        working_days::unknown_years(&self.0, ctx.app().now())
    }
}

#[derive(Default)]
pub struct CalendarMutation;

#[Object]
impl CalendarMutation {
    /// Staff with MANAGE_BRANCHES. IN_USE if a meal that has open orders would no longer be served.
    async fn calendar_update(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(desc = "What changes.")] input: CalendarPatch,
    ) -> Result<BranchPayload> {
        BranchPayload::of(async { working_days::update(ctx.app(), grant(ctx, branch_id).await?, input).await }).await
    }

    /// Staff with MANAGE_BRANCHES: as `calendarUpdate`, from one year's JSON file of the holiday-cn project. It keeps the
    /// days that staff entered.
    async fn calendar_import(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(desc = "The file's text.")] json: String,
    ) -> Result<BranchPayload> {
        BranchPayload::of(async { working_days::import(ctx.app(), grant(ctx, branch_id).await?, &json).await }).await
    }
}
