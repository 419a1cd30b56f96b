//! Diners who order together. It holds their portions until each gets an order of their own.

use async_graphql::Enum;
use sea_orm::entity::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    BranchId, DinerId, GroupMemberId, GroupOrderId, Json, Meal, MemberId, Money, OrderId, Timestamp,
    order::{Delivery, Hold, Line, Pickup},
};

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "group_order")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: GroupOrderId,
    pub branch_id: BranchId,
    pub invite_code: String,
    pub status: GroupOrderStatus,
    pub meal: Meal,
    pub deadline: Timestamp,
    pub max_members: i32,
    /// The one place in a slot that they share, while it `has_food_coming`.
    pub pickup: Option<Json<Pickup>>,
    pub delivery: Option<Json<Delivery>>,
    pub phone: Option<String>,
    /// The leader first.
    pub members: Json<Vec<Member>>,
    /// Those whom the leader has removed, and who cannot join again.
    pub removed: Json<Vec<DinerId>>,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}

impl Model {
    pub fn member(&self, id: DinerId) -> Option<&Member> {
        self.members.iter().find(|member| member.diner_id == id)
    }

    pub fn has_food_coming(&self) -> bool {
        self.status != GroupOrderStatus::Cancelled && self.members.iter().any(|member| !member.is_cancelled)
    }

    pub fn is_led_by(&self, id: DinerId) -> bool {
        self.members.first().is_some_and(|leader| leader.diner_id == id)
    }
}

/// One diner's part, priced when they chose it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub id: GroupMemberId,
    pub diner_id: DinerId,
    /// Their place on the restaurant's roster.
    pub member_id: Option<MemberId>,
    pub pay_from_wallet: bool,
    pub lines: Vec<Line>,
    pub holds: Vec<Hold>,
    pub packaging_fee: Money,
    /// Without their share of any delivery fee.
    pub total: Money,
    pub order_id: Option<OrderId>,
    pub is_cancelled: bool,
    /// The names of their dishes whose allergens have changed since they chose.
    pub allergens_changed: Vec<String>,
}

/// Where a group order stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, EnumIter, DeriveActiveEnum, Serialize, Deserialize)]
#[sea_orm(rs_type = "i32", db_type = "Integer")]
pub enum GroupOrderStatus {
    Recruiting = 1,
    /// Its deadline has passed, and its orders are about to be placed.
    ClosedPending = 2,
    Ordered = 3,
    Cancelled = 4,
}
