//! What the server asks of a payment provider. Every call may be repeated, and none is made under a lock.

use std::time::{Duration, SystemTime};

use async_trait::async_trait;
use reqwest::header::HeaderMap;
use serde::{Deserialize, Serialize};

/// The call failed, or its result is unknown. Staff may read its words, which never hold a secret.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ProviderError(pub String);

/// A callback that the provider did not sign, or did not send to this merchant.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Forged(pub &'static str);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Amount {
    /// In the minor units of ISO 4217.
    pub minor: i64,
    /// Its code, in capitals.
    pub currency: String,
}

/// One attempt to pay.
#[derive(Clone, Debug)]
pub struct Attempt {
    pub id: i64,
    pub amount: Amount,
    /// What `start` returned, if that was stored.
    pub reference: Option<String>,
}

/// All of it is the same on every retry.
pub struct Charge {
    pub id: i64,
    pub amount: Amount,
    pub description: String,
    pub opened_at: SystemTime,
    /// How long after `opened_at` the server will close it.
    pub open_for: Duration,
    pub channel: Channel,
}

/// Where the payer is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Channel {
    /// In a mini-program, or on a service account's page inside WeChat.
    InWechat { app_id: String, open_id: String },
    /// At a desk, with a code to scan.
    QrCode,
    /// In a browser, which goes to `return_url` afterwards.
    Page { return_url: String },
}

/// What the payer's client needs to go on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Checkout {
    /// The arguments of `wx.requestPayment`.
    InWechat { app_id: String, time_stamp: String, nonce_str: String, package: String, pay_sign: String },
    /// The text to draw as a QR code.
    QrCode(String),
    /// The page to go to.
    Page(String),
}

#[derive(Debug, Default)]
pub struct Started {
    /// The provider's own name for the attempt, if later calls need it.
    pub reference: Option<String>,
    pub checkout: Option<Checkout>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PaymentState {
    /// It can still be paid, or its money is on the way.
    Open,
    /// The provider has confirmed that the merchant is this one. The caller compares the amount.
    Paid(Amount),
    /// It can never be paid: closed, expired or failed.
    Closed,
    /// The provider has never heard of it.
    Unknown,
}

pub struct RefundRequest {
    pub id: i64,
    /// From 0. With `id` it makes the provider's idempotency key, and it rises only after `RefundState::Void`.
    pub round: i32,
    pub amount: Amount,
    pub payment: Attempt,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RefundState {
    Processing,
    /// The money has gone back.
    Done,
    /// It ended with no money sent, and can be sent again as a new round. It holds the reason.
    Void(String),
    /// It waits for the payer, and will be paid if they answer. It holds the reason.
    Held(String),
    /// It is never paid unless staff see to it at the provider. It holds the reason.
    Stuck(String),
}

/// What a callback says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    Payment {
        id: i64,
        state: PaymentState,
    },
    /// Something has happened to this refund. Notices come in any order, so the caller asks what.
    Refund {
        id: i64,
    },
    /// It is genuine, and of nothing that this server began or cares about.
    Other,
}

#[async_trait]
pub trait PaymentProvider: Send + Sync {
    async fn start(&self, charge: &Charge) -> Result<Started, ProviderError>;

    async fn query(&self, attempt: &Attempt) -> Result<PaymentState, ProviderError>;

    /// Stops an attempt from being paid, and says how it then stands: it may have been paid first.
    async fn close(&self, attempt: &Attempt) -> Result<PaymentState, ProviderError>;

    /// Sends the refund unless this round was sent before, and says how it now stands.
    async fn refund(&self, request: &RefundRequest) -> Result<RefundState, ProviderError>;

    fn read_notice(&self, headers: &HeaderMap, body: &[u8]) -> Result<Notice, Forged>;
}

/// Play money. It holds no funds, so it has nothing to close or send back and agrees to both.
pub struct Sandbox;

#[async_trait]
impl PaymentProvider for Sandbox {
    async fn start(&self, _: &Charge) -> Result<Started, ProviderError> {
        Ok(Started::default())
    }

    async fn query(&self, _: &Attempt) -> Result<PaymentState, ProviderError> {
        Ok(PaymentState::Open)
    }

    async fn close(&self, _: &Attempt) -> Result<PaymentState, ProviderError> {
        Ok(PaymentState::Closed)
    }

    async fn refund(&self, _: &RefundRequest) -> Result<RefundState, ProviderError> {
        Ok(RefundState::Done)
    }

    fn read_notice(&self, _: &HeaderMap, _: &[u8]) -> Result<Notice, Forged> {
        Err(Forged("the sandbox sends no callbacks"))
    }
}
