//! What a subscription orders for one meal. All of it is pure.

use std::cmp::Reverse;

use canteen_entities::{
    Allergen, OptionId, cart::PartChoice, item::StockMode, meal_subscription::Model, order::Fulfilment,
};

use super::favourite_line;
use crate::{
    UserErrorCode,
    catalog::{Catalog, Item, Part},
    check::Checked,
    diets,
    menus::Offer,
    pricing::{self, OrderLineInput, Quote},
    stock::Shelves,
    text,
};

/// What is counted on a shelf is no meal.
pub fn could_be_main(catalog: &Catalog, item: &Item) -> bool {
    item.stock.as_ref().is_none_or(|rule| rule.mode != StockMode::Running)
        && catalog.category(item.category_id).is_some_and(|category| category.mains)
}

pub struct Chooser<'c> {
    pub offer: Offer<'c>,
    pub shelves: &'c Shelves,
    pub subscription: &'c Model,
    pub avoided: &'c [Allergen],
    pub discount_percent: i32,
}

impl Chooser<'_> {
    /// All the favourites, or as many as can be had if a main is among them. Otherwise the main that they have gone
    /// longest without, and of those the dearest.
    pub fn choose(&self) -> Checked<Quote> {
        let (favourites, mut mains) = (&self.subscription.terms.favourites, self.mains());
        let (mut lines, mut best) = (Vec::new(), None);
        for favourite in favourites {
            lines.push(favourite_line(favourite));
            match self.quote(&lines) {
                Some(quote) => best = Some(quote),
                None => drop(lines.pop()),
            }
        }
        let has_main = lines.iter().any(|line| mains.iter().any(|main| main.id == line.item_id));
        if let Some(quote) = best.filter(|_| has_main || lines.len() == favourites.len()) {
            return Ok(quote);
        }
        let last_had =
            |item: &Item| self.subscription.recent.iter().position(|id| *id == item.id).unwrap_or(usize::MAX);
        mains.sort_by_cached_key(|item| Reverse((last_had(item), self.offer.price(item))));
        let none = || {
            text!(
                "No main dish that is safe for you and within your price is left.",
                "没有符合您的过敏原和价格要求的主食。"
            )
        };
        mains
            .into_iter()
            .find_map(|item| self.quote(&[self.plain_line(item)?]))
            .ok_or_else(|| UserErrorCode::NotOnMenu.because(none()))
    }

    /// Not what costs under half the median, or a quarter of the dearest that they can afford, which keeps drinks and
    /// sides out where nobody has marked their category.
    fn mains(&self) -> Vec<&Item> {
        let (offer, catalog) = (self.offer, self.offer.catalog);
        let offered = catalog.items.iter().map(|item| &**item).filter(|item| offer.has(item));
        let mut mains: Vec<_> = offered.filter(|item| could_be_main(catalog, item)).collect();
        mains.sort_by_cached_key(|item| offer.price(item));
        let median = mains.get(mains.len() / 2).map_or(0, |item| offer.price(item).0);
        let dearest =
            mains.iter().map(|item| offer.price(item)).rfind(|price| *price <= self.subscription.terms.max_price);
        mains.retain(|item| 4 * offer.price(item).0 >= dearest.unwrap_or_default().0.max(2 * median));
        mains
    }

    /// None unless all of it can be had, is safe, and is within the price.
    fn quote(&self, lines: &[OrderLineInput]) -> Option<Quote> {
        let quote = pricing::price(self.offer, self.shelves, Fulfilment::Pickup, lines, self.discount_percent).ok()?;
        let is_safe = quote
            .lines
            .iter()
            .filter_map(|line| line.priced.as_ref())
            .all(|line| diets::warning(self.offer.catalog, line, self.avoided).is_none());
        (is_safe && quote.refusal().is_none() && quote.total <= self.subscription.terms.max_price).then_some(quote)
    }

    /// One portion, with no more choices than it needs.
    fn plain_line(&self, item: &Item) -> Option<OrderLineInput> {
        let unavailable = self.shelves.unavailable_dishes(self.offer, item);
        let is_safe =
            |dish: &Item| self.avoided.is_empty() || (dish.allergens_declared && self.is_free(&dish.allergens));
        let part = |part: &Part| {
            let dish = part
                .choices
                .iter()
                .map(|choice| &choice.dish)
                .find(|dish| !unavailable.contains(&dish.id) && is_safe(dish))?;
            Some(PartChoice { part_id: part.id, dish_id: Some(dish.id), option_ids: Some(self.fewest_options(dish)) })
        };
        let parts = item.parts.iter().map(part).collect::<Option<_>>()?;
        Some(OrderLineInput {
            item_id: item.id,
            quantity: 1,
            option_ids: Some(self.fewest_options(item)),
            parts: Some(parts),
        })
    }

    /// Those that change the price least, the first listed first.
    fn fewest_options(&self, dish: &Item) -> Vec<OptionId> {
        let mut chosen = Vec::new();
        for group in dish.record.option_groups.iter() {
            let mut safe: Vec<_> = group.options.iter().filter(|option| self.is_free(&option.allergens)).collect();
            safe.sort_by_key(|option| option.price_delta.0.abs());
            chosen.extend(safe.iter().take(group.min_choices as usize).map(|option| option.id));
        }
        chosen
    }

    fn is_free(&self, allergens: &[Allergen]) -> bool {
        !allergens.iter().any(|allergen| self.avoided.contains(allergen))
    }
}
