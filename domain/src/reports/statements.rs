//! Monthly statements of wallets, by member and by department. Each starts from the one before, and once stored never
//! changes. Months go by the business days of the restaurant's first branch.

use std::collections::BTreeMap;

use canteen_entities::{
    Date, Json, MemberId, Money, RestaurantId, Sums, Timestamp, branch,
    ledger_entry::{self, LedgerEntryKind},
    member, restaurant,
    statement::{Column, DepartmentAmounts, Entity, Model, StatementAmounts},
    statement_line,
    wallet::WalletFund,
};
use canteen_platform::{
    db::{self, Tx},
    writes::Writes,
};
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect, Select};

use crate::{
    App, Refusal, Result,
    accounts::access::{Grant, can},
    branches, calendar, check, outbox,
    page::{Page, PageRequest},
    text,
};

pub type Line = statement_line::Model;
type Department = Option<String>;

pub struct Statement {
    pub record: Model,
    /// Set while it is open. Those of a closed one are stored.
    lines: Option<Vec<Line>>,
}

fn stored_lines(record: &Model) -> Select<statement_line::Entity> {
    let lines = statement_line::Entity::find().filter(statement_line::Column::RestaurantId.eq(record.restaurant_id));
    lines.filter(statement_line::Column::Month.eq(record.month))
}

pub fn total(parts: &[DepartmentAmounts]) -> StatementAmounts {
    StatementAmounts::total(parts.iter().map(|part| &part.amounts))
}

impl Statement {
    pub fn is_closed(&self) -> bool {
        self.lines.is_none()
    }

    /// Those who had a balance or an entry, oldest first.
    pub async fn members(&self, app: &App, request: PageRequest) -> Result<Page<Line>> {
        match &self.lines {
            Some(lines) => Ok(request.page(lines.iter().filter(|line| Some(line.id.0) > request.after).cloned())),
            None => request.oldest_first(app, stored_lines(&self.record), statement_line::Column::Id).await,
        }
    }

    pub(super) async fn into_lines(self, db: &impl ConnectionTrait) -> Result<Vec<Line>> {
        match self.lines {
            Some(lines) => Ok(lines),
            None => Ok(stored_lines(&self.record).all(db).await?),
        }
    }

    /// The latest that is stored, of those up to `month`. Before any, an empty one for the month before the first.
    async fn latest(tx: &Tx, branch: &branch::Model, month: Date) -> Result<Self> {
        let stored =
            Entity::find().filter(Column::RestaurantId.eq(branch.restaurant_id)).filter(Column::Month.lte(month));
        if let Some(record) = stored.order_by_desc(Column::Month).one(tx).await? {
            return Ok(Self { record, lines: None });
        }
        let restaurant = restaurant::Entity::find_by_id(branch.restaurant_id).one(tx).await?;
        let began = calendar::today(branch, restaurant.map_or(branch.created_at, |restaurant| restaurant.created_at));
        let month = began.first_of_month().plus_days(-1).first_of_month().min(month);
        let record = Model {
            restaurant_id: branch.restaurant_id,
            month,
            ends_at: Timestamp(0),
            departments: Json::new(Vec::new()),
        };
        Ok(Self { record, lines: None })
    }

    fn next_month(&self) -> Date {
        self.record.month.last_of_month().plus_days(1)
    }

    /// The month after it, as that stands.
    async fn next(self, tx: &Tx, branch: &branch::Model) -> Result<Self> {
        let (restaurant_id, month, starts_at) = (branch.restaurant_id, self.next_month(), self.record.ends_at);
        let ends_at = calendar::day_starts_at(branch, month.last_of_month().plus_days(1)).max(starts_at);
        let mut accounts = BTreeMap::<MemberId, Account>::new();
        for line in self.into_lines(tx).await? {
            let opening = total(&line.parts).closing;
            if !opening.is_zero() {
                let parts = [(line.department.clone(), StatementAmounts { opening, ..Default::default() })].into();
                accounts.insert(line.id, Account { holder: Some(line.department), parts });
            }
        }
        for (id, department, kind, fund, amount, _) in movements(tx, restaurant_id, starts_at, ends_at).await? {
            accounts.entry(id).or_default().add(department, kind, fund, amount);
        }

        let roster = member::Entity::find()
            .filter(member::Column::RestaurantId.eq(restaurant_id))
            .order_by_asc(member::Column::Id);
        let roster = roster.select_only().columns([member::Column::Id, member::Column::Number, member::Column::Name]);
        let (mut lines, mut departments) = (Vec::new(), BTreeMap::<Department, StatementAmounts>::new());
        for (id, number, name) in roster.into_tuple::<(MemberId, String, String)>().all(tx).await? {
            if let Some((department, parts)) = accounts.remove(&id).map(Account::close) {
                departments.add_times(&parts, 1);
                lines.push(Line { restaurant_id, month, id, number, name, department, parts: listed(parts) });
            }
        }
        Ok(Self {
            record: Model { restaurant_id, month, ends_at, departments: listed(departments) },
            lines: Some(lines),
        })
    }
}

