//! Someone who orders.

use sea_orm::entity::prelude::*;

use crate::{DinerId, Timestamp};

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "diner")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: DinerId,
    pub name: Option<String>,
    pub created_at: Timestamp,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
