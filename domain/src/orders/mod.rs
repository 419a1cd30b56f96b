//! Orders: placing them, paying for them, moving them through the kitchen, finding them and watching them.

mod advance;
pub(crate) mod book;
mod charge;
mod counter;
pub(crate) mod counters;
pub(crate) mod feed;
mod input;
pub mod live;
mod place;
pub mod search;
mod settle;
pub mod states;
pub mod tickets;
mod transitions;

use std::sync::Arc;

pub use self::{
    advance::act,
    charge::{Charged, Paid, PaymentInput, VisitPaymentInput, start_payment},
    counter::{
        CashInput, CounterDetails, VisitCashInput, cash_refunds_owed, hand_back_cash, place_at_counter, record_cash,
    },
    input::OrderInput,
    place::place,
    settle::settle_sandbox_payment,
};
pub(crate) use self::{
    advance::expire_unpaid,
    charge::{Bill, Request, pay_in_cash, pay_online},
    settle::run_job,
    transitions::move_table,
};

pub type Order = Arc<canteen_entities::order::Model>;

/// How a pickup code is shown and called out.
pub fn pickup_code(code: i32) -> String {
    format!("{code:03}")
}
