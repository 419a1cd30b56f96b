//! Placing, asking after and closing an order, which is WeChat Pay's word for an attempt.

use jiff::{Timestamp, tz};
use serde::Deserialize;
use serde_json::json;

use super::{
    CNY, WECHAT_PAY, WechatPay,
    calls::{Failure, stamp},
    fen,
};
use crate::payment::{Amount, Channel, Charge, Checkout, PaymentState, ProviderError};

const DESCRIPTION_BYTES: usize = 127;

/// As a query and a callback both give it.
#[derive(Deserialize)]
pub struct Transaction {
    mchid: String,
    pub out_trade_no: String,
    trade_state: String,
    amount: Option<Sum>,
}

/// An unpaid order may lack either.
#[derive(Deserialize)]
struct Sum {
    /// `payer_total` is less when the payer had a coupon.
    total: Option<i64>,
    currency: Option<String>,
}

impl Transaction {
    /// None if it is paid and does not say how much.
    pub fn state(self) -> Option<PaymentState> {
        Some(match self.trade_state.as_str() {
            // REFUND is a paid order of which some refund has begun.
            "SUCCESS" | "REFUND" => {
                let Sum { total, currency } = self.amount?;
                PaymentState::Paid(Amount { minor: total?, currency: currency.unwrap_or_else(|| CNY.into()) })
            }
            "CLOSED" | "REVOKED" => PaymentState::Closed,
            _ => PaymentState::Open,
        })
    }
}

#[derive(Deserialize)]
struct Jsapi {
    prepay_id: String,
}

#[derive(Deserialize)]
struct Native {
    code_url: String,
}

pub async fn place(pay: &WechatPay, charge: &Charge) -> Result<Checkout, ProviderError> {
    let mut order = json!({
        "appid": pay.app_id,
        "mchid": pay.merchant_id,
        "description": description(charge),
        "out_trade_no": charge.id.to_string(),
        "time_expire": deadline(charge).ok_or_else(|| WECHAT_PAY.error("cannot keep an order open so long"))?,
        "notify_url": pay.notify_url,
        "amount": { "total": fen(&charge.amount)?, "currency": CNY },
    });
    match &charge.channel {
        Channel::InWechat { app_id, open_id } => {
            order["appid"] = json!(app_id);
            order["payer"] = json!({ "openid": open_id });
            let Jsapi { prepay_id } = WECHAT_PAY.read(&pay.post("/v3/pay/transactions/jsapi", order).await?)?;
            let package = format!("prepay_id={prepay_id}");
            let (time_stamp, nonce_str) = stamp();
            let pay_sign = pay.keys.sign(&[app_id, &time_stamp, &nonce_str, &package])?;
            Ok(Checkout::InWechat { app_id: app_id.clone(), time_stamp, nonce_str, package, pay_sign })
        }
        Channel::QrCode => {
            let Native { code_url } = WECHAT_PAY.read(&pay.post("/v3/pay/transactions/native", order).await?)?;
            Ok(Checkout::QrCode(code_url))
        }
        Channel::Page { .. } => Err(WECHAT_PAY.error("is paid inside WeChat or by QR code, not on a page")),
    }
}

pub async fn query(pay: &WechatPay, id: i64) -> Result<PaymentState, ProviderError> {
    let order: Transaction = match pay.get(&path(id), &[("mchid", &pay.merchant_id)]).await {
        // Its documents spell this both ways.
        Err(Failure::Refused(refusal, _)) if refusal.proves(&["ORDER_NOT_EXIST", "ORDERNOTEXIST"]) => {
            return Ok(PaymentState::Unknown);
        }
        found => found?,
    };
    // A reply's signature does not cover the request, so the reply must say what it is about.
    if order.mchid != pay.merchant_id || order.out_trade_no != id.to_string() {
        return Err(WECHAT_PAY.error("answered about another order"));
    }
    order.state().ok_or_else(|| WECHAT_PAY.error("did not say how much was paid"))
}

pub async fn close(pay: &WechatPay, id: i64) -> Result<PaymentState, ProviderError> {
    match pay.post(&format!("{}/close", path(id)), json!({ "mchid": pay.merchant_id })).await {
        Ok(_) => Ok(PaymentState::Closed),
        Err(Failure::Refused(_, error)) => match query(pay, id).await? {
            PaymentState::Open => Err(error),
            ended => Ok(ended),
        },
        Err(Failure::Failed(error)) => Err(error),
    }
}

fn path(id: i64) -> String {
    format!("/v3/pay/transactions/out-trade-no/{id}")
}

/// WeChat Pay refuses characters of four bytes, such as emoji.
fn description(charge: &Charge) -> String {
    let kept: String =
        charge.description.chars().filter(|letter| letter.len_utf8() < 4 && !letter.is_control()).collect();
    match kept.trim() {
        "" => charge.id.to_string(),
        text => text[..text.floor_char_boundary(DESCRIPTION_BYTES)].to_owned(),
    }
}

fn deadline(charge: &Charge) -> Option<String> {
    let deadline = Timestamp::try_from(charge.opened_at.checked_add(charge.open_for)?).ok()?;
    Some(format!("{:.0}", deadline.display_with_offset(tz::offset(8))))
}
