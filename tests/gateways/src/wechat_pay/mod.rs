//! WeChat Pay with one merchant, and the levers that a test pulls.

mod api;
mod bill;
mod keys;
mod merchant;

use merchant::{APP_ID, CERTIFICATE_SERIAL, Merchant, Order};
use serde_json::{Value, json};

use crate::{Callback, End, Fault, is_round_of, server::Server};

#[derive(Clone)]
pub struct WechatPay {
    pub url: String,
    server: Server<Merchant>,
}

impl WechatPay {
    pub async fn start() -> Self {
        let (url, server) = Server::start(Merchant::new()).await;
        Self { url, server }
    }

    /// Each stand-in has a merchant id and an APIv3 key of its own.
    pub fn credentials(&self) -> Value {
        let merchant = self.server.provider();
        json!({
            "merchantId": merchant.id,
            "appId": APP_ID,
            "certificateSerial": CERTIFICATE_SERIAL,
            "privateKey": keys::MERCHANT.private_pem,
            "apiV3Key": merchant.api_v3_key,
            "platformKeys": [{ "id": keys::PLATFORM_KEY_ID, "pem": keys::PLATFORM.public_pem }],
        })
    }

    /// The payer pays. None if the order is closed or unknown.
    pub fn pay(&self, id: i64) -> Option<Callback> {
        let mut merchant = self.server.provider();
        let order = merchant.orders.get_mut(&id.to_string()).filter(|order| order.state != "CLOSED")?;
        if order.state == "NOTPAY" {
            order.state = "SUCCESS";
        }
        let request = order.request.clone();
        Some(merchant.paid_callback(Order { request, state: "SUCCESS" }))
    }

    /// Properly signed, and says that this amount was paid. It changes nothing.
    pub fn callback_claiming(&self, id: i64, amount: i64, currency: &str) -> Callback {
        let merchant = self.server.provider();
        let mut request = match merchant.orders.get(&id.to_string()) {
            Some(order) => order.request.clone(),
            None => json!({ "appid": APP_ID, "out_trade_no": id.to_string() }),
        };
        request["amount"] = json!({ "total": amount, "currency": currency });
        merchant.paid_callback(Order { request, state: "SUCCESS" })
    }

    pub fn is_closed(&self, id: i64) -> bool {
        self.server.provider().orders.get(&id.to_string()).is_some_and(|order| order.state == "CLOSED")
    }

    /// The amounts of this payment's refunds that are not void.
    pub fn refunds(&self, id: i64) -> Vec<i64> {
        self.server.provider().refunded(&id.to_string())
    }

    /// Whether new refunds stay processing. Otherwise they succeed at once.
    pub fn hold_refunds(&self, hold: bool) {
        self.server.provider().holds_refunds = hold;
    }

    /// Ends the latest round of a refund, which must have been sent.
    pub fn end_refund(&self, refund_id: i64, end: End) -> Callback {
        let mut merchant = self.server.provider();
        let refund = merchant.refunds.iter_mut().rfind(|refund| is_round_of(refund.number(), refund_id));
        let refund = refund.expect("the refund was sent");
        refund.status = match end {
            End::Done => "SUCCESS",
            End::Void => "CLOSED",
            End::Stuck => "ABNORMAL",
        };
        let refund = refund.clone();
        merchant.refund_callback(&refund)
    }

    pub fn fail_next(&self, fault: Fault) {
        self.server.fail_next(fault);
    }

    /// Lists a payment that no order here made.
    pub fn add_to_bill(&self, number: &str, amount: i64) {
        self.server.provider().added_to_bill.push((number.into(), amount));
    }

    /// Leaves out the payment, or the refund, with this id.
    pub fn drop_from_bill(&self, id: i64) {
        self.server.provider().dropped_from_bill.push(id);
    }
}
