//! One merchant's orders and refunds, and how WeChat Pay describes them.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::keys;
use crate::{Callback, token};

pub const APP_ID: &str = "wx00000000000000aa";
pub const CERTIFICATE_SERIAL: &str = "5A00000000000000000000000000000000C0FFEE";

#[derive(Default)]
pub struct Merchant {
    pub id: String,
    pub api_v3_key: String,
    pub orders: BTreeMap<String, Order>,
    pub refunds: Vec<Refund>,
    pub holds_refunds: bool,
    pub added_to_bill: Vec<(String, i64)>,
    pub dropped_from_bill: Vec<i64>,
    /// The bills that were applied for, by token.
    pub downloads: BTreeMap<String, String>,
}

pub struct Order {
    pub request: Value,
    pub state: &'static str,
}

#[derive(Clone)]
pub struct Refund {
    pub request: Value,
    pub status: &'static str,
}

/// Empty if it is not a string.
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// Zero if it is not an integer.
pub fn fen(value: &Value) -> i64 {
    value.as_i64().unwrap_or_default()
}

/// Every payer has a coupon for a tenth, which catches a client that reads the wrong amount.
pub fn after_coupon(fen: i64) -> i64 {
    fen - fen / 10
}

impl Order {
    pub fn total(&self) -> i64 {
        fen(&self.request["amount"]["total"])
    }

    pub fn is_paid(&self) -> bool {
        matches!(self.state, "SUCCESS" | "REFUND")
    }

    pub fn describe(&self, merchant_id: &str) -> Value {
        let mut described = json!({
            "appid": self.request["appid"],
            "mchid": merchant_id,
            "out_trade_no": self.request["out_trade_no"],
            "trade_state": self.state,
        });
        if self.is_paid() {
            described["transaction_id"] = json!(format!("42{}", text(&self.request["out_trade_no"])));
            described["amount"] = json!({
                "total": self.total(),
                "payer_total": after_coupon(self.total()),
                "currency": self.request["amount"]["currency"].as_str().unwrap_or("CNY"),
                "payer_currency": "CNY",
            });
        }
        described
    }
}

impl Refund {
    pub fn number(&self) -> &str {
        text(&self.request["out_refund_no"])
    }

    pub fn amount(&self) -> i64 {
        fen(&self.request["amount"]["refund"])
    }

    /// The status goes by one name in a reply and by another in a callback.
    pub fn describe(&self, status_name: &str) -> Value {
        json!({
            "out_trade_no": self.request["out_trade_no"],
            "out_refund_no": self.number(),
            "amount": self.request["amount"],
            status_name: self.status,
        })
    }
}

impl Merchant {
    pub fn new() -> Self {
        Self {
            id: rand::random_range(1_000_000_000..2_000_000_000).to_string(),
            api_v3_key: token(),
            ..Self::default()
        }
    }

    pub fn refunded(&self, order: &str) -> Vec<i64> {
        let counts = |refund: &&Refund| refund.request["out_trade_no"] == order && refund.status != "CLOSED";
        self.refunds.iter().filter(counts).map(Refund::amount).collect()
    }

    pub fn paid_callback(&self, order: Order) -> Callback {
        self.callback("transaction", "SUCCESS", &order.describe(&self.id), &order.request)
    }

    pub fn refund_callback(&self, refund: &Refund) -> Callback {
        let mut described = refund.describe("refund_status");
        described["mchid"] = json!(self.id);
        self.callback("refund", refund.status, &described, &refund.request)
    }

    fn callback(&self, kind: &str, outcome: &str, resource: &Value, request: &Value) -> Callback {
        let event = json!({
            "id": token(),
            "resource_type": "encrypt-resource",
            "event_type": format!("{}.{outcome}", kind.to_uppercase()),
            "resource": keys::seal(&self.api_v3_key, kind, resource),
        });
        let body = event.to_string().into_bytes();
        let mut headers = keys::signature_headers(&body);
        headers.push(("Content-Type".into(), "application/json".into()));
        Callback { headers, body, url: request["notify_url"].as_str().map(Into::into) }
    }
}
