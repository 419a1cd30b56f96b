//! The order state machine, as one table. It decides every change of status, and tells clients what they may do.

use async_graphql::Enum;
use canteen_entities::{
    Timestamp, branch,
    order::{
        Fulfilment, Model, OrderEventKind as Event,
        OrderStatus::{self, *},
        Step,
    },
    role::Permission::{self, CancelOrders, HandleOrders, TakeOrders},
};

use self::{OrderAction::*, Party::*};
use crate::{UserErrorCode, accounts::access::Viewer, check::Checked, limits, text};

const REMINDER_GAP_SECONDS: i64 = 60;
const RECALL_SECONDS: i64 = 3600;
/// A delivery that went out longer ago than this is taken to have arrived.
const DELIVERY_SECONDS: i64 = 3600;

/// Something that can be done to an order. Each has a mutation of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum)]
pub enum OrderAction {
    /// `paymentStart`
    Pay,
    /// `cashRecord`
    RecordCash,
    /// `orderCancel`
    Cancel,
    /// `orderRemind`
    Remind,
    /// `orderConfirm`
    Confirm,
    /// `orderReject`
    Reject,
    /// `orderMarkReady`
    MarkReady,
    /// `orderDispatch`
    Dispatch,
    /// `orderComplete`
    Complete,
    /// `orderMarkUncollected`
    MarkUncollected,
    /// `orderLineTick`
    TickLine,
    /// `orderRecall`
    Recall,
    /// `orderMoveSlot`
    MoveSlot,
    /// `orderRefund`
    Refund,
    /// `orderWriteOff`
    WriteOff,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Party {
    Diner,
    Staff(Permission),
    Clock,
}

pub(crate) struct Rule {
    action: OrderAction,
    by: Party,
    from: &'static [OrderStatus],
    when: Condition,
    /// None: the status stays.
    pub to: Option<OrderStatus>,
    pub event: Event,
}

type Condition = fn(&Model, Timestamp) -> bool;

const fn rule(
    action: OrderAction,
    by: Party,
    from: &'static [OrderStatus],
    when: Condition,
    to: Option<OrderStatus>,
    event: Event,
) -> Rule {
    Rule { action, by, from, when, to, event }
}

/// The statuses of an order that the kitchen has yet to finish with.
pub(crate) const IN_THE_KITCHEN: &[OrderStatus] = &[ToBeConfirmed, Confirmed, Ready, DeliveryInProgress];

const UNTIL_READY: &[OrderStatus] = &[PendingPayment, ToBeConfirmed, Confirmed];
const UNTIL_HANDED_OVER: &[OrderStatus] = &[PendingPayment, ToBeConfirmed, Confirmed, Ready];
const RELEASED: &[OrderStatus] = &[ToBeConfirmed, Confirmed, Ready, DeliveryInProgress, Completed, Uncollected];

#[rustfmt::skip]
const RULES: &[Rule] = &[
    rule(Pay,             Diner,               &[PendingPayment],                       in_time,     Some(ToBeConfirmed),      Event::Released),
    rule(Pay,             Diner,               RELEASED,                                unpaid,      None,                     Event::Paid),
    rule(RecordCash,      Staff(TakeOrders),   &[PendingPayment],                       in_time,     Some(ToBeConfirmed),      Event::Released),
    rule(RecordCash,      Staff(TakeOrders),   RELEASED,                                unpaid,      None,                     Event::Paid),
    rule(Complete,        Clock,               &[DeliveryInProgress],                   long_gone,   Some(Completed),          Event::Completed),
    rule(Cancel,          Clock,               &[PendingPayment],                       overdue,     Some(Cancelled),          Event::Cancelled),
    rule(MarkUncollected, Clock,               &[Confirmed, Ready],                     left_behind, Some(Uncollected),        Event::Uncollected),
    rule(Cancel,          Diner,               UNTIL_HANDED_OVER,                       may_cancel,  Some(Cancelled),          Event::Cancelled),
    rule(MoveSlot,        Diner,               UNTIL_READY,                             may_move,    None,                     Event::Moved),
    rule(Remind,          Diner,               &[ToBeConfirmed, Confirmed],             always,      None,                     Event::Reminded),
    rule(Remind,          Diner,               &[Ready, DeliveryInProgress],            delivery,    None,                     Event::Reminded),
    rule(Confirm,         Staff(HandleOrders), &[ToBeConfirmed],                        always,      Some(Confirmed),          Event::Confirmed),
    rule(MarkReady,       Staff(HandleOrders), &[Confirmed],                            always,      Some(Ready),              Event::Ready),
    rule(Dispatch,        Staff(HandleOrders), &[Confirmed, Ready],                     delivery,    Some(DeliveryInProgress), Event::Dispatched),
    rule(Complete,        Staff(HandleOrders), &[Confirmed, Ready, DeliveryInProgress], always,      Some(Completed),          Event::Completed),
    rule(MarkUncollected, Staff(HandleOrders), &[Ready],                                always,      Some(Uncollected),        Event::Uncollected),
    rule(TickLine,        Staff(HandleOrders), &[Confirmed],                            always,      None,                     Event::Ticked),
    rule(Recall,          Staff(HandleOrders), &[Ready],                                just_bumped, Some(Confirmed),          Event::Recalled),
    rule(Recall,          Staff(HandleOrders), &[Completed, Uncollected],               just_bumped, Some(Ready),              Event::Recalled),
    rule(MoveSlot,        Staff(HandleOrders), UNTIL_READY,                             has_slot,    None,                     Event::Moved),
    rule(Refund,          Staff(CancelOrders), RELEASED,                                holds_money, None,                     Event::RefundGranted),
    rule(WriteOff,        Staff(CancelOrders), &[Completed, Uncollected],               unpaid,      None,                     Event::WrittenOff),
    rule(Reject,          Staff(CancelOrders), &[ToBeConfirmed],                        always,      Some(Cancelled),          Event::Cancelled),
    rule(Cancel,          Staff(CancelOrders), &[PendingPayment],                       always,      Some(Cancelled),          Event::Cancelled),
    rule(Cancel,          Staff(CancelOrders), IN_THE_KITCHEN,                          always,      Some(Cancelled),          Event::Cancelled),
];

fn always(_: &Model, _: Timestamp) -> bool {
    true
}

fn in_time(order: &Model, now: Timestamp) -> bool {
    order.pay_by.is_some_and(|deadline| now < deadline)
}

fn overdue(order: &Model, now: Timestamp) -> bool {
    !in_time(order, now)
}

fn unpaid(order: &Model, _: Timestamp) -> bool {
    order.is_unpaid()
}

fn holds_money(order: &Model, _: Timestamp) -> bool {
    !order.is_unpaid() && !order.amount_kept().is_zero()
}

fn long_gone(order: &Model, now: Timestamp) -> bool {
    order.last_step(Event::Dispatched).is_some_and(|step| step.at.plus_seconds(DELIVERY_SECONDS) < now)
}

fn may_cancel(order: &Model, now: Timestamp) -> bool {
    match (order.status, order.details.cancel_by) {
        (PendingPayment, _) => true,
        // The food may be in their hands already.
        _ if order.is_from_counter() => false,
        (ToBeConfirmed, None) => true,
        (_, cutoff) => now < cutoff.unwrap_or(order.details.meal_opens_at),
    }
}

fn has_slot(order: &Model, _: Timestamp) -> bool {
    order.details.own_place().is_some()
}

fn may_move(order: &Model, now: Timestamp) -> bool {
    has_slot(order, now) && may_cancel(order, now)
}

fn left_behind(order: &Model, now: Timestamp) -> bool {
    order.collect_by.is_some_and(|deadline| deadline <= now)
}

/// A sale that never went to the kitchen has no ticket to bring back, and a write-off is final.
fn just_bumped(order: &Model, now: Timestamp) -> bool {
    let is_bump = |step: &&Step| matches!(step.kind, Event::Ready | Event::Completed | Event::Uncollected);
    order.is_released()
        && order.last_step(Event::WrittenOff).is_none()
        && order.timeline.iter().rfind(is_bump).is_some_and(|step| now < step.at.plus_seconds(RECALL_SECONDS))
}

fn delivery(order: &Model, _: Timestamp) -> bool {
    order.details.fulfilment == Fulfilment::Delivery
}

impl Party {
    fn includes(self, viewer: &Viewer) -> bool {
        match (self, viewer) {
            (Diner, Viewer::Diner(_)) => true,
            (Staff(permission), Viewer::Staff(staff)) => staff.holds(permission),
            _ => false,
        }
    }
}

/// The party as which `viewer` could ever take `action`.
pub(super) fn party(viewer: &Viewer, action: OrderAction) -> Option<Party> {
    RULES.iter().find(|rule| rule.action == action && rule.by.includes(viewer)).map(|rule| rule.by)
}

/// The rule that allows `action` now.
pub(super) fn allow(order: &Model, action: OrderAction, by: Party, now: Timestamp) -> Checked<&'static Rule> {
    let rule = RULES.iter().find(|rule| (rule.action, rule.by) == (action, by) && rule.applies(order, now));
    let rule = rule.ok_or_else(|| {
        let message = text!("This cannot be done to the order as it now stands.", "订单当前的状态不允许此操作。");
        UserErrorCode::WrongStatus.because(message)
    })?;
    if rule.too_soon(order, now) {
        return Err(
            UserErrorCode::TooSoon.because(text!("The kitchen was reminded a moment ago.", "刚刚已催单，请稍后再试。"))
        );
    }
    Ok(rule)
}

impl OrderAction {
    pub(super) fn is_offered_by(self, branch: &branch::Model) -> bool {
        (self != Pay || branch.pay_online) && (self != RecordCash || branch.pay_at_counter)
    }
}

/// What a viewer who may see the order may do to it now.
pub fn actions(order: &Model, branch: &branch::Model, viewer: &Viewer, now: Timestamp) -> Vec<OrderAction> {
    let open =
        RULES.iter().filter(|rule| rule.by.includes(viewer) && rule.applies(order, now) && !rule.too_soon(order, now));
    open.map(|rule| rule.action).filter(|action| action.is_offered_by(branch)).collect()
}

impl Rule {
    fn applies(&self, order: &Model, now: Timestamp) -> bool {
        let can_repeat = matches!(self.action, TickLine | Recall | MoveSlot | Remind);
        self.from.contains(&order.status)
            && (self.when)(order, now)
            && !(can_repeat && order.version() >= limits::STEPS)
    }

    fn too_soon(&self, order: &Model, now: Timestamp) -> bool {
        let last = order.last_step(Event::Reminded).filter(|_| self.action == Remind);
        last.is_some_and(|step| now < step.at.plus_seconds(REMINDER_GAP_SECONDS))
    }
}
