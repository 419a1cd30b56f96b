//! Something to tell that is no order's event. It is stored with its cause, and goes when it has become messages.

use sea_orm::entity::prelude::*;

use crate::{BranchId, DinerId, MessageId, Timestamp, message::MessageKind};

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "notice")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: MessageId,
    pub branch_id: BranchId,
    /// None: for the staff whom its kind concerns.
    pub diner_id: Option<DinerId>,
    pub kind: MessageKind,
    pub subject_id: i64,
    /// Of the notices that share one, only the first is told.
    pub once: Option<String>,
    pub english: String,
    pub chinese: String,
    pub at: Timestamp,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
