//! Reading a callback: signed by WeChat Pay, and encrypted for one merchant.

use base64::{Engine, engine::general_purpose::STANDARD};
use reqwest::header::HeaderMap;
use serde::{Deserialize, de::DeserializeOwned};

use super::{WechatPay, orders::Transaction};
use crate::{
    numbers,
    payment::{Forged, Notice},
    signed::UNREADABLE,
};

#[derive(Deserialize)]
struct Event {
    event_type: String,
    resource: Resource,
}

#[derive(Deserialize)]
struct Resource {
    ciphertext: String,
    nonce: String,
    associated_data: Option<String>,
}

#[derive(Deserialize)]
struct Addressed {
    mchid: String,
}

#[derive(Deserialize)]
struct Refund {
    out_refund_no: String,
}

pub fn read(pay: &WechatPay, headers: &HeaderMap, body: &[u8]) -> Result<Notice, Forged> {
    pay.keys.verify(headers, body)?;
    let event: Event = parse(body)?;
    let notice = match event.event_type.split_once('.') {
        Some(("TRANSACTION", _)) => {
            let order: Transaction = open(pay, &event.resource)?;
            let id = numbers::payment_id(&order.out_trade_no);
            let state = order.state().ok_or(UNREADABLE)?;
            id.map(|id| Notice::Payment { id, state })
        }
        Some(("REFUND", _)) => {
            let refund: Refund = open(pay, &event.resource)?;
            numbers::refund_id(&refund.out_refund_no).map(|id| Notice::Refund { id })
        }
        _ => None,
    };
    Ok(notice.unwrap_or(Notice::Other))
}

fn open<T: DeserializeOwned>(pay: &WechatPay, resource: &Resource) -> Result<T, Forged> {
    let ciphertext = STANDARD.decode(&resource.ciphertext).map_err(|_| UNREADABLE)?;
    let context = resource.associated_data.as_deref().unwrap_or_default();
    let plain = pay.api_v3_key.decrypt(resource.nonce.as_bytes(), context, &ciphertext);
    let plain = plain.ok_or(Forged("the APIv3 key does not decrypt it"))?;
    if parse::<Addressed>(&plain)?.mchid != pay.merchant_id {
        return Err(Forged("it is for another merchant"));
    }
    parse(&plain)
}

fn parse<T: DeserializeOwned>(json: &[u8]) -> Result<T, Forged> {
    serde_json::from_slice(json).map_err(|_| UNREADABLE)
}
