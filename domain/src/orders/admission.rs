//! The one way in for a new order, whether a diner, the counter, a group or a subscription has made it.

use canteen_entities::{
    Json, Money,
    branch::Model as Branch,
    order::{Actor, Details, Line, Model, OrderMember, OrderStatus},
};

use super::{
    Order,
    payer::{Payer, Takings},
    transitions,
};
use crate::{
    Result, calendar::Sitting, catalog::Catalog, check::Checked, desk::Desk, diets, members::Standing,
    wallets::claims::Claim,
};

/// Money that has been found to be there, and is taken as the order is placed.
pub struct Paying(Payer, Takings);

impl Paying {
    pub(super) fn of(desk: &Desk, branch: &Branch, payer: Payer, order: &Model) -> Checked<Self> {
        let takings = payer.takings(desk, payer.way(desk, branch)?, [order])?;
        Ok(Self(payer, takings))
    }

    /// None if it is free.
    pub fn from_wallet(desk: &Desk, branch: &Branch, claim: Claim, order: &Model) -> Checked<Option<Self>> {
        let payer = Payer::Wallet { claim, cashier: None, allow_partial: false };
        (!order.total.is_zero()).then(|| Self::of(desk, branch, payer, order)).transpose()
    }
}

/// An order that waits for its money, and has no history yet. It changes nothing.
pub fn new_order(
    desk: &Desk,
    catalog: &Catalog,
    sitting: &Sitting,
    total: Money,
    mut lines: Vec<Line>,
    details: Details,
    member: Option<&Standing>,
) -> Result<Model> {
    lines.iter_mut().for_each(|line| line.stations = catalog.stations_of(line));
    let copy =
        |Standing { member, .. }: &Standing| OrderMember { id: member.id, department: member.department.clone() };
    let mut nutrition: Vec<_> = lines.iter().map(|line| diets::nutrition_of(catalog, line)).collect();
    if nutrition.iter().all(|line| *line == Default::default()) {
        nutrition.clear();
    }
    Ok(Model {
        id: desk.app.mint()?,
        branch_id: catalog.branch.id,
        diner_id: member.and_then(|standing| standing.member.diner_id),
        visit_id: None,
        status: OrderStatus::PendingPayment,
        meal: sitting.meal,
        pickup_code: None,
        phone: None,
        total,
        amount_paid: Money::ZERO,
        amount_refunded: Money::ZERO,
        pay_by: Some(desk.now.plus_seconds(catalog.branch.payment_timeout_seconds)),
        collect_by: None,
        unpaid_since: Some(desk.now),
        placed_at: desk.now,
        lines: Json::new(lines),
        details: Json::new(Details {
            member: member.map(copy),
            cancel_by: sitting.cancels_until,
            nutrition,
            ..details
        }),
        timeline: Json::new(Vec::new()),
    })
}

/// Takes its portions, its place and any money. It never refuses.
pub fn admit(desk: &mut Desk, branch: &Branch, mut order: Model, by: Actor, paying: Option<Paying>) -> Result<Order> {
    transitions::begin(desk, &mut order, by)?;
    if order.total.is_zero() {
        transitions::settle(desk, &mut order)?;
    }
    if paying.is_none() && (!order.is_unpaid() || branch.pay_later.contains(&order.details.fulfilment)) {
        transitions::release(desk, &mut order)?;
    }
    let order = desk.orders.put(order);
    match paying {
        Some(Paying(payer, takings)) => payer.charge(desk, takings).and_then(|_| desk.orders.get(order.id)),
        None => Ok(order),
    }
}
