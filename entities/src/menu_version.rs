//! A standing menu: what a branch offers on some days and at some meals.

use async_graphql::{Enum, InputObject};
use sea_orm::entity::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{BranchId, Date, EmployeeId, ItemId, Json, Meal, MealPeriod, MenuVersionId, Money, Timestamp, Weekday};

#[derive(Clone, Debug, PartialEq, DeriveEntityModel, Serialize, Deserialize)]
#[sea_orm(table_name = "menu_version")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: MenuVersionId,
    pub branch_id: BranchId,
    pub name: String,
    pub status: MenuVersionStatus,
    /// Each of these four is no limit if it is not set.
    pub first_day: Option<Date>,
    pub last_day: Option<Date>,
    pub weekdays: Option<Json<Vec<Weekday>>>,
    pub periods: Option<Json<Vec<MealPeriod>>>,
    /// In the order of their items' ids.
    pub entries: Json<Vec<Entry>>,
    pub published_at: Option<Timestamp>,
    /// The branch's catalog version when it was last published, which says which is the newest.
    pub precedence: i64,
    pub created_at: Timestamp,
    pub created_by: EmployeeId,
    pub updated_at: Timestamp,
    pub updated_by: EmployeeId,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}

impl Model {
    pub fn applies_to(&self, Meal { date, period }: Meal) -> bool {
        self.first_day.is_none_or(|first| first <= date)
            && self.last_day.is_none_or(|last| date <= last)
            && self.weekdays.as_ref().is_none_or(|days| days.contains(&date.weekday()))
            && self.periods.as_ref().is_none_or(|periods| periods.contains(&period))
    }

    pub fn entry(&self, id: ItemId) -> Option<&Entry> {
        self.entries.binary_search_by_key(&id, |entry| entry.item_id).ok().map(|i| &self.entries[i])
    }
}

/// Where a menu version stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, EnumIter, DeriveActiveEnum, Serialize, Deserialize)]
#[sea_orm(rs_type = "i32", db_type = "Integer")]
pub enum MenuVersionStatus {
    /// It can be edited, and diners do not see it.
    Draft = 1,
    /// It is in force for the meals that it matches, unless one that was published later matches too.
    Published = 2,
    Withdrawn = 3,
}

/// An item of a menu version.
#[derive(Clone, Copy, Debug, PartialEq, InputObject, Serialize, Deserialize)]
#[graphql(name = "MenuVersionEntryInput")]
pub struct Entry {
    /// A dish or a set meal of the same branch.
    pub item_id: ItemId,
    /// Omitted: the item's own.
    pub price: Option<Money>,
    /// For each meal. Omitted: the item's own stock rule.
    pub portions: Option<i32>,
}
