//! What became of one meal of a subscription. It is written once, with its order.

use async_graphql::Enum;
use sea_orm::entity::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{Meal, MealSubscriptionId, OrderId};

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "subscribed_meal")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub subscription_id: MealSubscriptionId,
    #[sea_orm(primary_key, auto_increment = false)]
    pub meal: Meal,
    pub outcome: MealOutcome,
    pub order_id: Option<OrderId>,
    /// As JSON.
    pub refusal: Option<String>,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}

/// What became of a subscribed meal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, EnumIter, DeriveActiveEnum, Serialize, Deserialize)]
#[sea_orm(rs_type = "i32", db_type = "Integer")]
pub enum MealOutcome {
    Ordered = 1,
    /// The member skipped the day, or had ordered that meal already.
    Skipped = 2,
    /// It was refused, and is not tried again.
    Failed = 3,
    /// Its cut-off passed before it could be tried.
    Missed = 4,
}
