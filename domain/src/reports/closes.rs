//! The daily close: a day's money by method, from the totals and the ledger. Once stored it never changes.

use std::collections::BTreeMap;

use async_graphql::SimpleObject;
use canteen_entities::{
    Date, Json, Money, Sums, Timestamp, branch, branch_log,
    day_close::{Column, DayMoney, Entity, MethodMoney, Model},
    ledger_entry::{self, LedgerEntryKind},
    payment::PaymentMethod,
    total::{self, Span},
};
use canteen_platform::{db::Tx, writes::insert_all};
use sea_orm::{ColumnTrait, Condition, ConnectionTrait, EntityTrait, QueryFilter, QueryOrder};

use super::{Days, Reports, leftovers};
use crate::{
    App, Result, calendar,
    catalog::{self, Catalog},
    log::Locked,
    outbox,
};

/// Closed in one transaction.
const DAYS_AT_ONCE: i32 = 31;

/// The money of one business day.
#[derive(SimpleObject)]
pub struct DailyClose {
    /// Which.
    pub date: Date,
    /// True from five minutes after the day's end, and then nothing here ever changes.
    pub closed: bool,
    /// The methods by which anything moved.
    pub methods: Vec<CloseLine>,
    /// Cash that was credited to wallets by spreadsheet. It belongs to no branch.
    pub imported: Money,
}

/// One method's part of a daily close.
#[derive(SimpleObject)]
pub struct CloseLine {
    /// Which.
    pub method: PaymentMethod,
    /// How many payments for orders came.
    pub payments: i64,
    /// What they came to.
    pub received: Money,
    /// What went back.
    pub refunded: Money,
    /// Put into wallets.
    pub topped_up: Money,
    /// Handed out of wallets.
    pub paid_out: Money,
    /// What the drawer or the account should have gained: received - refunded + toppedUp - paidOut.
    pub balance: Money,
}

async fn last_of(db: &impl ConnectionTrait, branch: &branch::Model) -> Result<Option<Model>> {
    Ok(Entity::find().filter(Column::BranchId.eq(branch.id)).order_by_desc(Column::Date).one(db).await?)
}

fn first_open(branch: &branch::Model, last: Option<&Model>) -> Date {
    // A day early, in case its time zone has been changed since it was made.
    last.map_or_else(|| calendar::today(branch, branch.created_at).plus_days(-1), |last| last.date.plus_days(1))
}

/// The days after the `last` close, up to `through`, as they stand.
async fn draft(
    tx: &Tx,
    branch: &branch::Model,
    is_first: bool,
    last: Option<&Model>,
    through: Date,
) -> Result<Vec<Model>> {
    let (days, starts_at) =
        (Days { from: first_open(branch, last), to: through }, last.map_or(Timestamp(0), |last| last.ends_at));
    let ends: Vec<_> =
        days.dates().map(|date| calendar::day_starts_at(branch, date.plus_days(1)).max(starts_at)).collect();
    let Some(&ends_at) = ends.last() else { return Ok(Vec::new()) };
    let mut money = vec![[DayMoney::default(), DayMoney::default()]; ends.len()];

    let sales =
        total::Entity::find().filter(total::Column::BranchId.eq(branch.id)).filter(total::Column::Span.eq(Span::Day));
    for day in sales.filter(total::Column::FirstDay.between(days.from, days.to)).all(tx).await? {
        for (method, takings) in &day.breakdown.methods {
            let line = money[days.from.days_until(day.first_day) as usize][0].methods.entry(*method).or_default();
            (line.payments, line.received, line.refunded) = (takings.payments, takings.received, takings.refunded);
        }
    }
    let entries = ledger_entry::Entity::find()
        .filter(ledger_entry::Column::RestaurantId.eq(branch.restaurant_id))
        .filter(ledger_entry::Column::At.between(starts_at, Timestamp(ends_at.0 - 1)))
        .filter(ledger_entry::Column::Kind.is_in([LedgerEntryKind::TopUp, LedgerEntryKind::PayOut]));
    let theirs = Condition::any().add(ledger_entry::Column::BranchId.eq(branch.id));
    for entry in
        entries.filter(theirs.add_option(is_first.then(|| ledger_entry::Column::BranchId.is_null()))).all(tx).await?
    {
        let day = &mut money[ends.partition_point(|end| *end <= entry.at)][usize::from(entry.branch_id.is_none())];
        match (entry.method, entry.kind) {
            (None, _) => day.imported += entry.amount,
            (Some(method), LedgerEntryKind::TopUp) => day.methods.entry(method).or_default().topped_up += entry.amount,
            (Some(method), _) => day.methods.entry(method).or_default().paid_out -= entry.amount,
        }
    }
    let close = |((date, ends_at), money): ((Date, Timestamp), [DayMoney; 2])| {
        let [money, elsewhere] = money.map(Json::new);
        Model { branch_id: branch.id, date, ends_at, money, elsewhere }
    };
    Ok(days.dates().zip(ends).zip(money).map(close).collect())
}

