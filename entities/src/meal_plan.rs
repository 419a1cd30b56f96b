//! What a branch that plans its meals offers at one of them.

use async_graphql::{Enum, InputObject, SimpleObject};
use sea_orm::entity::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{BranchId, EmployeeId, ItemId, Json, Meal, MealPeriod, MealPlanId, Money, Timestamp};

#[derive(Clone, Debug, PartialEq, DeriveEntityModel, Serialize, Deserialize)]
#[sea_orm(table_name = "meal_plan")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: MealPlanId,
    pub branch_id: BranchId,
    pub meal: Meal,
    /// In the order of their items' ids.
    pub entries: Json<Vec<Entry>>,
    /// Once the meal's subscriptions have been ordered, nothing is kept back for them.
    pub subscribers_served: bool,
    /// The items that were taken off it with a refund, and not put back.
    pub withdrawn: Json<std::collections::BTreeSet<ItemId>>,
    pub updated_at: Timestamp,
    /// None: the nightly job made it.
    pub updated_by: Option<EmployeeId>,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}

impl Model {
    pub fn entry(&self, id: ItemId) -> Option<&Entry> {
        self.entries.binary_search_by_key(&id, |entry| entry.item_id).ok().map(|i| &self.entries[i])
    }
}

/// An item of a meal plan.
#[derive(Clone, Copy, Debug, PartialEq, SimpleObject, InputObject, Serialize, Deserialize)]
#[graphql(name = "MealPlanEntry", input_name = "MealPlanEntryInput")]
pub struct Entry {
    /// A dish or a set meal of the same branch.
    pub item_id: ItemId,
    /// Null: the item's own.
    pub price: Option<Money>,
    /// Null: the item's own stock rule.
    pub portions: Option<i32>,
    /// How many of `portions` only subscribers can have, until their meals have been ordered.
    #[graphql(default = 0)]
    pub kept_for_subscribers: i32,
}

/// Where a branch's menus come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, EnumIter, DeriveActiveEnum, Serialize, Deserialize)]
#[sea_orm(rs_type = "i32", db_type = "Integer")]
pub enum MealPlanning {
    /// The standing menu in force, or everything on sale.
    Off = 1,
    /// The meal's plan, and nothing until there is one.
    Manual = 2,
    /// As MANUAL, and each night the days that have no plan get one.
    Automatic = 3,
}

/// How much an automatic plan offers at one meal.
#[derive(Clone, Copy, Debug, PartialEq, SimpleObject, InputObject, Serialize, Deserialize)]
#[graphql(input_name = "PlanSizeInput")]
pub struct PlanSize {
    /// Which meal.
    pub period: MealPeriod,
    /// How many dishes.
    pub dishes: i32,
    /// How many set meals.
    pub setmeals: i32,
}
