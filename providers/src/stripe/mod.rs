//! Stripe Checkout: the payer goes to a page of Stripe's.

mod amounts;
mod calls;
mod notices;
mod refunds;
mod sessions;

use async_trait::async_trait;
use reqwest::{Client, header::HeaderMap};
use ring::hmac;
use serde::{Deserialize, Serialize};
use url::Url;

use crate::{
    BadCredential,
    http::Service,
    payment::{
        Attempt, Charge, Forged, Notice, PaymentProvider, PaymentState, ProviderError, RefundRequest, RefundState,
        Started,
    },
    word,
};

pub const API: &str = "https://api.stripe.com";
const STRIPE: Service = Service("Stripe");

#[derive(Clone, Serialize, Deserialize)]
pub struct Credentials {
    /// A secret key or a restricted one.
    pub secret_key: String,
    pub webhook_secret: String,
}

pub struct Stripe {
    client: Client,
    base: Url,
    secret_key: String,
    live: bool,
    webhook_key: hmac::Key,
}

/// Our marks on Stripe's objects, which tell them from those of other programs on the same account.
#[derive(Deserialize)]
struct Metadata {
    canteen_payment: Option<String>,
    canteen_refund: Option<String>,
}

impl Stripe {
    /// It checks the form of the credentials, and sends no request.
    pub fn new(client: Client, base: Url, credentials: &Credentials) -> Result<Self, BadCredential> {
        let secret_key = word(&credentials.secret_key, "secretKey")?;
        let live = match secret_key.splitn(3, '_').collect::<Vec<_>>()[..] {
            ["sk" | "rk", mode @ ("live" | "test"), rest] if !rest.is_empty() => mode == "live",
            _ => return Err(BadCredential { field: "secretKey" }),
        };
        let webhook_secret = credentials.webhook_secret.trim();
        let random_part = webhook_secret.strip_prefix("whsec_").unwrap_or_default();
        if random_part.is_empty() || !random_part.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(BadCredential { field: "webhookSecret" });
        }
        let webhook_key = hmac::Key::new(hmac::HMAC_SHA256, webhook_secret.as_bytes());
        Ok(Self { client, base, secret_key, live, webhook_key })
    }
}

#[async_trait]
impl PaymentProvider for Stripe {
    async fn start(&self, charge: &Charge) -> Result<Started, ProviderError> {
        sessions::create(self, charge).await
    }

    async fn query(&self, attempt: &Attempt) -> Result<PaymentState, ProviderError> {
        sessions::query(self, attempt).await
    }

    async fn close(&self, attempt: &Attempt) -> Result<PaymentState, ProviderError> {
        sessions::close(self, attempt).await
    }

    async fn refund(&self, request: &RefundRequest) -> Result<RefundState, ProviderError> {
        refunds::send(self, request).await
    }

    fn read_notice(&self, headers: &HeaderMap, body: &[u8]) -> Result<Notice, Forged> {
        notices::read(self, headers, body)
    }
}
