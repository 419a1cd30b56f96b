//! When each diner first ate at a branch, and at its restaurant. The earliest day wins, so no order of events matters.

use std::{collections::BTreeMap, ops::Range};

use canteen_entities::{
    Date, DinerId, RestaurantId,
    first_meal::{Column, Entity, Model},
    order,
};
use canteen_platform::{db::Tx, writes::Writes};
use sea_orm::{ColumnTrait, EntityTrait, PaginatorTrait, QueryFilter, QuerySelect};

use super::{Days, tally::counts};
use crate::{Result, log::Locked, outbox};

#[derive(Default)]
pub(crate) struct FirstMeals(BTreeMap<(DinerId, i64), Date>);

impl FirstMeals {
    /// If it is these steps that make the order count.
    pub(super) fn add(&mut self, restaurant_id: RestaurantId, order: &order::Model, steps: Range<usize>) {
        let begins_to_count = counts(&order.timeline[..steps.end]) && !counts(&order.timeline[..steps.start]);
        if let Some(diner_id) = order.diner_id.filter(|_| begins_to_count) {
            [order.branch_id.0, restaurant_id.0]
                .into_iter()
                .for_each(|place| self.put(diner_id, place, order.meal.date));
        }
    }

    fn put(&mut self, diner_id: DinerId, place_id: i64, date: Date) {
        self.0.entry((diner_id, place_id)).and_modify(|first| *first = date.min(*first)).or_insert(date);
    }

    fn flush(self, writes: &mut Writes) {
        let rows = self.0.into_iter().map(|((diner_id, place_id), date)| Model { diner_id, place_id, date });
        writes.put::<Entity>(&Vec::from_iter(rows));
    }

    /// Writes those that are earlier than what is stored.
    pub(super) async fn save(mut self, tx: &Tx, writes: &mut Writes) -> Result<()> {
        for diners in Vec::from_iter(self.0.keys().map(|(diner, _)| *diner)).chunks(10_000) {
            let stored = Entity::find().filter(Column::DinerId.is_in(diners.to_vec()));
            for Model { diner_id, place_id, date } in stored.all(tx).await? {
                if self.0.get(&(diner_id, place_id)).is_some_and(|new| date <= *new) {
                    self.0.remove(&(diner_id, place_id));
                }
            }
        }
        self.flush(writes);
        Ok(())
    }

    /// For those of one restaurant, whose id and whose branches' ids are `places`: drops what is stored as it is, and
    /// gives the stored rows that are wrong.
    pub(super) async fn keep_differences(&mut self, tx: &Tx, places: Vec<i64>) -> Result<Vec<Model>> {
        let mut stored = Entity::find().filter(Column::PlaceId.is_in(places)).all(tx).await?;
        stored.retain(|row| {
            let key = (row.diner_id, row.place_id);
            self.0.get(&key) != Some(&row.date) || self.0.remove(&key).is_none()
        });
        Ok(stored)
    }

    pub async fn are_stored(mut self, tx: &Tx, places: Vec<i64>) -> Result<bool> {
        Ok(self.keep_differences(tx, places).await?.is_empty() && self.0.is_empty())
    }
}

pub(super) async fn forget(tx: &Tx, rows: Vec<Model>) -> Result<()> {
    for Model { diner_id, place_id, .. } in rows {
        Entity::delete_by_id((diner_id, place_id)).exec(tx).await?;
    }
    Ok(())
}

/// Two diners have turned out to be one, at these restaurants. Call it before their orders change hands.
pub(crate) async fn hand_over(
    locked: &mut Locked,
    restaurants: Vec<RestaurantId>,
    from: DinerId,
    to: DinerId,
) -> Result<()> {
    let places =
        outbox::lock(&locked.tx, restaurants).await?.into_iter().flat_map(|row| [row.branch_id.0, row.restaurant_id.0]);
    let (theirs, mut moved) = (
        sea_orm::Condition::all().add(Column::DinerId.eq(from)).add(Column::PlaceId.is_in(places)),
        FirstMeals::default(),
    );
    Entity::find()
        .filter(theirs.clone())
        .all(&locked.tx)
        .await?
        .iter()
        .for_each(|row| moved.put(to, row.place_id, row.date));
    Entity::delete_many().filter(theirs).exec(&locked.tx).await?;
    moved.save(&locked.tx, &mut locked.writes).await
}

/// How many diners there were before these days, and how many were new on each.
pub(super) async fn count(tx: &Tx, place_id: i64, days: Days) -> Result<(i64, BTreeMap<Date, i64>)> {
    let here = Entity::find().filter(Column::PlaceId.eq(place_id));
    let before = here.clone().filter(Column::Date.lt(days.from)).count(tx).await?;
    let new = here.filter(Column::Date.between(days.from, days.to)).select_only().column(Column::Date);
    let new = new.column_as(Column::Date.count(), "diners").group_by(Column::Date).into_tuple::<(Date, i64)>();
    Ok((before.cast_signed(), new.all(tx).await?.into_iter().collect()))
}
