pub mod script;
pub mod signer;

use std::{
    io::Write,
    process::{Command, Stdio},
    time::{Duration, SystemTime},
};

use canteen_gateways::{self as gateways, Callback};
use canteen_providers::{
    BadCredential, HeaderMap, client,
    payment::{Amount, Attempt, Channel, Charge, Forged, Notice, PaymentProvider, RefundRequest},
    stripe::{self, Stripe},
    wechat_pay::{self, WechatPay},
};
use serde::de::DeserializeOwned;
use serde_json::Value;

pub const ID: i64 = 7_000_000_000_000_001;
pub const REFUND_ID: i64 = 8_000_000_000_000_001;
pub const NOTIFY_URL: &str = "https://canteen.test/callbacks/wechat-pay/1";

pub fn amount(minor: i64, currency: &str) -> Amount {
    Amount { minor, currency: currency.into() }
}

pub fn yuan(whole: i64) -> Amount {
    amount(whole * 100, "CNY")
}

pub fn page() -> Channel {
    Channel::Page { return_url: "https://canteen.test/orders/1?paid=maybe".into() }
}

/// Of 25 yuan.
pub fn charge(channel: Channel) -> Charge {
    let (opened_at, open_for) = (SystemTime::now(), Duration::from_secs(15 * 60));
    Charge { id: ID, amount: yuan(25), description: "Laksa & 叻沙".into(), opened_at, open_for, channel }
}

pub fn attempt(reference: Option<&str>) -> Attempt {
    Attempt { id: ID, amount: yuan(25), reference: reference.map(Into::into) }
}

pub async fn begin(provider: &dyn PaymentProvider, charge: &Charge) -> Attempt {
    let reference = provider.start(charge).await.unwrap().reference;
    Attempt { id: charge.id, amount: charge.amount.clone(), reference }
}

/// Of 10 yuan.
pub fn refund(payment: &Attempt) -> RefundRequest {
    RefundRequest { id: REFUND_ID, round: 0, amount: yuan(10), payment: payment.clone() }
}

pub fn read(provider: &dyn PaymentProvider, callback: &Callback) -> Result<Notice, Forged> {
    provider.read_notice(&header_map(&callback.headers), &callback.body)
}

pub fn why_forged(provider: &dyn PaymentProvider, callback: &Callback) -> &'static str {
    read(provider, callback).unwrap_err().0
}

pub fn header_map(headers: &[(String, String)]) -> HeaderMap {
    headers.iter().map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap())).collect()
}

fn text(value: &Value) -> String {
    value.as_str().unwrap().into()
}

pub fn wechat_pay_credentials(gateway: &gateways::WechatPay) -> wechat_pay::Credentials {
    let given = gateway.credentials();
    let key = &given["platformKeys"][0];
    wechat_pay::Credentials {
        merchant_id: text(&given["merchantId"]),
        app_id: text(&given["appId"]),
        certificate_serial: text(&given["certificateSerial"]),
        private_key: text(&given["privateKey"]),
        api_v3_key: text(&given["apiV3Key"]),
        platform_keys: vec![(text(&key["id"]), text(&key["pem"]))],
    }
}

pub fn wechat_pay_at(url: &str, credentials: &wechat_pay::Credentials) -> Result<WechatPay, BadCredential> {
    WechatPay::new(client().unwrap(), url.parse().unwrap(), NOTIFY_URL.into(), credentials)
}

pub async fn wechat_pay() -> (gateways::WechatPay, WechatPay) {
    let gateway = gateways::WechatPay::start().await;
    let provider = wechat_pay_at(&gateway.url, &wechat_pay_credentials(&gateway)).unwrap();
    (gateway, provider)
}

pub fn stripe_credentials(gateway: &gateways::Stripe) -> stripe::Credentials {
    let given = gateway.credentials();
    stripe::Credentials { secret_key: text(&given["secretKey"]), webhook_secret: text(&given["webhookSecret"]) }
}

pub fn stripe_at(url: &str, credentials: &stripe::Credentials) -> Result<Stripe, BadCredential> {
    Stripe::new(client().unwrap(), url.parse().unwrap(), credentials)
}

pub async fn stripe() -> (gateways::Stripe, Stripe) {
    let gateway = gateways::Stripe::start().await;
    let provider = stripe_at(&gateway.url, &stripe_credentials(&gateway)).unwrap();
    (gateway, provider)
}

/// A task of `peer.mjs`. It fails until `npm ci` has been run.
pub fn peer<T: DeserializeOwned>(task: &str, input: Value) -> T {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/providers/support/peer.mjs");
    serde_json::from_str(&run(Command::new("node").args([script, task]), &input.to_string())).unwrap()
}

pub fn openssl(arguments: &str, input: &str) -> String {
    run(Command::new("openssl").args(arguments.split(' ')), input)
}

fn run(command: &mut Command, input: &str) -> String {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // One that ends without reading says why in its output.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
