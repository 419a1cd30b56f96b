//! A dish or a set meal.

use async_graphql::{Enum, InputObject, SimpleObject};
use sea_orm::entity::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    Allergen, BranchId, CategoryId, EmployeeId, ItemId, Json, Money, Nutrition, OptionGroupId, OptionId, PartId,
    Timestamp,
};

#[derive(Clone, Debug, PartialEq, DeriveEntityModel, Serialize, Deserialize)]
#[sea_orm(table_name = "item")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: ItemId,
    pub branch_id: BranchId,
    pub category_id: CategoryId,
    pub kind: ItemKind,
    pub name: String,
    pub description: Option<String>,
    pub price: Money,
    pub image_url: Option<String>,
    pub on_sale: bool,
    /// None: unlimited.
    pub stock: Option<Json<StockRule>>,
    /// None: not declared. A set meal takes this, its nutrition and its options from its dishes.
    pub allergens: Option<Json<Vec<Allergen>>>,
    pub nutrition: Option<Json<Nutrition>>,
    pub option_groups: Json<Vec<OptionGroup>>,
    pub parts: Json<Vec<Part>>,
    /// Its place in the menu. It starts as its id, and reordering only swaps places, so no two are alike.
    pub position: i64,
    /// For a copy, the item that was copied first, which may have gone since.
    pub origin_id: Option<ItemId>,
    pub created_at: Timestamp,
    pub created_by: EmployeeId,
    pub updated_at: Timestamp,
    pub updated_by: EmployeeId,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}

impl Model {
    pub fn options(&self) -> impl Iterator<Item = &ItemOption> {
        self.option_groups.iter().flat_map(|group| &group.options)
    }

    /// The same for an item and all its copies.
    pub fn lineage(&self) -> ItemId {
        self.origin_id.unwrap_or(self.id)
    }
}

/// A dish or a set meal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Enum, EnumIter, DeriveActiveEnum, Serialize, Deserialize)]
#[sea_orm(rs_type = "i32", db_type = "Integer")]
pub enum ItemKind {
    Dish = 1,
    Setmeal = 2,
}

/// How the portions of an item are counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, Serialize, Deserialize)]
pub enum StockMode {
    /// Each meal of each day starts with this many portions.
    PerMeal,
    /// One count that only staff refill, as for bottled drinks.
    Running,
}

/// How many portions of an item there are.
#[derive(Clone, Copy, Debug, PartialEq, SimpleObject, InputObject, Serialize, Deserialize)]
#[graphql(input_name = "StockInput")]
pub struct StockRule {
    /// How they are counted.
    #[graphql(default_with = "StockMode::PerMeal")]
    pub mode: StockMode,
    /// What a count starts with. Changing it moves the counts of meals too, unless staff have set them.
    pub portions: i32,
}

/// A flavour or an extra: spiciness, size, toppings.
#[derive(Clone, Debug, PartialEq, SimpleObject, InputObject, Serialize, Deserialize)]
pub struct OptionGroup {
    /// Its id.
    pub id: OptionGroupId,
    /// What is being chosen.
    pub name: String,
    /// The fewest options that a line may choose here.
    pub min_choices: i32,
    /// The most options that a line may choose here.
    pub max_choices: i32,
    /// What there is to choose from.
    pub options: Vec<ItemOption>,
}

/// One choice of an option group.
#[derive(Clone, Debug, PartialEq, SimpleObject, InputObject, Serialize, Deserialize)]
pub struct ItemOption {
    /// Its id.
    pub id: OptionId,
    /// Its name.
    pub name: String,
    /// Added to each portion of its dish, in a set meal too. It may be negative.
    pub price_delta: Money,
    /// The allergens that it adds.
    pub allergens: Vec<Allergen>,
    /// What it adds to one portion. Null is unknown: give zeros for an option that adds nothing.
    pub nutrition: Option<Nutrition>,
}

#[derive(Clone, Debug, PartialEq, InputObject, Serialize, Deserialize)]
pub struct Part {
    pub id: PartId,
    pub name: Option<String>,
    pub quantity: i32,
    /// Never empty. The first is what a diner gets who does not choose.
    pub choices: Vec<Choice>,
}

/// A dish that a diner may take in place of a part's own.
#[derive(Clone, Copy, Debug, PartialEq, InputObject, Serialize, Deserialize)]
#[graphql(name = "SetmealChoiceInput")]
pub struct Choice {
    /// A dish of the same branch.
    pub dish_id: ItemId,
    /// Added to each set.
    #[graphql(default)]
    pub surcharge: Money,
}
