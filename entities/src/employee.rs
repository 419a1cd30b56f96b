//! Someone who works for the platform (no restaurant), a restaurant (no branch) or a branch.

use async_graphql::Enum;
use sea_orm::entity::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{BranchId, EmployeeId, Json, RestaurantId, Timestamp};

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "employee")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: EmployeeId,
    /// In lower case.
    pub username: String,
    pub password_hash: String,
    pub restaurant_id: Option<RestaurantId>,
    pub branch_id: Option<BranchId>,
    /// A manager holds every permission, those of later versions included.
    pub is_manager: bool,
    pub permissions: Json<Vec<Permission>>,
    pub created_at: Timestamp,
    pub created_by: EmployeeId,
    pub updated_at: Timestamp,
    pub updated_by: EmployeeId,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}

/// Something that an employee may do within their platform, restaurant or branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Enum, EnumIter, Serialize, Deserialize)]
pub enum Permission {
    /// Read orders and watch them live.
    ViewOrders,
    /// Confirm orders, and mark them ready, dispatched, completed or uncollected.
    HandleOrders,
    /// Reject and cancel orders, which refunds them.
    CancelOrders,
    /// Edit categories, dishes and set meals.
    ManageCatalog,
    /// Change how many portions there are.
    ManageStock,
    /// Open and close a branch and edit its slots. Across a restaurant, also add branches.
    ManageBranches,
    /// Add employees and change their permissions.
    ManageEmployees,
    /// Add restaurants. It counts only across the platform.
    ManageRestaurants,
}
