//! A branch's money on one business day. It is written once the day is over, and never edited.

use std::collections::BTreeMap;

use sea_orm::entity::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{BranchId, Date, Json, Money, Timestamp, payment::PaymentMethod, sums};

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "day_close")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub branch_id: BranchId,
    #[sea_orm(primary_key, auto_increment = false)]
    pub date: Date,
    /// Where the next day's ledger entries start.
    pub ends_at: Timestamp,
    pub money: Json<DayMoney>,
    /// On a restaurant's first branch: what moved at none of its branches.
    pub elsewhere: Json<DayMoney>,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}

sums! {
    #[derive(Serialize, Deserialize)]
    pub struct DayMoney {
        pub methods: BTreeMap<PaymentMethod, MethodMoney>,
        pub imported: Money,
    }
}

sums! {
    #[derive(Serialize, Deserialize)]
    pub struct MethodMoney {
        pub payments: i64,
        pub received: Money,
        pub refunded: Money,
        pub topped_up: Money,
        pub paid_out: Money,
    }
}
