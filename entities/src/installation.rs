//! The one row that identifies this database and holds its secret.

use sea_orm::entity::prelude::*;

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "installation")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: i32,
    /// Random. Cursors carry it, so that those of another database are recognised.
    pub token: String,
    pub jwt_secret: String,
    /// The number of the last revocation. Locking this row numbers them in commit order.
    pub revocations: i64,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
