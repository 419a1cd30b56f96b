//! A provider's word on payments and refunds. Every payment received is applied or refunded in the transaction that
//! records it.

use canteen_entities::{BranchId, OrderId, Timestamp, order::Actor, payment, refund};

use super::{
    Charged, Order,
    states::{self, OrderAction, Party},
    transitions,
};
use crate::{
    Result,
    catalog::Catalog,
    desk::{Command, Desk, Needs},
    payments::PaymentOutcome,
};

/// A provider's word on an attempt. It may come late, twice, or out of order, and is never refused.
pub(crate) struct Settle {
    /// Never empty.
    pub shares: Vec<payment::Model>,
    pub outcome: PaymentOutcome,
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
pub(crate) struct Refunded {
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
        let Some(money) = desk.till.record_refunded(&desk.app, self.refund.id)? else { return Ok(None) };
        let mut order = desk.orders.copy(OrderId(self.refund.reference))?;
        transitions::note_money(desk, &mut order, self.by, money, Some(self.refund.id))?;
        Ok(Some(desk.orders.put(order)))
    }
}
