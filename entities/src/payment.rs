//! One attempt to pay. An attempt that pays for several things at once is one row, a share, for each.

use async_graphql::Enum;
use sea_orm::entity::prelude::*;
use serde::Serialize;

use crate::{BranchId, DinerId, Money, PaymentId, Timestamp};

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "payment")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: PaymentId,
    pub branch_id: BranchId,
    /// The id of what is being paid for.
    pub reference: i64,
    /// For a share, the first share of the same attempt.
    pub first_share_id: Option<PaymentId>,
    /// None if a cashier took it.
    pub payer_id: Option<DinerId>,
    pub method: PaymentMethod,
    pub status: PaymentStatus,
    pub amount: Money,
    pub created_at: Timestamp,
    pub updated_at: Timestamp,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}

impl Model {
    /// The id by which its provider knows the attempt.
    pub fn attempt_id(&self) -> PaymentId {
        self.first_share_id.unwrap_or(self.id)
    }
}

/// A way to pay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, EnumIter, DeriveActiveEnum, Serialize)]
#[sea_orm(rs_type = "i32", db_type = "Integer")]
pub enum PaymentMethod {
    /// Play money, for the demo and for tests. Off unless the server turns it on.
    Sandbox = 1,
    /// At the counter. Only a cashier can record it.
    Cash = 2,
}

/// Where an attempt to pay stands. Money that arrives late makes it SUCCEEDED, whatever it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "i32", db_type = "Integer")]
pub enum PaymentStatus {
    Pending = 1,
    Succeeded = 2,
    Failed = 3,
    Cancelled = 4,
}
