//! A member's balances, which are the sums of their ledger entries. Its row is the lock for both.

use async_graphql::Enum;
use sea_orm::entity::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{Date, Json, MemberId, Money, RestaurantId, Timestamp};

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "wallet")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: MemberId,
    pub restaurant_id: RestaurantId,
    pub cash: Money,
    /// In the order in which they are spent. None is empty.
    pub lots: Json<Vec<Lot>>,
    /// The earliest last day among the lots.
    pub next_expiry: Option<Date>,
    /// The last day that a group's rule has been applied for.
    pub granted_through: Option<Date>,
    pub last_entry: i64,
    pub pay_code: Option<String>,
    pub pay_code_expires_at: Option<Timestamp>,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}

impl Model {
    /// With `WalletFund::Subsidy`, on whatever terms.
    pub fn balance(&self, fund: WalletFund) -> Money {
        if fund == WalletFund::Cash { self.cash } else { self.lots.iter().map(|lot| lot.left).sum() }
    }
}

/// What is left of the grants that have the same terms.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lot {
    pub terms: Terms,
    pub left: Money,
}

/// The dates of the meals that a subsidy can pay for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    pub from: Option<Date>,
    pub until: Option<Date>,
}

impl Terms {
    pub fn cover(self, date: Date) -> bool {
        self.from.is_none_or(|first| first <= date) && self.until.is_none_or(|last| date <= last)
    }
}

/// What a payment took from one lot or, with no terms, from cash.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draw {
    pub subsidy: Option<Terms>,
    pub amount: Money,
}

/// The two kinds of money in a wallet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, EnumIter, DeriveActiveEnum, Serialize)]
#[sea_orm(rs_type = "i32", db_type = "Integer")]
pub enum WalletFund {
    /// The member's own.
    Cash = 1,
    /// Given to them for meals. It never becomes cash.
    Subsidy = 2,
}
