//! A table at a branch.

use async_graphql::Enum;
use sea_orm::entity::prelude::*;

use crate::{BranchId, EmployeeId, TableId, Timestamp, VisitId};

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "dining_table")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: TableId,
    pub branch_id: BranchId,
    pub name: String,
    pub area: Option<String>,
    pub seats: Option<i32>,
    /// Random. Its QR code carries it.
    pub token: String,
    pub state: TableState,
    /// Set while it is occupied.
    pub visit_id: Option<VisitId>,
    pub created_at: Timestamp,
    pub created_by: EmployeeId,
    pub updated_at: Timestamp,
    pub updated_by: EmployeeId,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}

/// What is going on at a table. Where tables are untracked, it stays FREE.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "i32", db_type = "Integer")]
pub enum TableState {
    Free = 1,
    Occupied = 2,
    BeingCleared = 3,
}
