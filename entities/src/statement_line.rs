//! One member's part of a monthly statement.

use sea_orm::entity::prelude::*;

use crate::{Date, Json, MemberId, RestaurantId, statement::DepartmentAmounts};

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "statement_line")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub restaurant_id: RestaurantId,
    #[sea_orm(primary_key, auto_increment = false)]
    pub month: Date,
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: MemberId,
    pub number: String,
    pub name: String,
    /// The one that holds the closing balance.
    pub department: Option<String>,
    pub parts: Json<Vec<DepartmentAmounts>>,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
