//! Which server may mint ids under a worker number, and until when.

use sea_orm::entity::prelude::*;

use crate::Timestamp;

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "id_lease")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub worker: i32,
    pub holder: i64,
    pub expires_at: Timestamp,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