/// A new branch has closed the days that all the others have, so that the restaurant's closes stay as they are.
pub(crate) async fn begin(locked: &mut Locked, branch: &branch::Model) -> Result<()> {
    let others = branch_log::Entity::find().filter(branch_log::Column::RestaurantId.eq(branch.restaurant_id));
    let Some(Some(date)) = others.all(&locked.tx).await?.iter().map(|head| head.closed_through).min() else {
        return Ok(());
    };
    let (branch_id, ends_at, nothing) = (branch.id, branch.created_at, Json::new(DayMoney::default()));
    locked.writes.insert::<Entity>([&Model { branch_id, date, ends_at, money: nothing.clone(), elsewhere: nothing }]);
    locked.close_through(branch_id, date)
}

/// Closes some of the days before `open`, and says whether there were any.
pub(super) async fn close_before(app: &App, catalog: &Catalog, is_first: bool, open: Date) -> Result<bool> {
    let branch = &catalog.branch;
    let from = first_open(branch, last_of(app.db.reader(), branch).await?.as_ref());
    let through = open.min(from.plus_days(DAYS_AT_ONCE)).plus_days(-1);
    if through < from {
        return Ok(false);
    }
    // First no more money can be counted on them, and then all that was has reached the totals.
    let (mut locked, _) = catalog::lock(app, branch.id).await?;
    locked.close_through(branch.id, through)?;
    locked.commit(app).await?;
    outbox::catch_up(app, branch.restaurant_id).await?;

    leftovers::record(app, catalog, from, through).await?;

    let tx = app.begin().await?;
    outbox::lock(&tx, [branch.restaurant_id]).await?;
    insert_all::<Entity>(&tx, draft(&tx, branch, is_first, last_of(&tx, branch).await?.as_ref(), through).await?)
        .await?;
    tx.commit().await?;
    Ok(true)
}

impl Reports {
    /// One for each day, up to today.
    pub async fn closes(&self, app: &App, days: Days) -> Result<Vec<DailyClose>> {
        let (tx, whole) = (app.db.snapshot().await?, self.scope.branch_id().is_none());
        let stored = Entity::find().filter(Column::BranchId.is_in(self.branch_ids()));
        let mut closes = stored.filter(Column::Date.between(days.from, days.to)).all(&tx).await?;
        let (mut open_from, mut latest) = (None::<Date>, None);
        for (i, branch) in self.catalogs.iter().map(|catalog| &catalog.branch).enumerate() {
            let last = last_of(&tx, branch).await?;
            let open = first_open(branch, last.as_ref());
            let today = calendar::today(branch, app.now()).max(open);
            (open_from, latest) = (Some(open_from.map_or(open, |known| known.min(open))), latest.max(Some(today)));
            closes.extend(draft(&tx, branch, whole && i == 0, last.as_ref(), today.min(days.to)).await?);
        }
        tx.commit().await?;

        let mut sums = BTreeMap::<_, DayMoney>::new();
        for close in closes {
            let sum = sums.entry(close.date).or_default();
            [Some(&close.money), whole.then_some(&close.elsewhere)]
                .into_iter()
                .flatten()
                .for_each(|money| sum.add_times(money, 1));
        }
        let line = |(method, MethodMoney { payments, received, refunded, topped_up, paid_out })| CloseLine {
            method,
            payments,
            received,
            refunded,
            topped_up,
            paid_out,
            balance: received - refunded + topped_up - paid_out,
        };
        let close = |date| {
            let DayMoney { methods, imported } = sums.remove(&date).unwrap_or_default();
            DailyClose {
                date,
                closed: Some(date) < open_from,
                methods: methods.into_iter().map(line).collect(),
                imported,
            }
        };
        Ok(days.dates().take_while(|date| Some(*date) <= latest).map(close).collect())
    }
}
