//! Payments and refunds. This area knows an amount and a reference, and nothing of what is being paid for.

use async_graphql::Enum;
use canteen_entities::{
    BranchId, Money, PaymentId, RefundId,
    job::JobKind,
    payment::{self, PaymentMethod, PaymentStatus},
    refund::{self, RefundCause, RefundStatus},
};
use canteen_platform::{db::Tx, rows::Rows, writes::Writes};
use canteen_providers::payment::{PaymentProvider, RefundRequest};
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QueryOrder};

use crate::{
    App, Error, Result, UserErrorCode,
    check::{self, Checked},
    jobs::NewJobs,
    limits, text,
};

/// What a provider reports of an attempt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum)]
pub enum PaymentOutcome {
    /// The money arrived.
    Succeeded,
    /// The order stays unpaid, and may be paid again until it times out.
    Failed,
    /// The diner gave up: an unpaid order is cancelled and its holds are released at once.
    Cancelled,
}

pub(crate) fn check_available(app: &App, method: PaymentMethod) -> Checked {
    let available = match method {
        PaymentMethod::Sandbox => app.config.sandbox_payments,
    };
    let off =
        || UserErrorCode::MethodUnavailable.because(text!("That way to pay is not available.", "该支付方式不可用。"));
    if available { Ok(()) } else { Err(off().at("method")) }
}

/// A method that has been turned off must still close and refund what it took.
fn provider(app: &App, method: PaymentMethod) -> &dyn PaymentProvider {
    match method {
        PaymentMethod::Sandbox => &*app.config.sandbox,
    }
}

/// The payments and refunds of one batch, in memory.
#[derive(Default)]
pub(crate) struct Till {
    payments: Rows<PaymentId, payment::Model>,
    refunds: Rows<RefundId, refund::Model>,
    pub jobs: NewJobs,
}

impl Till {
    /// Reads the payments of `references`, and the refunds of those among them that are `refunded`.
    pub async fn load(tx: &Tx, references: &[i64], refunded: &[i64]) -> Result<Self> {
        let mut till = Self::default();
        till.payments.fill(payments_in(tx, references).await?, |payment| payment.id);
        till.refunds.fill(refunds_in(tx, refunded).await?, |refund| refund.id);
        Ok(till)
    }

    pub fn flush(mut self, writes: &mut Writes) {
        let changing = [payment::Column::Status, payment::Column::UpdatedAt];
        writes.upsert::<payment::Entity>(self.payments.take_changed(), &changing);
        let changing = [refund::Column::Status, refund::Column::UpdatedAt];
        writes.upsert::<refund::Entity>(self.refunds.take_changed(), &changing);
        self.jobs.flush(writes);
    }

    pub fn payment(&self, id: PaymentId) -> Result<&payment::Model> {
        self.payments.get(id).ok_or_else(|| Error::internal(format_args!("payment {id} is not loaded")))
    }

    fn attempts(&self, reference: i64, status: Option<PaymentStatus>) -> Vec<payment::Model> {
        let matches =
            |payment: &&payment::Model| payment.reference == reference && status.is_none_or(|s| payment.status == s);
        self.payments.values().filter(matches).cloned().collect()
    }

    pub fn open(
        &mut self,
        app: &App,
        branch_id: BranchId,
        reference: i64,
        method: PaymentMethod,
        amount: Money,
    ) -> Result<PaymentId> {
        if self.attempts(reference, None).len() >= limits::PAYMENT_ATTEMPTS {
            return Err(check::invalid(
                "orderId",
                text!("There have been too many attempts to pay.", "支付尝试次数过多。"),
            )
            .into());
        }
        let (id, now, status) = (app.mint()?, app.now(), PaymentStatus::Pending);
        self.payments.put(
            id,
            payment::Model { id, branch_id, reference, method, status, amount, created_at: now, updated_at: now },
        );
        Ok(id)
    }

