//! What was left of a meal's counts when it ended. It is written once.

use sea_orm::entity::prelude::*;

use crate::{BranchId, ItemId, Json, Meal};

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "leftover")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub branch_id: BranchId,
    #[sea_orm(primary_key, auto_increment = false)]
    pub meal: Meal,
    /// Each item, with its name and its portions.
    pub items: Json<Vec<(ItemId, String, i64)>>,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
