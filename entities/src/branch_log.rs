//! Where a branch stands. Every write to the branch locks this row first, so no foreign key may point at it.

use sea_orm::entity::prelude::*;

use crate::{BranchId, Date, RestaurantId};

#[derive(Clone, Copy, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "branch_log")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub branch_id: BranchId,
    pub restaurant_id: RestaurantId,
    /// Rises with every write, and so versions the exact counts.
    pub revision: i64,
    /// Rises with every change that a menu shows, exact counts apart.
    pub menu_version: i64,
    /// Rises when the branch's settings, catalog, menus or slots change.
    pub catalog_version: i64,
    /// Rises when a table, a visit or an order of a visit changes.
    pub floor_version: i64,
    /// The number of the last event.
    pub last_event: i64,
    /// The last business day that is closed, on which no more money is counted.
    pub closed_through: Option<Date>,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
