//! One party's stay at a table.

use sea_orm::entity::prelude::*;

use crate::{BranchId, DinerId, Json, TableId, Timestamp, VisitId};

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "visit")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: VisitId,
    pub branch_id: BranchId,
    pub table_id: TableId,
    /// A copy, which outlives the table.
    pub table_name: String,
    /// Random. Whoever joins must give it.
    pub code: String,
    pub guests: Option<i32>,
    /// Those who have joined.
    pub diner_ids: Json<Vec<DinerId>>,
    pub order_count: i32,
    pub opened_at: Timestamp,
    pub closed_at: Option<Timestamp>,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
