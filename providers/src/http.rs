//! Calls that are bounded in time and size, and whose errors never show the request.

use std::{error::Error, iter::successors, time::Duration};

use reqwest::{Client, RequestBuilder, StatusCode, header::HeaderMap, redirect::Policy};
use serde::de::DeserializeOwned;
use url::Url;

use crate::payment::ProviderError;

const CONNECT_PATIENCE: Duration = Duration::from_secs(4);
const PATIENCE: Duration = Duration::from_secs(8);
const REPLY_BYTES: usize = 1 << 20;
const QUOTED_CHARACTERS: usize = 200;

/// One serves every provider and merchant.
pub fn client() -> Result<Client, ProviderError> {
    crate::install_cryptography();
    Client::builder()
        // WeChat Pay refuses a request without one.
        .user_agent(concat!("Canteen/", env!("CARGO_PKG_VERSION")))
        .redirect(Policy::none())
        .connect_timeout(CONNECT_PATIENCE)
        .timeout(PATIENCE)
        .build()
        .map_err(|error| ProviderError(format!("cannot make an HTTP client: {}", root_cause(error))))
}

pub fn address(base: &Url, path: &str, query: &[(&str, &str)]) -> Url {
    let mut url = base.clone();
    url.set_path(path);
    url.set_query(None);
    if !query.is_empty() {
        url.query_pairs_mut().extend_pairs(query);
    }
    url
}

pub struct Reply {
    pub status: StatusCode,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
}

/// A provider, by the name that its errors bear.
#[derive(Clone, Copy)]
pub struct Service(pub &'static str);

impl Service {
    pub async fn send(self, request: RequestBuilder) -> Result<Reply, ProviderError> {
        self.fetch(request, REPLY_BYTES).await
    }

    pub async fn fetch(self, request: RequestBuilder, most_bytes: usize) -> Result<Reply, ProviderError> {
        let mut response = request.send().await.map_err(|error| self.unanswered(error))?;
        let mut body = Vec::new();
        while let Some(chunk) = response.chunk().await.map_err(|error| self.unanswered(error))? {
            if body.len() + chunk.len() > most_bytes {
                return Err(self.error("sent a reply that is too long"));
            }
            body.extend_from_slice(&chunk);
        }
        Ok(Reply { status: response.status(), headers: std::mem::take(response.headers_mut()), body })
    }

    /// It ignores the media type, which WeChat gets wrong, and the parser's words, which quote the reply.
    pub fn read<T: DeserializeOwned>(self, reply: &Reply) -> Result<T, ProviderError> {
        serde_json::from_slice(&reply.body)
            .map_err(|_| self.error(&format!("sent a reply that cannot be read (HTTP {})", reply.status.as_u16())))
    }

    pub fn error(self, what: &str) -> ProviderError {
        ProviderError(format!("{} {what}", self.0))
    }

    /// The provider's own words, on one short line.
    pub fn said(self, code: &str, message: &str) -> ProviderError {
        let words = format!("{code}: {message}");
        let words: String = words.chars().filter(|letter| !letter.is_control()).take(QUOTED_CHARACTERS).collect();
        self.error(&format!("answered {words}"))
    }

    fn unanswered(self, error: reqwest::Error) -> ProviderError {
        if error.is_timeout() {
            self.error("did not answer in time")
        } else {
            self.error(&format!("did not answer: {}", root_cause(error)))
        }
    }
}

/// Without the URL, where WeChat wants its secret.
fn root_cause(error: reqwest::Error) -> String {
    let error = error.without_url();
    successors(Some(&error as &dyn Error), |&error| error.source()).last().map(ToString::to_string).unwrap_or_default()
}

/// Why a call gave no result: the provider said no, for a reason that the caller may expect, or anything else.
pub enum Failure<Reason> {
    Refused(Reason, ProviderError),
    Failed(ProviderError),
}

impl<Reason> From<ProviderError> for Failure<Reason> {
    fn from(error: ProviderError) -> Self {
        Self::Failed(error)
    }
}

impl<Reason> From<Failure<Reason>> for ProviderError {
    fn from((Failure::Refused(_, error) | Failure::Failed(error)): Failure<Reason>) -> Self {
        error
    }
}