fn listed(parts: BTreeMap<Department, StatementAmounts>) -> Json<Vec<DepartmentAmounts>> {
    Json::new(parts.into_iter().map(|(department, amounts)| DepartmentAmounts { department, amounts }).collect())
}

/// The last is the number of the latest entry in the sum.
type Movement = (MemberId, Department, LedgerEntryKind, WalletFund, Money, i64);

/// The latest last.
async fn movements(tx: &Tx, id: RestaurantId, from: Timestamp, until: Timestamp) -> Result<Vec<Movement>> {
    use ledger_entry::Column::{Amount, At, Department, Fund, Id, Kind, MemberId, RestaurantId};
    let entries = ledger_entry::Entity::find().filter(RestaurantId.eq(id)).filter(At.gte(from)).filter(At.lt(until));
    let keys = [MemberId, Department, Kind, Fund];
    let sums = keys.into_iter().fold(entries.select_only().columns(keys), QuerySelect::group_by);
    let sums = sums.column_as(db::sum(tx.get_database_backend(), Amount), "amount").column_as(Id.max(), "latest");
    let mut sums: Vec<Movement> = sums.into_tuple().all(tx).await?;
    sums.sort_by_key(|movement| movement.5);
    Ok(sums)
}

/// One member's month.
#[derive(Default)]
struct Account {
    /// The department that holds their balance: that of their latest entry, refunds of earlier orders apart.
    holder: Option<Department>,
    parts: BTreeMap<Department, StatementAmounts>,
}

impl Account {
    fn add(&mut self, department: Department, kind: LedgerEntryKind, fund: WalletFund, amount: Money) {
        if kind != LedgerEntryKind::Refund || self.holder.is_none() {
            self.holder = Some(department.clone());
        }
        let part = self.parts.entry(department).or_default();
        match kind {
            LedgerEntryKind::TopUp => part.topped_up += amount,
            LedgerEntryKind::Grant => part.granted += amount,
            LedgerEntryKind::Adjustment => part.adjusted += amount,
            LedgerEntryKind::Expiry => part.expired -= amount,
            LedgerEntryKind::PayOut => part.paid_out -= amount,
            LedgerEntryKind::Spend | LedgerEntryKind::Refund => {
                part.spent -= amount;
                part.subsidy_spent -= if fund == WalletFund::Subsidy { amount } else { Money::ZERO };
            }
        }
    }

    fn close(mut self) -> (Department, BTreeMap<Department, StatementAmounts>) {
        let left = |part: &StatementAmounts| {
            part.opening + part.granted + part.topped_up - part.spent - part.expired + part.adjusted - part.paid_out
        };
        let (holder, balance) = (self.holder.flatten(), self.parts.values().map(left).sum());
        for (department, part) in &mut self.parts {
            part.closing = if *department == holder { balance } else { Money::ZERO };
            part.transferred = part.closing - left(part);
        }
        (holder, self.parts)
    }
}

/// The month that has this date.
pub async fn read(app: &App, grant: Grant<can::ViewReports, RestaurantId>, date: Date) -> Result<Statement> {
    let no_branch =
        || Refusal::wrong_status("restaurantId", text!("The restaurant has no branch yet.", "该餐厅还没有门店。"));
    let (branch, month) =
        (branches::first_of(app.db.reader(), grant.at()).await?.ok_or_else(no_branch)?, date.first_of_month());
    if month > calendar::today(&branch, app.now()) {
        return Err(check::invalid("month", text!("That month has not begun.", "该月份尚未开始。")).into());
    }
    let tx = app.db.report_snapshot().await?;
    let mut statement = Statement::latest(&tx, &branch, month).await?;
    while statement.record.month < month {
        statement = statement.next(&tx, &branch).await?;
    }
    tx.commit().await?;
    Ok(statement)
}

/// Closes the first month that is over and still open, and says whether there was one.
pub(super) async fn close_one(app: &App, branch: &branch::Model, open: Date) -> Result<bool> {
    let snapshot = app.db.snapshot().await?;
    let latest = Statement::latest(&snapshot, branch, open).await?;
    if latest.next_month() >= open.first_of_month() {
        return Ok(false);
    }
    let Statement { record, lines } = latest.next(&snapshot, branch).await?;
    snapshot.commit().await?;

    let (tx, mut writes) = (app.begin().await?, Writes::default());
    outbox::lock(&tx, [branch.restaurant_id]).await?;
    if Entity::find_by_id((record.restaurant_id, record.month)).one(&tx).await?.is_none() {
        writes.insert::<Entity>([&record]);
        writes.insert::<statement_line::Entity>(lines.iter().flatten());
    }
    writes.run(&tx).await?;
    tx.commit().await?;
    Ok(true)
}
