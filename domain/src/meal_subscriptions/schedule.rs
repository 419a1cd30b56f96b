//! When subscriptions are turned into orders.

use std::{
    collections::HashSet,
    time::{Duration, Instant},
};

use canteen_entities::{
    BranchId, Date, Meal, Timestamp,
    branch::Model as Branch,
    meal_plan::MealPlanning,
    meal_subscription::{Column, Entity, MealSubscriptionStatus, Model},
    settled_meal,
    subscribed_meal::{self, MealOutcome},
};
use canteen_platform::writes::upsert_all;
use futures_util::future::join_all;
use sea_orm::{
    ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect, QueryTrait,
    sea_query::{Expr, ExprTrait},
};

use super::{covers, ordering::OrderMeal};
use crate::{
    App, Error, Result,
    accounts::access::{Grant, can},
    calendar::{self, Sitting},
    catalog, desk, limits, meal_plans,
    orders::CHUNK,
};

/// After a longer downtime, older meals get no outcome.
pub(super) const LOOK_BACK_DAYS: i32 = 31;
const USUAL_MINUTE: i32 = 7 * 60;
const BEFORE_CUTOFF_SECONDS: i64 = 1800;
/// Then it lets the other jobs have a turn.
const LONGEST_RUN: Duration = Duration::from_secs(3);
const LOOK_AGAIN_SECONDS: i64 = 60;

pub(super) fn due_at(branch: &Branch, sitting: &Sitting) -> Timestamp {
    Ord::min(
        branch.time_zone.instant(sitting.meal.date, USUAL_MINUTE),
        sitting.orders_until.plus_seconds(-BEFORE_CUTOFF_SECONDS),
    )
}

/// What one run did.
#[derive(Clone, Default)]
pub struct Run {
    pub ordered: usize,
    pub failed: usize,
    /// Whether any waits to see if its member's own order goes through.
    is_waiting: bool,
    stops_at: Option<Instant>,
}

impl Run {
    fn is_out_of_time(&self) -> bool {
        self.stops_at.is_some_and(|at| at <= Instant::now())
    }
}

/// Does all that is due, and says when there is next anything to do.
pub(crate) async fn run_due(app: &App, branch_id: BranchId) -> Result<Timestamp> {
    let (branch, now) = (catalog::require(app, "branchId", branch_id).await?.branch.clone(), app.now());
    let today = calendar::today(&branch, now);
    let (first, last) = Meal::all_between(today.plus_days(-LOOK_BACK_DAYS), today.plus_days(limits::CUTOFF_DAYS + 1));
    let settled = settled_meal::Entity::find()
        .filter(settled_meal::Column::BranchId.eq(branch_id))
        .filter(settled_meal::Column::Meal.between(first, last));
    let settled: HashSet<_> = settled.all(app.db.reader()).await?.into_iter().map(|settled| settled.meal).collect();
    let days = (-LOOK_BACK_DAYS..=limits::CUTOFF_DAYS + 1).map(|days| today.plus_days(days));
    let sittings: Vec<_> = days.flat_map(|date| calendar::sittings_on(&branch, date)).collect();

    let (mut next, mut closed, mut fault) = (now.plus_seconds(24 * 3600), Vec::new(), None::<Error>);
    let mut run = Run { stops_at: Some(Instant::now() + LONGEST_RUN), ..Run::default() };
    for sitting in sittings {
        let (due, is_over) = (due_at(&branch, &sitting), now >= sitting.orders_until);
        // A cut-off that staff have put later opens a settled meal again.
        if due <= now && !(is_over && settled.contains(&sitting.meal)) {
            match run_meal(app, &branch, &sitting, &mut run).await {
                Ok(true) => {
                    closed.extend(is_over.then_some(settled_meal::Model { branch_id, meal: sitting.meal, at: now }))
                }
                Ok(false) => {
                    next = now;
                    break;
                }
                Err(error) => fault = Some(error),
            }
        }
        next = [due, sitting.orders_until].into_iter().filter(|moment| *moment > now).fold(next, Ord::min);
    }
    upsert_all::<settled_meal::Entity>(app.db.writer(), closed, &[settled_meal::Column::At]).await?;
    fault.map_or(Ok(if run.is_waiting { Ord::min(next, now.plus_seconds(LOOK_AGAIN_SECONDS)) } else { next }), Err)
}

