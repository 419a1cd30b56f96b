//! Signs each request and verifies each reply.

use std::time::SystemTime;

use reqwest::{
    Method, RequestBuilder,
    header::{ACCEPT, AUTHORIZATION, CONTENT_TYPE, HeaderValue},
};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::Value;
use url::{Position, Url};

use super::{WECHAT_PAY, WechatPay};
use crate::{
    http::{self, Reply, address},
    payment::ProviderError,
    signed::unix_seconds,
};

pub type Failure = http::Failure<Refusal>;

pub struct Refusal {
    /// Such as `ORDER_NOT_EXIST`.
    pub code: String,
    /// Only a success is sure to be signed.
    signed: bool,
}

impl Refusal {
    /// Unsigned words are worth showing, but nothing is concluded from them.
    pub fn proves(&self, codes: &[&str]) -> bool {
        self.signed && codes.contains(&self.code.as_str())
    }
}

#[derive(Deserialize)]
struct Complaint {
    code: String,
    #[serde(default)]
    message: String,
}

/// The timestamp and the nonce of one signature.
pub fn stamp() -> (String, String) {
    (unix_seconds(SystemTime::now()).to_string(), hex::encode_upper(rand::random::<[u8; 16]>()))
}

/// The code and the words of a reply that is not a success.
pub fn complaint(reply: &Reply) -> Result<(String, ProviderError), ProviderError> {
    let Complaint { code, message } = WECHAT_PAY.read(reply)?;
    let error = WECHAT_PAY.said(&code, &message);
    Ok((code, error))
}

impl WechatPay {
    pub(super) async fn get<T: DeserializeOwned>(&self, path: &str, query: &[(&str, &str)]) -> Result<T, Failure> {
        let reply = self.call(Method::GET, address(&self.base, path, query), String::new()).await?;
        Ok(WECHAT_PAY.read(&reply)?)
    }

    pub(super) async fn post(&self, path: &str, body: Value) -> Result<Reply, Failure> {
        self.call(Method::POST, address(&self.base, path, &[]), body.to_string()).await
    }

    async fn call(&self, method: Method, url: Url, body: String) -> Result<Reply, Failure> {
        let reply = WECHAT_PAY.send(self.signed(method, url, body)?).await?;
        let verified = self.keys.verify(&reply.headers, &reply.body);
        if reply.status.is_success() {
            verified.map_err(|why| WECHAT_PAY.error(&format!("sent a reply that cannot be trusted: {why}")))?;
            return Ok(reply);
        }
        let (code, error) = complaint(&reply)?;
        if reply.status.is_client_error() {
            return Err(Failure::Refused(Refusal { code, signed: verified.is_ok() }, error));
        }
        Err(error.into())
    }

    pub(super) fn signed(&self, method: Method, url: Url, body: String) -> Result<RequestBuilder, ProviderError> {
        let (timestamp, nonce) = stamp();
        let target = &url[Position::BeforePath..Position::AfterQuery];
        let signature = self.keys.sign(&[method.as_str(), target, &timestamp, &nonce, &body])?;
        let authorization = format!(
            r#"WECHATPAY2-SHA256-RSA2048 mchid="{}",nonce_str="{nonce}",timestamp="{timestamp}",serial_no="{}",signature="{signature}""#,
            self.merchant_id, self.certificate_serial,
        );
        let json = HeaderValue::from_static("application/json");
        let mut request = self.client.request(method, url).header(AUTHORIZATION, authorization).header(ACCEPT, &json);
        if let Some(id) = self.keys.public_key_id() {
            request = request.header("wechatpay-serial", id);
        }
        Ok(if body.is_empty() { request } else { request.header(CONTENT_TYPE, json).body(body) })
    }
}
