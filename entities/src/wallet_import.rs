//! A spreadsheet of credits that has been applied. It is kept for good, so that the file never counts twice.

use sea_orm::entity::prelude::*;

use crate::Timestamp;

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "wallet_import")]
pub struct Model {
    /// A hash of what it credits, in hex.
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: String,
    pub created_at: Timestamp,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
