//! What was cooked and not sold. It is taken down as each meal ends, before anyone sets the catalog up for the next.

use std::{collections::BTreeSet, sync::Arc};

use canteen_entities::{
    Date, Json, Meal, StockScope, Timestamp,
    item::StockMode,
    leftover::{Column, Entity, Model},
    stock,
};
use canteen_platform::{db::Tx, writes::Writes};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QuerySelect};

use super::{CLOSING_SECONDS, Days, tally::Tally, totals};
use crate::{
    App, Result,
    calendar::{self, Sitting},
    catalog::{Catalog, Item},
    menus::Offer,
    outbox,
    stock::Shelves,
};

pub(super) fn due_at(sitting: &Sitting) -> Timestamp {
    sitting.closes_at.plus_seconds(CLOSING_SECONDS)
}

async fn count(tx: &Tx, catalog: &Catalog, sitting: &Sitting) -> Result<Model> {
    let (branch_id, meal, mut shelves) = (catalog.branch.id, sitting.meal, Shelves::default());
    shelves.load(tx, &[branch_id], &[meal]).await?;
    let offer = Offer::in_force(catalog, meal);
    let is_running = |item: &Item| offer.stock_rule(item).is_some_and(|rule| rule.mode == StockMode::Running);
    let left_of = |item: &Item| shelves.count(offer, item).left().filter(|_| !is_running(item));
    // A set meal is counted through its dishes, if they have counts.
    let was_cooked = |item: &&Arc<Item>| {
        offer.has(item) && item.created_at < sitting.closes_at && item.dishes().all(|dish| left_of(dish).is_none())
    };
    let row = |item: &Arc<Item>| Some((item.id, item.name.clone(), left_of(item).filter(|left| *left > 0)?));
    Ok(Model { branch_id, meal, items: Json::new(catalog.items.iter().filter(was_cooked).filter_map(row).collect()) })
}

/// For the meals of these days that are over. One at which nothing was sold is taken not to have been cooked.
pub(super) async fn record(app: &App, catalog: &Catalog, from: Date, to: Date) -> Result<()> {
    let (branch, (first, last)) = (&catalog.branch, Meal::all_between(from, to));
    let (tx, mut writes, mut tally) = (app.begin().await?, Writes::default(), Tally::default());
    outbox::lock(&tx, [branch.restaurant_id]).await?;
    let served = stock::Entity::find()
        .filter(stock::Column::BranchId.eq(branch.id))
        .filter(stock::Column::Scope.between(StockScope::Meal(first), StockScope::Meal(last)))
        .filter(stock::Column::Sold.gt(0));
    let served = served.select_only().column(stock::Column::Scope).distinct().into_tuple::<Meal>();
    let mut waiting = BTreeSet::from_iter(served.all(&tx).await?);
    let recorded = Entity::find().filter(Column::BranchId.eq(branch.id)).filter(Column::Meal.between(first, last));
    recorded.all(&tx).await?.iter().for_each(|leftover| _ = waiting.remove(&leftover.meal));

    let (sittings, mut leftovers) =
        (Days { from, to }.dates().flat_map(|date| calendar::sittings_on(branch, date)), Vec::new());
    for sitting in
        Vec::from_iter(sittings.filter(|sitting| waiting.contains(&sitting.meal) && due_at(sitting) <= app.now()))
    {
        leftovers.push(count(&tx, catalog, &sitting).await?);
    }
    leftovers.iter().for_each(|leftover| tally.add_unsold(leftover));
    totals::add(&tx, &mut writes, branch.id, tally).await?;
    writes.insert::<Entity>(&leftovers);
    writes.run(&tx).await?;
    Ok(tx.commit().await?)
}
