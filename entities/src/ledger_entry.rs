//! One movement of money between a wallet and one of the restaurant's own accounts. A row holds both sides, so the
//! ledger balances; it is never edited.

use async_graphql::Enum;
use sea_orm::entity::prelude::*;
use serde::Serialize;

use crate::{
    BranchId, Date, EmployeeId, Meal, MemberId, Money, OrderId, RestaurantId, Timestamp, payment::PaymentMethod,
    wallet::WalletFund,
};

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "ledger_entry")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub member_id: MemberId,
    /// Counts the wallet's entries from 1.
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: i64,
    pub restaurant_id: RestaurantId,
    pub kind: LedgerEntryKind,
    pub fund: WalletFund,
    pub account: HouseAccount,
    /// What the fund gains, and the account loses.
    pub amount: Money,
    /// Of the fund, afterwards.
    pub balance: Money,
    pub expires_on: Option<Date>,
    pub branch_id: Option<BranchId>,
    pub order_id: Option<OrderId>,
    pub meal: Option<Meal>,
    pub employee_id: Option<EmployeeId>,
    pub reason: Option<String>,
    /// The member's at the time, or at the time of the order.
    pub department: Option<String>,
    /// How a top-up came or a pay-out went, unless by spreadsheet.
    pub method: Option<PaymentMethod>,
    pub at: Timestamp,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}

/// Why money entered or left a wallet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, EnumIter, DeriveActiveEnum, Serialize)]
#[sea_orm(rs_type = "i32", db_type = "Integer")]
pub enum LedgerEntryKind {
    TopUp = 1,
    Grant = 2,
    Spend = 3,
    Refund = 4,
    Adjustment = 5,
    /// Subsidy lapsed.
    Expiry = 6,
    /// Cash was handed to someone who left.
    PayOut = 7,
}

/// The other side of a ledger entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, EnumIter, DeriveActiveEnum, Serialize)]
#[sea_orm(rs_type = "i32", db_type = "Integer")]
pub enum HouseAccount {
    /// Cash that staff took or handed over.
    Counter = 1,
    /// Money held by a payment provider.
    Online = 2,
    /// Money collected elsewhere, such as from pay, and credited by spreadsheet.
    Imports = 3,
    Sales = 4,
    /// What is granted, and what lapses.
    Subsidies = 5,
    Adjustments = 6,
}
