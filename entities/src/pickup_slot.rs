//! A pickup window that recurs every day.

use sea_orm::entity::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{BranchId, EmployeeId, MealPeriod, SlotId, Time, Timestamp};

#[derive(Clone, Debug, PartialEq, DeriveEntityModel, Serialize, Deserialize)]
#[sea_orm(table_name = "pickup_slot")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: SlotId,
    pub branch_id: BranchId,
    pub period: MealPeriod,
    pub starts_at: Time,
    pub ends_at: Time,
    pub capacity: i32,
    pub enabled: bool,
    pub created_at: Timestamp,
    pub created_by: EmployeeId,
    pub updated_at: Timestamp,
    pub updated_by: EmployeeId,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
