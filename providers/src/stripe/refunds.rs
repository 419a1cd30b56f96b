//! Sending money back. Stripe forgets an idempotency key after a day, so each refund also bears its number.

use serde::Deserialize;

use super::{
    Metadata, STRIPE, Stripe, amounts,
    calls::Failure,
    sessions::{self, Session},
};
use crate::{
    numbers,
    payment::{ProviderError, RefundRequest, RefundState},
};

const PATH: &str = "/v1/refunds";
const MOST_PAGES: usize = 10;

#[derive(Deserialize)]
pub struct Refund {
    id: String,
    status: Option<String>,
    failure_reason: Option<String>,
    metadata: Option<Metadata>,
}

#[derive(Deserialize)]
struct Page {
    data: Vec<Refund>,
    has_more: bool,
}

impl Refund {
    pub fn number(&self) -> Option<&str> {
        self.metadata.as_ref()?.canteen_refund.as_deref()
    }

    fn state(&self) -> Result<RefundState, ProviderError> {
        let status = self.status.as_deref().unwrap_or_default();
        let said = |words| STRIPE.said(status, words);
        match status {
            "pending" => Ok(RefundState::Processing),
            "succeeded" => Ok(RefundState::Done),
            "failed" | "canceled" => Ok(RefundState::Void(said(self.failure_reason.as_deref().unwrap_or("unknown")).0)),
            "requires_action" => Ok(RefundState::Held(said("the payer must say where the refund is to go").0)),
            _ => Err(said("a refund status that is not known here")),
        }
    }
}

pub async fn send(stripe: &Stripe, request: &RefundRequest) -> Result<RefundState, ProviderError> {
    let number = numbers::of_refund(request);
    let amount = amounts::to_stripe(&request.amount)?;
    let session = sessions::fetch(stripe, &request.payment).await?;
    let Some(intent) = session.as_ref().and_then(Session::intent_id) else {
        return Err(STRIPE.error("shows no such payment to refund in this account"));
    };
    if let Some(sent) = find(stripe, intent, &number).await? {
        return sent.state();
    }
    // The key covers what the list cannot: two servers sending at once.
    let key = format!("canteen-refund-{number}");
    let form =
        [("payment_intent", intent.to_owned()), ("amount", amount.to_string()), ("metadata[canteen_refund]", number)];
    let reply = match stripe.post(PATH, Some(&key), &form).await {
        // Such as a payment that is disputed, or was refunded from the dashboard. A short balance may yet be filled.
        Err(Failure::Refused(code, error)) if code != "balance_insufficient" => return Ok(RefundState::Stuck(error.0)),
        reply => reply?,
    };
    let mut refund: Refund = STRIPE.read(&reply)?;
    if reply.headers.contains_key("idempotent-replayed") {
        refund = stripe.get(&format!("{PATH}/{}", refund.id), &[]).await?;
    }
    refund.state()
}

async fn find(stripe: &Stripe, intent: &str, number: &str) -> Result<Option<Refund>, ProviderError> {
    let mut last: Option<Refund> = None;
    for _ in 0..MOST_PAGES {
        let mut query = vec![("payment_intent", intent), ("limit", "100")];
        query.extend(last.as_ref().map(|last| ("starting_after", last.id.as_str())));
        let Page { mut data, has_more } = stripe.get(PATH, &query).await?;
        if let Some(ours) = data.iter().position(|refund| refund.number() == Some(number)) {
            return Ok(Some(data.swap_remove(ours)));
        }
        if !has_more {
            return Ok(None);
        }
        last = data.pop();
    }
    Err(STRIPE.error("lists too many refunds of that payment to tell whether this one was sent"))
}
