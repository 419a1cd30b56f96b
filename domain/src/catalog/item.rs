//! An item as diners meet it: a set meal takes its allergens, nutrition and options from its dishes.

use std::{
    collections::{BTreeMap, HashSet},
    ops::Deref,
    sync::{Arc, OnceLock},
};

use canteen_entities::{
    Allergen, CategoryId, Money, Nutrition, PartId,
    item::{self, ItemKind, Model, OptionGroup},
};

use super::search::SearchKey;
use crate::{Error, Result, check};

/// The fields here stand in front of the record's own of the same names.
pub struct Item {
    pub record: Model,
    /// A set meal is on sale only while each of its parts has a dish that is.
    pub on_sale: bool,
    /// On sale, in a category that is enabled.
    pub shown: bool,
    /// Of a set meal, those of every dish that could be chosen.
    pub allergens: Vec<Allergen>,
    pub allergens_declared: bool,
    pub nutrition: Option<Nutrition>,
    pub parts: Vec<Part>,
    pub(super) search_key: OnceLock<SearchKey>,
}

pub struct Part {
    pub id: PartId,
    pub name: Option<String>,
    pub quantity: i32,
    /// Never empty. The first is the part's own dish.
    pub choices: Vec<Choice>,
}

pub struct Choice {
    pub dish: Arc<Item>,
    pub surcharge: Money,
}

impl Part {
    pub fn dish(&self) -> &Arc<Item> {
        &self.choices[0].dish
    }

    pub(super) fn is_on_sale(&self) -> bool {
        self.choices.iter().any(|choice| choice.dish.on_sale)
    }
}

impl Deref for Item {
    type Target = Model;

    fn deref(&self) -> &Model {
        &self.record
    }
}

impl Item {
    /// Its own, or those of its parts' own dishes.
    pub fn option_groups(&self) -> Vec<&OptionGroup> {
        let mut seen = HashSet::new();
        let dishes = self.parts.iter().map(|part| &**part.dish()).filter(|dish| seen.insert(dish.id));
        std::iter::once(self).chain(dishes).flat_map(|item| item.record.option_groups.iter()).collect()
    }

    /// Every dish that a set meal has or could have.
    pub fn dishes(&self) -> impl Iterator<Item = &Arc<Self>> + Clone {
        self.parts.iter().flat_map(|part| &part.choices).map(|choice| &choice.dish)
    }

    fn new(record: Model, parts: Vec<Part>, category_enabled: bool) -> Self {
        let on_sale = record.on_sale && parts.iter().all(Part::is_on_sale);
        let mut item = Self {
            on_sale,
            shown: on_sale && category_enabled,
            allergens: record.allergens.as_deref().cloned().unwrap_or_default(),
            allergens_declared: record.allergens.is_some(),
            nutrition: record.nutrition.as_deref().copied(),
            parts,
            record,
            search_key: OnceLock::new(),
        };
        if item.kind == ItemKind::Setmeal {
            item.allergens = check::set(item.dishes().flat_map(|dish| dish.allergens.iter().copied()).collect());
            let declared = item.dishes().all(|dish| dish.allergens_declared);
            item.allergens_declared = declared;
            let each: Option<Vec<_>> =
                item.parts.iter().map(|part| Some((part.dish().nutrition?, part.quantity))).collect();
            item.nutrition = each.as_deref().map(Nutrition::sum);
        }
        item
    }
}

/// A branch's items, in id order.
pub(super) fn assemble(mut records: Vec<Model>, enabled: &HashSet<CategoryId>) -> Result<Vec<Arc<Item>>> {
    records.sort_by_key(|record| record.kind == ItemKind::Setmeal);
    let mut items = BTreeMap::new();
    for record in records {
        let choice = |choice: &item::Choice| {
            Some(Choice { dish: Arc::clone(items.get(&choice.dish_id)?), surcharge: choice.surcharge })
        };
        let part = |part: &item::Part| {
            let choices = part.choices.iter().map(choice).collect::<Option<_>>()?;
            Some(Part { id: part.id, name: part.name.clone(), quantity: part.quantity, choices })
        };
        let parts = record.parts.iter().map(part).collect::<Option<_>>();
        let parts = parts.ok_or_else(|| Error::internal(format_args!("{} lacks a dish", record.id)))?;
        let category_enabled = enabled.contains(&record.category_id);
        items.insert(record.id, Arc::new(Item::new(record, parts, category_enabled)));
    }
    Ok(items.into_values().collect())
}
