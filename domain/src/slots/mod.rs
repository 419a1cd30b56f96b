//! Pickup slots: windows that recur every day, each with room for so many orders.

pub mod edit;

use std::sync::Arc;

use canteen_entities::{
    BranchId, Meal, SlotId, Time, Timestamp,
    order::Pickup,
    pickup_slot,
    slot_use::{Column, Entity, Model},
};
use canteen_platform::{rows::Rows, writes::Writes};
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter};

use crate::{Refusal, Result, UserErrorCode, calendar::Sitting, catalog::Catalog, check::Checked, text};

const FIELD: &str = "pickupSlotId";

/// A slot's start and end in minutes from the start of the meal's date, if it lies within the meal.
fn minutes_within(opens: Time, closes: Time, starts: Time, ends: Time) -> Option<(i32, i32)> {
    let start = opens.minutes() + (starts.minutes() - opens.minutes()).rem_euclid(Time::DAY);
    let end = start + starts.minutes_until(ends);
    (end <= opens.minutes() + opens.minutes_until(closes)).then_some((start, end))
}

/// A slot on one day.
#[derive(Clone)]
pub struct Window {
    pub slot: Arc<pickup_slot::Model>,
    pub pickup: Pickup,
    /// The first moment at which it can no longer be booked.
    pub(crate) closes_at: Timestamp,
}

/// The meal's slots that are enabled, soonest first.
pub(crate) fn windows(catalog: &Catalog, sitting: &Sitting) -> Vec<Window> {
    let branch = &catalog.branch;
    let window = |slot: &Arc<pickup_slot::Model>| {
        let (start, end) = minutes_within(sitting.opens, sitting.closes, slot.starts_at, slot.ends_at)?;
        let [from, until] = [start, end].map(|minutes| branch.time_zone.instant(sitting.meal.date, minutes));
        // The last moment of the lead time still counts.
        let closes_at =
            branch.slot_lead_minutes.map_or(until, |lead| Timestamp(from.plus_seconds(-60 * lead).0.saturating_add(1)));
        Some(Window { slot: slot.clone(), pickup: Pickup { slot: slot.id, from, until }, closes_at })
    };
    let mut windows: Vec<_> = catalog
        .slots
        .iter()
        .filter(|slot| slot.enabled && slot.period == sitting.meal.period)
        .filter_map(window)
        .collect();
    windows.sort_by_key(|window| (window.pickup.from, window.pickup.until));
    windows
}

pub(crate) fn full() -> Refusal {
    UserErrorCode::SlotFull.because(text!("There is no room for this pickup.", "取餐时段已约满。")).at(FIELD)
}

/// The places taken in some meals' slots, in memory.
#[derive(Default)]
pub(crate) struct Places(Rows<(BranchId, Meal, SlotId), Model>);

impl Places {
    pub async fn load(&mut self, db: &impl ConnectionTrait, branches: &[BranchId], meals: &[Meal]) -> Result<()> {
        let uses =
            Entity::find().filter(Column::BranchId.is_in(branches.to_vec())).filter(Column::Meal.is_in(meals.to_vec()));
        self.0.fill(uses.all(db).await?, |row| (row.branch_id, row.meal, row.slot_id));
        Ok(())
    }

    pub fn flush(&mut self, writes: &mut Writes) {
        writes.upsert::<Entity>(self.0.take_changed(), &[Column::Taken, Column::Capacity]);
    }

    pub fn left(&self, slot: &pickup_slot::Model, meal: Meal) -> i32 {
        (slot.capacity - self.0.get((slot.branch_id, meal, slot.id)).map_or(0, |row| row.taken)).max(0)
    }

    /// The slot named, or with none the soonest with room. None if the meal has no slots.
    pub fn choose(
        &self,
        catalog: &Catalog,
        sitting: &Sitting,
        named: Option<SlotId>,
        now: Timestamp,
    ) -> Checked<Option<Pickup>> {
        let mut windows = windows(catalog, sitting);
        windows.retain(|window| named.is_none_or(|id| window.slot.id == id));
        if windows.is_empty() {
            return if named.is_some() { Err(Refusal::not_found(FIELD)) } else { Ok(None) };
        }
        windows.retain(|window| now < window.closes_at);
        if windows.is_empty() {
            let message = text!("It is too late to book this pickup.", "已过该取餐时段的预订时间。");
            return Err(UserErrorCode::Closed.because(message).at(FIELD));
        }
        let with_room = windows.iter().find(|window| self.left(&window.slot, sitting.meal) > 0);
        with_room.map(|window| Some(window.pickup)).ok_or_else(full)
    }

    /// Takes a place, or with -1 gives one back.
    pub fn take(&mut self, catalog: &Catalog, meal: Meal, slot_id: SlotId, places: i32) {
        let branch_id = catalog.branch.id;
        let row =
            self.0.edit_or((branch_id, meal, slot_id), || Model { branch_id, meal, slot_id, taken: 0, capacity: 0 });
        row.taken += places;
        row.capacity =
            catalog.slots.iter().find(|slot| slot.id == slot_id).map_or(0, |slot| slot.capacity).max(row.capacity);
    }
}
