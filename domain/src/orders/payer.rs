//! Who pays for some orders, and what taking their money involves.

use canteen_entities::{
    BranchId, DinerId, EmployeeId, Money, OrderId, PaymentId,
    branch::Model as Branch,
    ledger_entry::LedgerEntryKind,
    order::{Actor, Model},
    payment::PaymentMethod,
    role::Permission,
};

use super::{
    Order, refunds,
    states::{OrderAction, Party},
    transitions,
};
use crate::{
    Result,
    check::Checked,
    desk::Desk,
    payments::{self, PaymentOutcome, Way, online::Route},
    wallets::{
        claims::Claim,
        purse::{Memo, insufficient},
    },
};

#[derive(Clone)]
pub(super) enum Payer {
    Online(DinerId, Checked<Route>),
    Cash(EmployeeId),
    Wallet {
        claim: Claim,
        /// None: its owner.
        cashier: Option<EmployeeId>,
        allow_partial: bool,
    },
}

/// What is about to be taken for each order.
pub(super) struct Takings {
    way: Way,
    shares: Vec<(BranchId, i64, Money)>,
}

impl Payer {
    fn cashier(&self) -> Option<EmployeeId> {
        match self {
            Self::Online(..) => None,
            Self::Cash(id) => Some(*id),
            Self::Wallet { cashier, .. } => *cashier,
        }
    }

    pub fn action(&self) -> (OrderAction, Party) {
        self.cashier().map_or((OrderAction::Pay, Party::Diner), |_| {
            (OrderAction::RecordCash, Party::Staff(Permission::TakeOrders))
        })
    }

    pub fn claim(&self) -> Option<&Claim> {
        if let Self::Wallet { claim, .. } = self { Some(claim) } else { None }
    }

    pub fn way(&self, desk: &Desk, branch: &Branch) -> Checked<Way> {
        if !self.action().0.is_offered_by(branch) {
            return Err(payments::unavailable());
        }
        let cash = Way { method: PaymentMethod::Cash, payer_id: None, member_id: None, merchant_id: None };
        Ok(match self {
            Self::Cash(_) => cash,
            Self::Online(diner, route) => {
                let Route { method, merchant_id, .. } = route.clone()?;
                Way { method, merchant_id, payer_id: Some(*diner), member_id: None }
            }
            Self::Wallet { claim, cashier, .. } => {
                let member = &claim.check(&desk.purses, branch.restaurant_id)?.standing.member;
                let payer_id = member.diner_id.filter(|_| cashier.is_none());
                Way { method: PaymentMethod::Wallet, member_id: Some(member.id), payer_id, ..cash }
            }
        })
    }

    /// Works out what can be taken of what these orders owe, and changes nothing.
    pub fn takings<'o>(&self, desk: &Desk, way: Way, orders: impl IntoIterator<Item = &'o Model>) -> Checked<Takings> {
        let allow_partial = matches!(self, Self::Wallet { allow_partial: true, .. });
        let (mut trial, mut shares) = (way.member_id.and_then(|id| desk.purses.get(id)).cloned(), Vec::new());
        for order in orders {
            let (due, memo) = (order.amount_due(), refunds::memo(LedgerEntryKind::Spend, order, desk.now));
            let taken = trial
                .as_mut()
                .map_or(due, |purse| purse.spend(due, order.meal, &memo).iter().map(|draw| draw.amount).sum());
            if taken < due && (taken.is_zero() || !allow_partial) {
                return Err(insufficient());
            }
            shares.push((order.branch_id, order.id.0, taken));
        }
        Ok(Takings { way, shares })
    }

    /// Opens an attempt for orders that are on the desk. All money but online money has arrived already.
    pub fn charge(&self, desk: &mut Desk, Takings { way, shares }: Takings) -> Result<PaymentId> {
        let orders: Vec<Order> =
            shares.iter().map(|(_, id, _)| desk.orders.get(OrderId(*id))).collect::<Result<_>>()?;
        let attempt = desk.till.open(&desk.app, &shares, way, orders.iter().filter_map(|order| order.pay_by).min())?;
        if let Self::Online(..) = self {
            return Ok(attempt);
        }
        for share in desk.till.record(&desk.app, attempt, PaymentOutcome::Succeeded) {
            let mut order = desk.orders.copy(OrderId(share.reference))?;
            if let Some((claim, member_id)) = self.claim().zip(way.member_id) {
                let memo = Memo { by: self.cashier(), ..refunds::memo(LedgerEntryKind::Spend, &order, desk.now) };
                let purse = desk.purses.edit(member_id)?;
                claim.use_up(purse);
                let cash_before = purse.wallet.cash;
                desk.till.set_draws(share.id, purse.spend(share.amount, order.meal, &memo));
                if let Some(notice) = purse.low_balance(order.branch_id, cash_before) {
                    desk.log.tell(&desk.app, notice)?;
                }
            }
            transitions::receive(desk, &mut order, share.id, self.cashier().map_or(Actor::Diner, Actor::Employee))?;
            desk.orders.put(order);
        }
        Ok(attempt)
    }
}
