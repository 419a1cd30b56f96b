//! What the kitchen has to cook for a meal: its released orders, with set meals broken into dishes.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
    time::Duration,
};

use async_graphql::SimpleObject;
use async_stream::try_stream;
use canteen_entities::{
    ItemId, Meal, OptionId, OrderId, SlotId, Timestamp,
    order::{Column, Entity, Model, OrderStatus},
};
use canteen_platform::task::detached;
use futures_util::{Stream, StreamExt};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter};
use tokio::{sync::watch, time::MissedTickBehavior};

use crate::{
    App, Result,
    accounts::access::{Grant, can},
    log::{Cursor, Head},
    meal_subscriptions::schedule::still_to_come,
    orders::{Order, live},
};

const RECOUNT_EVERY: Duration = Duration::from_secs(1);

type MayView = Grant<can::ViewOrders>;

/// The portions of a meal's orders that have reached the kitchen, less those that were cancelled or refunded.
#[derive(Clone, PartialEq, SimpleObject)]
pub struct PrepList {
    /// For the whole meal, by name.
    pub dishes: Vec<PrepDish>,
    /// The same by pickup slot: first what has none, and then soonest first.
    pub slots: Vec<PrepSlot>,
    /// How many subscribed meals have yet to be ordered, and so are in neither. Some may be skipped or fail.
    pub subscriptions_to_come: usize,
}

/// What is to be cooked for one pickup window.
#[derive(Clone, PartialEq, SimpleObject)]
pub struct PrepSlot {
    /// Null for the orders that have no slot.
    pub slot_id: Option<SlotId>,
    /// When it starts.
    pub from: Option<Timestamp>,
    /// By name.
    pub dishes: Vec<PrepDish>,
}

/// One dish, alone or in set meals.
#[derive(Clone, PartialEq, SimpleObject)]
pub struct PrepDish {
    /// The dish, which may have changed or gone since.
    pub dish_id: ItemId,
    /// Its name when it was ordered.
    pub name: String,
    /// How many in all.
    pub portions: i64,
    /// How many of those are of orders that are not ready yet.
    pub outstanding: i64,
    /// How many of all have each option.
    pub options: Vec<PrepOption>,
}

/// One option of a dish.
#[derive(Clone, PartialEq, SimpleObject)]
pub struct PrepOption {
    /// The option, which may have changed or gone since.
    pub option_id: OptionId,
    /// Its name.
    pub name: String,
    /// How many portions have it.
    pub portions: i64,
}

#[derive(Default)]
struct Count {
    portions: i64,
    outstanding: i64,
    options: BTreeMap<(OptionId, String), i64>,
}

type Dishes = BTreeMap<(String, ItemId), Count>;

/// It follows changes by taking each order's last version out and putting its new one in.
#[derive(Default)]
struct Tally {
    orders: HashMap<OrderId, Order>,
    whole: Dishes,
    by_slot: BTreeMap<Option<(Timestamp, SlotId)>, Dishes>,
}

impl Tally {
    fn put(&mut self, order: &Order) {
        if self.orders.get(&order.id).is_some_and(|known| known.version() >= order.version()) {
            return;
        }
        if let Some(earlier) = self.orders.insert(order.id, order.clone()) {
            self.add(&earlier, -1);
        }
        self.add(order, 1);
    }

    fn add(&mut self, order: &Model, sign: i64) {
        if !order.is_released() || order.status == OrderStatus::Cancelled {
            return;
        }
        let slot = self.by_slot.entry(order.details.pickup.map(|pickup| (pickup.from, pickup.slot))).or_default();
        for (i, line) in order.lines.iter().enumerate() {
            let is_outstanding = order.status < OrderStatus::Ready && !order.details.lines_done.contains(&i);
            for (id, name, each, options) in line.dishes() {
                let portions = sign * i64::from(each) * i64::from(order.portions_to_make(i));
                for dishes in [&mut self.whole, &mut *slot] {
                    let count = dishes.entry((name.to_owned(), id)).or_default();
                    count.portions += portions;
                    count.outstanding += if is_outstanding { portions } else { 0 };
                    options.iter().for_each(|option| *count.options.entry(option.clone()).or_default() += portions);
                }
            }
        }
    }

    fn list(&self, subscriptions_to_come: usize) -> PrepList {
        let slot = |(window, dishes): (&Option<(Timestamp, SlotId)>, &Dishes)| {
            let (from, slot_id) = window.unzip();
            Some(PrepSlot { slot_id, from, dishes: listed(dishes) }).filter(|slot| !slot.dishes.is_empty())
        };
        PrepList {
            dishes: listed(&self.whole),
            slots: self.by_slot.iter().filter_map(slot).collect(),
            subscriptions_to_come,
        }
    }
}

fn listed(dishes: &Dishes) -> Vec<PrepDish> {
    let option = |((id, name), portions): (&(OptionId, String), &i64)| PrepOption {
        option_id: *id,
        name: name.clone(),
        portions: *portions,
    };
    let dish = |((name, id), count): (&(String, ItemId), &Count)| PrepDish {
        dish_id: *id,
        name: name.clone(),
        portions: count.portions,
        outstanding: count.outstanding,
        options: count.options.iter().filter(|(_, portions)| **portions > 0).map(option).collect(),
    };
    dishes.iter().filter(|(_, count)| count.portions > 0).map(dish).collect()
}

async fn read(app: &App, grant: &MayView, meal: Meal) -> Result<(Head, Tally)> {
    let released = Entity::find().filter(Column::Meal.eq(meal)).filter(Column::PickupCode.is_not_null());
    let ((head, orders), mut tally) = (live::read_with_head(app, grant.at(), released).await?, Tally::default());
    orders.iter().for_each(|order| tally.put(order));
    Ok((head, tally))
}

pub async fn list(app: &App, grant: MayView, meal: Meal) -> Result<PrepList> {
    Ok(read(app, &grant, meal).await?.1.list(still_to_come(app, grant.at(), meal).await?))
}

/// The list as it stands, then whenever it differs.
pub async fn watch(app: &App, grant: MayView, meal: Meal) -> Result<impl Stream<Item = Result<Arc<PrepList>>> + use<>> {
    let (head, mut tally) = read(app, &grant, meal).await?;
    let (app, branch_id, mut floor) = (app.clone(), grant.at(), app.heads.advance(head).floor_version.subscribe());
    let mut batches =
        Box::pin(app.feeds.of(&app, head).follow(app.clone(), Cursor { branch_id, number: head.last_event }));
    let count = move |app: App| detached(async move { still_to_come(&app, branch_id, meal).await });
    let (mut to_come, mut recount) = (count(app.clone()).await?, tokio::time::interval(RECOUNT_EVERY));
    recount.set_missed_tick_behavior(MissedTickBehavior::Delay);
    Ok(try_stream! {
        let mut shown = Arc::new(tally.list(to_come));
        yield shown.clone();
        loop {
            let batch = tokio::select! {
                Some(batch) = batches.next() => Some(batch),
                _ = recount.tick() => None,
            };
            match batch {
                Some(batch) => batch?.iter().filter(|event| event.order.meal == meal).for_each(|event| tally.put(&event.order)),
                None if has_changed(&mut floor) => to_come = count(app.clone()).await?,
                None => continue,
            }
            let list = tally.list(to_come);
            if list != *shown {
                shown = Arc::new(list);
                yield shown.clone();
            }
        }
    })
}

fn has_changed(version: &mut watch::Receiver<i64>) -> bool {
    version.borrow_and_update().has_changed()
}
