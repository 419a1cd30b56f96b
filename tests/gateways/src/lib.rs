//! Stand-ins for WeChat, WeChat Pay and Stripe on loopback. Each serves until its test's runtime ends.
//!
//! They share no code with the clients, so that one mistake is not made on both sides. Amounts are in the provider's
//! own units.

#![expect(clippy::unwrap_used, reason = "only tests run this, and a panic fails them")]

mod server;
mod stripe;
mod wechat;
mod wechat_pay;

pub use stripe::Stripe;
pub use wechat::{READY_TEMPLATE, WECHAT_SECRET, Wechat};
pub use wechat_pay::WechatPay;

/// How a refund ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Done,
    Void,
    Stuck,
}

/// What goes wrong with one request. Faults queue up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// A 5xx, and no effect.
    Down,
    /// It takes effect, and then the connection drops. It waits for a POST, since a read has no effect to take.
    LoseReply,
    /// No effect, and no answer ever.
    Silence,
}

/// Signed when it is made. The test decides whether, when and how often it is sent.
#[derive(Clone, Debug)]
pub struct Callback {
    pub headers: Vec<(String, String)>,
    pub body: Vec<u8>,
    /// The `notify_url` that WeChat Pay was given.
    pub url: Option<String>,
}

impl Callback {
    /// It gives the status of the reply.
    pub async fn send(&self, url: &str) -> u16 {
        #[expect(deprecated, reason = "ring is the only cryptography in the build")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        // With no roots to load, a client is cheap to make.
        let client = reqwest::Client::builder().no_proxy().tls_certs_only([]).build().unwrap();
        let request = self.headers.iter().fold(client.post(url), |request, (name, value)| request.header(name, value));
        request.body(self.body.clone()).send().await.unwrap().status().as_u16()
    }
}

fn now() -> i64 {
    jiff::Timestamp::now().as_second()
}

/// 32 hexadecimal digits.
fn token() -> String {
    hex::encode(rand::random::<[u8; 16]>())
}

/// Whether a refund's number, `{id}-{round}`, is that of some round of this refund.
fn is_round_of(number: &str, refund_id: i64) -> bool {
    number.starts_with(&format!("{refund_id}-"))
}
