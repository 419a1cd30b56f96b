//! A restaurant's wallets over one month. It is written with its lines once the month is over, and never edited.

use async_graphql::SimpleObject;
use sea_orm::entity::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{Date, Json, Money, RestaurantId, Timestamp, sums};

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "monthly_statement")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub restaurant_id: RestaurantId,
    /// Its first day.
    #[sea_orm(primary_key, auto_increment = false)]
    pub month: Date,
    /// Where the next month's ledger entries start.
    pub ends_at: Timestamp,
    pub departments: Json<Vec<DepartmentAmounts>>,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}

/// What falls to one department.
#[derive(Clone, Debug, PartialEq, SimpleObject, Serialize, Deserialize)]
pub struct DepartmentAmounts {
    /// Null for members of none.
    pub department: Option<String>,
    /// Its part.
    pub amounts: StatementAmounts,
}

sums! {
    /// Cash and subsidy together: opening + granted + toppedUp - spent - expired + adjusted - paidOut + transferred = closing.
    #[derive(SimpleObject, Serialize, Deserialize)]
    pub struct StatementAmounts {
        /// When the month began.
        pub opening: Money,
        /// Subsidy given.
        pub granted: Money,
        /// Cash put in.
        pub topped_up: Money,
        /// On orders, less refunds.
        pub spent: Money,
        /// The part of `spent` that was subsidy.
        pub subsidy_spent: Money,
        /// Subsidy that lapsed.
        pub expired: Money,
        /// Corrections, up or down.
        pub adjusted: Money,
        /// Cash handed to those who left.
        pub paid_out: Money,
        /// What came or went with members who changed department. It is 0 over all departments.
        pub transferred: Money,
        /// When the month ended, or now.
        pub closing: Money,
    }
}
