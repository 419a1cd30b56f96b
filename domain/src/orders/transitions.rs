//! What goes with a change to an order: its event, and its effect on stock, slots and money.

use canteen_entities::{
    EmployeeId, ItemId, Money, PaymentId, RefundId, Timestamp, VisitId,
    order::{Actor, Hold, Model, Movement, OrderEventKind, OrderStatus, Step, TableName},
    payment::{self, PaymentMethod},
    refund::RefundCause,
    role::Permission,
};

use super::{
    refunds,
    states::{self, IN_THE_KITCHEN, OrderAction, Party, Rule},
};
use crate::{Result, calendar, desk::Desk, group_orders, stock::Move};

const COLLECT_SECONDS: i64 = 1800;

/// Adds a step to the order's timeline and an event to its branch's log.
pub(super) fn note(
    desk: &mut Desk,
    order: &mut Model,
    kind: OrderEventKind,
    by: Actor,
    reason: Option<String>,
) -> Result<()> {
    let is_grant = kind == OrderEventKind::RefundGranted;
    let portions_refunded = if is_grant { order.details.portions_refunded.clone() } else { Vec::new() };
    add_step(desk, order, Step { kind, at: desk.now, by, reason, money: None, portions_refunded })
}

/// As `note`, for a payment that has come or a refund that has gone.
pub(super) fn note_money(
    desk: &mut Desk,
    order: &mut Model,
    by: Actor,
    (method, amount): (PaymentMethod, Money),
    refund: Option<RefundId>,
) -> Result<()> {
    let (branch, at) = (desk.catalog(order.branch_id)?.branch.clone(), desk.now);
    let date = desk.log.open_day(branch.id, calendar::today(&branch, at))?;
    let money = Some(Movement { date, hour: branch.time_zone.time_at(at).minutes() / 60, method, amount, refund });
    let kind = if refund.is_some() { OrderEventKind::Refunded } else { OrderEventKind::Paid };
    add_step(desk, order, Step { kind, at, by, reason: None, money, portions_refunded: Vec::new() })
}

fn add_step(desk: &mut Desk, order: &mut Model, step: Step) -> Result<()> {
    order.timeline.edit(|steps| steps.push(step));
    if order.visit_id.is_some() {
        desk.log.floor_changed(order.branch_id)?;
    }
    desk.log.append(order)
}

/// Takes the portions and the place of a new order.
pub(super) fn begin(desk: &mut Desk, order: &mut Model, by: Actor) -> Result<()> {
    move_stock(desk, order, Move::Hold)?;
    move_place(desk, order, 1)?;
    desk.counts.unpaid.add(order, 1);
    note(desk, order, OrderEventKind::Placed, by, None)
}

/// Sends a new order to the kitchen without waiting for money.
pub(super) fn release(desk: &mut Desk, order: &mut Model) -> Result<()> {
    follow(desk, order, states::allow(order, OrderAction::Pay, Party::Diner, desk.now)?, Actor::System, None)?;
    if desk.catalog(order.branch_id)?.branch.auto_confirm {
        advance(desk, order, OrderAction::Confirm, Actor::System)
    } else {
        Ok(())
    }
}

/// Nothing is due any more.
pub(super) fn settle(desk: &mut Desk, order: &mut Model) -> Result<()> {
    if order.unpaid_since.take().is_some() {
        desk.counts.unpaid.add(order, -1);
        desk.till.close_attempts(&desk.app, order.id.0)?;
    }
    Ok(())
}

/// Applies a payment that has just succeeded, and refunds whatever of it is not due.
pub(super) fn receive(desk: &mut Desk, order: &mut Model, id: PaymentId, by: Actor) -> Result<()> {
    let payable = states::allow(order, OrderAction::Pay, Party::Diner, desk.now).is_ok();
    let due = if payable { order.amount_due() } else { Money::ZERO };
    let &payment::Model { method, amount, .. } = desk.till.payment(id)?;
    order.amount_paid += amount;
    note_money(desk, order, by, (method, amount), None)?;
    if amount > due {
        refunds::return_to(desk, order, id, amount - due, RefundCause::NotDue)?;
    }
    if amount < due {
        // They are for more than is due now.
        return desk.till.close_attempts(&desk.app, order.id.0);
    }
    if !payable {
        return Ok(());
    }
    settle(desk, order)?;
    match order.details.typed_amount {
        Some(_) => complete_at_once(desk, order, by),
        None if order.is_released() => Ok(()),
        None => release(desk, order),
    }
}

