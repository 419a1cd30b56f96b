//! WeChat Pay and Stripe, against stand-ins that behave as they document. Each story is told for both.

mod merchants;
mod payments;
mod refunds;

use std::ops::Deref;

use canteen_gateways::{Callback, Stripe, Wechat, WechatPay};

use crate::{diner_accounts::KEY, support::*};

/// Calls the stand-in of the scene's method.
macro_rules! gateway {
    ($scene:expr, $($call:tt)*) => {
        if $scene.method == "STRIPE" { $scene.stripe.$($call)* } else { $scene.wechat_pay.$($call)* }
    };
}
use gateway;

struct Scene {
    canteen: TestCanteen,
    method: &'static str,
    wechat: Wechat,
    wechat_pay: WechatPay,
    stripe: Stripe,
    merchant: Value,
    dish: Value,
    diner: Caller,
}

impl Deref for Scene {
    type Target = TestCanteen;

    fn deref(&self) -> &TestCanteen {
        &self.canteen
    }
}

fn number(record: &Value) -> i64 {
    record["id"].as_str().unwrap().parse().unwrap()
}

async fn for_both(story: impl AsyncFn(Scene)) {
    for method in ["WECHAT_PAY", "STRIPE"] {
        println!("with {method}");
        story(Scene::open(method).await).await;
    }
}

impl Scene {
    /// The sandbox is off, as it is by default.
    async fn open(method: &'static str) -> Self {
        let (wechat, wechat_pay, stripe) = tokio::join!(Wechat::start(), WechatPay::start(), Stripe::start());
        let urls = [("wechat", &wechat.url), ("wechat-pay", &wechat_pay.url), ("stripe", &stripe.url)]
            .map(|(name, url)| format!("--{name}-url={url}"));
        let canteen = TestCanteen::in_real_time(&[KEY, "--sandbox-payments=false", &urls[0], &urls[1], &urls[2]]).await;
        let (dish, diner) = (
            canteen.dish(json!({ "price": 2800, "stock": { "mode": "RUNNING", "portions": 10 } })).await,
            canteen.guest().await,
        );
        let mut scene = Self { canteen, method, wechat, wechat_pay, stripe, merchant: Value::Null, dish, diner };
        scene.merchant = scene.add_merchant(&scene, scene.credentials()).await.get("merchant");
        scene
    }

    fn credentials(&self) -> Value {
        let (kind, credentials) =
            (if self.method == "STRIPE" { "stripe" } else { "wechatPay" }, gateway!(self, credentials()));
        json!({ kind: credentials })
    }

    async fn add_merchant(&self, shop: &Shop, credentials: Value) -> Answer {
        shop.owner.call("merchantCreate", shop.across(json!({ "credentials": credentials }))).await
    }

    /// An unpaid order, and an open attempt to pay for it.
    async fn started(&self) -> (Value, Value) {
        let order = self.unpaid_order(&self.diner, &self.dish).await;
        let payment = self.diner.pay_by(self.method, &order, json!({})).await.get("payment");
        (order, payment)
    }

    /// The payer pays, and nobody is told.
    fn pay(&self, payment: &Value) -> Callback {
        gateway!(self, pay(number(payment))).unwrap()
    }

    async fn paid(&self) -> (Value, Value) {
        let (order, payment) = self.started().await;
        assert_eq!(self.send(&self.pay(&payment)).await, 204);
        (order, payment)
    }

    async fn send(&self, callback: &Callback) -> u16 {
        self.send_to(self, callback).await
    }

    async fn send_to(&self, shop: &Shop, callback: &Callback) -> u16 {
        callback
            .send(
                shop.owner
                    .call("callbackUrl", shop.across(json!({ "kind": self.method })))
                    .await
                    .ok()
                    .as_str()
                    .unwrap(),
            )
            .await
    }

    async fn status(&self, order: &Value) -> Value {
        self.manager.reload(order).await["status"].take()
    }

    fn refunded(&self, payment: &Value) -> Vec<i64> {
        gateway!(self, refunds(number(payment)))
    }
}
