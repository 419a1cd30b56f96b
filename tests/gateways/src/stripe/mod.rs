//! Stripe with one account in test mode, and the levers that a test pulls.

mod account;
mod api;

use account::{Account, Session};
use serde_json::{Value, json};

use crate::{Callback, End, Fault, is_round_of, server::Server};

#[derive(Clone)]
pub struct Stripe {
    pub url: String,
    server: Server<Account>,
}

impl Stripe {
    pub async fn start() -> Self {
        let (url, server) = Server::start(Account::new()).await;
        Self { url, server }
    }

    /// Each stand-in has its own.
    pub fn credentials(&self) -> Value {
        let account = self.server.provider();
        json!({ "secretKey": account.secret_key, "webhookSecret": account.webhook_secret })
    }

    /// The payer pays. None if the session is expired or unknown.
    pub fn pay(&self, id: i64) -> Option<Callback> {
        let mut account = self.server.provider();
        let session = account.session_for(id).filter(|session| session.status != "expired")?;
        session.status = "complete";
        let session = session.describe(false);
        Some(account.event("checkout.session.completed", &session))
    }

    /// Properly signed, and says that this amount was paid. It changes nothing.
    pub fn callback_claiming(&self, id: i64, amount: i64, currency: &str) -> Callback {
        let mut account = self.server.provider();
        let session = account.session_for(id).cloned().unwrap_or_else(|| {
            Session::new(id.to_string(), json!({ "canteen_payment": id.to_string() }), amount, currency)
        });
        let claim = Session { status: "complete", amount, currency: currency.to_lowercase(), ..session };
        account.event("checkout.session.completed", &claim.describe(false))
    }

    pub fn is_closed(&self, id: i64) -> bool {
        self.server.provider().session_for(id).is_some_and(|session| session.status == "expired")
    }

    /// The amounts of this payment's refunds that are not void.
    pub fn refunds(&self, id: i64) -> Vec<i64> {
        let mut account = self.server.provider();
        let intent = account.session_for(id).map(|session| session.intent.clone());
        intent.map(|intent| account.refunded(&intent)).unwrap_or_default()
    }

    /// Whether new refunds stay pending. Otherwise they succeed at once.
    pub fn hold_refunds(&self, hold: bool) {
        self.server.provider().holds_refunds = hold;
    }

    /// Ends the latest round of a refund, which must have been sent.
    pub fn end_refund(&self, refund_id: i64, end: End) -> Callback {
        let mut account = self.server.provider();
        let refund = account.refunds.iter_mut().rfind(|refund| {
            refund.metadata["canteen_refund"].as_str().is_some_and(|number| is_round_of(number, refund_id))
        });
        let refund = refund.expect("the refund was sent");
        let (status, event) = match end {
            End::Done => ("succeeded", "refund.updated"),
            End::Void => ("failed", "refund.failed"),
            End::Stuck => ("requires_action", "refund.updated"),
        };
        refund.status = status;
        let refund = refund.describe();
        account.event(event, &refund)
    }

    pub fn fail_next(&self, fault: Fault) {
        self.server.fail_next(fault);
    }
}
