//! Outside services, each behind a small interface.

pub mod escpos;
mod http;
mod numbers;
pub mod objects;
pub mod payment;
mod signed;
pub mod stripe;
pub mod vault;
pub mod wechat;
pub mod wechat_messages;
pub mod wechat_pay;

pub use http::client;
pub use reqwest::{Client, header::HeaderMap};

/// A credential that cannot be what the provider issued.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{field} is not in the form that the provider issues")]
pub struct BadCredential {
    /// Its name in the API, such as `privateKey`.
    pub field: &'static str,
}

/// A one-word credential without the blanks that pasting adds. What passes is safe in a header or a URL.
fn word(pasted: &str, field: &'static str) -> Result<String, BadCredential> {
    let word = pasted.trim();
    let plain = !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    plain.then(|| word.to_owned()).ok_or(BadCredential { field })
}

/// Must come before any HTTP client is made: none has cryptography of its own.
#[expect(deprecated, reason = "ring lacks post-quantum key exchange, and is what the database and broker drivers use")]
pub fn install_cryptography() {
    // It fails only if this has been done already.
    let _ = rustls::crypto::ring::default_provider().install_default();
}
