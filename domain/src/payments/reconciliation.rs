//! One day of WeChat Pay's bill, against the payments and refunds that are stored.

use std::collections::{BTreeMap, BTreeSet};

use async_graphql::{Enum, SimpleObject};
use canteen_entities::{
    Date, MerchantId, Money, OrderId, PaymentId, RefundId, Timestamp, Zone,
    merchant::MerchantKind,
    payment::{self, PaymentStatus},
    refund::{self, RefundStatus},
};
use canteen_providers::wechat_pay::BillLine;
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, sea_query::ExprTrait};

use crate::{
    App, Error, Refusal, Result,
    accounts::access::Staff,
    check,
    merchants::{self, MayManage},
    sheets, text,
};

const CHUNK: usize = 5000;

/// A day's bill, compared. It changes nothing.
#[derive(Clone, SimpleObject)]
pub struct Reconciliation {
    /// How many of the bill's lines agree.
    pub matched: usize,
    /// The bill's payments.
    pub paid: Money,
    /// The bill's refunds.
    pub refunded: Money,
    /// All that does not agree.
    pub differences: Vec<BillDifference>,
}

/// A payment or a refund on which the bill and this server disagree.
#[derive(Clone, SimpleObject)]
pub struct BillDifference {
    /// How.
    pub kind: BillDifferenceKind,
    /// Whether it is a refund.
    pub refund: bool,
    /// The merchant's number for it, to look up at WeChat Pay.
    pub number: String,
    /// Its order, or the first of a table's; null for a top-up, and for what is unknown here.
    pub order_id: Option<OrderId>,
    /// By the bill.
    pub billed: Option<Money>,
    /// By this server.
    pub recorded: Option<Money>,
}

/// How a bill and this server disagree.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
pub enum BillDifferenceKind {
    /// The bill has it, and this server never began it.
    UnknownHere,
    /// The bill has it, and here it has not succeeded.
    UnsettledHere,
    /// Here it succeeded, and the bill lacks it.
    NotBilled,
    /// The bill has it more than once, as when a refund that failed was sent again.
    Repeated,
    Amount,
}

/// An attempt with all its shares, or a refund.
struct Record {
    amount: Money,
    order_id: Option<OrderId>,
    succeeded: bool,
    /// WeChat dates it somewhere between these two.
    span: [Timestamp; 2],
}

/// Whether it is a refund, and its id.
type Key = (bool, i64);

fn key(line: &BillLine) -> Option<Key> {
    line.id.map(|id| (line.refund, id))
}

pub async fn reconcile(app: &App, staff: &Staff, id: MerchantId, date: Date) -> Result<Reconciliation> {
    let merchant = merchants::find(app, id).await?.filter(|merchant| merchant.kind == MerchantKind::WechatPay);
    let merchant = merchant.ok_or_else(|| Refusal::not_found("merchantId"))?;
    let grant: MayManage = staff.over_restaurant_record("merchantId", Some(merchant.restaurant_id))?;
    sheets::take_turn(app, grant.by()).await?;
    let beijing = Zone::named("Asia/Shanghai").ok_or_else(|| Error::internal("no time zones"))?;
    let today = beijing.date_at(app.now());
    if date >= today {
        return Err(check::invalid(
            "date",
            text!("A day's bill is ready the next morning.", "账单在次日上午才能获取。"),
        )
        .into());
    }
    let wechat = merchants::wechat_pay(app, &merchant)?;
    let bill = wechat.bill(&date.to_string()).await?;
    let day = [date, date.plus_days(1)].map(|date| beijing.instant(date, 0));
    // The same merchant may have been entered more than once.
    let same = merchants::of_restaurant(app.db.reader(), grant.at())
        .await?
        .into_iter()
        .filter(|other| other.account == merchant.account);
    let mut records = records(app, &Vec::from_iter(same.map(|same| same.id)), day, &bill).await?;

    let total = |refund| bill.iter().filter(|line| line.refund == refund).map(|line| Money(line.amount)).sum();
    let (mut differences, mut billed) = (Vec::new(), BTreeSet::<Key>::new());
    for line in &bill {
        let is_repeat = key(line).is_some_and(|key| !billed.insert(key));
        differences.extend(compare(line, key(line).and_then(|key| records.get(&key)), is_repeat));
    }
    let matched = bill.len() - differences.len();
    records.retain(|key, record| record.succeeded && !billed.contains(key));
    // What straddles midnight is on the bill of the day before, or of the day after.
    let spanned = records.values().flat_map(|record| record.span).map(|at| beijing.date_at(at));
    for other in check::set(spanned.filter(|other| *other != date && *other < today).collect()) {
        billed.extend(wechat.bill(&other.to_string()).await?.iter().filter_map(key));
    }
    let unbilled = |((refund, id), record): (Key, Record)| BillDifference {
        kind: BillDifferenceKind::NotBilled,
        refund,
        number: id.to_string(),
        order_id: record.order_id,
        billed: None,
        recorded: Some(record.amount),
    };
    differences.extend(records.into_iter().filter(|(key, _)| !billed.contains(key)).map(unbilled));
    Ok(Reconciliation { matched, paid: total(false), refunded: total(true), differences })
}

