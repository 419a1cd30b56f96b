//! The payments and refunds of one batch, in memory.

use std::collections::BTreeSet;

use canteen_entities::{
    BranchId, DinerId, Money, PaymentId, RefundId,
    job::JobKind,
    payment::{self, PaymentMethod, PaymentStatus},
    refund::{self, RefundCause, RefundStatus},
};
use canteen_platform::{db::Tx, rows::Rows, writes::Writes};

use super::{PaymentOutcome, payments_in, refunds_in, shares_in};
use crate::{App, Error, Result, check, jobs::NewJobs, limits, text};

#[derive(Default)]
pub(crate) struct Till {
    payments: Rows<PaymentId, payment::Model>,
    refunds: Rows<RefundId, refund::Model>,
    pub jobs: NewJobs,
}

impl Till {
    /// Reads the payments of `references` with their other shares, and the refunds of those among them that are `refunded`.
    pub async fn load(tx: &Tx, references: &[i64], refunded: &[i64]) -> Result<Self> {
        let mut till = Self::default();
        till.payments.fill(payments_in(tx, references).await?, |payment| payment.id);
        let shared: BTreeSet<_> = till.payments.values().filter_map(|payment| payment.first_share_id).collect();
        if !shared.is_empty() {
            till.payments.fill(shares_in(tx, shared).await?, |payment| payment.id);
        }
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

    /// The rows of one attempt, the first share first.
    pub fn shares(&self, attempt: PaymentId) -> Vec<payment::Model> {
        self.payments.values().filter(|payment| payment.attempt_id() == attempt).cloned().collect()
    }

    /// Opens one attempt to pay these amounts, each for a reference at a branch.
    pub fn open(
        &mut self,
        app: &App,
        shares: &[(BranchId, i64, Money)],
        method: PaymentMethod,
        payer_id: Option<DinerId>,
    ) -> Result<PaymentId> {
        let tries =
            |reference| self.attempts(reference, None).iter().filter(|earlier| earlier.payer_id == payer_id).count();
        let shared = |reference| {
            self.attempts(reference, None).iter().filter(|earlier| earlier.first_share_id.is_some()).count()
        };
        let too_many = |(_, reference, _): &(_, i64, _)| {
            tries(*reference) >= limits::PAYMENT_ATTEMPTS
                || (shares.len() > 1 && payer_id.is_some() && shared(*reference) >= limits::SHARED_PAYMENT_ATTEMPTS)
        };
        if shares.iter().any(too_many) {
            return Err(check::invalid(
                "orderId",
                text!("There have been too many attempts to pay.", "支付尝试次数过多。"),
            )
            .into());
        }
        let (attempt, now, status) = (app.mint()?, app.now(), PaymentStatus::Pending);
        for (i, &(branch_id, reference, amount)) in shares.iter().enumerate() {
            let (id, first_share_id) =
                (if i == 0 { attempt } else { app.mint()? }, (shares.len() > 1).then_some(attempt));
            self.payments.put(
                id,
                payment::Model {
                    id,
                    branch_id,
                    reference,
                    first_share_id,
                    payer_id,
                    method,
                    status,
                    amount,
                    created_at: now,
                    updated_at: now,
                },
            );
        }
        Ok(attempt)
    }

    /// Records what the provider reports of an attempt, and gives its shares if that was news. Money counts whenever it
    /// arrives; other outcomes count only for an attempt that is still open.
    pub fn record(&mut self, app: &App, attempt: PaymentId, outcome: PaymentOutcome) -> Vec<payment::Model> {
        let record = |share: payment::Model| {
            let status = match (share.status, outcome) {
                (PaymentStatus::Succeeded, _) => return None,
                (_, PaymentOutcome::Succeeded) => PaymentStatus::Succeeded,
                (PaymentStatus::Pending, PaymentOutcome::Failed) => PaymentStatus::Failed,
                (PaymentStatus::Pending, PaymentOutcome::Cancelled) => PaymentStatus::Cancelled,
                _ => return None,
            };
            Some(payment::Model { status, updated_at: app.now(), ..share })
        };
        let news: Vec<_> = self.shares(attempt).into_iter().filter_map(record).collect();
        news.iter().for_each(|share| self.payments.put(share.id, share.clone()));
        news
    }

    /// Gives up the attempts that are still open, whole, here and then at their providers.
    pub fn close_attempts(&mut self, app: &App, reference: i64) -> Result<()> {
        for payment in self.attempts(reference, Some(PaymentStatus::Pending)) {
            self.record(app, payment.attempt_id(), PaymentOutcome::Cancelled);
            self.jobs.add(app, payment.branch_id, JobKind::ClosePayment, payment.attempt_id().0)?;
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
        let &payment::Model { branch_id, reference, method, amount, .. } = self.payment(payment_id)?;
        let earlier = self.refunds.values().filter(|refund| refund.payment_id == payment_id);
        let amount = amount - earlier.map(|refund| refund.amount).sum();
        if amount > Money::ZERO {
            let (id, now, status) = (app.mint()?, app.now(), RefundStatus::Pending);
            let refund = refund::Model {
                id,
                branch_id,
                payment_id,
                reference,
                method,
                cause,
                status,
                amount,
                created_at: now,
                updated_at: now,
            };
            self.refunds.put(id, refund);
            if method != PaymentMethod::Cash {
                self.jobs.add(app, branch_id, JobKind::SendRefund, id.0)?;
            }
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
