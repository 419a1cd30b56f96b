//! Requests to Stripe, and its errors.

use reqwest::{RequestBuilder, StatusCode};
use serde::{Deserialize, de::DeserializeOwned};

use super::{STRIPE, Stripe};
use crate::http::{self, Reply, address};

/// Without it, the shape of each reply would depend on the age of the account.
const VERSION: &str = "2026-12-16.endive";

/// A refusal is of a request that Stripe will not carry out as things stand. It holds the code, which may be empty.
pub type Failure = http::Failure<String>;

#[derive(Deserialize)]
struct Envelope {
    error: Complaint,
}

#[derive(Deserialize)]
struct Complaint {
    r#type: String,
    code: Option<String>,
    message: Option<String>,
}

impl Stripe {
    pub(super) async fn get<T: DeserializeOwned>(&self, path: &str, query: &[(&str, &str)]) -> Result<T, Failure> {
        Ok(STRIPE.read(&self.call(self.client.get(address(&self.base, path, query))).await?)?)
    }

    pub(super) async fn post(&self, path: &str, key: Option<&str>, form: &[(&str, String)]) -> Result<Reply, Failure> {
        let mut request = self.client.post(address(&self.base, path, &[])).form(form);
        if let Some(key) = key {
            request = request.header("idempotency-key", key);
        }
        self.call(request).await
    }

    async fn call(&self, request: RequestBuilder) -> Result<Reply, Failure> {
        let reply = STRIPE.send(request.bearer_auth(&self.secret_key).header("stripe-version", VERSION)).await?;
        if reply.status.is_success() {
            return Ok(reply);
        }
        let Envelope { error: Complaint { r#type, code, message } } = STRIPE.read(&reply)?;
        let error = STRIPE.said(code.as_ref().unwrap_or(&r#type), &without_keys(&message.unwrap_or_default()));
        let refused = r#type == "invalid_request_error"
            && matches!(reply.status, StatusCode::BAD_REQUEST | StatusCode::NOT_FOUND);
        Err(if refused { Failure::Refused(code.unwrap_or_default(), error) } else { Failure::Failed(error) })
    }
}

/// Stripe quotes a key that it refuses, and masks only its middle.
fn without_keys(message: &str) -> String {
    let is_key = |word: &str| ["k_live_", "k_test_"].iter().any(|mark| word.contains(mark));
    message.split(' ').map(|word| if is_key(word) { "[key]" } else { word }).collect::<Vec<_>>().join(" ")
}
