//! What a branch offers for one meal, and on what terms.

use std::sync::Arc;

use canteen_entities::{
    ItemId, Meal, Money,
    item::{StockMode, StockRule},
    menu_version,
};

use crate::catalog::{Catalog, Item};

#[derive(Clone, Copy)]
pub(crate) struct Offer<'c> {
    pub catalog: &'c Catalog,
    pub meal: Meal,
    /// None: everything that is on sale.
    pub version: Option<&'c Arc<menu_version::Model>>,
}

impl<'c> Offer<'c> {
    /// By the newest published version that matches the meal.
    pub fn in_force(catalog: &'c Catalog, meal: Meal) -> Self {
        Self { catalog, meal, version: catalog.menu_versions.iter().find(|version| version.applies_to(meal)) }
    }

    pub fn has(self, item: &Item) -> bool {
        item.shown && self.version.is_none_or(|version| version.entry(item.id).is_some())
    }

    pub fn item(self, id: ItemId) -> Option<&'c Arc<Item>> {
        self.catalog.item(id).filter(|item| self.has(item))
    }

    pub fn price(self, item: &Item) -> Money {
        self.version.and_then(|version| version.entry(item.id)?.price).unwrap_or(item.price)
    }

    /// A version's portions cannot stand in for a running count, which is of things on a shelf.
    pub fn stock_rule(self, item: &Item) -> Option<StockRule> {
        let own = item.stock.as_deref().copied();
        let listed = self.version.and_then(|version| version.entry(item.id)?.portions);
        let listed = listed.filter(|_| own.is_none_or(|rule| rule.mode == StockMode::PerMeal));
        listed.map(|portions| StockRule { mode: StockMode::PerMeal, portions }).or(own)
    }
}
