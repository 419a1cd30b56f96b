//! Someone who works for the platform (no restaurant), a restaurant (no branch) or a branch.

use sea_orm::entity::prelude::*;

use crate::{BranchId, EmployeeId, RestaurantId, Timestamp};

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "employee")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: EmployeeId,
    /// In lower case.
    pub username: String,
    pub name: Option<String>,
    /// Digits alone.
    pub phone: Option<String>,
    /// The three above, folded for searching.
    pub search_text: String,
    pub password_hash: String,
    /// Until they do, they can do nothing else.
    pub must_change_password: bool,
    pub enabled: bool,
    pub restaurant_id: Option<RestaurantId>,
    pub branch_id: Option<BranchId>,
    /// A manager holds every permission, those of later versions included.
    pub is_manager: bool,
    pub created_at: Timestamp,
    pub created_by: EmployeeId,
    pub updated_at: Timestamp,
    pub updated_by: EmployeeId,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
