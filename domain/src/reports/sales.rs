//! Sales over a range of days, read from the totals alone.

use std::{cmp::Reverse, collections::BTreeMap};

use async_graphql::SimpleObject;
use canteen_entities::{
    Date, ItemId, Json, MealPeriod, Money, Sums,
    payment::PaymentMethod,
    total::{Breakdown, Column, Entity, Figures, Portions, Span, Takings},
};
use canteen_platform::db::Tx;
use sea_orm::{ColumnTrait, Condition, EntityTrait, QueryFilter, QuerySelect};
use tokio::sync::OnceCell;

use super::{Days, Reports, first_meals};
use crate::{App, Result, check, limits};

/// Money counts on the business day on which it moved, and orders on the day of their meal.
#[derive(Clone, PartialEq, SimpleObject)]
pub struct SalesFigures {
    /// Orders whose first payment came.
    pub paid_orders: i64,
    /// Payment for orders by any method, subsidy included. A top-up is not a sale.
    pub received: Money,
    /// What went back.
    pub refunded: Money,
    /// Turnover: received less refunded.
    pub net: Money,
    /// Orders that reached the kitchen, and sales at the counter. One that was abandoned unpaid is none.
    pub orders: i64,
    /// Those of `orders` that were not cancelled.
    pub valid_orders: i64,
    /// Those that were handed over.
    pub completed_orders: i64,
    /// Those that were never picked up.
    pub uncollected_orders: i64,
    /// Completed orders over all orders, from 0 to 1; null with none.
    pub completion_rate: Option<f64>,
    /// The mean total of a valid order; null with none.
    pub average_ticket: Option<Money>,
    /// The mean time from payment, or from the meal's opening if that is later, until an order was ready.
    pub seconds_to_ready: Option<i64>,
    /// Diners whose first order here this was.
    pub new_diners: i64,
    /// All who had ordered here by the end.
    pub total_diners: i64,
}

impl SalesFigures {
    pub(super) fn new(sums: &Figures, new_diners: i64, total_diners: i64) -> Self {
        let mean = |sum: i64, count: i64| (count > 0).then(|| (sum + count / 2) / count);
        Self {
            paid_orders: sums.paid_orders,
            received: sums.received,
            refunded: sums.refunded,
            net: sums.received - sums.refunded,
            orders: sums.orders,
            valid_orders: sums.valid_orders,
            completed_orders: sums.completed_orders,
            uncollected_orders: sums.uncollected_orders,
            completion_rate: (sums.orders > 0).then(|| sums.completed_orders as f64 / sums.orders as f64),
            average_ticket: mean(sums.billed.0, sums.valid_orders).map(Money),
            seconds_to_ready: mean(sums.seconds_to_ready, sums.timed_orders),
            new_diners,
            total_diners,
        }
    }
}

/// One business day.
#[derive(Clone, SimpleObject)]
pub struct SalesDay {
    /// Which.
    pub date: Date,
    #[graphql(flatten)]
    pub figures: SalesFigures,
}

/// A part of the money that moved.
#[derive(SimpleObject)]
pub struct SalesShare {
    /// How many payments came.
    pub payments: i64,
    /// What they came to.
    pub received: Money,
    /// What went back.
    pub refunded: Money,
    /// Received less refunded.
    pub net: Money,
}

