//! What the kitchen has to cook for a meal: its released orders, with set meals broken into dishes.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use async_graphql::SimpleObject;
use async_stream::try_stream;
use canteen_entities::{
    ItemId, Meal, OptionId, OrderId, SlotId, Timestamp,
    order::{Column, Entity, Model, OrderStatus},
};
use futures_util::Stream;
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter};

use super::{Order, live};
use crate::{
    App, Result,
    accounts::access::{Grant, can},
    log::{Cursor, Head},
};

type MayView = Grant<can::ViewOrders>;

/// The portions of a meal's orders that have reached the kitchen, less those that were cancelled or refunded.
#[derive(Clone, PartialEq, SimpleObject)]
pub struct PrepList {
    /// For the whole meal, by name.
    pub dishes: Vec<PrepDish>,
    /// The same by pickup slot: first what has none, and then soonest first.
    pub slots: Vec<PrepSlot>,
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

    fn list(&self) -> PrepList {
        let slot = |(window, dishes): (&Option<(Timestamp, SlotId)>, &Dishes)| {
            let (from, slot_id) = window.unzip();
            Some(PrepSlot { slot_id, from, dishes: listed(dishes) }).filter(|slot| !slot.dishes.is_empty())
        };
        PrepList { dishes: listed(&self.whole), slots: self.by_slot.iter().filter_map(slot).collect() }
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
    Ok(read(app, &grant, meal).await?.1.list())
}

/// The list as it stands, then whenever it differs.
pub async fn watch(app: &App, grant: MayView, meal: Meal) -> Result<impl Stream<Item = Result<Arc<PrepList>>> + use<>> {
    let (head, mut tally) = read(app, &grant, meal).await?;
    let batches =
        app.feeds.of(app, head).follow(app.clone(), Cursor { branch_id: grant.at(), number: head.last_event });
    Ok(try_stream! {
        let mut shown = Arc::new(tally.list());
        yield shown.clone();
        for await batch in batches {
            batch?.iter().filter(|event| event.order.meal == meal).for_each(|event| tally.put(&event.order));
            let list = tally.list();
            if list != *shown {
                shown = Arc::new(list);
                yield shown.clone();
            }
        }
    })
}
