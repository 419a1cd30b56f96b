//! Payments and refunds. This area knows an amount and a reference, and nothing of what is being paid for.

pub mod online;
pub mod reconciliation;
mod till;

use std::collections::BTreeSet;

use async_graphql::Enum;
use canteen_entities::{
    BranchId, PaymentId, RefundId,
    message::MessageKind,
    payment::{self, PaymentMethod},
    refund::{self, RefundStatus},
};
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QueryOrder, sea_query::ExprTrait};

pub(crate) use self::till::{Till, Way};
use crate::{
    App, Refusal, Result, UserErrorCode,
    accounts::access::{Grant, can},
    notices::Notice,
    page::{Page, PageRequest},
    text,
};

const STUCK_SECONDS: i64 = 3 * 24 * 3600;

/// What a provider reports of an attempt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum)]
pub enum PaymentOutcome {
    /// The money arrived.
    Succeeded,
    /// The order stays unpaid, and may be paid again until it times out.
    Failed,
    /// The diner gave up: their order, if it was waiting for this payment alone, is cancelled and its holds are released at once.
    Cancelled,
}

pub(crate) fn unavailable() -> Refusal {
    UserErrorCode::MethodUnavailable
        .because(text!("That way to pay is not available.", "该支付方式不可用。"))
        .at("method")
}

pub(crate) async fn find(app: &App, id: PaymentId) -> Result<Option<payment::Model>> {
    Ok(payment::Entity::find_by_id(id).one(app.db.reader()).await?)
}

pub(crate) async fn find_refund(app: &App, id: RefundId) -> Result<Option<refund::Model>> {
    Ok(refund::Entity::find_by_id(id).one(app.db.reader()).await?)
}

/// All the rows of the attempt that this is a row of, the first share first.
pub(crate) async fn shares_of(app: &App, payment: payment::Model) -> Result<Vec<payment::Model>> {
    match payment.first_share_id {
        Some(attempt) => shares_in(app.db.reader(), [attempt].into()).await,
        None => Ok(vec![payment]),
    }
}

async fn shares_in(db: &impl ConnectionTrait, attempts: BTreeSet<PaymentId>) -> Result<Vec<payment::Model>> {
    Ok(payment::Entity::find()
        .filter(payment::Column::FirstShareId.is_in(attempts))
        .order_by_asc(payment::Column::Id)
        .all(db)
        .await?)
}

/// The refunds that wait at a branch's counter, oldest first.
pub(crate) async fn cash_owed(app: &App, branch_id: BranchId, request: PageRequest) -> Result<Page<refund::Model>> {
    let owed = refund::Entity::find()
        .filter(refund::Column::BranchId.eq(branch_id))
        .filter(refund::Column::Status.eq(RefundStatus::Pending))
        .filter(refund::Column::Method.eq(PaymentMethod::Cash));
    request.oldest_first(app, owed, refund::Column::Id).await
}

/// The refunds that a provider has refused, or has not finished in three days, oldest first.
pub async fn stuck_refunds(
    app: &App,
    grant: Grant<can::CancelOrders>,
    request: PageRequest,
) -> Result<Page<refund::Model>> {
    request.oldest_first(app, stuck(app).filter(refund::Column::BranchId.eq(grant.at())), refund::Column::Id).await
}

fn stuck(app: &App) -> sea_orm::Select<refund::Entity> {
    refund::Entity::find()
        .filter(refund::Column::Status.eq(RefundStatus::Pending))
        .filter(refund::Column::Method.ne(PaymentMethod::Cash))
        .filter(
            refund::Column::Problem
                .is_not_null()
                .or(refund::Column::CreatedAt.lt(app.now().plus_seconds(-STUCK_SECONDS))),
        )
}

/// Tells staff, once, of a refund that is among the `stuck_refunds`.
pub(crate) async fn report_if_stuck(app: &App, id: RefundId) -> Result<()> {
    let Some(refund) = stuck(app).filter(refund::Column::Id.eq(id)).one(app.db.reader()).await? else { return Ok(()) };
    let (number, tx) = (refund.reference, app.begin().await?);
    let text = text!("A refund for order {number} is stuck at its provider.", "订单 {number} 的退款在服务商处受阻。");
    let notice = Notice::new(refund.branch_id, MessageKind::RefundStuck, number, text);
    Notice { once: Some(format!("refund {id}")), ..notice }.store(app, &tx).await?;
    Ok(tx.commit().await?)
}

/// The payments of records that the caller has been allowed to see, oldest first.
pub async fn payments_of(app: &App, references: &[i64]) -> Result<Vec<payment::Model>> {
    payments_in(app.db.reader(), references).await
}

/// As `payments_of`, for refunds.
pub async fn refunds_of(app: &App, references: &[i64]) -> Result<Vec<refund::Model>> {
    refunds_in(app.db.reader(), references).await
}

pub(crate) async fn payments_in(db: &impl ConnectionTrait, references: &[i64]) -> Result<Vec<payment::Model>> {
    by_reference::<payment::Entity>(db, payment::Column::Reference, payment::Column::Id, references).await
}

pub(crate) async fn refunds_in(db: &impl ConnectionTrait, references: &[i64]) -> Result<Vec<refund::Model>> {
    by_reference::<refund::Entity>(db, refund::Column::Reference, refund::Column::Id, references).await
}

async fn by_reference<E: EntityTrait>(
    db: &impl ConnectionTrait,
    reference: E::Column,
    id: E::Column,
    references: &[i64],
) -> Result<Vec<E::Model>> {
    if references.is_empty() {
        return Ok(Vec::new());
    }
    Ok(E::find().filter(reference.is_in(references.to_vec())).order_by_asc(id).all(db).await?)
}
