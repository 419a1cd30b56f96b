//! The links that have no foreign key, and the jobs that money depends on.

use canteen_entities::{
    branch_log, diner, dining_table, group_order, idempotency_key, job, meal_subscription, order, payment,
    refund::{self, RefundStatus},
    subscribed_meal, ticket, visit, wallet,
};
use canteen_platform::db::Tx;
use sea_orm::{
    ColumnTrait, EntityTrait, QueryFilter, QuerySelect, QueryTrait, Select,
    sea_query::{Expr, ExprTrait},
};

use super::Report;
use crate::Result;

pub async fn check(tx: &Tx, report: &mut Report) -> Result<()> {
    let orders = order::Entity::find();
    let astray =
        orders.clone().filter(has_no::<branch_log::Entity>(branch_log::Column::BranchId, order::Column::BranchId));
    name_each(tx, astray, order::Column::Id, "order", "has no branch", report).await?;
    let astray = orders
        .clone()
        .filter(order::Column::DinerId.is_not_null())
        .filter(has_no::<diner::Entity>(diner::Column::Id, order::Column::DinerId));
    name_each(tx, astray, order::Column::Id, "order", "has no diner", report).await?;
    let astray = orders
        .filter(order::Column::VisitId.is_not_null())
        .filter(has_no::<visit::Entity>(visit::Column::Id, order::Column::VisitId));
    name_each(tx, astray, order::Column::Id, "order", "has no visit", report).await?;
    let open = visit::Entity::find().filter(visit::Column::ClosedAt.is_null());
    let astray = open.filter(has_no::<dining_table::Entity>(dining_table::Column::VisitId, visit::Column::Id));
    name_each(tx, astray, visit::Column::Id, "visit", "is open, and at no table", report).await?;

    let for_orders = payment::Column::MemberId.is_null().or(payment::Column::Method.eq(payment::PaymentMethod::Wallet));
    let astray = payment::Entity::find()
        .filter(for_orders)
        .filter(has_no::<order::Entity>(order::Column::Id, payment::Column::Reference));
    name_each(tx, astray, payment::Column::Id, "payment", "has no order", report).await?;

    let refunds = refund::Entity::find();
    let astray = refunds.clone().filter(has_no::<payment::Entity>(payment::Column::Id, refund::Column::PaymentId));
    name_each(tx, astray, refund::Column::Id, "refund", "has no payment", report).await?;
    let owed = refunds
        .filter(refund::Column::Status.eq(RefundStatus::Pending))
        .filter(refund::Column::Method.ne(payment::PaymentMethod::Cash));
    let forgotten = owed.filter(has_no::<job::Entity>(job::Column::SubjectId, refund::Column::Id));
    name_each(tx, forgotten, refund::Column::Id, "refund", "is owed, and no job will send it", report).await?;

    let placed = ticket::Entity::find().filter(ticket::Column::OrderId.is_not_null());
    let astray = placed.filter(has_no::<order::Entity>(order::Column::Id, ticket::Column::OrderId));
    name_each(tx, astray, ticket::Column::Id, "ticket", "was placed, and has no order", report).await?;

    let ordered = subscribed_meal::Entity::find().filter(subscribed_meal::Column::OrderId.is_not_null());
    let astray = ordered.filter(has_no::<order::Entity>(order::Column::Id, subscribed_meal::Column::OrderId));
    name_each(
        tx,
        astray,
        subscribed_meal::Column::SubscriptionId,
        "subscription",
        "ordered a meal, and has no order",
        report,
    )
    .await?;

    let record = idempotency_key::Column::RecordId;
    let lost = idempotency_key::Entity::find()
        .filter(has_no::<order::Entity>(order::Column::Id, record))
        .filter(has_no::<payment::Entity>(payment::Column::Id, record))
        .filter(has_no::<group_order::Entity>(group_order::Column::Id, record))
        .filter(has_no::<meal_subscription::Entity>(meal_subscription::Column::Id, record))
        .filter(has_no::<wallet::Entity>(wallet::Column::Id, record));
    name_each(tx, lost, record, "order or payment", "was acknowledged, and is missing", report).await
}

/// No row of `E` has the outer row's `link` in its `key`.
fn has_no<E: EntityTrait>(key: E::Column, link: impl ColumnTrait) -> Expr {
    let linked =
        E::find().select_only().column(key).filter(Expr::col(key.as_column_ref()).equals(link.as_column_ref()));
    Expr::not_exists(linked.into_query())
}

async fn name_each<E: EntityTrait>(
    tx: &Tx,
    rows: Select<E>,
    id: E::Column,
    what: &str,
    fault: &str,
    report: &mut Report,
) -> Result<()> {
    let ids: Vec<i64> = rows.select_only().column(id).into_tuple().all(tx).await?;
    report.breaches.extend(ids.iter().map(|id| format!("{what} {id} {fault}")));
    Ok(())
}
