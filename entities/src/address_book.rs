//! Where a diner has orders delivered.

use sea_orm::entity::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{AddressId, DinerId, Json, Location};

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "address_book")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub diner_id: DinerId,
    /// The first is the default.
    pub addresses: Json<Vec<Address>>,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Address {
    pub id: AddressId,
    pub label: Option<String>,
    pub contact_name: String,
    /// Digits alone.
    pub phone: String,
    pub text: String,
    pub location: Option<Location>,
}
