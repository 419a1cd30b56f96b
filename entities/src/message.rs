//! A message in one person's inbox.

use async_graphql::Enum;
use sea_orm::entity::prelude::*;

use crate::{BranchId, MessageId, Timestamp};

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "message")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: MessageId,
    /// The id of a diner or of an employee.
    pub reader_id: i64,
    pub branch_id: BranchId,
    /// Counts the branch's messages in commit order.
    pub number: i64,
    pub kind: MessageKind,
    pub subject_id: i64,
    pub once: Option<String>,
    pub english: String,
    pub chinese: String,
    pub at: Timestamp,
    pub is_read: bool,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}

/// What a message is about. Each names its subject.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "i32", db_type = "Integer")]
pub enum MessageKind {
    /// An order.
    OrderPaid = 1,
    /// An order.
    OrderReady = 2,
    /// An order.
    OrderDispatched = 3,
    /// An order.
    OrderCancelled = 4,
    /// An order.
    OrderRefunded = 5,
    /// An order, one of whose dishes now has other allergens.
    AllergensChanged = 6,
    /// A group order, which has become orders or been cancelled.
    GroupClosed = 7,
    /// A meal subscription, one of whose meals was not ordered.
    SubscriptionFailed = 8,
    /// A member, whose cash would not pay for the same again.
    BalanceLow = 9,
    /// For staff with CANCEL_ORDERS: an order, whose refund is stuck.
    RefundStuck = 10,
    /// For staff with MANAGE_STOCK: an item.
    StockLow = 11,
    /// For staff with MANAGE_BRANCHES: a job.
    JobParked = 12,
    /// For staff with HANDLE_ORDERS: a printer.
    PrinterFailing = 13,
}
