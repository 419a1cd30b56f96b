//! Giving an order's money back to where it came from.

use async_graphql::{ID, InputObject};
use canteen_entities::{
    BranchId, EmployeeId, Money, OrderId, PaymentId, Timestamp,
    ledger_entry::{HouseAccount, LedgerEntryKind},
    order::{Actor, Model},
    refund::RefundCause,
};
use serde::Serialize;

use super::{
    Order, search,
    states::{self, OrderAction, Party},
    transitions,
};
use crate::{
    App, Refusal, Result, UserErrorCode,
    accounts::access::{Can, Grant, Staff, can},
    catalog::Catalog,
    check::{self, Checked},
    desk::{self, Command, Desk, Needs},
    idempotency::Key,
    limits, pricing, text,
    wallets::purse::Memo,
};

/// Exactly one of `lines` and `amount`. For a whole order, give its `amountRefundable` or cancel it.
#[derive(InputObject, Serialize)]
pub struct RefundInput {
    /// A paid order.
    pub order_id: OrderId,
    /// Any text of up to 128 characters. A repeat refunds nothing more.
    pub idempotency_key: String,
    /// Shown in the order's timeline.
    pub reason: String,
    /// The portions to give back.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lines: Option<Vec<RefundLineInput>>,
    /// The amount to give back.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub amount: Option<Money>,
    /// Whether the refunded lines can be sold again.
    #[graphql(default = false)]
    pub restock: bool,
}

/// A portion goes back with its packaging fee, less its share of any discount.
#[derive(InputObject, Serialize)]
pub struct RefundLineInput {
    /// One of the order's lines.
    pub line_id: ID,
    /// How many of its portions.
    pub quantity: i32,
}

pub async fn refund(app: &App, staff: &Staff, input: RefundInput) -> Result<Order> {
    let grant: Grant<can::CancelOrders> =
        staff.over_record(app, "orderId", search::branch_of(app, input.order_id).await?).await?;
    let key = Key::new(grant.by().0, &input.idempotency_key, &input)?;
    desk::submit(app, GrantRefund { branch_id: grant.at(), by: grant.by(), key, input }).await
}

struct GrantRefund {
    branch_id: BranchId,
    by: EmployeeId,
    key: Key,
    input: RefundInput,
}

fn exceeds(field: &str) -> Refusal {
    UserErrorCode::RefundExceedsPayment
        .because(text!("That is more than is left to refund.", "超出了可退款的范围。"))
        .at(field)
}

impl Command for GrantRefund {
    type Answer = Order;

    fn branch_id(&self) -> BranchId {
        self.branch_id
    }

    fn key(&self) -> Option<&Key> {
        Some(&self.key)
    }

    fn needs(&self, _: &Catalog, _: Timestamp, needs: &mut Needs) {
        needs.money_of(self.input.order_id);
    }

    fn decide(&self, desk: &mut Desk) -> Result<Order> {
        if let Some(id) = desk.keys.repeat_of(&self.key)? {
            return desk.orders.get(id);
        }
        let mut order = desk.orders.copy(self.input.order_id)?;
        let reason = check::required_prose("reason", &self.input.reason, limits::NOTE_CHARS)?;
        let (field, portions, amount) = match (&self.input.lines, self.input.amount) {
            (Some(lines), None) => {
                let portions = portions(&order, lines)?;
                let amount = portions.iter().map(|(line, quantity)| value(&order, *line, *quantity)).sum();
                ("lines", portions, amount)
            }
            (None, Some(amount)) => ("amount", Vec::new(), check::range("amount", amount, Money(1)..=limits::TOTAL)?),
            _ => return Err(check::one_of("lines", "amount").into()),
        };
        if amount > order.amount_kept() && !order.amount_paid.is_zero() {
            return Err(exceeds(field).into());
        }
        let rule = states::allow(&order, OrderAction::Refund, Party::Staff(can::CancelOrders::PERMISSION), desk.now);
        let rule = rule.map_err(|refusal| refusal.at("orderId"))?;
        let granted = order.timeline.iter().filter(|step| step.kind == rule.event).count();
        if granted >= limits::REFUNDS && amount < order.amount_kept() {
            let message = text!(
                "This order has been refunded in too many parts. Refund the rest at once.",
                "该订单的退款次数过多，请一次退完余款。"
            );
            return Err(check::invalid(field, message).into());
        }

        desk.keys.add(&self.key, order.id.0, desk.now);
        mark_refunded(desk, &mut order, &portions, self.input.restock)?;
        transitions::follow(desk, &mut order, rule, Actor::Employee(self.by), Some(reason))?;
        give_back(desk, &mut order, amount, RefundCause::Granted)?;
        Ok(desk.orders.put(order))
    }
}

