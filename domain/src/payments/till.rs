//! The payments and refunds of one batch, in memory.

use std::collections::{BTreeMap, BTreeSet};

use canteen_entities::{
    BranchId, DinerId, Json, MemberId, MerchantId, Money, PaymentId, RefundId, Timestamp,
    job::JobKind,
    payment::{self, PaymentMethod, PaymentStatus},
    refund::{self, RefundCause, RefundStatus},
    wallet::Draw,
};
use canteen_platform::{db::Tx, rows::Rows, writes::Writes};

use super::{PaymentOutcome, payments_in, refunds_in, shares_in};
use crate::{App, Error, Result, check, jobs::NewJobs, limits, text};

/// Who pays, and how.
#[derive(Clone, Copy)]
pub(crate) struct Way {
    pub method: PaymentMethod,
    pub payer_id: Option<DinerId>,
    pub member_id: Option<MemberId>,
    pub merchant_id: Option<MerchantId>,
}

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
        let changing = [refund::Column::Status, refund::Column::Problem, refund::Column::UpdatedAt];
        writes.upsert::<refund::Entity>(self.refunds.take_changed(), &changing);
        self.jobs.flush(writes);
    }

    pub fn payment(&self, id: PaymentId) -> Result<&payment::Model> {
        self.payments.get(id).ok_or_else(|| Error::internal(format_args!("payment {id} is not loaded")))
    }

    /// The wallets that its payments came from or go to.
    pub fn wallets(&self) -> impl Iterator<Item = MemberId> {
        self.payments.values().filter_map(|payment| payment.member_id)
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

    /// Opens one attempt to pay these amounts, each for a reference at a branch, and none after `latest`.
    pub fn open(
        &mut self,
        app: &App,
        shares: &[(BranchId, i64, Money)],
        way: Way,
        latest: Option<Timestamp>,
    ) -> Result<PaymentId> {
        let payer_id = way.payer_id;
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
        let attempt = app.mint()?;
        self.add(app, attempt, shares, way, latest).map(|()| attempt)
    }

    /// As `open`, for an attempt that is for nothing but the wallet that it names.
    pub fn open_top_up(&mut self, app: &App, branch_id: BranchId, amount: Money, way: Way) -> Result<PaymentId> {
        let id: PaymentId = app.mint()?;
        self.add(app, id, &[(branch_id, id.0, amount)], way, None).map(|()| id)
    }

    fn add(
        &mut self,
        app: &App,
        attempt: PaymentId,
        shares: &[(BranchId, i64, Money)],
        way: Way,
        latest: Option<Timestamp>,
    ) -> Result<()> {
        let (Way { method, payer_id, member_id, merchant_id }, now) = (way, app.now());
        let expires_at = now.plus_seconds(limits::ATTEMPT_SECONDS).min(latest.unwrap_or(Timestamp::MAX));
        for (i, &(branch_id, reference, amount)) in shares.iter().enumerate() {
            let id = if i == 0 { attempt } else { app.mint()? };
            let share = payment::Model {
                id,
                branch_id,
                reference,
                first_share_id: (shares.len() > 1).then_some(attempt),
                payer_id,
                method,
                status: PaymentStatus::Pending,
                amount,
                member_id,
                draws: None,
                merchant_id,
                provider_reference: None,
                checkout: None,
                expires_at,
                created_at: now,
                updated_at: now,
            };
            self.payments.put(id, share);
            if i == 0 && merchant_id.is_some() {
                self.jobs.add_soon(app, branch_id, JobKind::WatchPayment, id.0)?;
            }
        }
        Ok(())
    }

    /// For a payment that this batch has opened.
    pub fn set_draws(&mut self, id: PaymentId, draws: Vec<Draw>) {
        if let Some(payment) = self.payments.edit(id) {
            payment.draws = Some(Json::new(draws));
        }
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

    /// How much of a payment has gone back, or is on its way.
    pub fn refunded(&self, id: PaymentId) -> Money {
        self.refunds.values().filter(|refund| refund.payment_id == id).map(|refund| refund.amount).sum()
    }

    /// The payments to which `amount` of what is held for `reference` goes back: outside money first, then a wallet's
    /// cash, and then its subsidy, the latest payment first.
    pub fn sources(&self, reference: i64, mut amount: Money) -> BTreeMap<PaymentId, Money> {
        let mut held = Vec::new();
        for payment in self.attempts(reference, Some(PaymentStatus::Succeeded)).iter().rev() {
            let left = payment.amount - self.refunded(payment.id);
            let subsidy = left.min(payment.subsidy());
            held.extend([(u8::from(payment.draws.is_some()), payment.id, left - subsidy), (2, payment.id, subsidy)]);
        }
        held.sort_by_key(|(rank, ..)| *rank);
        let mut sources = BTreeMap::new();
        for (_, id, most) in held {
            let part = amount.min(most);
            amount -= part;
            if !part.is_zero() {
                *sources.entry(id).or_default() += part;
            }
        }
        sources
    }

    /// Owes `amount` of one payment. What goes to a wallet is the caller's to put there.
    pub fn refund(&mut self, app: &App, payment_id: PaymentId, amount: Money, cause: RefundCause) -> Result<RefundId> {
        let &payment::Model { branch_id, reference, method, merchant_id, amount: paid, .. } =
            self.payment(payment_id)?;
        if self.refunded(payment_id) + amount > paid {
            return Err(Error::internal(format_args!("a refund would exceed payment {payment_id}")));
        }
        let (id, now) = (app.mint()?, app.now());
        let refund = refund::Model {
            id,
            branch_id,
            payment_id,
            reference,
            method,
            merchant_id,
            cause,
            status: RefundStatus::Pending,
            amount,
            round: 0,
            problem: None,
            created_at: now,
            updated_at: now,
        };
        self.refunds.put(id, refund);
        if !matches!(method, PaymentMethod::Cash | PaymentMethod::Wallet) {
            self.jobs.add(app, branch_id, JobKind::SendRefund, id.0)?;
        }
        Ok(id)
    }

    /// Gives how it went and how much, if that was news.
    pub fn record_refunded(&mut self, app: &App, id: RefundId) -> Result<Option<(PaymentMethod, Money)>> {
        let refund =
            self.refunds.get(id).ok_or_else(|| Error::internal(format_args!("refund {id} is not loaded")))?.clone();
        let news = (refund.status == RefundStatus::Pending).then_some((refund.method, refund.amount));
        if news.is_some() {
            self.refunds.put(
                id,
                refund::Model { status: RefundStatus::Succeeded, problem: None, updated_at: app.now(), ..refund },
            );
        }
        Ok(news)
    }
}
