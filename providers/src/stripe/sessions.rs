//! Making, asking after and expiring a Checkout Session, which is Stripe's side of an attempt.

use std::time::SystemTime;

use serde::Deserialize;

use super::{Metadata, STRIPE, Stripe, amounts, calls::Failure};
use crate::{
    numbers,
    payment::{Attempt, Channel, Charge, Checkout, PaymentState, ProviderError, Started},
    signed::unix_seconds,
};

const PATH: &str = "/v1/checkout/sessions";
const NAME_CHARACTERS: usize = 250;
const MINUTE: u64 = 60;

#[derive(Deserialize)]
pub struct Session {
    id: String,
    url: Option<String>,
    status: Option<String>,
    payment_status: String,
    amount_total: Option<i64>,
    currency: Option<String>,
    payment_intent: Option<Intent>,
    metadata: Option<Metadata>,
}

/// An event names it, and a query has it expanded.
#[derive(Deserialize)]
#[serde(untagged)]
enum Intent {
    Named(String),
    Expanded { id: String, status: String },
}

impl Session {
    pub fn attempt_id(&self) -> Option<i64> {
        numbers::payment_id(self.metadata.as_ref()?.canteen_payment.as_ref()?)
    }

    pub fn intent_id(&self) -> Option<&str> {
        self.payment_intent.as_ref().map(|(Intent::Named(id) | Intent::Expanded { id, .. })| id.as_str())
    }

    /// None if it is paid and its amount cannot be read.
    pub fn state(&self) -> Option<PaymentState> {
        if self.payment_status == "paid" {
            return amounts::from_stripe(self.amount_total?, self.currency.as_ref()?).map(PaymentState::Paid);
        }
        Some(match (self.status.as_deref(), &self.payment_intent) {
            (Some("expired"), _) => PaymentState::Closed,
            // A slow method, such as a bank debit, completes the session first. Only the intent shows its failure.
            (Some("complete"), Some(Intent::Expanded { status, .. }))
                if status == "requires_payment_method" || status == "canceled" =>
            {
                PaymentState::Closed
            }
            _ => PaymentState::Open,
        })
    }
}

pub async fn create(stripe: &Stripe, charge: &Charge) -> Result<Started, ProviderError> {
    let Channel::Page { return_url } = &charge.channel else {
        return Err(STRIPE.error("is paid on a page, not inside WeChat or by QR code"));
    };
    let id = charge.id.to_string();
    let name = match charge.description.trim() {
        "" => id.clone(),
        text => text.chars().take(NAME_CHARACTERS).collect(),
    };
    let mut form = vec![
        ("mode", "payment".to_owned()),
        ("success_url", return_url.clone()),
        ("cancel_url", return_url.clone()),
        ("client_reference_id", id.clone()),
        ("metadata[canteen_payment]", id.clone()),
        // For staff: the dashboard shows the intent's metadata, not the session's.
        ("payment_intent_data[metadata][canteen_payment]", id.clone()),
        ("line_items[0][quantity]", "1".to_owned()),
        ("line_items[0][price_data][currency]", charge.amount.currency.to_ascii_lowercase()),
        ("line_items[0][price_data][unit_amount]", amounts::to_stripe(&charge.amount)?.to_string()),
        ("line_items[0][price_data][product_data][name]", name),
    ];
    form.extend(expiry(charge).map(|at| ("expires_at", at.to_string())));
    let session: Session = STRIPE.read(&stripe.post(PATH, Some(&format!("canteen-payment-{id}")), &form).await?)?;
    let page = session.url.ok_or_else(|| STRIPE.error("gave no page to pay on"))?;
    Ok(Started { reference: Some(session.id), checkout: Some(Checkout::Page(page)) })
}

/// It must be 30 minutes to 24 hours away, and the same on a retry, which may come as late as our own deadline.
/// None leaves it to Stripe, which gives a day.
fn expiry(charge: &Charge) -> Option<u64> {
    let at = unix_seconds(charge.opened_at.checked_add(charge.open_for)?) + 35 * MINUTE;
    let away = at.checked_sub(unix_seconds(SystemTime::now()))?;
    (charge.open_for.as_secs() < 22 * 60 * MINUTE && (31 * MINUTE..23 * 60 * MINUTE).contains(&away)).then_some(at)
}

/// None if Stripe has no such session, or its id never reached us, in which case nobody has its page either.
pub async fn fetch(stripe: &Stripe, attempt: &Attempt) -> Result<Option<Session>, ProviderError> {
    let Some(reference) = &attempt.reference else { return Ok(None) };
    let session: Session = match stripe.get(&format!("{PATH}/{reference}"), &[("expand[]", "payment_intent")]).await {
        Err(Failure::Refused(code, _)) if code == "resource_missing" => return Ok(None),
        found => found?,
    };
    if session.attempt_id() != Some(attempt.id) {
        return Err(STRIPE.error("answered about another payment"));
    }
    Ok(Some(session))
}

pub async fn query(stripe: &Stripe, attempt: &Attempt) -> Result<PaymentState, ProviderError> {
    state_of(fetch(stripe, attempt).await?)
}

pub async fn close(stripe: &Stripe, attempt: &Attempt) -> Result<PaymentState, ProviderError> {
    let Some(reference) = &attempt.reference else { return Ok(PaymentState::Unknown) };
    // No idempotency key: a repeat is harmless, and a key would replay a failure for a day.
    match stripe.post(&format!("{PATH}/{reference}/expire"), None, &[]).await {
        Ok(reply) => state_of(Some(STRIPE.read(&reply)?)),
        Err(Failure::Refused(_, error)) => match fetch(stripe, attempt).await? {
            Some(session) if session.status.as_deref() == Some("open") => Err(error),
            ended => state_of(ended),
        },
        Err(Failure::Failed(error)) => Err(error),
    }
}

fn state_of(session: Option<Session>) -> Result<PaymentState, ProviderError> {
    let Some(session) = session else { return Ok(PaymentState::Unknown) };
    session.state().ok_or_else(|| STRIPE.error("did not say how much was paid"))
}
