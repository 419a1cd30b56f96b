//! A restaurant that asks to join the platform.

use async_graphql::Enum;
use sea_orm::entity::prelude::*;

use crate::{ApplicationId, EmployeeId, RestaurantId, Timestamp};

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "application")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: ApplicationId,
    pub name: String,
    pub currency: String,
    pub contact_name: String,
    pub phone: String,
    pub note: Option<String>,
    /// The account of its manager, which is made on approval.
    pub username: String,
    pub password_hash: String,
    pub status: ApplicationStatus,
    pub reason: Option<String>,
    pub restaurant_id: Option<RestaurantId>,
    pub created_at: Timestamp,
    pub decided_at: Option<Timestamp>,
    pub decided_by: Option<EmployeeId>,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}

/// Where an application stands. APPROVED and DECLINED are final.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "i32", db_type = "Integer")]
pub enum ApplicationStatus {
    Pending = 1,
    Approved = 2,
    Declined = 3,
}
