//! Adding and changing pickup slots. An order keeps the window that it was given.

use std::sync::Arc;

use async_graphql::InputObject;
use canteen_entities::{
    MealPeriod, SlotId, Time,
    audit_entry::AuditSubject,
    pickup_slot::{Entity, Model},
};
use sea_orm::EntityTrait;

use super::minutes_within;
use crate::{
    App, Refusal, Result, UserErrorCode,
    accounts::access::{Grant, Staff, can},
    catalog::{self, Catalog},
    check::{self, Checked},
    journal::{Facts, Subject, facts},
    limits,
    log::Locked,
    text,
};

type MayManage = Grant<can::ManageBranches>;

/// A new pickup slot.
#[derive(InputObject)]
pub struct PickupSlotInput {
    /// The meal that it belongs to. The slot must lie within that meal's hours.
    pub period: MealPeriod,
    /// Its first minute.
    pub starts_at: Time,
    /// The first minute after it.
    pub ends_at: Time,
    /// How many orders it takes each day.
    pub capacity: i32,
}

/// Only what is given changes.
#[derive(InputObject)]
pub struct PickupSlotPatch {
    /// Its first minute.
    pub starts_at: Option<Time>,
    /// The first minute after it.
    pub ends_at: Option<Time>,
    /// Lowering it takes no place back.
    pub capacity: Option<i32>,
    /// Whether it can be booked.
    pub enabled: Option<bool>,
}

impl Subject for Model {
    fn identity(&self) -> (AuditSubject, i64, &str) {
        (AuditSubject::PickupSlot, self.id.0, "")
    }

    fn facts(&self) -> Facts {
        facts! {
            "period": self.period, "startsAt": self.starts_at, "endsAt": self.ends_at, "capacity": self.capacity,
            "enabled": self.enabled,
        }
    }
}

/// All of them, by meal and time.
pub async fn list(app: &App, grant: MayManage) -> Result<Vec<Arc<Model>>> {
    let mut slots = catalog::require(app, "branchId", grant.at()).await?.slots.clone();
    slots.sort_by_key(|slot| window(slot));
    Ok(slots)
}

pub async fn create(app: &App, grant: MayManage, input: PickupSlotInput) -> Result<Arc<Model>> {
    let (mut locked, catalog) = catalog::lock_to_change(app, &grant).await?;
    check::room_for_another("branchId", catalog.slots.len(), limits::SLOTS)?;
    let slot = accept(app, &mut locked, &grant, &catalog, new(app, &grant, &input)?)?;
    locked.writes.put::<Entity>([&*slot]);
    locked.commit(app).await.map(|()| slot)
}

/// Cuts the input's window into slots of `every_minutes`, of which the last may be shorter. It leaves those that are
/// there already as they are, and gives the new ones.
pub async fn generate(
    app: &App,
    grant: MayManage,
    input: PickupSlotInput,
    every_minutes: i32,
) -> Result<Vec<Arc<Model>>> {
    let step = check::range("everyMinutes", every_minutes, 1..=Time::DAY)?;
    let (mut locked, catalog) = catalog::lock_to_change(app, &grant).await?;
    check_slot(&catalog, &new(app, &grant, &input)?)?;
    let (length, mut added) = (input.starts_at.minutes_until(input.ends_at), Vec::new());
    for offset in (0..length).step_by(step as usize) {
        let [starts_at, ends_at] =
            [offset, length.min(offset + step)].map(|minutes| input.starts_at.plus_minutes(minutes));
        let slot = Model { starts_at, ends_at, ..new(app, &grant, &input)? };
        if catalog.slots.iter().all(|other| window(other) != window(&slot)) {
            check::room_for_another("everyMinutes", catalog.slots.len() + added.len(), limits::SLOTS)?;
            added.push(accept(app, &mut locked, &grant, &catalog, slot)?);
        }
    }
    locked.writes.put::<Entity>(added.iter().map(Arc::as_ref));
    locked.commit(app).await.map(|()| added)
}

pub async fn update(app: &App, staff: &Staff, id: SlotId, patch: PickupSlotPatch) -> Result<Arc<Model>> {
    let branch_id = Entity::find_by_id(id).one(app.db.reader()).await?.map(|slot| slot.branch_id);
    let grant: MayManage = staff.over_record(app, "id", branch_id).await?;
    let (mut locked, catalog) = catalog::lock_to_change(app, &grant).await?;
    let before = catalog.slots.iter().find(|slot| slot.id == id).ok_or_else(|| Refusal::not_found("id"))?;
    let slot = Model {
        starts_at: patch.starts_at.unwrap_or(before.starts_at),
        ends_at: patch.ends_at.unwrap_or(before.ends_at),
        capacity: patch.capacity.unwrap_or(before.capacity),
        enabled: patch.enabled.unwrap_or(before.enabled),
        updated_at: app.now(),
        updated_by: grant.by(),
        ..**before
    };
    let slot = accept(app, &mut locked, &grant, &catalog, slot)?;
    locked.writes.put::<Entity>([&*slot]);
    locked.commit(app).await.map(|()| slot)
}

fn window(slot: &Model) -> (MealPeriod, Time, Time) {
    (slot.period, slot.starts_at, slot.ends_at)
}

fn new(
    app: &App,
    grant: &MayManage,
    &PickupSlotInput { period, starts_at, ends_at, capacity }: &PickupSlotInput,
) -> Result<Model> {
    let (id, now, by) = (app.mint()?, app.now(), grant.by());
    Ok(Model {
        id,
        branch_id: grant.at(),
        period,
        starts_at,
        ends_at,
        capacity,
        enabled: true,
        created_at: now,
        created_by: by,
        updated_at: now,
        updated_by: by,
    })
}

fn accept(app: &App, locked: &mut Locked, grant: &MayManage, catalog: &Catalog, slot: Model) -> Result<Arc<Model>> {
    check_slot(catalog, &slot)?;
    if catalog.slots.iter().any(|other| other.id != slot.id && window(other) == window(&slot)) {
        let message = text!("That meal already has this slot.", "该餐次已有相同的取餐时段。");
        return Err(UserErrorCode::Duplicate.because(message).at("startsAt").into());
    }
    let before = catalog.slots.iter().find(|before| before.id == slot.id);
    locked.journal.record(app, grant.author(), before.map(Arc::as_ref), Some(&slot))?;
    Ok(Arc::new(slot))
}

/// One that is disabled may lie outside hours that have changed since.
fn check_slot(catalog: &Catalog, slot: &Model) -> Checked {
    check::range("capacity", slot.capacity, 0..=limits::COUNT)?;
    let hours: Vec<_> = catalog.branch.meal_hours.iter().filter(|hours| hours.period == slot.period).collect();
    if !slot.enabled
        || hours
            .iter()
            .any(|hours| minutes_within(hours.opens_at, hours.closes_at, slot.starts_at, slot.ends_at).is_some())
    {
        return Ok(());
    }
    Err(match hours.is_empty() {
        true => check::invalid("period", text!("That meal is not served here.", "本店不供应该餐次。")),
        false => check::invalid(
            "endsAt",
            text!("A slot must start and then end within its meal's hours.", "取餐时段必须在该餐次的供餐时间内。"),
        ),
    })
}
