//! Taking an item that will not be served out of the orders that have it.

use std::collections::BTreeSet;

use canteen_entities::{BranchId, EmployeeId, ItemId, Money, OrderId, Timestamp, order::Actor, refund::RefundCause};

use super::{
    Order,
    refunds::{give_back, mark_refunded, value},
    states::{self, OrderAction, Party},
    transitions,
};
use crate::{
    App, Result,
    accounts::access::{Can, Grant, can},
    catalog::Catalog,
    desk::{self, Command, Desk, Needs},
};

/// Refunds these orders' lines of these items, and cancels those that are unpaid or would have nothing left.
pub(crate) async fn withdraw_items(
    app: &App,
    grant: &Grant<can::CancelOrders>,
    orders: &[Order],
    items: &BTreeSet<ItemId>,
) -> Result<()> {
    for chunk in orders.chunks(super::advance::CHUNK as usize) {
        let withdraw = |order: &Order| {
            desk::submit(app, Withdraw { branch_id: grant.at(), by: grant.by(), id: order.id, items: items.clone() })
        };
        for result in futures_util::future::join_all(chunk.iter().map(withdraw)).await {
            result.err().filter(crate::Error::is_fault).map_or(Ok(()), Err)?;
        }
    }
    Ok(())
}

struct Withdraw {
    branch_id: BranchId,
    by: EmployeeId,
    id: OrderId,
    items: BTreeSet<ItemId>,
}

impl Command for Withdraw {
    type Answer = Order;

    fn branch_id(&self) -> BranchId {
        self.branch_id
    }

    fn needs(&self, _: &Catalog, _: Timestamp, needs: &mut Needs) {
        needs.money_of(self.id);
    }

    fn decide(&self, desk: &mut Desk) -> Result<Order> {
        withdraw(desk, self.id, &self.items, Actor::Employee(self.by))
    }
}

/// For an order that is on the desk with its payments.
pub(crate) fn withdraw(desk: &mut Desk, id: OrderId, items: &BTreeSet<ItemId>, by: Actor) -> Result<Order> {
    let mut order = desk.orders.copy(id)?;
    let left =
        (0..order.lines.len()).map(|line| (line, order.portions_to_make(line))).filter(|(_, portions)| *portions > 0);
    let (gone, staying): (Vec<_>, Vec<_>) = left.partition(|(line, _)| items.contains(&order.lines[*line].item));
    if gone.is_empty() {
        return desk.orders.get(id);
    }
    let allow = |action| states::allow(&order, action, Party::Staff(can::CancelOrders::PERMISSION), desk.now);
    let names = Vec::from_iter(gone.iter().map(|(line, _)| &*order.lines[*line].name)).join(", ");
    let reason = format!("已下架 Off the menu: {names}");
    match allow(OrderAction::Refund).ok().filter(|_| !staying.is_empty()) {
        Some(rule) => {
            let amount = gone
                .iter()
                .map(|(line, portions)| value(&order, *line, *portions))
                .sum::<Money>()
                .min(order.amount_kept());
            mark_refunded(desk, &mut order, &gone, true)?;
            transitions::follow(desk, &mut order, rule, by, Some(reason))?;
            give_back(desk, &mut order, amount, RefundCause::Granted)?;
        }
        None => {
            let rule = allow(OrderAction::Cancel)?;
            transitions::follow(desk, &mut order, rule, by, Some(reason))?;
        }
    }
    Ok(desk.orders.put(order))
}
