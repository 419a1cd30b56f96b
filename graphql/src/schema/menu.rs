//! The menu of a meal.

use std::{borrow::Cow, sync::Arc};

use async_graphql::{Context, ID, Object};
use canteen_domain::{
    Result,
    menus::{self, search::MenuFilter},
};
use canteen_entities::{BranchId, ItemId, Meal, MenuVersionId, Money, Timestamp};

use super::{
    items::{Category, Item},
    list::List,
    slots::SlotAvailability,
};
use crate::context::{Resolving, nullable};

/// What an id on a menu ends with, so that a client's cache keeps meals apart, and a preview from what is in force.
#[derive(Clone, Copy)]
struct Of(Meal, Option<MenuVersionId>);

impl Of {
    fn menu(menu: &menus::Menu) -> Self {
        Self(menu.sitting.meal, menu.version.as_ref().filter(|_| menu.is_preview).map(|version| version.id))
    }
}

impl std::fmt::Display for Of {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)?;
        self.1.map_or(Ok(()), |preview| write!(f, ".{preview}"))
    }
}

pub struct Menu(pub Arc<menus::Menu>);

/// What a branch offers for one meal.
#[Object]
impl Menu {
    /// Differs by branch and meal.
    async fn id(&self) -> ID {
        ID(format!("{}.{}", self.0.head.branch_id, Of::menu(&self.0)))
    }

    /// The standing menu in force; null if none is, and the meal's plan or everything on sale is offered.
    async fn version_id(&self) -> Option<MenuVersionId> {
        self.0.version.as_ref().map(|version| version.id)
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

    /// When diners can no longer order.
    async fn orders_until(&self) -> Timestamp {
        self.0.sitting.orders_until
    }

    /// False while the branch is closed, and for a meal that is past its cut-off or too far ahead.
    async fn orderable(&self) -> bool {
        self.0.orderable
    }

    /// The categories that have something on sale.
    async fn sections(&self) -> List<MenuSection<'_>> {
        self.0.sections.iter().map(|section| MenuSection(Of::menu(&self.0), section)).collect()
    }

    /// The slots whose time for booking has not passed, soonest first.
    async fn pickup_slots(&self) -> Vec<SlotAvailability> {
        SlotAvailability::all_on(self.0.clone())
    }
}

pub struct MenuSection<'a>(Of, &'a menus::Section);

/// One category of a menu.
#[Object]
impl MenuSection<'_> {
    /// The category.
    async fn category(&self) -> Category {
        Category(self.1.category.clone())
    }

    /// What it offers.
    async fn entries(&self) -> List<MenuEntry<'_>> {
        self.1.entries.iter().map(|entry| MenuEntry(self.0, Cow::Borrowed(entry))).collect()
    }
}

pub struct MenuEntry<'a>(Of, Cow<'a, menus::Entry>);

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
        self.1.price
    }

    /// Whether not one portion can be ordered.
    async fn sold_out(&self) -> bool {
        self.1.sold_out()
    }

    /// Those of a set meal's choices that are sold out or not on sale.
    async fn unavailable_dish_ids(&self) -> &[ItemId] {
        &self.1.unavailable_dishes
    }

    /// Null where unlimited. Exact, except that it is an upper bound for a set meal in which one dish can be chosen for
    /// several parts.
    async fn portions_left(&self) -> Option<i64> {
        self.1.portions_left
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

    /// Public: the meal's entries that match by name or description, by pinyin or by pinyin initials, best first.
    async fn menu_search(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(desc = "In any letter case. Every word must match; with none, the filter alone decides.")]
        text: String,
        #[graphql(desc = "Omitted: the one being served, else the next.")] meal: Option<Meal>,
        #[graphql(desc = "By price and by allergen.")] filter: Option<MenuFilter>,
    ) -> Result<List<MenuEntry<'static>>> {
        let Some(menu) = Box::pin(menus::get(ctx.app(), branch_id, meal)).await? else {
            return Ok(List::from_iter([]));
        };
        let found = menu.search(&text, filter.unwrap_or_default())?;
        Ok(found.into_iter().map(|entry| MenuEntry(Of::menu(&menu), Cow::Owned(entry))).collect())
    }
}
