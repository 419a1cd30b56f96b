//! A place that serves meals, and its settings.

use sea_orm::entity::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{BranchId, EmployeeId, Json, MealHours, Money, RestaurantId, Timestamp, Zone};

#[derive(Clone, Debug, PartialEq, DeriveEntityModel, Serialize, Deserialize)]
#[sea_orm(table_name = "branch")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: BranchId,
    pub restaurant_id: RestaurantId,
    pub name: String,
    pub time_zone: Zone,
    pub open: bool,
    pub meal_hours: Json<Vec<MealHours>>,
    pub days_ahead: i32,
    pub payment_timeout_seconds: i32,
    pub max_unpaid_orders: i32,
    pub packaging_fee: Money,
    pub slot_lead_minutes: Option<i32>,
    pub created_at: Timestamp,
    pub created_by: EmployeeId,
    pub updated_at: Timestamp,
    pub updated_by: EmployeeId,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
