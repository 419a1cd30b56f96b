//! A request that took effect, stored in the same transaction as its effect.

use sea_orm::entity::prelude::*;

use crate::Timestamp;

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "idempotency_key")]
pub struct Model {
    /// A hash of the caller and their key, in hex: any text is then compared byte for byte on every database.
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: String,
    /// A hash of the request's input.
    pub fingerprint: i64,
    /// The order, payment or wallet that it made or changed.
    pub record_id: i64,
    pub created_at: Timestamp,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
