//! What became of a queued order. One that is still queued has no row, and a row never changes.

use sea_orm::entity::prelude::*;

use crate::{OrderId, TicketId, Timestamp};

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "ticket")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: TicketId,
    pub order_id: Option<OrderId>,
    /// As JSON, if there is no order.
    pub refusal: Option<String>,
    pub created_at: Timestamp,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
