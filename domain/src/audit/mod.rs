//! Checks the promises that can be read off the stored data. It only reads, in one snapshot, so it can run beside
//! a busy server; its memory grows with the counts of one branch and with the diners, and not with the orders.

mod closes;
mod counts;
mod links;
mod order;
mod wallets;

use std::panic::{AssertUnwindSafe, catch_unwind};

use canteen_entities::{OrderId, branch_log, order as orders, outbox_progress};
use canteen_platform::db::{Db, Tx};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect};

use self::counts::Expected;
use crate::{
    Error, Result,
    log::Head,
    payments,
    reports::{first_meals::FirstMeals, totals::Recount},
};

const PAGE: u64 = 1000;

#[derive(Default)]
pub struct Report {
    pub branches: usize,
    pub orders: usize,
    pub wallets: usize,
    pub breaches: Vec<String>,
}

impl Report {
    fn require(&mut self, holds: bool, breach: impl FnOnce() -> String) {
        if !holds {
            self.breaches.push(breach());
        }
    }
}

pub async fn run(db: &Db) -> Result<Report> {
    let tx = db.report_snapshot().await?;
    let (mut report, mut books) = (Report::default(), wallets::Books::default());
    let heads = branch_log::Entity::find().order_by_asc(branch_log::Column::RestaurantId).all(&tx).await?;
    for heads in heads.chunk_by(|a, b| a.restaurant_id == b.restaurant_id) {
        let (id, mut firsts) = (heads[0].restaurant_id, FirstMeals::default());
        for head in heads {
            audit_branch(&tx, head, &mut books, &mut firsts, &mut report).await?;
        }
        let places = heads.iter().map(|head| head.branch_id.0).chain([id.0]).collect();
        report.require(firsts.are_stored(&tx, places).await?, || {
            format!("restaurant {id}: its diners' first meals are not those of its orders")
        });
        closes::check(&tx, id, heads, &mut report).await?;
    }
    books.compare(&tx, &mut report).await?;
    links::check(&tx, &mut report).await?;
    tx.commit().await?;
    Ok(report)
}

async fn audit_branch(
    tx: &Tx,
    head: &Head,
    books: &mut wallets::Books,
    firsts: &mut FirstMeals,
    report: &mut Report,
) -> Result<()> {
    let progress = outbox_progress::Entity::find_by_id((head.restaurant_id, head.branch_id)).one(tx).await?;
    let progress = progress.ok_or_else(|| Error::internal(format_args!("branch {} has no outbox", head.branch_id)))?;
    let mut recount = Recount::begin(tx, progress).await?;
    let (mut expected, mut after) = (Expected::default(), OrderId(0));
    loop {
        let page = orders::Entity::find()
            .filter(orders::Column::BranchId.eq(head.branch_id))
            .filter(orders::Column::Id.gt(after));
        let page = page.order_by_asc(orders::Column::Id).limit(PAGE).all(tx).await?;
        let Some(last) = page.last() else { break };
        after = last.id;
        let references: Vec<i64> = page.iter().map(|order| order.id.0).collect();
        let (payments, refunds) =
            (payments::payments_in(tx, &references).await?, payments::refunds_in(tx, &references).await?);
        books.add_sales(&payments, &refunds);
        for order in &page {
            let payments: Vec<_> = payments.iter().filter(|payment| payment.reference == order.id.0).collect();
            let refunds: Vec<_> = refunds.iter().filter(|refund| refund.reference == order.id.0).collect();
            let checked = catch_unwind(AssertUnwindSafe(|| {
                order::check(order, &payments, &refunds, report);
                expected.add(order);
                recount.add(order, firsts);
            }));
            report.require(checked.is_ok(), || format!("order {}: its JSON cannot be read", order.id));
        }
        report.orders += page.len();
    }
    report.branches += 1;
    report.breaches.extend(recount.differences(tx).await?);
    expected.compare(tx, head, report).await
}