macro_rules! shares {
    ($($(#[$doc:meta])* $name:ident by $key:ident: $type:ty, in $map:ident as $method:ident;)*) => {$(
        $(#[$doc])*
        #[derive(SimpleObject)]
        pub struct $name {
            /// Which.
            pub $key: $type,
            #[graphql(flatten)]
            pub share: SalesShare,
        }

        impl Sales {
            pub async fn $method(&self, app: &App) -> Result<Vec<$name>> {
                let share = |(key, &Takings { payments, received, refunded }): (&$type, &Takings)| $name {
                    $key: *key,
                    share: SalesShare { payments, received, refunded, net: received - refunded },
                };
                Ok(self.breakdown(app).await?.$map.iter().map(share).collect())
            }
        }
    )*};
}

shares! {
    /// The money for one meal of the day.
    MealSales by period: MealPeriod, in periods as by_meal;
    /// The money that moved in one hour of the day, from 0 to 23.
    HourSales by hour: i32, in hours as by_hour;
    /// The money that moved in one way.
    MethodSales by method: PaymentMethod, in methods as by_method;
}

/// One dish or set meal. Across a restaurant, copies count as their original.
#[derive(SimpleObject)]
pub struct ItemSales {
    /// The item, which may have gone since.
    pub item_id: ItemId,
    /// Its name now or, if it has gone, when it was sold.
    pub name: String,
    /// On lines of valid orders, less those refunded.
    pub portions: i64,
    /// What those cost, with options and after discounts.
    pub amount: Money,
    /// Portions of it, alone or in set meals, that were never picked up.
    pub uncollected: i64,
    /// Portions that were left of its count for a meal when that ended.
    pub unsold: i64,
}

/// It reads only what it is asked for, and that once.
pub struct Sales {
    reports: Reports,
    days: Days,
    series: OnceCell<(Vec<SalesDay>, SalesFigures)>,
    breakdown: OnceCell<Breakdown>,
}

impl Reports {
    pub fn sales(&self, days: Days) -> Sales {
        Sales { reports: self.clone(), days, series: OnceCell::new(), breakdown: OnceCell::new() }
    }

    pub(super) async fn figures(&self, tx: &Tx, days: Condition) -> Result<Vec<(Date, Json<Figures>)>> {
        let rows = Entity::find().filter(Column::BranchId.is_in(self.branch_ids())).filter(Column::Span.eq(Span::Day));
        Ok(rows.filter(days).select_only().columns([Column::FirstDay, Column::Figures]).into_tuple().all(tx).await?)
    }
}

impl Sales {
    /// Each day, and all of them together.
    pub async fn series(&self, app: &App) -> Result<&(Vec<SalesDay>, SalesFigures)> {
        let read = async || {
            let (tx, Days { from, to }) = (app.db.report_snapshot().await?, self.days);
            let mut sums = BTreeMap::<_, Figures>::new();
            for (date, figures) in
                self.reports.figures(&tx, Condition::all().add(Column::FirstDay.between(from, to))).await?
            {
                sums.entry(date).or_default().add_times(&figures, 1);
            }
            let (mut diners, new) = first_meals::count(&tx, self.reports.place_id(), self.days).await?;
            tx.commit().await?;
            let day = |date| {
                let new = new.get(&date).copied().unwrap_or_default();
                diners += new;
                SalesDay {
                    date,
                    figures: SalesFigures::new(sums.get(&date).unwrap_or(&Figures::default()), new, diners),
                }
            };
            let days = self.days.dates().map(day).collect();
            Ok((days, SalesFigures::new(&Figures::total(sums.values()), new.values().sum(), diners)))
        };
        self.series.get_or_try_init(read).await
    }

    /// From whole months, and the days before and after them.
    async fn breakdown(&self, app: &App) -> Result<&Breakdown> {
        let read = async || {
            let Days { from, to } = self.days;
            let months_from = from.plus_days(-1).last_of_month().plus_days(1);
            let months_until = to.plus_days(1).first_of_month().max(months_from);
            let of = |span, from: Date, to: Date| {
                Condition::all().add(Column::Span.eq(span)).add(Column::FirstDay.between(from, to))
            };
            let parts = Condition::any()
                .add(of(Span::Day, from, to.min(months_from.plus_days(-1))))
                .add(of(Span::Month, months_from, months_until.plus_days(-1)))
                .add(of(Span::Day, months_until, to));
            let rows = Entity::find().filter(Column::BranchId.is_in(self.reports.branch_ids())).filter(parts);
            let tx = app.db.report_snapshot().await?;
            let rows: Vec<Json<Breakdown>> = rows.select_only().column(Column::Breakdown).into_tuple().all(&tx).await?;
            tx.commit().await?;
            Ok(Breakdown::total(rows.iter().map(|row| &**row)))
        };
        self.breakdown.get_or_try_init(read).await
    }

    /// Most portions first.
    pub(super) async fn items(&self, app: &App) -> Result<Vec<ItemSales>> {
        let find = |id| self.reports.catalogs.iter().find_map(|catalog| catalog.item(id));
        let mut merged = BTreeMap::<ItemId, (&str, Portions)>::new();
        for (&id, names) in &self.breakdown(app).await?.items {
            let own = find(id);
            let origin =
                own.and_then(|item| item.origin_id).filter(|_| self.reports.scope.branch_id().is_none()).unwrap_or(id);
            let name = find(origin).or(own).map(|item| &item.name).or(names.keys().next()).map_or("", String::as_str);
            merged
                .entry(origin)
                .or_insert((name, Portions::default()))
                .1
                .add_times(&Portions::total(names.values()), 1);
        }
        let item = |(item_id, (name, Portions { sold, amount, uncollected, unsold })): (ItemId, (&str, Portions))| {
            ItemSales { item_id, name: name.into(), portions: sold, amount, uncollected, unsold }
        };
        let mut items = Vec::from_iter(merged.into_iter().map(item));
        items.sort_by_key(|item| Reverse((item.portions, item.amount)));
        Ok(items)
    }

    pub async fn top_items(&self, app: &App, first: i32) -> Result<Vec<ItemSales>> {
        let first = check::range("first", first, 0..=limits::PAGE_SIZE)? as usize;
        Ok(self.items(app).await?.into_iter().filter(|item| item.portions > 0).take(first).collect())
    }

    /// Most wasted first.
    pub async fn waste(&self, app: &App) -> Result<Vec<ItemSales>> {
        let mut items = self.items(app).await?;
        items.retain(|item| item.uncollected + item.unsold > 0);
        items.sort_by_key(|item| Reverse(item.uncollected + item.unsold));
        Ok(items)
    }
}
