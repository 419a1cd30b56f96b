//! How much of a branch's log has had its effects. A restaurant's rows are the lock for those effects.

use sea_orm::entity::prelude::*;

use crate::{BranchId, RestaurantId};

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "outbox_progress")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub restaurant_id: RestaurantId,
    #[sea_orm(primary_key, auto_increment = false)]
    pub branch_id: BranchId,
    pub last_event: i64,
    pub last_message: i64,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
