//! Paying for an order. Every payment received is applied to it or refunded, in the transaction that records it.

use async_graphql::InputObject;
use canteen_entities::{
    BranchId, OrderId, PaymentId, RefundId, Timestamp,
    job::{self, JobKind},
    order::{Actor, Model, OrderEventKind},
    payment::{self, PaymentMethod},
    refund::{self, RefundCause},
};
use serde::Serialize;

use super::{
    Order, search,
    states::{self, OrderAction, Party},
    transitions,
};
use crate::{
    App, Error, Refusal, Result,
    accounts::access::Diner,
    catalog::Catalog,
    desk::{self, Command, Desk, Needs},
    idempotency::{self, Key},
    payments::{self, PaymentOutcome},
};

/// A new attempt to pay.
#[derive(InputObject, Serialize)]
pub struct PaymentInput {
    /// One of the diner's unpaid orders.
    pub order_id: OrderId,
    /// How.
    pub method: PaymentMethod,
    /// Any text of up to 128 characters. A repeat returns the same attempt, as it now stands.
    pub idempotency_key: String,
}

#[derive(Clone)]
pub struct Paid {
    pub payment: payment::Model,
    pub order: Order,
}

pub async fn start_payment(app: &App, diner: &Diner, input: PaymentInput) -> Result<Paid> {
    let key = Key::new(diner.id, &input.idempotency_key, &input)?;
    super::take_turn(app, diner).await?;
    let order = match search::of_diner(app, diner, "orderId", input.order_id).await {
        Err(Error::Refused(_)) if key.is_used(app).await? => return Err(idempotency::conflict().into()),
        found => found?,
    };
    desk::submit(app, Start { branch_id: order.branch_id, order_id: order.id, method: input.method, key }).await
}

/// The sandbox provider's callback, which the diner sends on its behalf.
pub async fn settle_sandbox_payment(app: &App, diner: &Diner, id: PaymentId, outcome: PaymentOutcome) -> Result<Paid> {
    payments::check_available(app, PaymentMethod::Sandbox).map_err(|off| Refusal { field: Vec::new(), ..off })?;
    let payment = payments::find(app, id).await?.filter(|payment| payment.method == PaymentMethod::Sandbox);
    let payment = payment.ok_or_else(|| Refusal::not_found("paymentId"))?;
    search::of_diner(app, diner, "paymentId", OrderId(payment.reference)).await?;
    desk::submit(app, Settle { payment, outcome }).await
}

pub(crate) async fn run_job(app: &App, job: job::Model) -> Result<()> {
    match job.kind {
        JobKind::ClosePayment => payments::close_at_provider(app, PaymentId(job.subject_id)).await,
        JobKind::SendRefund => {
            let refund = payments::refund_at_provider(app, RefundId(job.subject_id)).await?;
            desk::submit(app, Refunded(refund)).await
        }
    }
}

fn need_money_of(id: OrderId, needs: &mut Needs) {
    needs.orders.insert(id);
    needs.payments_of.insert(id);
}

struct Start {
    branch_id: BranchId,
    order_id: OrderId,
    method: PaymentMethod,
    key: Key,
}

impl Command for Start {
    type Answer = Paid;

    fn branch_id(&self) -> BranchId {
        self.branch_id
    }

    fn key(&self) -> Option<&Key> {
        Some(&self.key)
    }

    fn needs(&self, _: &Catalog, _: Timestamp, needs: &mut Needs) {
        need_money_of(self.order_id, needs);
    }

    fn decide(&self, desk: &mut Desk) -> Result<Paid> {
        let order = desk.orders.get(self.order_id)?;
        let id = match desk.keys.repeat_of(&self.key)? {
            Some(id) => id,
            None => {
                payments::check_available(&desk.app, self.method)?;
                states::allow(&order, OrderAction::Pay, Party::Diner, desk.now)
                    .map_err(|refusal| refusal.at("orderId"))?;
                let id = desk.till.open(&desk.app, order.branch_id, order.id.0, self.method, order.total)?;
                desk.keys.add(&self.key, id.0, desk.now);
                id
            }
        };
        Ok(Paid { payment: desk.till.payment(id)?.clone(), order })
    }
}

/// A provider's word on an attempt. It may come late, twice, or out of order, and is never refused.
struct Settle {
    payment: payment::Model,
    outcome: PaymentOutcome,
}

impl Command for Settle {
    type Answer = Paid;

    fn branch_id(&self) -> BranchId {
        self.payment.branch_id
    }

    fn needs(&self, _: &Catalog, _: Timestamp, needs: &mut Needs) {
        need_money_of(OrderId(self.payment.reference), needs);
    }

    fn decide(&self, desk: &mut Desk) -> Result<Paid> {
        let order_id = OrderId(self.payment.reference);
        let mut order = desk.orders.copy(order_id)?;
        let version = order.version();
        // The deadline decides, and not whether the sweep has come by yet.
        if let Ok(expiry) = states::allow(&order, OrderAction::Cancel, Party::Clock, desk.now) {
            transitions::follow(desk, &mut order, expiry, Actor::System, None)?;
        }
        if desk.till.record(&desk.app, self.payment.id, self.outcome)? {
            self.apply(desk, &mut order)?;
        }
        if order.version() != version {
            desk.orders.put(order);
        }
        Ok(Paid { payment: desk.till.payment(self.payment.id)?.clone(), order: desk.orders.get(order_id)? })
    }
}

impl Settle {
    fn apply(&self, desk: &mut Desk, order: &mut Model) -> Result<()> {
        let due = states::allow(order, OrderAction::Pay, Party::Diner, desk.now);
        match (self.outcome, due) {
            (PaymentOutcome::Succeeded, due) => {
                order.amount_paid += self.payment.amount;
                transitions::note(desk, order, OrderEventKind::Paid, Actor::Diner, None)?;
                match due {
                    Ok(release) => transitions::follow(desk, order, release, Actor::System, None)?,
                    Err(_) => {
                        order.amount_refunded += desk.till.refund(&desk.app, self.payment.id, RefundCause::NotDue)?
                    }
                }
            }
            (PaymentOutcome::Cancelled, Ok(_)) => {
                let cancel = states::allow(order, OrderAction::Cancel, Party::Diner, desk.now)?;
                transitions::follow(desk, order, cancel, Actor::Diner, None)?;
            }
            (PaymentOutcome::Cancelled | PaymentOutcome::Failed, _) => {}
        }
        Ok(())
    }
}

/// The provider has sent a refund's money back.
struct Refunded(refund::Model);

impl Command for Refunded {
    type Answer = ();

    fn branch_id(&self) -> BranchId {
        self.0.branch_id
    }

    fn needs(&self, _: &Catalog, _: Timestamp, needs: &mut Needs) {
        needs.orders.insert(OrderId(self.0.reference));
    }

    fn decide(&self, desk: &mut Desk) -> Result<()> {
        if desk.till.record_refunded(&desk.app, self.0.id)? {
            let mut order = desk.orders.copy(OrderId(self.0.reference))?;
            transitions::note(desk, &mut order, OrderEventKind::Refunded, Actor::System, None)?;
            desk.orders.put(order);
        }
        Ok(())
    }
}
