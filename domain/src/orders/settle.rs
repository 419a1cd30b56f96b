//! A provider's word on payments and refunds. Every payment received is applied or refunded in the transaction that
//! records it.

use canteen_entities::{
    BranchId, OrderId, PaymentId, RefundId, Timestamp,
    job::{self, JobKind},
    order::{Actor, OrderEventKind},
    payment::{self, PaymentMethod},
    refund,
};

use super::{
    Charged, Order, Paid, advance,
    states::{self, OrderAction, Party},
    transitions,
};
use crate::{
    App, Refusal, Result,
    accounts::access::Diner,
    catalog::Catalog,
    desk::{self, Command, Desk, Needs},
    payments::{self, PaymentOutcome},
};

/// The sandbox provider's callback, which the payer sends on its behalf.
pub async fn settle_sandbox_payment(app: &App, diner: &Diner, id: PaymentId, outcome: PaymentOutcome) -> Result<Paid> {
    payments::check_available(app, PaymentMethod::Sandbox).map_err(|off| Refusal { field: Vec::new(), ..off })?;
    let theirs =
        |payment: &payment::Model| payment.method == PaymentMethod::Sandbox && payment.payer_id == Some(diner.id);
    let payment = payments::find(app, id).await?.filter(theirs).ok_or_else(|| Refusal::not_found("paymentId"))?;
    Ok(desk::submit(app, Settle { shares: payments::shares_of(app, payment).await?, outcome }).await?.paid(Some(id)))
}

pub(crate) async fn run_job(app: &App, job: job::Model) -> Result<()> {
    match job.kind {
        JobKind::ClosePayment => payments::close_at_provider(app, PaymentId(job.subject_id)).await,
        JobKind::SendRefund => {
            let refund = payments::refund_at_provider(app, RefundId(job.subject_id)).await?;
            desk::submit(app, Refunded { refund, by: Actor::System }).await.map(drop)
        }
        JobKind::CompleteDeliveries => advance::complete_deliveries(app, job.branch_id).await,
    }
}

/// A provider's word on an attempt. It may come late, twice, or out of order, and is never refused.
struct Settle {
    /// Never empty.
    shares: Vec<payment::Model>,
    outcome: PaymentOutcome,
}

impl Command for Settle {
    type Answer = Charged;

    fn branch_id(&self) -> BranchId {
        self.shares[0].branch_id
    }

    fn needs(&self, _: &Catalog, _: Timestamp, needs: &mut Needs) {
        self.shares.iter().for_each(|share| needs.money_of(OrderId(share.reference)));
    }

    fn decide(&self, desk: &mut Desk) -> Result<Charged> {
        // The deadline decides, and not whether the sweep has come by yet.
        for share in &self.shares {
            cancel_if_allowed(desk, OrderId(share.reference), Party::Clock, Actor::System)?;
        }
        let attempt = self.shares[0].attempt_id();
        for share in desk.till.record(&desk.app, attempt, self.outcome) {
            let mut order = desk.orders.copy(OrderId(share.reference))?;
            match self.outcome {
                PaymentOutcome::Succeeded => {
                    transitions::receive(desk, &mut order, share.id, Actor::Diner)?;
                    desk.orders.put(order);
                }
                // Giving up on a table's bill, or on food that is being cooked, cancels nothing.
                PaymentOutcome::Cancelled
                    if self.shares.len() == 1 && order.diner_id == share.payer_id && !order.is_released() =>
                {
                    cancel_if_allowed(desk, order.id, Party::Diner, Actor::Diner)?;
                }
                PaymentOutcome::Cancelled | PaymentOutcome::Failed => {}
            }
        }
        Charged::on(desk, attempt)
    }
}

fn cancel_if_allowed(desk: &mut Desk, id: OrderId, party: Party, by: Actor) -> Result<()> {
    if let Ok(rule) = states::allow(&*desk.orders.get(id)?, OrderAction::Cancel, party, desk.now) {
        let mut order = desk.orders.copy(id)?;
        transitions::follow(desk, &mut order, rule, by, None)?;
        desk.orders.put(order);
    }
    Ok(())
}

/// A refund's money has gone back. It answers with the order if that was news.
pub(super) struct Refunded {
    pub refund: refund::Model,
    pub by: Actor,
}

impl Command for Refunded {
    type Answer = Option<Order>;

    fn branch_id(&self) -> BranchId {
        self.refund.branch_id
    }

    fn needs(&self, _: &Catalog, _: Timestamp, needs: &mut Needs) {
        needs.orders.insert(OrderId(self.refund.reference));
    }

    fn decide(&self, desk: &mut Desk) -> Result<Option<Order>> {
        if !desk.till.record_refunded(&desk.app, self.refund.id)? {
            return Ok(None);
        }
        let mut order = desk.orders.copy(OrderId(self.refund.reference))?;
        transitions::note(desk, &mut order, OrderEventKind::Refunded, self.by, None)?;
        Ok(Some(desk.orders.put(order)))
    }
}
