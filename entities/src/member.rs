//! A person on a restaurant's roster.

use async_graphql::Enum;
use sea_orm::entity::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{Allergen, DinerId, EmployeeId, Json, MemberGroupId, MemberId, RestaurantId, Timestamp};

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "member")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: MemberId,
    pub restaurant_id: RestaurantId,
    pub number: String,
    /// The number, folded. Unique in the restaurant.
    pub number_key: String,
    pub name: String,
    pub phone: Option<String>,
    pub department: Option<String>,
    pub group_id: Option<MemberGroupId>,
    pub allergens: Json<Vec<Allergen>>,
    pub status: MemberStatus,
    /// When their group or status last changed. No subsidy is made up for the days before.
    pub entitled_since: Timestamp,
    pub search_text: String,
    pub diner_id: Option<DinerId>,
    pub password_hash: Option<String>,
    pub activation_code: Option<String>,
    pub activation_expires_at: Option<Timestamp>,
    /// When they first signed in or linked, since any reset.
    pub activated_at: Option<Timestamp>,
    pub created_at: Timestamp,
    pub created_by: EmployeeId,
    pub updated_at: Timestamp,
    pub updated_by: EmployeeId,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}

/// Whether someone counts as a member now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, EnumIter, DeriveActiveEnum, Serialize, Deserialize)]
#[sea_orm(rs_type = "i32", db_type = "Integer")]
pub enum MemberStatus {
    Active = 1,
    /// They keep their wallet, and cannot spend from it, sign in or be granted subsidy.
    Frozen = 2,
    /// Their cash was paid out, and their subsidy lapsed.
    Left = 3,
}
