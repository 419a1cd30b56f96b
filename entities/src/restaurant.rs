//! A business on the platform, with its branches.

use sea_orm::entity::prelude::*;

use crate::{EmployeeId, RestaurantId, Timestamp};

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "restaurant")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: RestaurantId,
    pub name: String,
    /// Its name, folded for searching.
    pub search_text: String,
    pub currency: String,
    /// Whether a new sign-in of one of its employees ends their earlier ones.
    pub single_sign_in: bool,
    pub created_at: Timestamp,
    pub created_by: EmployeeId,
    pub updated_at: Timestamp,
    pub updated_by: EmployeeId,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
