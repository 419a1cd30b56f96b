//! How many orders one meal's slot holds.

use sea_orm::entity::prelude::*;

use crate::{BranchId, Meal, SlotId};

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "slot_use")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub branch_id: BranchId,
    #[sea_orm(primary_key, auto_increment = false)]
    pub meal: Meal,
    #[sea_orm(primary_key, auto_increment = false)]
    pub slot_id: SlotId,
    pub taken: i32,
    /// The most room that the slot had when any of its places was taken.
    pub capacity: i32,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