/// Each line's position, with how many of its portions go back.
fn portions(order: &Model, lines: &[RefundLineInput]) -> Checked<Vec<(usize, i32)>> {
    check::count("lines", lines.len(), 1..=limits::LINES)?;
    if let Some(i) = check::first_repeat(lines.iter().map(|line| &line.line_id)) {
        return Err(check::repeated("lineId").at(format_args!("lines.{i}")));
    }
    check::each("lines", lines, |asked| {
        let line = (0..order.lines.len())
            .find(|i| super::line_id(order.id, *i) == asked.line_id)
            .ok_or_else(|| Refusal::not_found("lineId"))?;
        let quantity = check::range("quantity", asked.quantity, 1..=limits::QUANTITY)?;
        if order.portions_refunded(line) + quantity > order.lines[line].quantity {
            Err(exceeds("quantity"))
        } else {
            Ok((line, quantity))
        }
    })
}

/// What the next `quantity` portions of a line cost, with their packaging.
pub(super) fn value(order: &Model, position: usize, quantity: i32) -> Money {
    let (line, before) = (&order.lines[position], order.portions_refunded(position));
    let packed: i64 = order.lines.iter().map(|line| i64::from(line.quantity)).sum();
    pricing::cost_of_first(line, before + quantity) - pricing::cost_of_first(line, before)
        + Money(order.details.packaging_fee.0 / packed) * quantity
}

/// `amount` must be no more than the order has kept.
pub(super) fn give_back(desk: &mut Desk, order: &mut Model, amount: Money, cause: RefundCause) -> Result<()> {
    desk.till
        .sources(order.id.0, amount)
        .into_iter()
        .try_for_each(|(payment, part)| return_to(desk, order, payment, part, cause))
}

/// A wallet has it at once. Anyone else is owed it.
pub(super) fn return_to(
    desk: &mut Desk,
    order: &mut Model,
    id: PaymentId,
    amount: Money,
    cause: RefundCause,
) -> Result<()> {
    let (payment, earlier) = (desk.till.payment(id)?.clone(), desk.till.refunded(id));
    let refund = desk.till.refund(&desk.app, id, amount, cause)?;
    order.amount_refunded += amount;
    let Some((member_id, draws)) = payment.member_id.zip(payment.draws) else { return Ok(()) };
    let today = desk.catalog(order.branch_id)?.branch.time_zone.date_at(desk.now);
    let memo = memo(LedgerEntryKind::Refund, order, desk.now);
    desk.purses.edit(member_id)?.give_back(&draws, earlier, amount, &memo, today);
    desk.till.record_refunded(&desk.app, refund)?;
    transitions::note_money(desk, order, Actor::System, (payment.method, amount), Some(refund))
}

/// For a wallet's entry about an order.
pub(super) fn memo(kind: LedgerEntryKind, order: &Model, now: Timestamp) -> Memo {
    Memo {
        branch_id: Some(order.branch_id),
        order: Some((order.id, order.meal)),
        ordered_for: order.details.member.clone(),
        ..Memo::new(kind, HouseAccount::Sales, now)
    }
}

/// `portions` has each line's position, with how many of its portions go back.
pub(super) fn mark_refunded(
    desk: &mut Desk,
    order: &mut Model,
    portions: &[(usize, i32)],
    restock: bool,
) -> Result<()> {
    let lines = order.lines.clone();
    for &(line, quantity) in portions {
        order.details.edit(|details| {
            details.portions_refunded.resize(lines.len(), 0);
            details.portions_refunded[line] += quantity;
        });
        if restock {
            transitions::restock(
                desk,
                order,
                lines[line].components().map(|(item, each)| (item, i64::from(each) * i64::from(quantity))),
            )?;
        }
    }
    Ok(())
}
