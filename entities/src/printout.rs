//! One ticket for one printer. Its text is made when it is printed.

use sea_orm::entity::prelude::*;

use crate::{OrderId, PrinterId, PrintoutId, Timestamp};

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "printout")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: PrintoutId,
    pub printer_id: PrinterId,
    /// None for a test.
    pub order_id: Option<OrderId>,
    pub kind: PrintoutKind,
    /// The place in the order's timeline of what it reports.
    pub step: i32,
    /// None once it has been printed, or is no longer wanted.
    pub due_at: Option<Timestamp>,
    /// The version of the order that was sent, and so may be on paper.
    pub sent_version: Option<i32>,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "i32", db_type = "Integer")]
pub enum PrintoutKind {
    New = 1,
    Changed = 2,
    Cancelled = 3,
    Reprint = 4,
    Test = 5,
}
