//! The menu of a meal, and the stock and slots behind it.

use std::sync::Arc;

use async_graphql::{Context, ID, Object};
use canteen_domain::{
    Result, menus,
    slots::{self, PickupSlotInput, Window},
    stock::{self, StockAddInput, StockSetInput},
};
use canteen_entities::{BranchId, Meal, MealPeriod, Money, SlotId, StockScope, Time, Timestamp, pickup_slot};

use super::{
    items::{Category, Item},
    list::List,
    payload::payload,
    stamp::Stamp,
};
use crate::context::{Resolving, grant, nullable};

pub struct Menu(pub Arc<menus::Menu>);

/// What a branch offers for one meal.
#[Object]
impl Menu {
    /// Differs by branch and meal.
    async fn id(&self) -> ID {
        ID(format!("{}.{}", self.0.head.branch_id, self.0.sitting.meal))
    }

    /// The meal.
    async fn meal(&self) -> Meal {
        self.0.sitting.meal
    }

    /// When serving starts.
    async fn opens_at(&self) -> Timestamp {
        self.0.sitting.opens_at
    }

    /// When serving ends.
    async fn closes_at(&self) -> Timestamp {
        self.0.sitting.closes_at
    }

    /// False while the branch is closed, and for a meal that is over or too far ahead.
    async fn orderable(&self) -> bool {
        self.0.orderable
    }

    /// The categories that have something on sale.
    async fn sections(&self) -> List<MenuSection<'_>> {
        self.0.sections.iter().map(|section| MenuSection(self.0.sitting.meal, section)).collect()
    }

    /// The slots whose time for booking has not passed, soonest first.
    async fn pickup_slots(&self) -> Vec<SlotAvailability<'_>> {
        self.0.slots.iter().map(|(window, left)| SlotAvailability(self.0.sitting.meal, window, *left)).collect()
    }
}

pub struct MenuSection<'a>(Meal, &'a menus::Section);

/// One category of a menu.
#[Object]
impl MenuSection<'_> {
    /// The category.
    async fn category(&self) -> Category {
        Category(self.1.category.clone())
    }

    /// What it offers.
    async fn entries(&self) -> List<MenuEntry<'_>> {
        self.1.entries.iter().map(|entry| MenuEntry(self.0, entry)).collect()
    }
}

pub struct MenuEntry<'a>(Meal, &'a menus::Entry);

/// An item as offered at one meal.
#[Object]
impl MenuEntry<'_> {
    /// Differs by item and meal. To order, use the item's id.
    async fn id(&self) -> ID {
        ID(format!("{}.{}", self.1.item.id, self.0))
    }

    /// The dish or set meal.
    async fn item(&self) -> Item {
        Item::of(self.1.item.clone())
    }

    /// One portion at this meal, before options.
    async fn price(&self) -> Money {
        self.1.item.price
    }

    /// Whether not one portion can be ordered.
    async fn sold_out(&self) -> bool {
        self.1.sold_out()
    }

    /// Exact; null where unlimited.
    async fn portions_left(&self) -> Option<i64> {
        self.1.portions_left
    }
}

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

    /// The branch's staff: who created it.
    async fn created(&self, ctx: &Context<'_>) -> Option<Result<Stamp>> {
        Stamp::at_branch(ctx, self.0.branch_id, self.0.created_at, self.0.created_by).await
    }

    /// The branch's staff: who last changed it.
    async fn updated(&self, ctx: &Context<'_>) -> Option<Result<Stamp>> {
        Stamp::at_branch(ctx, self.0.branch_id, self.0.updated_at, self.0.updated_by).await
    }
}

pub struct SlotAvailability<'a>(Meal, &'a Window, i32);

/// A pickup slot at one meal.
#[Object]
impl SlotAvailability<'_> {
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

pub struct StockCount(canteen_entities::stock::Model);

/// One count of an item's portions: supplied = left + held + sold.
#[Object]
impl StockCount {
    /// The meal that it is for; null for running stock.
    async fn meal(&self) -> Option<Meal> {
        if let StockScope::Meal(meal) = self.0.scope { Some(meal) } else { None }
    }

    /// All that there have been.
    async fn supplied(&self) -> i64 {
        self.0.supplied
    }

    /// Those that can still be ordered.
    async fn left(&self) -> i64 {
        self.0.left()
    }

    /// Those in unpaid orders.
    async fn held(&self) -> i64 {
        self.0.held
    }

    /// Those in orders that reached the kitchen.
    async fn sold(&self) -> i64 {
        self.0.sold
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
    /// A count of portions, or why nothing changed.
    StockPayload(canteen_entities::stock::Model) {
        /// As it now stands.
        stock: StockCount = StockCount,
    }
}

#[derive(Default)]
pub struct MenuQuery;

#[Object]
impl MenuQuery {
    /// Public: what can be ordered for a meal. Null if there is no such branch, or it does not serve that meal.
    async fn menu(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(desc = "Omitted: the one being served, else the next.")] meal: Option<Meal>,
    ) -> Option<Result<Menu>> {
        nullable(async {
            let menu = menus::get(ctx.app(), branch_id, meal).await?;
            ctx.caller().purpose.note_menu(menu.as_deref());
            Ok(menu.map(Menu))
        })
        .await
    }
}

#[derive(Default)]
pub struct SupplyMutation;

#[Object]
impl SupplyMutation {
    /// Staff with MANAGE_BRANCHES.
    async fn pickup_slot_create(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(desc = "The slot.")] input: PickupSlotInput,
    ) -> Result<PickupSlotPayload> {
        PickupSlotPayload::of(async { slots::create(ctx.app(), grant(ctx, branch_id).await?, input).await }).await
    }

    /// Staff with MANAGE_STOCK: adds to what is left, whatever has been sold meanwhile.
    async fn stock_add(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The change.")] input: StockAddInput,
    ) -> Result<StockPayload> {
        StockPayload::of(stock::add(ctx.app(), ctx.staff()?, input)).await
    }

    /// Staff with MANAGE_STOCK: says how many are left.
    async fn stock_set(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The change.")] input: StockSetInput,
    ) -> Result<StockPayload> {
        StockPayload::of(stock::set(ctx.app(), ctx.staff()?, input)).await
    }
}
