//! One change to an order, numbered in its branch's commit order. The table is also the outbox.

use sea_orm::entity::prelude::*;

use crate::{BranchId, OrderId, Timestamp, order::OrderEventKind};

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "event")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub branch_id: BranchId,
    #[sea_orm(primary_key, auto_increment = false)]
    pub number: i64,
    pub kind: OrderEventKind,
    pub order_id: OrderId,
    /// Its place in the order's timeline.
    pub step: i32,
    pub at: Timestamp,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
