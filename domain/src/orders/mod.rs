//! Orders: placing them, paying for them, moving them through the kitchen, finding them and watching them.

mod advance;
pub(crate) mod book;
pub(crate) mod counters;
pub(crate) mod feed;
pub mod live;
mod pay;
mod place;
pub mod search;
pub mod states;
pub mod tickets;
mod transitions;

use std::sync::Arc;

pub use self::{
    advance::act,
    pay::{Paid, PaymentInput, settle_sandbox_payment, start_payment},
    place::{OrderInput, place},
};
pub(crate) use self::{advance::expire_unpaid, pay::run_job};
use crate::{App, Result, accounts::access::Diner, limits};

pub type Order = Arc<canteen_entities::order::Model>;

pub(crate) async fn take_turn(app: &App, diner: &Diner) -> Result<()> {
    app.take_turn(&format!("writes:{}", diner.id), limits::WRITES_PER_DINER).await
}

/// How a pickup code is shown and called out.
pub fn pickup_code(code: i32) -> String {
    format!("{code:03}")
}
