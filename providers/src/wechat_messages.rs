//! A mini-program's subscribe messages. One consent from a user lets one through.

use std::collections::BTreeMap;

use reqwest::Client;
use serde::Deserialize;
use serde_json::json;
use url::Url;

use crate::{
    http::address,
    payment::ProviderError,
    wechat::{App, WECHAT, said},
};

const THING_UNITS: usize = 20;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Answer {
    errcode: Option<i64>,
    errmsg: String,
    access_token: String,
    expires_in: i64,
}

/// Gives a token and its seconds. Asking for a stable one does not retire the one that another server holds.
pub async fn access_token(client: &Client, base: &Url, app: &App) -> Result<(String, i64), ProviderError> {
    let body = json!({ "grant_type": "client_credential", "appid": app.app_id, "secret": app.secret });
    let reply = WECHAT.send(client.post(address(base, "/cgi-bin/stable_token", &[])).json(&body)).await?;
    let answer: Answer = WECHAT.read(&reply)?;
    if answer.access_token.is_empty() {
        return Err(said(answer.errcode.unwrap_or_default(), &answer.errmsg, &app.secret));
    }
    Ok((answer.access_token, answer.expires_in))
}

pub struct Message {
    pub open_id: String,
    pub template_id: String,
    /// The mini-program's page that a tap opens.
    pub page: String,
    /// By keyword.
    pub fields: Vec<(String, String)>,
}

pub enum Sent {
    /// Or its reader has not agreed to it.
    Done,
    /// The token has been retired.
    NeedsToken(ProviderError),
    /// The template, the page or a field is wrong, so a repeat would fail too.
    Never(ProviderError),
}

/// The kind of a keyword such as `thing12`.
pub fn kind_of(key: &str) -> Option<&str> {
    Some(key.trim_end_matches(|c: char| c.is_ascii_digit())).filter(|kind| kind.len() < key.len())
}

fn fitted(key: &str, value: &str) -> String {
    if kind_of(key) != Some("thing") || value.encode_utf16().count() <= THING_UNITS {
        return value.into();
    }
    let mut units = 0;
    let fits = |letter: &char| {
        units += letter.len_utf16();
        units < THING_UNITS
    };
    value.chars().take_while(fits).chain(['…']).collect()
}

pub async fn send(client: &Client, base: &Url, token: &str, message: &Message) -> Result<Sent, ProviderError> {
    let data: BTreeMap<_, _> =
        message.fields.iter().map(|(key, value)| (key, json!({ "value": fitted(key, value) }))).collect();
    let body = json!({
        "touser": message.open_id, "template_id": message.template_id, "page": message.page, "data": data,
        "miniprogram_state": "formal", "lang": "zh_CN",
    });
    let url = address(base, "/cgi-bin/message/subscribe/send", &[("access_token", token)]);
    let answer: Answer = WECHAT.read(&WECHAT.send(client.post(url).json(&body)).await?)?;
    match answer.errcode {
        Some(0 | 43101) => Ok(Sent::Done),
        Some(code @ (40003 | 40037 | 41030 | 47003)) => Ok(Sent::Never(said(code, &answer.errmsg, token))),
        Some(code @ (40001 | 40014 | 42001)) => Ok(Sent::NeedsToken(said(code, &answer.errmsg, token))),
        code => Err(said(code.unwrap_or(-1), &answer.errmsg, token)),
    }
}
