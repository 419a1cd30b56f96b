//! What placing and releasing orders counts: each diner's unpaid orders, and each day's pickup codes.

use std::collections::{BTreeSet, HashMap};

use canteen_entities::{BranchId, Date, DinerId, Meal, order, pickup_counter};
use canteen_platform::{db::Tx, rows::Rows, writes::Writes};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QuerySelect};

use crate::Result;

/// Counted from the orders, so there is nothing to write.
#[derive(Default)]
pub struct Unpaid(HashMap<(DinerId, BranchId), i64>);

impl Unpaid {
    pub async fn load(&mut self, tx: &Tx, wanted: &BTreeSet<(DinerId, BranchId)>) -> Result<()> {
        let mut missing: HashMap<_, _> =
            wanted.iter().filter(|key| !self.0.contains_key(key)).map(|key| (*key, 0)).collect();
        if missing.is_empty() {
            return Ok(());
        }
        let counted = order::Entity::find()
            .select_only()
            .columns([order::Column::DinerId, order::Column::BranchId])
            .column_as(order::Column::UnpaidSince.count(), "unpaid")
            .filter(order::Column::DinerId.is_in(missing.keys().map(|(diner, _)| *diner)))
            .filter(order::Column::BranchId.is_in(BTreeSet::from_iter(missing.keys().map(|(_, branch)| *branch))))
            .filter(order::Column::UnpaidSince.is_not_null())
            .group_by(order::Column::DinerId)
            .group_by(order::Column::BranchId);
        for (diner, branch, unpaid) in counted.into_tuple().all(tx).await? {
            missing.entry((diner, branch)).and_modify(|count| *count = unpaid);
        }
        self.0.extend(missing);
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn of(&self, diner: DinerId, branch: BranchId) -> i64 {
        self.0.get(&(diner, branch)).copied().unwrap_or_default()
    }

    /// A count that is not in memory will be read afresh when it is needed.
    pub fn add(&mut self, order: &order::Model, change: i64) {
        if let Some(count) = order.diner_id.and_then(|diner| self.0.get_mut(&(diner, order.branch_id))) {
            *count += change;
        }
    }
}

#[derive(Default)]
pub struct PickupCodes(Rows<(BranchId, Date), pickup_counter::Model>);

impl PickupCodes {
    pub async fn load(&mut self, tx: &Tx, branches: &[BranchId], meals: &[Meal]) -> Result<()> {
        let counters = pickup_counter::Entity::find()
            .filter(pickup_counter::Column::BranchId.is_in(branches.to_vec()))
            .filter(pickup_counter::Column::Date.is_in(meals.iter().map(|meal| meal.date)));
        self.0.fill(counters.all(tx).await?, |counter| (counter.branch_id, counter.date));
        Ok(())
    }

    pub fn flush(&mut self, writes: &mut Writes) {
        writes.upsert::<pickup_counter::Entity>(self.0.take_changed(), &[pickup_counter::Column::LastCode]);
    }

    pub fn next(&mut self, branch_id: BranchId, date: Date) -> i32 {
        let counter = self.0.edit_or((branch_id, date), || pickup_counter::Model { branch_id, date, last_code: 0 });
        counter.last_code += 1;
        counter.last_code
    }
}
