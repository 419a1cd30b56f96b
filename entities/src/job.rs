//! Work that must happen outside the transaction that asked for it. The row goes when it is done.

use sea_orm::entity::prelude::*;

use crate::{JobId, Timestamp};

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "job")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: JobId,
    pub kind: JobKind,
    pub subject_id: i64,
    /// A claim moves this on, so that the job of a server that dies falls due again.
    pub due_at: Timestamp,
    /// Identifies the last claim.
    pub claim: i64,
    pub attempts: i32,
    pub last_error: Option<String>,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "i32", db_type = "Integer")]
pub enum JobKind {
    /// Of a payment.
    ClosePayment = 1,
    /// Of a refund.
    SendRefund = 2,
}