fn compare(line: &BillLine, record: Option<&Record>, is_repeat: bool) -> Option<BillDifference> {
    let kind = match record {
        None => BillDifferenceKind::UnknownHere,
        Some(record) if record.amount.0 != line.amount => BillDifferenceKind::Amount,
        Some(record) if !record.succeeded => BillDifferenceKind::UnsettledHere,
        Some(_) if is_repeat => BillDifferenceKind::Repeated,
        Some(_) => return None,
    };
    Some(BillDifference {
        kind,
        refund: line.refund,
        number: line.number.clone(),
        order_id: record.and_then(|record| record.order_id),
        billed: Some(Money(line.amount)),
        recorded: record.map(|record| record.amount),
    })
}

/// Those of the day, and those of other days that the bill names.
async fn records(
    app: &App,
    merchants: &[MerchantId],
    [from, until]: [Timestamp; 2],
    bill: &[BillLine],
) -> Result<BTreeMap<Key, Record>> {
    let named =
        |refund| bill.iter().filter(move |line| line.refund == refund).filter_map(|line| line.id).collect::<Vec<_>>();
    let (payment_ids, refund_ids) = (named(false), named(true));
    let of_attempts =
        |ids: &[i64]| payment::Column::Id.is_in(ids.to_vec()).or(payment::Column::FirstShareId.is_in(ids.to_vec()));
    let mut shares = BTreeMap::<PaymentId, payment::Model>::new();
    let in_day = payment::Column::UpdatedAt.gte(from).and(payment::Column::UpdatedAt.lt(until));
    for wanted in payment_ids.chunks(CHUNK).map(of_attempts).chain([in_day]).collect::<Vec<_>>() {
        let found =
            payment::Entity::find().filter(payment::Column::MerchantId.is_in(merchants.to_vec())).filter(wanted);
        shares.extend(found.all(app.db.reader()).await?.into_iter().map(|share| (share.id, share)));
    }
    let mut refunds = BTreeMap::<RefundId, refund::Model>::new();
    let in_day = refund::Column::CreatedAt.gte(from).and(refund::Column::CreatedAt.lt(until));
    for wanted in
        refund_ids.chunks(CHUNK).map(|ids| refund::Column::Id.is_in(ids.to_vec())).chain([in_day]).collect::<Vec<_>>()
    {
        let found = refund::Entity::find().filter(refund::Column::MerchantId.is_in(merchants.to_vec())).filter(wanted);
        refunds.extend(found.all(app.db.reader()).await?.into_iter().map(|refund| (refund.id, refund)));
    }

    let mut records = BTreeMap::new();
    for share in shares.into_values() {
        let first = Record {
            amount: Money::ZERO,
            order_id: (!share.is_top_up()).then_some(OrderId(share.reference)),
            succeeded: share.status == PaymentStatus::Succeeded,
            span: [share.created_at, share.updated_at],
        };
        records.entry((false, share.attempt_id().0)).or_insert(first).amount += share.amount;
    }
    for refund in refunds.into_values() {
        let (order_id, succeeded) = (Some(OrderId(refund.reference)), refund.status == RefundStatus::Succeeded);
        records.insert(
            (true, refund.id.0),
            Record { amount: refund.amount, order_id, succeeded, span: [refund.created_at, refund.updated_at] },
        );
    }
    Ok(records)
}
