//! One count of an item's portions. It is made on first use, and outlives the item.

use sea_orm::entity::prelude::*;

use crate::{BranchId, ItemId, StockScope};

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "stock")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub branch_id: BranchId,
    #[sea_orm(primary_key, auto_increment = false)]
    pub scope: StockScope,
    #[sea_orm(primary_key, auto_increment = false)]
    pub item_id: ItemId,
    pub supplied: i64,
    /// By unpaid orders.
    pub held: i64,
    pub sold: i64,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}

impl Model {
    pub fn left(&self) -> i64 {
        self.supplied - self.held - self.sold
    }
}