    /// Records what the provider reports, and says whether that was news. Money counts whenever it arrives; other
    /// outcomes count only for an attempt that is still open.
    pub fn record(&mut self, app: &App, id: PaymentId, outcome: PaymentOutcome) -> Result<bool> {
        let payment = self.payment(id)?.clone();
        let status = match (payment.status, outcome) {
            (PaymentStatus::Succeeded, _) => return Ok(false),
            (_, PaymentOutcome::Succeeded) => PaymentStatus::Succeeded,
            (PaymentStatus::Pending, PaymentOutcome::Failed) => PaymentStatus::Failed,
            (PaymentStatus::Pending, PaymentOutcome::Cancelled) => PaymentStatus::Cancelled,
            _ => return Ok(false),
        };
        self.payments.put(id, payment::Model { status, updated_at: app.now(), ..payment });
        Ok(true)
    }

    /// Gives up the attempts that are still open, here and then at their providers.
    pub fn close_attempts(&mut self, app: &App, reference: i64) -> Result<()> {
        for payment in self.attempts(reference, Some(PaymentStatus::Pending)) {
            self.record(app, payment.id, PaymentOutcome::Cancelled)?;
            self.jobs.add(app, payment.branch_id, JobKind::ClosePayment, payment.id.0)?;
        }
        Ok(())
    }

    /// Sends back all that is still held for `reference`, and says how much that is.
    pub fn refund_all(&mut self, app: &App, reference: i64, cause: RefundCause) -> Result<Money> {
        let received = self.attempts(reference, Some(PaymentStatus::Succeeded));
        received.iter().map(|payment| self.refund(app, payment.id, cause)).sum()
    }

    /// Sends back what is left of one payment, and says how much that is.
    pub fn refund(&mut self, app: &App, payment_id: PaymentId, cause: RefundCause) -> Result<Money> {
        let &payment::Model { branch_id, reference, amount, .. } = self.payment(payment_id)?;
        let earlier = self.refunds.values().filter(|refund| refund.payment_id == payment_id);
        let amount = amount - earlier.map(|refund| refund.amount).sum();
        if amount > Money::ZERO {
            let (id, now, status) = (app.mint()?, app.now(), RefundStatus::Pending);
            let refund = refund::Model {
                id,
                branch_id,
                payment_id,
                reference,
                cause,
                status,
                amount,
                created_at: now,
                updated_at: now,
            };
            self.refunds.put(id, refund);
            self.jobs.add(app, branch_id, JobKind::SendRefund, id.0)?;
        }
        Ok(amount)
    }

    /// Says whether that was news.
    pub fn record_refunded(&mut self, app: &App, id: RefundId) -> Result<bool> {
        let refund =
            self.refunds.get(id).ok_or_else(|| Error::internal(format_args!("refund {id} is not loaded")))?.clone();
        let news = refund.status == RefundStatus::Pending;
        if news {
            self.refunds.put(id, refund::Model { status: RefundStatus::Succeeded, updated_at: app.now(), ..refund });
        }
        Ok(news)
    }
}

pub(crate) async fn find(app: &App, id: PaymentId) -> Result<Option<payment::Model>> {
    Ok(payment::Entity::find_by_id(id).one(app.db.reader()).await?)
}

pub(crate) async fn close_at_provider(app: &App, id: PaymentId) -> Result<()> {
    let payment = find(app, id).await?.ok_or_else(|| Error::internal(format_args!("no payment {id}")))?;
    if payment.status == PaymentStatus::Succeeded {
        return Ok(());
    }
    Ok(provider(app, payment.method).close(id.0).await?)
}

/// Returns the refund once its money has gone back.
pub(crate) async fn refund_at_provider(app: &App, id: RefundId) -> Result<refund::Model> {
    let missing = || Error::internal(format_args!("no refund {id}, or no payment for it"));
    let refund = refund::Entity::find_by_id(id).one(app.db.reader()).await?.ok_or_else(missing)?;
    if refund.status == RefundStatus::Pending {
        let method = find(app, refund.payment_id).await?.ok_or_else(missing)?.method;
        let request = RefundRequest { refund_id: id.0, payment_id: refund.payment_id.0, amount: refund.amount.0 };
        provider(app, method).refund(request).await?;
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
