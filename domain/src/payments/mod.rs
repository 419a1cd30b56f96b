//! Payments and refunds. This area knows an amount and a reference, and nothing of what is being paid for.

mod till;

use std::collections::BTreeSet;

use async_graphql::Enum;
use canteen_entities::{
    BranchId, PaymentId, RefundId,
    payment::{self, PaymentMethod, PaymentStatus},
    refund::{self, RefundStatus},
};
use canteen_providers::payment::{PaymentProvider, RefundRequest};
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QueryOrder};

pub(crate) use self::till::Till;
use crate::{
    App, Error, Refusal, Result, UserErrorCode,
    check::Checked,
    page::{Page, PageRequest},
    text,
};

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

/// Whether a diner can start to pay this way.
pub(crate) fn check_available(app: &App, method: PaymentMethod) -> Checked {
    let available = match method {
        PaymentMethod::Sandbox => app.config.sandbox_payments,
        PaymentMethod::Cash => false,
    };
    if available { Ok(()) } else { Err(unavailable()) }
}

/// A method that has been turned off must still close and refund what it took.
fn provider(app: &App, method: PaymentMethod) -> Result<&dyn PaymentProvider> {
    match method {
        PaymentMethod::Sandbox => Ok(&*app.config.sandbox),
        PaymentMethod::Cash => Err(Error::internal("cash has no provider")),
    }
}

pub(crate) async fn find(app: &App, id: PaymentId) -> Result<Option<payment::Model>> {
    Ok(payment::Entity::find_by_id(id).one(app.db.reader()).await?)
}

pub(crate) async fn find_refund(app: &App, id: RefundId) -> Result<Option<refund::Model>> {
    Ok(refund::Entity::find_by_id(id).one(app.db.reader()).await?)
}

/// All the rows of the attempt that this is a row of.
pub(crate) async fn shares_of(app: &App, payment: payment::Model) -> Result<Vec<payment::Model>> {
    match payment.first_share_id {
        Some(attempt) => shares_in(app.db.reader(), [attempt].into()).await,
        None => Ok(vec![payment]),
    }
}

async fn shares_in(db: &impl ConnectionTrait, attempts: BTreeSet<PaymentId>) -> Result<Vec<payment::Model>> {
    Ok(payment::Entity::find().filter(payment::Column::FirstShareId.is_in(attempts)).all(db).await?)
}

/// The refunds that wait at a branch's counter, oldest first.
pub(crate) async fn cash_owed(app: &App, branch_id: BranchId, request: PageRequest) -> Result<Page<refund::Model>> {
    let owed = refund::Entity::find()
        .filter(refund::Column::BranchId.eq(branch_id))
        .filter(refund::Column::Status.eq(RefundStatus::Pending))
        .filter(refund::Column::Method.eq(PaymentMethod::Cash));
    request.oldest_first(app, owed, refund::Column::Id).await
}

pub(crate) async fn close_at_provider(app: &App, id: PaymentId) -> Result<()> {
    let payment = find(app, id).await?.ok_or_else(|| Error::internal(format_args!("no payment {id}")))?;
    if payment.status == PaymentStatus::Succeeded {
        return Ok(());
    }
    Ok(provider(app, payment.method)?.close(id.0).await?)
}

/// Returns the refund once its money has gone back.
pub(crate) async fn refund_at_provider(app: &App, id: RefundId) -> Result<refund::Model> {
    let missing = || Error::internal(format_args!("no refund {id}, or no payment for it"));
    let refund = find_refund(app, id).await?.ok_or_else(missing)?;
    if refund.status == RefundStatus::Pending {
        let attempt = find(app, refund.payment_id).await?.ok_or_else(missing)?.attempt_id();
        provider(app, refund.method)?
            .refund(RefundRequest { refund_id: id.0, payment_id: attempt.0, amount: refund.amount.0 })
            .await?;
    }
    Ok(refund)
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
