//! Money going back the way that it came.

use async_graphql::Enum;
use sea_orm::entity::prelude::*;

use crate::{BranchId, MerchantId, Money, PaymentId, RefundId, Timestamp, payment::PaymentMethod};

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "refund")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: RefundId,
    pub branch_id: BranchId,
    pub payment_id: PaymentId,
    /// Those of its payment.
    pub reference: i64,
    pub method: PaymentMethod,
    pub merchant_id: Option<MerchantId>,
    pub cause: RefundCause,
    pub status: RefundStatus,
    pub amount: Money,
    /// How often its provider has given up on it. Each time it is sent again under a new key.
    pub round: i32,
    /// What its provider last said against it.
    pub problem: Option<String>,
    pub created_at: Timestamp,
    pub updated_at: Timestamp,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}

/// Why money goes back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "i32", db_type = "Integer")]
pub enum RefundCause {
    /// The order was cancelled or rejected after it was paid.
    Cancelled = 1,
    /// The money came when nothing was due: too late, or a second time.
    NotDue = 2,
    /// Staff gave back some portions, or an amount.
    Granted = 3,
}

/// Where a refund stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "i32", db_type = "Integer")]
pub enum RefundStatus {
    /// Owed. It is sent to the provider until that agrees; cash waits at the counter.
    Pending = 1,
    /// The money has gone back.
    Succeeded = 2,
}