fn complete_at_once(desk: &mut Desk, order: &mut Model, by: Actor) -> Result<()> {
    (order.status, order.pay_by) = (OrderStatus::Completed, None);
    note(desk, order, OrderEventKind::Completed, by, None)
}

/// Puts these portions of a released order back on sale.
pub(super) fn restock(
    desk: &mut Desk,
    order: &mut Model,
    components: impl Iterator<Item = (ItemId, i64)>,
) -> Result<()> {
    let mut returned = Vec::new();
    order.details.edit(|details| {
        for (item, portions) in components {
            if let Some(hold) = details.holds.iter_mut().find(|hold| hold.item == item) {
                hold.portions -= portions;
                returned.push(Hold { portions, ..*hold });
            }
        }
    });
    desk.move_portions(order.branch_id, order.meal, &returned, Move::ReturnSold)
}

/// Sends the orders of a party that are still to be served to its new table.
pub(crate) fn move_table(desk: &mut Desk, visit: VisitId, table: &TableName, by: EmployeeId) -> Result<()> {
    for order in desk.orders.of_visit(visit) {
        if order.status == OrderStatus::PendingPayment || IN_THE_KITCHEN.contains(&order.status) {
            let mut order = Model::clone(&order);
            order.details.edit(|details| details.table = Some(table.clone()));
            note(desk, &mut order, OrderEventKind::Moved, Actor::Employee(by), None)?;
            desk.orders.put(order);
        }
    }
    Ok(())
}

/// Follows a rule that the table has allowed. A hold ends exactly once because an order leaves each status once.
pub(super) fn follow(desk: &mut Desk, order: &mut Model, rule: &Rule, by: Actor, reason: Option<String>) -> Result<()> {
    let was_held = order.status == OrderStatus::PendingPayment;
    if let Some(status) = rule.to {
        (order.status, order.pay_by) = (status, None);
        order.collect_by = collect_by(desk, order)?;
    }
    match rule.event {
        OrderEventKind::Released => {
            move_stock(desk, order, Move::Sell)?;
            order.pickup_code = Some(desk.counts.pickup_codes.next(order.branch_id, order.meal.date));
        }
        OrderEventKind::Cancelled => {
            settle(desk, order)?;
            move_stock(desk, order, if was_held { Move::ReleaseHeld } else { Move::ReturnSold })?;
            move_place(desk, order, -1)?;
            group_orders::note_cancelled(desk, order)?;
            note(desk, order, rule.event, by, reason)?;
            return refunds::give_back(desk, order, order.amount_kept(), RefundCause::Cancelled);
        }
        OrderEventKind::Recalled if order.status == OrderStatus::Confirmed => {
            order.details.edit(|details| details.lines_done.clear())
        }
        OrderEventKind::WrittenOff => settle(desk, order)?,
        _ => {}
    }
    note(desk, order, rule.event, by, reason)
}

fn move_stock(desk: &mut Desk, order: &Model, movement: Move) -> Result<()> {
    desk.move_portions(order.branch_id, order.meal, &order.details.holds, movement)
}

pub(super) fn move_place(desk: &mut Desk, order: &Model, places: i32) -> Result<()> {
    if let Some(pickup) = order.details.own_place() {
        let catalog = desk.catalog(order.branch_id)?;
        desk.counts.places.take(&catalog, order.meal, pickup.slot, places);
    }
    Ok(())
}

/// For a pickup: a while after its meal closes, or after now if that is later.
fn collect_by(desk: &Desk, order: &Model) -> Result<Option<Timestamp>> {
    if !order.awaits_pickup() {
        return Ok(None);
    }
    let closes_at = calendar::find(&desk.catalog(order.branch_id)?.branch, order.meal).map(|sitting| sitting.closes_at);
    Ok(Some(closes_at.unwrap_or(desk.now).max(desk.now).plus_seconds(COLLECT_SECONDS)))
}

/// Takes a step as staff would, on the kitchen's behalf.
pub(super) fn advance(desk: &mut Desk, order: &mut Model, action: OrderAction, by: Actor) -> Result<()> {
    follow(desk, order, states::allow(order, action, Party::Staff(Permission::HandleOrders), desk.now)?, by, None)
}
