//! What a branch offers for one meal, and on what terms.

use std::sync::Arc;

use canteen_entities::{
    ItemId, Meal, Money,
    item::{StockMode, StockRule},
    meal_plan::{self, MealPlanning},
    menu_version,
};

use crate::catalog::{Catalog, Item};

#[derive(Clone, Copy)]
pub(crate) struct Offer<'c> {
    pub catalog: &'c Catalog,
    pub meal: Meal,
    /// With no plan either: everything that is on sale.
    pub version: Option<&'c Arc<menu_version::Model>>,
    /// Set where the branch plans its meals, to None until this one has a plan. A version, as in a preview, comes first.
    plan: Option<Option<&'c Arc<meal_plan::Model>>>,
    for_subscribers: bool,
}

impl<'c> Offer<'c> {
    /// By the meal's plan, or else by the newest published version that matches the meal.
    pub fn in_force(catalog: &'c Catalog, meal: Meal) -> Self {
        let plan = (catalog.branch.meal_planning != MealPlanning::Off).then(|| catalog.plan(meal));
        let version = catalog.menu_versions.iter().find(|version| plan.is_none() && version.applies_to(meal));
        Self { catalog, meal, version, plan, for_subscribers: false }
    }

    pub fn with_version(self, version: Option<&'c Arc<menu_version::Model>>) -> Self {
        Self { version: version.or(self.version), plan: self.plan.filter(|_| version.is_none()), ..self }
    }

    /// With the portions that are kept back.
    pub fn for_subscribers(self) -> Self {
        Self { for_subscribers: true, ..self }
    }

    /// The price and the portions that its list gives the item, if it is on one.
    fn listed(self, id: ItemId) -> Option<(Option<Money>, Option<i32>)> {
        match self.plan {
            Some(plan) => plan?.entry(id).map(|entry| (entry.price, entry.portions)),
            None => self.version?.entry(id).map(|entry| (entry.price, entry.portions)),
        }
    }

    pub fn has(self, item: &Item) -> bool {
        item.shown && ((self.version.is_none() && self.plan.is_none()) || self.listed(item.id).is_some())
    }

    pub fn item(self, id: ItemId) -> Option<&'c Arc<Item>> {
        self.catalog.item(id).filter(|item| self.has(item))
    }

    pub fn price(self, item: &Item) -> Money {
        self.listed(item.id).and_then(|(price, _)| price).unwrap_or(item.price)
    }

    /// A list's portions cannot stand in for a running count, which is of things on a shelf.
    pub fn stock_rule(self, item: &Item) -> Option<StockRule> {
        let own = item.stock.as_deref().copied();
        let listed = self.listed(item.id).and_then(|(_, portions)| portions);
        let listed = listed.filter(|_| own.is_none_or(|rule| rule.mode == StockMode::PerMeal));
        listed.map(|portions| StockRule { mode: StockMode::PerMeal, portions }).or(own)
    }

    /// How many of the item's portions cannot be had through this offer.
    pub fn kept(self, id: ItemId) -> i64 {
        let plan = self.plan.flatten().filter(|plan| !plan.subscribers_served && !self.for_subscribers);
        plan.and_then(|plan| plan.entry(id)).map_or(0, |entry| entry.kept_for_subscribers.into())
    }
}
