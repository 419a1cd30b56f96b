//! An item as diners meet it: a set meal takes its allergens, nutrition and options from its dishes.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Deref,
    sync::Arc,
};

use canteen_entities::{
    Allergen, ItemId, Nutrition, PartId,
    item::{ItemKind, Model, OptionGroup},
};

use crate::{Error, Result};

/// The fields here stand in front of the record's own of the same names.
pub struct Item {
    pub record: Model,
    /// A set meal is on sale only while all of its dishes are.
    pub on_sale: bool,
    pub allergens: Vec<Allergen>,
    pub allergens_declared: bool,
    pub nutrition: Option<Nutrition>,
    pub parts: Vec<Part>,
}

#[derive(Clone)]
pub struct Part {
    pub id: PartId,
    pub dish: Arc<Item>,
    pub quantity: i32,
}

impl Deref for Item {
    type Target = Model;

    fn deref(&self) -> &Model {
        &self.record
    }
}

impl Item {
    /// The item and its dishes, each with how many of it one portion takes.
    pub fn components(&self) -> impl Iterator<Item = (&Self, i32)> {
        std::iter::once((self, 1)).chain(self.parts.iter().map(|part| (&*part.dish, part.quantity)))
    }

    /// Each group, with how many portions of its dish one portion of the item has.
    pub fn option_groups(&self) -> impl Iterator<Item = (&OptionGroup, i32)> {
        self.components().flat_map(|(item, times)| item.record.option_groups.iter().map(move |group| (group, times)))
    }

    /// `dishes` finds the dishes of a set meal.
    pub(super) fn new<'d>(record: Model, dishes: impl Fn(ItemId) -> Option<&'d Arc<Self>>) -> Result<Self> {
        let id = record.id;
        match record.kind {
            ItemKind::Dish => Ok(Self::dish(record)),
            ItemKind::Setmeal => {
                Self::setmeal(record, dishes).ok_or_else(|| Error::internal(format_args!("{id} lacks a dish")))
            }
        }
    }

    fn dish(record: Model) -> Self {
        Self {
            on_sale: record.on_sale,
            allergens: record.allergens.as_deref().cloned().unwrap_or_default(),
            allergens_declared: record.allergens.is_some(),
            nutrition: record.nutrition.as_deref().copied(),
            parts: Vec::new(),
            record,
        }
    }

    fn setmeal<'d>(record: Model, dishes: impl Fn(ItemId) -> Option<&'d Arc<Self>>) -> Option<Self> {
        let part = |part: &canteen_entities::item::Part| {
            Some(Part { id: part.id, dish: dishes(part.dish_id)?.clone(), quantity: part.quantity })
        };
        let parts: Vec<Part> = record.parts.iter().map(part).collect::<Option<_>>()?;
        let allergens: BTreeSet<_> = parts.iter().flat_map(|part| part.dish.allergens.iter().copied()).collect();
        let nutrition: Option<Vec<_>> = parts.iter().map(|part| Some((part.dish.nutrition?, part.quantity))).collect();
        Some(Self {
            on_sale: record.on_sale && parts.iter().all(|part| part.dish.on_sale),
            allergens: allergens.into_iter().collect(),
            allergens_declared: parts.iter().all(|part| part.dish.allergens_declared),
            nutrition: nutrition.as_deref().map(Nutrition::sum),
            parts,
            record,
        })
    }
}

/// A branch's items, in id order.
pub(super) fn assemble(mut records: Vec<Model>) -> Result<Vec<Arc<Item>>> {
    records.sort_by_key(|record| record.kind == ItemKind::Setmeal);
    let mut items = BTreeMap::new();
    for record in records {
        let item = Item::new(record, |id| items.get(&id))?;
        items.insert(item.id, Arc::new(item));
    }
    Ok(items.into_values().collect())
}
