//! A section of a branch's menu.

use sea_orm::entity::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{BranchId, CategoryId, EmployeeId, Json, MealPeriod, Timestamp, item::ItemKind};

#[derive(Clone, Debug, PartialEq, DeriveEntityModel, Serialize, Deserialize)]
#[sea_orm(table_name = "category")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: CategoryId,
    pub branch_id: BranchId,
    pub name: String,
    /// None: it holds both kinds.
    pub kind: Option<ItemKind>,
    pub enabled: bool,
    pub station: Option<String>,
    /// None: every meal.
    pub periods: Option<Json<Vec<MealPeriod>>>,
    pub mains: bool,
    /// As an item's is.
    pub position: i64,
    pub origin_id: Option<CategoryId>,
    pub created_at: Timestamp,
    pub created_by: EmployeeId,
    pub updated_at: Timestamp,
    pub updated_by: EmployeeId,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
