//! Reports, for a branch or a whole restaurant. `docs/reports.md` defines each figure.

pub mod closes;
pub mod export;
pub(crate) mod first_meals;
mod leftovers;
mod order_export;
pub mod sales;
pub mod statements;
mod tally;
pub mod totals;
pub mod workbench;

use std::sync::Arc;

use canteen_entities::{BranchId, Date, RestaurantId, Timestamp};

use crate::{
    App, Result,
    accounts::access::{Grant, Scope, can},
    branches, calendar,
    catalog::{self, Catalog},
    check, limits, outbox,
};

pub type MayView = Grant<can::ViewReports, ()>;

/// The branches that a report covers, with their totals brought up to date.
#[derive(Clone)]
pub struct Reports {
    scope: Scope,
    restaurant_id: RestaurantId,
    /// Oldest first.
    catalogs: Vec<Arc<Catalog>>,
}

impl Reports {
    pub async fn open(app: &App, grant: MayView) -> Result<Self> {
        Self::of(app, grant.scope()).await
    }

    async fn of(app: &App, scope: Scope) -> Result<Self> {
        let restaurant_id = scope.restaurant_id().ok_or_else(|| check::one_of("branchId", "restaurantId"))?;
        let ids = match scope.branch_id() {
            Some(id) => vec![id],
            None => {
                branches::of_restaurant(app.db.reader(), restaurant_id).await?.iter().map(|branch| branch.id).collect()
            }
        };
        let mut catalogs = Vec::new();
        for id in ids {
            catalogs.push(catalog::require(app, "branchId", id).await?);
        }
        outbox::catch_up(app, restaurant_id).await?;
        Ok(Self { scope, restaurant_id, catalogs })
    }

    pub fn scope(&self) -> Scope {
        self.scope
    }

    fn branch_ids(&self) -> impl Iterator<Item = BranchId> {
        self.catalogs.iter().map(|catalog| catalog.branch.id)
    }

    /// The id of its branch or its restaurant.
    fn place_id(&self) -> i64 {
        self.scope.branch_id().map_or(self.restaurant_id.0, |id| id.0)
    }
}

/// Business days, both included.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub struct Days {
    from: Date,
    to: Date,
}

impl Days {
    pub fn new(from: Date, to: Date) -> Result<Self> {
        Ok(check::days(from, to, limits::REPORT_DAYS).map(|_| Self { from, to })?)
    }

    fn dates(self) -> impl Iterator<Item = Date> {
        (0..=self.from.days_until(self.to)).map(move |day| self.from.plus_days(day))
    }
}

/// How long after its end a period is closed: far longer than a write that began in it can take.
const CLOSING_SECONDS: i64 = 300;

/// Closes the meals and the days that are over and, at a restaurant's first branch, the months. Says when there is more to close.
pub(crate) async fn close_due(app: &App, branch_id: BranchId) -> Result<Timestamp> {
    let catalog = catalog::require(app, "branchId", branch_id).await?;
    let first = branches::first_of(app.db.reader(), catalog.branch.restaurant_id).await?;
    let (branch, is_first) = (&catalog.branch, first.is_some_and(|first| first.id == branch_id));
    let now = app.now();
    let open = calendar::today(branch, now.plus_seconds(-CLOSING_SECONDS));
    if closes::close_before(app, &catalog, is_first, open).await?
        || (is_first && statements::close_one(app, branch, open).await?)
    {
        return Ok(app.now());
    }
    leftovers::record(app, &catalog, open, open).await?;
    let meals_end =
        calendar::sittings_on(branch, open).map(|sitting| leftovers::due_at(&sitting)).filter(|due| *due > now);
    Ok(meals_end.fold(calendar::day_starts_at(branch, open.plus_days(1)).plus_seconds(CLOSING_SECONDS), Ord::min))
}