/// As the scheduler would, and now.
pub async fn run_day(app: &App, grant: Grant<can::HandleOrders>, date: Date) -> Result<Run> {
    let (branch, mut run) = (catalog::require(app, "branchId", grant.at()).await?.branch.clone(), Run::default());
    for sitting in calendar::sittings_on(&branch, date).collect::<Vec<_>>() {
        if app.now() < sitting.orders_until {
            calendar::orderable(&branch, Some(sitting.meal), app.now())
                .map_err(|refusal| refusal.instead_at("date"))?;
        }
        run_meal(app, &branch, &sitting, &mut run).await?;
    }
    Ok(run)
}

/// How many meals are still to be ordered for it.
pub(crate) async fn still_to_come(app: &App, branch_id: BranchId, meal: Meal) -> Result<usize> {
    let branch = catalog::require(app, "branchId", branch_id).await?.branch.clone();
    let Some(sitting) = calendar::find(&branch, meal).filter(|sitting| app.now() < sitting.orders_until) else {
        return Ok(0);
    };
    Ok(waiting(app, &branch, &sitting)
        .await?
        .iter()
        .filter(|subscription| !subscription.skipped.contains(&meal.date))
        .count())
}

/// Those that are for this meal and have no outcome for it, oldest first.
async fn waiting(app: &App, branch: &Branch, sitting: &Sitting) -> Result<Vec<Model>> {
    let same = Expr::col(subscribed_meal::Column::SubscriptionId.as_column_ref()).equals(Column::Id.as_column_ref());
    let outcome = subscribed_meal::Entity::find().filter(subscribed_meal::Column::Meal.eq(sitting.meal)).filter(same);
    let waiting = Entity::find()
        .filter(Column::BranchId.eq(branch.id))
        .filter(Column::Status.ne(MealSubscriptionStatus::Cancelled))
        .filter(Column::ActiveSince.lt(sitting.orders_until))
        .filter(Expr::not_exists(outcome.select_only().column(subscribed_meal::Column::Meal).into_query()));
    let waiting = waiting.order_by_asc(Column::Id).all(app.db.reader()).await?;
    Ok(waiting.into_iter().filter(|subscription| covers(subscription, branch, sitting.meal)).collect())
}

/// Says whether it got to the end in its time.
async fn run_meal(app: &App, branch: &Branch, sitting: &Sitting, run: &mut Run) -> Result<bool> {
    let (meal, catalog) = (sitting.meal, catalog::require(app, "branchId", branch.id).await?);
    let has_menu =
        branch.meal_planning == MealPlanning::Off || catalog.plan(meal).is_some_and(|plan| meal_plans::stands(plan));
    // They wait for the branch to open and the meal to be planned, until the cut-off passes.
    if app.now() < sitting.orders_until && !(has_menu && calendar::orderable(branch, Some(meal), app.now()).is_ok()) {
        return Ok(true);
    }
    let (mut fault, mut is_waiting) = (None, false);
    for chunk in waiting(app, branch, sitting).await?.chunks(CHUNK as usize) {
        let order = |&Model { id, branch_id, member_id, .. }: &Model| {
            desk::submit(app, OrderMeal { branch_id, id, member_id, meal })
        };
        let results = join_all(chunk.iter().map(order)).await;
        let has_moved_on = results.iter().any(|result| matches!(result, Ok(Some(_))));
        for result in results {
            run.ordered += usize::from(matches!(result, Ok(Some(MealOutcome::Ordered))));
            run.failed += usize::from(matches!(result, Ok(Some(MealOutcome::Failed))));
            is_waiting |= matches!(result, Ok(None));
            fault = fault.or(result.err());
        }
        if has_moved_on && run.is_out_of_time() {
            return Ok(false);
        }
    }
    run.is_waiting |= is_waiting;
    fault.map_or(Ok(()), Err)?;
    if is_waiting { Ok(true) } else { meal_plans::release_kept(app, branch.id, meal).await.map(|()| true) }
}
