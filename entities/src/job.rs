//! Work that must happen outside the transaction that asked for it. The row goes when it is done,
//! unless it is a daily job.

use async_graphql::Enum;
use sea_orm::entity::prelude::*;

use crate::{BranchId, JobId, Timestamp};

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "job")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: JobId,
    pub branch_id: BranchId,
    pub kind: JobKind,
    pub subject_id: i64,
    pub created_at: Timestamp,
    /// A claim moves this on, so that the job of a server that dies falls due again. None: parked.
    pub due_at: Option<Timestamp>,
    /// Identifies the last claim.
    pub claim: i64,
    pub attempts: i32,
    pub last_error: Option<String>,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}

/// What a job does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "i32", db_type = "Integer")]
pub enum JobKind {
    /// Tells a provider to take no more money for an abandoned payment.
    ClosePayment = 1,
    /// Has a provider send a refund.
    SendRefund = 2,
    /// Each night, completes the deliveries that went out over an hour before.
    CompleteDeliveries = 3,
    /// Asks a provider about an open payment until it ends, in case no callback comes.
    WatchPayment = 4,
    /// Asks a provider about a refund that a callback has named.
    CheckRefund = 5,
    /// Each midnight, grants the restaurant's subsidies and lets old ones lapse.
    RenewSubsidies = 6,
    /// The same, at once, after a change to its members or groups.
    GrantSubsidies = 7,
    /// At 02:00, where the branch asks for it, plans the days that have no plan.
    PlanMeals = 8,
    /// Orders the branch's subscribed meals as they fall due.
    RunSubscriptions = 9,
    /// Flags the open orders that have a dish whose allergens have changed.
    FlagAllergens = 10,
    /// Closes each business day, and each month, when it is over.
    CloseDays = 11,
    /// Has WeChat tell a diner that their order is ready.
    PushReady = 12,
}
