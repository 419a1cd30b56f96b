//! A scripted WeChat Pay, whose signing and encrypting are done by `wechatpay-axios-plugin`.

use std::sync::LazyLock;

use canteen_gateways::Callback;
use canteen_providers::wechat_pay::{Credentials, WechatPay};
use serde_json::{Value, json};

use super::{openssl, peer, script::Script, wechat_pay_at};

pub const MERCHANT_ID: &str = "1900000001";
const SERIAL: &str = "7B0000000000000000000000000000000000BEEF";
const API_V3_KEY: &str = "0123456789abcdef0123456789abcdef";

/// Each is a private key followed by its certificate.
pub static MERCHANT: LazyLock<String> = LazyLock::new(key_and_certificate);
pub static PLATFORM: LazyLock<String> = LazyLock::new(key_and_certificate);

fn key_and_certificate() -> String {
    openssl("req -x509 -newkey rsa:2048 -nodes -keyout - -subj /CN=test", "")
}

pub fn credentials() -> Credentials {
    Credentials {
        merchant_id: MERCHANT_ID.into(),
        app_id: "wx1".into(),
        certificate_serial: "ABC123".into(),
        private_key: MERCHANT.clone(),
        api_v3_key: API_V3_KEY.into(),
        platform_keys: vec![(SERIAL.to_lowercase(), openssl("x509", &PLATFORM))],
    }
}

pub async fn scripted() -> (Script, WechatPay) {
    let script = Script::start().await;
    let provider = wechat_pay_at(&script.url, &credentials()).unwrap();
    (script, provider)
}

/// As of `age` seconds ago.
pub fn sign(body: &str, age: i64) -> Vec<(String, String)> {
    peer("signAsWechatPay", json!({ "body": body, "age": age, "serial": SERIAL, "privateKey": *PLATFORM }))
}

pub fn reply_signed(script: &Script, status: u16, body: Value) {
    script.reply_with(status, &sign(&body.to_string(), 0), body);
}

pub fn callback(event_type: &str, plain: &Value, age: i64) -> Callback {
    let resource: Value =
        peer("encrypt", json!({ "plain": plain.to_string(), "key": API_V3_KEY, "associatedData": "" }));
    let body = json!({ "event_type": event_type, "resource": resource }).to_string();
    Callback { headers: sign(&body, age), body: body.into(), url: None }
}
