//! What a diner avoids, and aims for.

use sea_orm::entity::prelude::*;

use crate::{Allergen, DinerId, Json, Nutrition};

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "diet")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub diner_id: DinerId,
    pub allergens: Json<Vec<Allergen>>,
    /// For a day.
    pub targets: Option<Json<Nutrition>>,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
