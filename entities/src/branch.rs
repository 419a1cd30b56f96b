//! A place that serves meals, and its settings.

use async_graphql::{Enum, InputObject, SimpleObject};
use sea_orm::entity::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    BranchId, EmployeeId, Json, Location, MealHours, Money, RestaurantId, Timestamp, WorkingDays, Zone,
    meal_plan::{MealPlanning, PlanSize},
    order::Fulfilment,
};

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
    pub working_days: Json<WorkingDays>,
    pub days_ahead: i32,
    pub payment_timeout_seconds: i32,
    pub max_unpaid_orders: i32,
    pub packaging_fee: Money,
    pub slot_lead_minutes: Option<i32>,
    pub low_stock_at: i32,
    pub address: Option<String>,
    pub phone: Option<String>,
    /// The ways to eat that it offers.
    pub fulfilments: Json<Vec<Fulfilment>>,
    pub members_only: bool,
    pub auto_confirm: bool,
    pub meal_planning: MealPlanning,
    pub plan_sizes: Json<Vec<PlanSize>>,
    pub pay_online: bool,
    pub pay_at_counter: bool,
    /// The orders that reach the kitchen before they are paid.
    pub pay_later: Json<Vec<Fulfilment>>,
    pub table_mode: TableMode,
    pub delivery: Option<Json<DeliveryRules>>,
    pub created_at: Timestamp,
    pub created_by: EmployeeId,
    pub updated_at: Timestamp,
    pub updated_by: EmployeeId,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}

/// How a branch keeps track of its tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, EnumIter, DeriveActiveEnum, Serialize, Deserialize)]
#[sea_orm(rs_type = "i32", db_type = "Integer")]
pub enum TableMode {
    /// A table's QR code only says where to bring the order.
    Untracked = 1,
    /// Staff open a table, and give the party a code for that visit.
    StaffOpens = 2,
    /// The first to scan a free table opens it, and gives the others its code.
    ScanOpens = 3,
}

/// On what terms a branch delivers.
#[derive(Clone, Copy, Debug, PartialEq, SimpleObject, InputObject, Serialize, Deserialize)]
#[graphql(input_name = "DeliveryRulesInput")]
pub struct DeliveryRules {
    /// For each order.
    #[graphql(default)]
    pub fee: Money,
    /// The least that an order's lines may come to, before fees.
    #[graphql(default)]
    pub minimum: Money,
    /// How soon after ordering a wished time may be.
    #[graphql(default = 0)]
    pub lead_minutes: i32,
    /// Null: anywhere.
    pub area: Option<DeliveryArea>,
}

/// A circle on the map.
#[derive(Clone, Copy, Debug, PartialEq, SimpleObject, InputObject, Serialize, Deserialize)]
#[graphql(input_name = "DeliveryAreaInput")]
pub struct DeliveryArea {
    /// Where the branch is.
    pub centre: Location,
    /// In a straight line.
    pub radius_metres: i32,
}
