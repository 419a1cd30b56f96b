//! Pickup slots.

use std::sync::Arc;

use async_graphql::{Context, ID, Object};
use canteen_domain::{
    Result,
    menus::Menu,
    orders,
    slots::{
        Window,
        edit::{self, PickupSlotInput, PickupSlotPatch},
    },
};
use canteen_entities::{BranchId, Meal, MealPeriod, OrderId, SlotId, Time, pickup_slot};

use super::{orders::OrderPayload, payload::payload, stamp::Stamp};
use crate::context::{Resolving, grant, or_null};

pub struct PickupSlot(Arc<pickup_slot::Model>);

/// A window that recurs every day, with `capacity` orders in each day's.
#[Object]
impl PickupSlot {
    /// Its id.
    async fn id(&self) -> SlotId {
        self.0.id
    }

    /// The meal that it belongs to.
    async fn period(&self) -> MealPeriod {
        self.0.period
    }

    /// Its first minute.
    async fn starts_at(&self) -> Time {
        self.0.starts_at
    }

    /// The first minute after it.
    async fn ends_at(&self) -> Time {
        self.0.ends_at
    }

    /// How many orders it takes each day.
    async fn capacity(&self) -> i32 {
        self.0.capacity
    }

    /// Whether it can be booked.
    async fn enabled(&self) -> bool {
        self.0.enabled
    }

    /// The branch's staff: who created it.
    async fn created(&self, ctx: &Context<'_>) -> Option<Result<Stamp>> {
        Stamp::at_branch(ctx, self.0.branch_id, self.0.created_at, self.0.created_by).await
    }

    /// The branch's staff: who last changed it.
    async fn updated(&self, ctx: &Context<'_>) -> Option<Result<Stamp>> {
        Stamp::at_branch(ctx, self.0.branch_id, self.0.updated_at, self.0.updated_by).await
    }
}

pub struct SlotAvailability(Meal, Window, i32);

impl SlotAvailability {
    pub fn all_on(menu: Arc<Menu>) -> Vec<Self> {
        menu.slots.iter().map(|(window, left)| Self(menu.sitting.meal, window.clone(), *left)).collect()
    }
}

/// A pickup slot at one meal.
#[Object]
impl SlotAvailability {
    /// Differs by slot and meal. To order, use the slot's id.
    async fn id(&self) -> ID {
        ID(format!("{}.{}", self.1.slot.id, self.0))
    }

    /// The slot.
    async fn slot(&self) -> PickupSlot {
        PickupSlot(self.1.slot.clone())
    }

    /// Exact.
    async fn places_left(&self) -> i32 {
        self.2
    }
}

payload! {
    /// A pickup slot, or why nothing changed.
    PickupSlotPayload(Arc<pickup_slot::Model>) {
        /// As it now stands.
        pickup_slot: PickupSlot = PickupSlot,
    }
}

payload! {
    /// New pickup slots, or why there are none.
    PickupSlotsPayload(Vec<Arc<pickup_slot::Model>>) {
        /// Soonest first.
        pickup_slots: Vec<PickupSlot> = |slots| slots.into_iter().map(PickupSlot).collect(),
    }
}

#[derive(Default)]
pub struct SlotQuery;

#[Object]
impl SlotQuery {
    /// Staff with MANAGE_BRANCHES: all of the branch's slots, by meal and time.
    async fn pickup_slots(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
    ) -> Option<Result<Vec<PickupSlot>>> {
        or_null(async {
            Ok(edit::list(ctx.app(), grant(ctx, branch_id).await?).await?.into_iter().map(PickupSlot).collect())
        })
        .await
    }
}

#[derive(Default)]
pub struct SlotMutation;

#[Object]
impl SlotMutation {
    /// Staff with MANAGE_BRANCHES.
    async fn pickup_slot_create(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(desc = "The slot.")] input: PickupSlotInput,
    ) -> Result<PickupSlotPayload> {
        PickupSlotPayload::of(async { edit::create(ctx.app(), grant(ctx, branch_id).await?, input).await }).await
    }

    /// Staff with MANAGE_BRANCHES: cuts a window into slots. Those that are there already stay as they are.
    async fn pickup_slots_generate(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(desc = "The whole window, and each slot's capacity.")] input: PickupSlotInput,
        #[graphql(desc = "The length of each. The last may be shorter.")] every_minutes: i32,
    ) -> Result<PickupSlotsPayload> {
        PickupSlotsPayload::of(async {
            edit::generate(ctx.app(), grant(ctx, branch_id).await?, input, every_minutes).await
        })
        .await
    }

    /// Staff with MANAGE_BRANCHES. Orders keep the windows that they were given.
    async fn pickup_slot_update(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The slot.")] id: SlotId,
        #[graphql(desc = "What changes.")] input: PickupSlotPatch,
    ) -> Result<PickupSlotPayload> {
        PickupSlotPayload::of(edit::update(ctx.app(), ctx.staff()?, id, input)).await
    }

    /// Its diner, for as long as they could cancel, and staff with HANDLE_ORDERS, until it is ready: moves a pickup to
    /// another of its meal's slots.
    async fn order_move_slot(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The order.")] id: OrderId,
        #[graphql(desc = "A slot that has room, and can still be booked.")] pickup_slot_id: SlotId,
    ) -> Result<OrderPayload> {
        OrderPayload::of(orders::move_slot(ctx.app(), ctx.viewer(), id, pickup_slot_id)).await
    }
}
