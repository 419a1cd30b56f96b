//! The day of a diner's first order at a branch, or anywhere in a restaurant.

use sea_orm::entity::prelude::*;

use crate::{Date, DinerId};

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "first_meal")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub diner_id: DinerId,
    /// The id of the branch or of the restaurant.
    #[sea_orm(primary_key, auto_increment = false)]
    pub place_id: i64,
    pub date: Date,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
