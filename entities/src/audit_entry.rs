//! One change that an employee made. A row is written with its change, and never edited.

use async_graphql::{Enum, SimpleObject};
use sea_orm::entity::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{AuditEntryId, BranchId, EmployeeId, Json, RestaurantId, Timestamp};

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "audit_entry")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: AuditEntryId,
    /// These two give the level of the record that changed.
    pub restaurant_id: Option<RestaurantId>,
    pub branch_id: Option<BranchId>,
    pub employee_id: EmployeeId,
    pub at: Timestamp,
    pub action: AuditAction,
    pub subject: AuditSubject,
    pub subject_id: i64,
    pub subject_name: String,
    pub changes: Json<Vec<FieldChange>>,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}

/// What was done to a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "i32", db_type = "Integer")]
pub enum AuditAction {
    Created = 1,
    Updated = 2,
    Deleted = 3,
    /// By its owner.
    PasswordChanged = 4,
    /// By someone else, or from the command line.
    PasswordReset = 5,
    SignInEnded = 6,
    QrCodeReset = 7,
    ActivationCodeIssued = 8,
    CredentialsReplaced = 9,
}

/// The kind of record that was changed. An order has its own timeline, and a wallet its statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "i32", db_type = "Integer")]
pub enum AuditSubject {
    Application = 1,
    Restaurant = 2,
    Branch = 3,
    Role = 4,
    Employee = 5,
    Category = 6,
    Dish = 7,
    Setmeal = 8,
    /// A count of an item's portions. Its id is the item's.
    Stock = 9,
    MenuVersion = 10,
    PickupSlot = 11,
    Table = 12,
    Visit = 13,
    Member = 14,
    MemberGroup = 15,
    Merchant = 16,
    MealPlan = 17,
    Printer = 18,
}

/// One field of a record, before and after a change.
#[derive(Clone, Debug, PartialEq, SimpleObject, Serialize, Deserialize)]
pub struct FieldChange {
    /// Its name in the API.
    pub field: String,
    /// As JSON; null if it had no value.
    pub before: Option<String>,
    /// As JSON; null if it has none.
    pub after: Option<String>,
}
