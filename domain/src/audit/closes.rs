//! Closed days and months against the totals and the ledger, which must still say the same.

use std::collections::BTreeMap;

use canteen_entities::{
    Money, RestaurantId, Sums, Timestamp,
    day_close::{self, DayMoney, MethodMoney},
    ledger_entry::{self, LedgerEntryKind},
    statement,
    total::{self, Span, Takings},
};
use canteen_platform::db::{self, Tx};
use sea_orm::{ColumnTrait, Condition, ConnectionTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect};

use super::Report;
use crate::{Result, log::Head, reports::statements};

async fn ledger_sum(tx: &Tx, id: RestaurantId, span: (Timestamp, Timestamp), which: Condition) -> Result<Money> {
    use ledger_entry::Column::{Amount, At, RestaurantId};
    let entries = ledger_entry::Entity::find().filter(RestaurantId.eq(id)).filter(At.gte(span.0)).filter(At.lt(span.1));
    let sum = entries.filter(which).select_only().column_as(db::sum(tx.get_database_backend(), Amount), "amount");
    Ok(sum.into_tuple::<Option<Money>>().one(tx).await?.flatten().unwrap_or_default())
}

pub async fn check(tx: &Tx, id: RestaurantId, heads: &[Head], report: &mut Report) -> Result<()> {
    for &Head { branch_id, .. } in heads {
        let closes = day_close::Entity::find().filter(day_close::Column::BranchId.eq(branch_id));
        let closes = closes.order_by_asc(day_close::Column::Date).all(tx).await?;
        let days = total::Entity::find()
            .filter(total::Column::BranchId.eq(branch_id))
            .filter(total::Column::Span.eq(Span::Day));
        let mut sales: BTreeMap<_, _> =
            days.all(tx).await?.into_iter().map(|day| (day.first_day, day.breakdown.methods.clone())).collect();
        for close in &closes {
            let takings = |(method, &MethodMoney { payments, received, refunded, .. }): (&_, &MethodMoney)| {
                (*method, Takings { payments, received, refunded })
            };
            let mut difference = sales.remove(&close.date).unwrap_or_default();
            difference.add_times(&close.money.methods.iter().map(takings).collect(), -1);
            report.require(difference.is_nothing(), || {
                format!("branch {branch_id}: its close of {} is not that day's sales", close.date)
            });
        }
        let Some(last) = closes.last() else { continue };
        let at_counter = Condition::all()
            .add(ledger_entry::Column::BranchId.eq(branch_id))
            .add(ledger_entry::Column::Kind.is_in([LedgerEntryKind::TopUp, LedgerEntryKind::PayOut]));
        let entered = ledger_sum(tx, id, (Timestamp(0), last.ends_at), at_counter).await?;
        let closed = MethodMoney::total(DayMoney::total(closes.iter().map(|close| &*close.money)).methods.values());
        report.require(closed.topped_up - closed.paid_out == entered, || {
            format!("branch {branch_id}: its closes do not have the ledger's top-ups")
        });
    }

    let months =
        statement::Entity::find().filter(statement::Column::RestaurantId.eq(id)).order_by_asc(statement::Column::Month);
    let (mut starts_at, mut balance) = (Timestamp(0), Money::ZERO);
    for statement::Model { month, ends_at, departments, .. } in months.all(tx).await? {
        balance += ledger_sum(tx, id, (starts_at, ends_at), Condition::all()).await?;
        starts_at = ends_at;
        report.require(statements::total(&departments).closing == balance, || {
            format!("restaurant {id}: its statement of {month} does not end at the ledger's {balance}")
        });
    }
    Ok(())
}
