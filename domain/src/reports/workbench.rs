//! Today, at a glance. Across a restaurant, each branch counts its own today.

use std::{sync::Arc, time::Duration};

use async_graphql::SimpleObject;
use async_stream::try_stream;
use canteen_entities::{
    Date, Meal, Sums,
    item::ItemKind,
    order::{self, OrderStatus},
    total::{self, Figures},
};
use canteen_platform::task::detached;
use futures_util::Stream;
use sea_orm::{ColumnTrait, Condition, EntityTrait, Iterable, QueryFilter, QuerySelect};

use super::{Days, MayView, Reports, first_meals, sales::SalesFigures};
use crate::{App, Result, accounts::access::Scope, branches, calendar, log::Head};

const LOOK_EVERY: Duration = Duration::from_secs(1);

/// Today's trade.
#[derive(Clone, PartialEq, SimpleObject)]
pub struct Workbench {
    /// The business day; across a restaurant, that of its first branch.
    pub date: Date,
    /// So far.
    pub figures: SalesFigures,
    /// The orders for today's meals, under every status.
    pub orders_by_status: Vec<StatusCount>,
    /// In the catalog.
    pub dishes: OnSaleCount,
    /// In the catalog.
    pub setmeals: OnSaleCount,
}

/// How many orders have one status.
#[derive(Clone, PartialEq, SimpleObject)]
pub struct StatusCount {
    /// Which.
    pub status: OrderStatus,
    /// How many.
    pub count: i64,
}

/// How many items of one kind there are.
#[derive(Clone, PartialEq, SimpleObject)]
pub struct OnSaleCount {
    /// On sale.
    pub on_sale: usize,
    /// Stopped.
    pub off_sale: usize,
}

impl Reports {
    fn todays(&self, app: &App) -> Vec<Date> {
        self.catalogs.iter().map(|catalog| calendar::today(&catalog.branch, app.now())).collect()
    }

    pub async fn workbench(&self, app: &App) -> Result<Workbench> {
        let todays = self.todays(app);
        let date = match todays.first() {
            Some(date) => *date,
            None => branches::zone_of(app.db.reader(), self.restaurant_id).await?.date_at(app.now()),
        };
        let (mut rows, mut orders) = (Condition::any(), Condition::any());
        for (id, today) in self.branch_ids().zip(todays) {
            let (first, last) = Meal::all_between(today, today);
            rows =
                rows.add(Condition::all().add(total::Column::BranchId.eq(id)).add(total::Column::FirstDay.eq(today)));
            orders = orders.add(
                Condition::all().add(order::Column::BranchId.eq(id)).add(order::Column::Meal.between(first, last)),
            );
        }
        let tx = app.db.snapshot().await?;
        let sums = Figures::total(self.figures(&tx, rows).await?.iter().map(|(_, figures)| &**figures));
        let (before, new) = first_meals::count(&tx, self.place_id(), Days { from: date, to: date }).await?;
        let counts = order::Entity::find().filter(orders).select_only().column(order::Column::Status);
        let counts = counts.column_as(order::Column::Status.count(), "orders").group_by(order::Column::Status);
        let counts: Vec<(OrderStatus, i64)> = counts.into_tuple().all(&tx).await?;
        tx.commit().await?;

        let with = |status| StatusCount {
            status,
            count: counts.iter().find(|(of, _)| *of == status).map_or(0, |(_, count)| *count),
        };
        let of_kind = |kind| {
            let items = self.catalogs.iter().flat_map(|catalog| &catalog.items).filter(|item| item.kind == kind);
            let on_sale = items.clone().filter(|item| item.on_sale).count();
            OnSaleCount { on_sale, off_sale: items.count() - on_sale }
        };
        let new = new.values().sum();
        Ok(Workbench {
            date,
            figures: SalesFigures::new(&sums, new, before + new),
            orders_by_status: OrderStatus::iter().map(with).collect(),
            dishes: of_kind(ItemKind::Dish),
            setmeals: of_kind(ItemKind::Setmeal),
        })
    }
}

/// It rises with every write to any of the branches.
fn revision(app: &App, scope: Scope) -> i64 {
    let within = |head: &Head| scope.includes(Scope::Branch(head.restaurant_id, head.branch_id));
    app.heads.all().into_iter().filter(within).map(|head| head.revision).sum()
}

/// As it stands, then whenever it differs, at most once a second.
pub async fn watch(app: &App, grant: MayView) -> Result<impl Stream<Item = Result<Arc<Workbench>>> + use<>> {
    let (app, scope) = (app.clone(), grant.scope());
    let read = move |app: App| async move {
        let (revision, reports) = (revision(&app, scope), Reports::of(&app, scope).await?);
        let seen = (revision, reports.todays(&app));
        reports.workbench(&app).await.map(|workbench| (seen, reports, Arc::new(workbench)))
    };
    let (mut seen, mut reports, mut shown) = read(app.clone()).await?;
    Ok(try_stream! {
        yield shown.clone();
        loop {
            tokio::time::sleep(LOOK_EVERY).await;
            if (revision(&app, scope), reports.todays(&app)) != seen {
                let before = shown;
                (seen, reports, shown) = detached(read(app.clone())).await?;
                if shown != before {
                    yield shown.clone();
                }
            }
        }
    })
}
