//! Members who eat on the same terms, such as staff, students or visitors.

use async_graphql::{Enum, InputObject, SimpleObject};
use sea_orm::entity::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{EmployeeId, Json, MemberGroupId, Money, RestaurantId, Timestamp};

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "member_group")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: MemberGroupId,
    pub restaurant_id: RestaurantId,
    pub name: String,
    pub discount_percent: i32,
    pub subsidy_per_meal: Option<Money>,
    pub subsidy: Option<Json<SubsidyRule>>,
    /// When the rule last changed. No subsidy is made up for the days before.
    pub rule_since: Timestamp,
    pub created_at: Timestamp,
    pub created_by: EmployeeId,
    pub updated_at: Timestamp,
    pub updated_by: EmployeeId,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}

/// The subsidy that each of a group's members is granted.
#[derive(Clone, Debug, PartialEq, SimpleObject, InputObject, Serialize, Deserialize)]
#[graphql(input_name = "SubsidyRuleInput")]
pub struct SubsidyRule {
    /// For each period.
    pub amount: Money,
    /// How often.
    pub every: SubsidyPeriod,
    /// Until when a grant can be spent.
    pub expires: SubsidyExpiry,
    /// How many days before its period a grant arrives, so that it can pay for meals that are ordered ahead.
    #[graphql(default = 0)]
    pub days_ahead: i32,
}

/// What one grant is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, Serialize, Deserialize)]
pub enum SubsidyPeriod {
    /// In full, also for someone who joins during it.
    Month,
    /// By the calendar of the restaurant's oldest branch.
    WorkingDay,
}

/// The last day of a grant, counted from the first day of its period.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, Serialize, Deserialize)]
pub enum SubsidyExpiry {
    EndOfDay,
    EndOfMonth,
    EndOfYear,
    Never,
}
