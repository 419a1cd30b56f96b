//! What a branch's orders add up to over a day or a month.

use std::collections::BTreeMap;

use sea_orm::entity::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{BranchId, Date, ItemId, Json, MealPeriod, Money, payment::PaymentMethod, sums};

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "total")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub branch_id: BranchId,
    #[sea_orm(primary_key, auto_increment = false)]
    pub span: Span,
    #[sea_orm(primary_key, auto_increment = false)]
    pub first_day: Date,
    pub figures: Json<Figures>,
    /// Apart, since a chart of days does not need it.
    pub breakdown: Json<Breakdown>,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "i32", db_type = "Integer")]
pub enum Span {
    Day = 1,
    Month = 2,
}

sums! {
    /// `docs/reports.md` defines them.
    #[derive(Serialize, Deserialize)]
    #[serde(default)]
    pub struct Figures {
        pub orders: i64,
        pub valid_orders: i64,
        pub completed_orders: i64,
        pub uncollected_orders: i64,
        pub billed: Money,
        pub paid_orders: i64,
        pub received: Money,
        pub refunded: Money,
        pub timed_orders: i64,
        pub seconds_to_ready: i64,
    }
}

sums! {
    #[derive(Serialize, Deserialize)]
    #[serde(default)]
    pub struct Breakdown {
        pub periods: BTreeMap<MealPeriod, Takings>,
        pub hours: BTreeMap<i32, Takings>,
        pub methods: BTreeMap<PaymentMethod, Takings>,
        /// Under each name that the item has had.
        pub items: BTreeMap<ItemId, BTreeMap<String, Portions>>,
    }
}

sums! {
    #[derive(Serialize, Deserialize)]
    pub struct Takings {
        pub payments: i64,
        pub received: Money,
        pub refunded: Money,
    }
}

sums! {
    #[derive(Serialize, Deserialize)]
    pub struct Portions {
        pub sold: i64,
        pub amount: Money,
        pub uncollected: i64,
        pub unsold: i64,
    }
}

impl Breakdown {
    pub fn item(&mut self, id: ItemId, name: &str) -> &mut Portions {
        self.items.entry(id).or_default().entry(name.to_owned()).or_default()
    }
}
