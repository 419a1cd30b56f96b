//! A member's standing order.

use async_graphql::Enum;
use sea_orm::entity::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    BranchId, Date, ItemId, Json, MealPeriod, MealSubscriptionId, MemberId, Money, OptionId, SlotId, Timestamp,
    Weekday, cart::PartChoice,
};

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "meal_subscription")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: MealSubscriptionId,
    pub branch_id: BranchId,
    pub member_id: MemberId,
    pub status: MealSubscriptionStatus,
    /// While it is paused: the day on which it goes on by itself.
    pub resumes_on: Option<Date>,
    /// When it was last made, edited or resumed. No meal that closed before then counts as missed.
    pub active_since: Timestamp,
    pub terms: Json<Terms>,
    pub skipped: Json<Vec<Date>>,
    /// The items that were last chosen for it, the latest first.
    pub recent: Json<Vec<ItemId>>,
    /// Rises with each change and each meal.
    pub version: i64,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}

impl Model {
    pub fn status_on(&self, date: Date) -> MealSubscriptionStatus {
        if self.resumes_on.is_some_and(|day| day <= date) { MealSubscriptionStatus::Active } else { self.status }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    pub periods: Vec<MealPeriod>,
    pub start_date: Date,
    pub end_date: Option<Date>,
    /// None: the branch's working days.
    pub weekdays: Option<Vec<Weekday>>,
    pub favourites: Vec<Favourite>,
    pub max_price: Money,
    pub pickup_slot_ids: Vec<SlotId>,
}

/// A line that a subscription orders when it can.
#[derive(Clone, Debug, PartialEq, async_graphql::SimpleObject, Serialize, Deserialize)]
pub struct Favourite {
    /// A dish or a set meal.
    pub item_id: ItemId,
    /// How many portions.
    pub quantity: i32,
    /// Its options.
    pub option_ids: Option<Vec<OptionId>>,
    /// For a set meal: what was said of its parts.
    pub parts: Option<Vec<PartChoice>>,
}

/// Where a subscription stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, EnumIter, DeriveActiveEnum, Serialize, Deserialize)]
#[sea_orm(rs_type = "i32", db_type = "Integer")]
pub enum MealSubscriptionStatus {
    Active = 1,
    Paused = 2,
    Cancelled = 3,
}
