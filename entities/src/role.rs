//! A named set of permissions. It can be given to employees of its own level and of those below.

use async_graphql::Enum;
use sea_orm::entity::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{BranchId, EmployeeId, Json, RestaurantId, RoleId, Timestamp};

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "role")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: RoleId,
    pub restaurant_id: Option<RestaurantId>,
    pub branch_id: Option<BranchId>,
    pub name: String,
    /// Sorted.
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
    /// Confirm orders, and mark them ready, dispatched, completed or uncollected. Brings VIEW_ORDERS.
    HandleOrders,
    /// Reject, cancel, refund and write off orders. Brings VIEW_ORDERS.
    CancelOrders,
    /// Enter orders at the counter, take cash and hand it back, and charge and top up wallets. Brings VIEW_ORDERS.
    TakeOrders,
    /// Open, move, close and clear tables. Brings VIEW_ORDERS.
    ServeTables,
    /// Add and edit tables, and print and reset their QR codes. Brings SERVE_TABLES.
    ManageTables,
    /// Edit, import and export categories, dishes and set meals, and upload pictures.
    ManageCatalog,
    /// Draft and publish menu versions.
    ManageMenus,
    /// Change how many portions there are.
    ManageStock,
    /// Open and close a branch, and edit its settings and slots. Across a restaurant, also edit the restaurant.
    ManageBranches,
    /// Add and edit employees and roles.
    ManageEmployees,
    /// Keep the roster and its groups, and issue activation codes. It counts across a restaurant.
    ManageMembers,
    /// Grant subsidy and set its rules, adjust wallets, and pay out those who leave. It counts across a restaurant.
    /// Brings MANAGE_MEMBERS.
    ManageWallets,
    /// Enter the credentials for WeChat and Stripe, and reconcile with them. It counts across a restaurant.
    ManagePayments,
    /// Read and export reports and daily closes. Across a restaurant, also its monthly statements.
    ViewReports,
    /// Read who changed what.
    ViewAuditLog,
    /// Add restaurants and decide applications. It counts only across the platform.
    ManageRestaurants,
}
