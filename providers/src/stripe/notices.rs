//! Reading a webhook's event.

use reqwest::header::HeaderMap;
use ring::hmac;
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::Value;

use super::{Stripe, refunds::Refund, sessions::Session};
use crate::{
    numbers,
    payment::{Forged, Notice, PaymentState},
    signed::{UNREADABLE, UNSIGNED, WRONG_SIGNATURE, check_recent, header},
};

/// Each costs a pass over the body. Stripe sends one for each secret in use, so two while a secret is being rolled.
const MOST_SIGNATURES: usize = 8;

#[derive(Deserialize)]
struct Event {
    r#type: String,
    livemode: bool,
    /// Set when it happened on a connected account, whose money is not this merchant's.
    account: Option<String>,
    #[serde(default)]
    data: Value,
}

impl Event {
    fn object<T: DeserializeOwned>(&self) -> Result<T, Forged> {
        T::deserialize(&self.data["object"]).map_err(|_| UNREADABLE)
    }

    fn payment(&self, state: fn(&Session) -> Option<PaymentState>) -> Result<Option<Notice>, Forged> {
        let session: Session = self.object()?;
        let Some(id) = session.attempt_id() else { return Ok(None) };
        Ok(Some(Notice::Payment { id, state: state(&session).ok_or(UNREADABLE)? }))
    }
}

pub fn read(stripe: &Stripe, headers: &HeaderMap, body: &[u8]) -> Result<Notice, Forged> {
    verify(&stripe.webhook_key, header(headers, "stripe-signature")?, body)?;
    let event: Event = serde_json::from_slice(body).map_err(|_| UNREADABLE)?;
    if event.livemode != stripe.live {
        return Err(Forged("of the event and the secret key, one is live and the other for testing"));
    }
    let notice = match event.r#type.as_str() {
        _ if event.account.is_some() => None,
        "checkout.session.completed" | "checkout.session.async_payment_succeeded" | "checkout.session.expired" => {
            event.payment(Session::state)?
        }
        "checkout.session.async_payment_failed" => event.payment(|_| Some(PaymentState::Closed))?,
        "refund.created" | "refund.updated" | "refund.failed" => {
            event.object::<Refund>()?.number().and_then(numbers::refund_id).map(|id| Notice::Refund { id })
        }
        _ => None,
    };
    Ok(notice.unwrap_or(Notice::Other))
}

fn verify(key: &hmac::Key, header: &str, body: &[u8]) -> Result<(), Forged> {
    let values = |prefix: &'static str| header.split(',').filter_map(move |part| part.trim().strip_prefix(prefix));
    let timestamp = values("t=").next().ok_or(UNSIGNED)?;
    let message = [timestamp.as_bytes(), b".", body].concat();
    let mut signatures = values("v1=").take(MOST_SIGNATURES).filter_map(|signature| hex::decode(signature).ok());
    if !signatures.any(|signature| hmac::verify(key, &message, &signature).is_ok()) {
        return Err(WRONG_SIGNATURE);
    }
    check_recent(timestamp)
}
