//! Orders: placing them, paying for them, moving them through the kitchen, finding them and watching them.

pub(crate) mod admission;
mod advance;
mod allergen_flags;
pub(crate) mod book;
mod charge;
mod counter;
pub(crate) mod counters;
mod destination;
pub(crate) mod feed;
pub mod handover;
mod input;
pub mod kitchen;
pub mod live;
pub(crate) mod ownership;
mod payer;
mod place;
mod quick_sale;
mod refunds;
pub mod search;
mod settle;
mod slot_move;
pub mod states;
pub mod tickets;
mod transitions;
mod withdrawal;

use std::sync::Arc;

pub(crate) use self::{
    advance::CHUNK,
    advance::{complete_deliveries, meet_deadlines},
    allergen_flags::{flag, flag_allergens, name_of_dish},
    charge::{Bill, Choice, Request, pay_as_diner, pay_in_cash},
    settle::{Refunded, Settle},
    transitions::move_table,
    withdrawal::{withdraw, withdraw_items},
};
pub use self::{
    advance::act,
    charge::{Charged, Paid, PaymentInput, VisitPaymentInput, start_payment},
    counter::{
        CashInput, CounterDetails, VisitCashInput, cash_refunds_owed, hand_back_cash, place_at_counter, record_cash,
    },
    input::OrderInput,
    place::place,
    quick_sale::{WalletChargeInput, charge_wallet},
    refunds::{RefundInput, refund},
    slot_move::move_slot,
};

pub type Order = Arc<canteen_entities::order::Model>;

/// How a pickup code is shown and called out.
pub fn pickup_code(code: i32) -> String {
    format!("{code:03}")
}

pub fn line_id(order: canteen_entities::OrderId, position: usize) -> async_graphql::ID {
    async_graphql::ID(format!("{order}.{position}"))
}

/// The order and the position that a line's id names. There may be no such line.
fn read_line_id(id: &str) -> Option<(canteen_entities::OrderId, usize)> {
    let (order, position) = id.split_once('.')?;
    Some((canteen_entities::OrderId(order.parse().ok()?), position.parse().ok()?))
}
