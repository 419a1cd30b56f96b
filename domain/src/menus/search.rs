//! Searching a meal's menu. It reads the cached menu itself, so an edit is found as soon as it shows.

use async_graphql::InputObject;
use canteen_entities::{Allergen, Money};

use super::{Entry, Menu};
use crate::{Result, words};

/// An entry must match all that is given.
#[derive(Default, InputObject)]
pub struct MenuFilter {
    /// This price or more, before options.
    pub min_price: Option<Money>,
    /// This price or less, before options.
    pub max_price: Option<Money>,
    /// It is declared to have none of these, before options. An item with undeclared allergens is left out.
    pub without_allergens: Option<Vec<Allergen>>,
}

impl Menu {
    /// Best first, and otherwise in the menu's order.
    pub fn search(&self, text: &str, filter: MenuFilter) -> Result<Vec<Entry>> {
        let (terms, avoided) =
            (words::terms("text", Some(text))?, crate::check::set(filter.without_allergens.unwrap_or_default()));
        let fits = |Entry { item, price, .. }: &&Entry| {
            filter.min_price.is_none_or(|min| *price >= min)
                && filter.max_price.is_none_or(|max| *price <= max)
                && avoided.iter().all(|allergen| item.allergens_declared && !item.allergens.contains(allergen))
        };
        let mut found: Vec<_> =
            self.entries().filter(fits).filter_map(|entry| Some((entry.item.rank(&terms)?, entry))).collect();
        found.sort_by_key(|(rank, _)| *rank);
        Ok(found.into_iter().map(|(_, entry)| entry.clone()).collect())
    }
}
