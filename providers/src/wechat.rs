//! Signing in with WeChat: a one-use code from the diner's client becomes their openid in one app.

use reqwest::Client;
use serde::{Deserialize, Serialize};
use url::{Url, form_urlencoded};

use crate::{
    http::{Service, address},
    payment::ProviderError,
};

pub const API: &str = "https://api.weixin.qq.com";
pub(crate) const WECHAT: Service = Service("WeChat");

#[derive(Clone, Serialize, Deserialize)]
pub struct App {
    pub app_id: String,
    pub secret: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The code comes from `wx.login`.
    MiniProgram,
    /// The code comes from a visit to `authorize_url`.
    ServiceAccount,
}

/// WeChat will not vouch for this diner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refused {
    /// It is wrong, spent or expired, or stands for no real person. The client should get another.
    BadCode,
    /// WeChat takes the account for a risk.
    Blocked,
    TooOften,
}

/// It leaves out `session_key` and `access_token`, which are secret and of no use here.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Answer {
    errcode: i64,
    errmsg: String,
    openid: String,
    is_snapshotuser: i64,
}

pub async fn open_id(
    client: &Client,
    base: &Url,
    app: &App,
    kind: Kind,
    code: &str,
) -> Result<Result<String, Refused>, ProviderError> {
    let (path, code_name) = match kind {
        Kind::MiniProgram => ("/sns/jscode2session", "js_code"),
        Kind::ServiceAccount => ("/sns/oauth2/access_token", "code"),
    };
    let secret = app.secret.trim();
    let query =
        [("appid", app.app_id.trim()), ("secret", secret), (code_name, code), ("grant_type", "authorization_code")];
    let reply = WECHAT.send(client.get(address(base, path, &query))).await?;
    let answer: Answer = WECHAT.read(&reply)?;
    match answer.errcode {
        // A page shown as a snapshot gets a made-up openid, which cannot pay and is not the diner's next time.
        0 if answer.is_snapshotuser != 0 => Ok(Err(Refused::BadCode)),
        0 if reply.status.is_success() && !answer.openid.is_empty() => Ok(Ok(answer.openid)),
        0 => Err(WECHAT.error(&format!("sent no openid (HTTP {})", reply.status.as_u16()))),
        // Wrong, spent, missing and expired.
        40029 | 40163 | 41008 | 42003 => Ok(Err(Refused::BadCode)),
        40226 => Ok(Err(Refused::Blocked)),
        45011 => Ok(Err(Refused::TooOften)),
        other => Err(said(other, &answer.errmsg, secret)),
    }
}

/// WeChat's words, which may quote a secret that it was sent.
pub(crate) fn said(code: i64, words: &str, secret: &str) -> ProviderError {
    WECHAT.said(&code.to_string(), &if secret.is_empty() { words.into() } else { words.replace(secret, "[secret]") })
}

/// Where to send a browser inside WeChat. It comes back to `redirect` with `code` and `state`, and asks nothing.
pub fn authorize_url(app_id: &str, redirect: &str, state: &str) -> String {
    // WeChat matches this address against a pattern, so the order matters.
    let query = form_urlencoded::Serializer::new(String::new())
        .extend_pairs([
            ("appid", app_id),
            ("redirect_uri", redirect),
            ("response_type", "code"),
            ("scope", "snsapi_base"),
            ("state", state),
        ])
        .finish();
    format!("https://open.weixin.qq.com/connect/oauth2/authorize?{query}#wechat_redirect")
}
