//! WeChat Pay, API v3, for a merchant with an account of its own.

mod bill;
mod calls;
mod keys;
mod notices;
mod orders;
mod refunds;

use async_trait::async_trait;
pub use bill::BillLine;
use keys::Keys;
use reqwest::{Client, header::HeaderMap};
use serde::{Deserialize, Serialize};
use url::Url;

use crate::{
    BadCredential,
    http::Service,
    payment::{
        Amount, Attempt, Charge, Forged, Notice, PaymentProvider, PaymentState, ProviderError, RefundRequest,
        RefundState, Started,
    },
    vault::Vault,
    word,
};

pub const API: &str = "https://api.mch.weixin.qq.com";
const WECHAT_PAY: Service = Service("WeChat Pay");
const CNY: &str = "CNY";

#[derive(Clone, Serialize, Deserialize)]
pub struct Credentials {
    pub merchant_id: String,
    /// For payments by QR code. A payer inside WeChat pays through the app that they signed in to.
    pub app_id: String,
    /// Of the merchant's own API certificate.
    pub certificate_serial: String,
    /// PEM.
    pub private_key: String,
    pub api_v3_key: String,
    /// WeChat Pay's public key by its id, or its certificates by their serials, as PEM.
    pub platform_keys: Vec<(String, String)>,
}

pub struct WechatPay {
    client: Client,
    base: Url,
    notify_url: String,
    merchant_id: String,
    app_id: String,
    certificate_serial: String,
    keys: Keys,
    api_v3_key: Vault,
}

impl WechatPay {
    /// It checks the form of the credentials, and sends no request.
    pub fn new(
        client: Client,
        base: Url,
        notify_url: String,
        credentials: &Credentials,
    ) -> Result<Self, BadCredential> {
        let api_v3_key = credentials.api_v3_key.trim().as_bytes().try_into();
        Ok(Self {
            client,
            base,
            notify_url,
            merchant_id: word(&credentials.merchant_id, "merchantId")?,
            app_id: word(&credentials.app_id, "appId")?,
            certificate_serial: word(&credentials.certificate_serial, "certificateSerial")?.to_ascii_uppercase(),
            keys: Keys::read(credentials)?,
            api_v3_key: Vault::new(api_v3_key.map_err(|_| BadCredential { field: "apiV3Key" })?),
        })
    }
}

#[async_trait]
impl PaymentProvider for WechatPay {
    async fn start(&self, charge: &Charge) -> Result<Started, ProviderError> {
        Ok(Started { reference: None, checkout: Some(orders::place(self, charge).await?) })
    }

    async fn query(&self, attempt: &Attempt) -> Result<PaymentState, ProviderError> {
        orders::query(self, attempt.id).await
    }

    async fn close(&self, attempt: &Attempt) -> Result<PaymentState, ProviderError> {
        orders::close(self, attempt.id).await
    }

    async fn refund(&self, request: &RefundRequest) -> Result<RefundState, ProviderError> {
        refunds::send(self, request).await
    }

    fn read_notice(&self, headers: &HeaderMap, body: &[u8]) -> Result<Notice, Forged> {
        notices::read(self, headers, body)
    }
}

fn fen(amount: &Amount) -> Result<i64, ProviderError> {
    (amount.currency == CNY).then_some(amount.minor).ok_or_else(|| WECHAT_PAY.error("takes only CNY"))
}
