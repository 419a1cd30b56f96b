//! One count of an item's portions. It is made on first use, for an unlimited item too, and outlives the item.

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
    /// As it stood when the row was written.
    pub supplied: i64,
    /// What staff added to the portions of the rule in force. None: they set the count, and no rule moves it.
    pub added: Option<i64>,
    /// Only ever set for a meal, whichever count the item draws on.
    pub marked_sold_out: bool,
    /// By unpaid orders.
    pub held: i64,
    pub sold: i64,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
