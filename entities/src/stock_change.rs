//! One change that staff made to a count of portions.

use async_graphql::Enum;
use sea_orm::entity::prelude::*;

use crate::{BranchId, EmployeeId, ItemId, StockChangeId, StockScope, Timestamp};

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "stock_change")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: StockChangeId,
    pub branch_id: BranchId,
    pub item_id: ItemId,
    pub item_name: String,
    pub scope: StockScope,
    pub kind: StockChangeKind,
    /// None: unlimited.
    pub left_before: Option<i64>,
    pub left_after: Option<i64>,
    pub reason: Option<String>,
    pub at: Timestamp,
    pub employee_id: EmployeeId,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}

/// What staff did to a count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "i32", db_type = "Integer")]
pub enum StockChangeKind {
    Added = 1,
    Set = 2,
    MarkedSoldOut = 3,
    Unmarked = 4,
}
