//! One account's sessions and refunds, and how Stripe describes them.

use std::collections::HashMap;

use ring::hmac;
use serde_json::{Value, json};

use crate::{
    Callback, now,
    server::{Fields, Reply},
    token,
};

pub const VERSION: &str = "2026-12-16.endive";

#[derive(Default)]
pub struct Account {
    pub secret_key: String,
    pub webhook_secret: String,
    pub sessions: Vec<Session>,
    pub refunds: Vec<Refund>,
    pub holds_refunds: bool,
    /// The first request and its reply, by idempotency key.
    pub replays: HashMap<String, (Fields, Reply)>,
}

#[derive(Clone)]
pub struct Session {
    pub id: String,
    pub intent: String,
    pub client_reference_id: String,
    pub metadata: Value,
    pub amount: i64,
    pub currency: String,
    pub status: &'static str,
}

pub struct Refund {
    pub id: String,
    pub intent: String,
    pub metadata: Value,
    pub amount: i64,
    pub status: &'static str,
}

impl Session {
    pub fn new(client_reference_id: String, metadata: Value, amount: i64, currency: &str) -> Self {
        let (id, intent) = (format!("cs_live_{}", token()), format!("pi_{}", token()));
        Self { id, intent, client_reference_id, metadata, amount, currency: currency.into(), status: "open" }
    }

    pub fn describe(&self, expand_intent: bool) -> Value {
        let paid = self.status == "complete";
        let intent =
            if expand_intent { json!({ "id": self.intent, "status": "succeeded" }) } else { json!(self.intent) };
        json!({
            "id": self.id,
            "object": "checkout.session",
            "livemode": true,
            "mode": "payment",
            "status": self.status,
            "payment_status": if paid { "paid" } else { "unpaid" },
            "payment_intent": paid.then_some(intent),
            "amount_total": self.amount,
            "currency": self.currency,
            "client_reference_id": self.client_reference_id,
            "metadata": self.metadata,
            "url": (self.status == "open").then(|| format!("https://checkout.stripe.test/c/pay/{}", self.id)),
        })
    }
}

impl Refund {
    pub fn describe(&self) -> Value {
        json!({
            "id": self.id,
            "object": "refund",
            "payment_intent": self.intent,
            "amount": self.amount,
            "status": self.status,
            "failure_reason": (self.status == "failed").then_some("expired_or_canceled_card"),
            "metadata": self.metadata,
        })
    }
}

impl Account {
    pub fn new() -> Self {
        Self {
            secret_key: format!("sk_live_{}", token()),
            webhook_secret: format!("whsec_{}", token()),
            ..Self::default()
        }
    }

    pub fn session_for(&mut self, attempt_id: i64) -> Option<&mut Session> {
        self.sessions.iter_mut().rfind(|session| session.client_reference_id == attempt_id.to_string())
    }

    pub fn refunded(&self, intent: &str) -> Vec<i64> {
        let counted = self.refunds.iter().filter(|refund| refund.intent == intent && refund.status != "failed");
        counted.map(|refund| refund.amount).collect()
    }

    pub fn event(&self, kind: &str, object: &Value) -> Callback {
        let event = json!({
            "id": format!("evt_{}", token()),
            "object": "event",
            "api_version": VERSION,
            "livemode": true,
            "type": kind,
            "data": { "object": object },
        });
        let (body, timestamp) = (format!("{event:#}"), now());
        let key = hmac::Key::new(hmac::HMAC_SHA256, self.webhook_secret.as_bytes());
        let signature = hex::encode(hmac::sign(&key, format!("{timestamp}.{body}").as_bytes()));
        let headers = vec![
            // Test mode adds a v0 that means nothing.
            ("Stripe-Signature".into(), format!("t={timestamp},v1={signature},v0={}", token().repeat(2))),
            ("Content-Type".into(), "application/json; charset=utf-8".into()),
        ];
        Callback { headers, body: body.into_bytes(), url: None }
    }
}
