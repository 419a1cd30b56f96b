//! What goes with a change to an order: its event, and its effect on stock, slots and money.

use canteen_entities::{
    order::{Actor, Model, OrderEventKind, OrderStatus, Step},
    refund::RefundCause,
};

use super::states::Rule;
use crate::{Result, desk::Desk, stock::Move};

/// Adds a step to the order's timeline and an event to its branch's log.
pub(super) fn note(
    desk: &mut Desk,
    order: &mut Model,
    kind: OrderEventKind,
    by: Actor,
    reason: Option<String>,
) -> Result<()> {
    order.timeline.edit(|steps| steps.push(Step { kind, at: desk.now, by, reason }));
    desk.log.append(order.branch_id, kind, order.id, desk.now)
}

/// Takes the portions and the place of a new order.
pub(super) fn begin(desk: &mut Desk, order: &mut Model) -> Result<()> {
    move_stock(desk, order, Move::Hold)?;
    move_place(desk, order, 1);
    desk.counts.unpaid.add(order, 1);
    note(desk, order, OrderEventKind::Placed, Actor::Diner, None)
}

/// Follows a rule that the table has allowed. A hold ends exactly once because an order leaves each status once.
pub(super) fn follow(desk: &mut Desk, order: &mut Model, rule: &Rule, by: Actor, reason: Option<String>) -> Result<()> {
    let was_unpaid = order.status == OrderStatus::PendingPayment;
    order.status = rule.to.unwrap_or(order.status);
    if was_unpaid {
        order.pay_by = None;
        desk.counts.unpaid.add(order, -1);
        desk.till.close_attempts(&desk.app, order.id.0)?;
    }
    match rule.event {
        OrderEventKind::Released => {
            move_stock(desk, order, Move::Sell)?;
            order.pickup_code = Some(desk.counts.pickup_codes.next(order.branch_id, order.meal.date));
        }
        OrderEventKind::Cancelled => {
            move_stock(desk, order, if was_unpaid { Move::ReleaseHeld } else { Move::ReturnSold })?;
            move_place(desk, order, -1);
            order.amount_refunded += desk.till.refund_all(&desk.app, order.id.0, RefundCause::Cancelled)?;
        }
        _ => {}
    }
    note(desk, order, rule.event, by, reason)
}

fn move_stock(desk: &mut Desk, order: &Model, movement: Move) -> Result<()> {
    let catalog = desk.catalog(order.branch_id)?;
    if desk.counts.shelves.apply(&catalog, order.meal, &order.details.holds, movement)? {
        desk.log.menu_changed(order.branch_id)?;
    }
    Ok(())
}

fn move_place(desk: &mut Desk, order: &Model, places: i32) {
    if let Some(pickup) = order.details.pickup {
        desk.counts.places.take(order.branch_id, order.meal, pickup.slot, places);
    }
}
