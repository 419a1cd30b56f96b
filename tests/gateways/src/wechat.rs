//! WeChat's sign-in, for mini-programs and service accounts.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::{
    server::{Provider, Reply, Request, Server, field},
    token,
};

/// The secret of every app.
pub const WECHAT_SECRET: &str = "the0secret0of0every0wechat0app00";

#[derive(Clone)]
pub struct Wechat {
    pub url: String,
    server: Server<Codes>,
}

#[derive(Default)]
struct Codes(HashMap<String, Grant>);

struct Grant {
    app_id: String,
    open_id: String,
    spent: bool,
}

impl Wechat {
    pub async fn start() -> Self {
        let (url, server) = Server::start(Codes::default()).await;
        Self { url, server }
    }

    /// What this person's client would be given. It works once, and in that app alone.
    pub fn code_for(&self, app_id: &str, open_id: &str) -> String {
        let code = token();
        let grant = Grant { app_id: app_id.into(), open_id: open_id.into(), spent: false };
        self.server.provider().0.insert(code.clone(), grant);
        code
    }
}

impl Codes {
    fn exchange(&mut self, request: &Request) -> Result<Value, (i64, &'static str)> {
        let (code_name, mut answer) = match (request.method.as_str(), request.uri.path()) {
            ("GET", "/sns/jscode2session") => ("js_code", json!({ "session_key": token() })),
            ("GET", "/sns/oauth2/access_token") => {
                ("code", json!({ "access_token": token(), "expires_in": 7200, "scope": "snsapi_base" }))
            }
            _ => return Err((40066, "invalid url")),
        };
        let query = request.query();
        let [app_id, secret, grant_type, code] =
            ["appid", "secret", "grant_type", code_name].map(|name| field(&query, name));
        match self.0.get_mut(code) {
            _ if app_id.is_empty() => Err((41002, "appid missing")),
            _ if secret != WECHAT_SECRET => Err((40125, "invalid appsecret")),
            _ if grant_type != "authorization_code" => Err((40002, "invalid grant_type")),
            _ if code.is_empty() => Err((41008, "missing code")),
            Some(grant) if grant.app_id == app_id && grant.spent => Err((40163, "code been used")),
            Some(grant) if grant.app_id == app_id => {
                grant.spent = true;
                answer["openid"] = json!(grant.open_id);
                Ok(answer)
            }
            _ => Err((40029, "invalid code")),
        }
    }
}

impl Provider for Codes {
    fn answer(&mut self, request: &Request) -> Reply {
        let body = self
            .exchange(request)
            .unwrap_or_else(|(code, words)| json!({ "errcode": code, "errmsg": format!("{words}, rid: {}", token()) }));
        Reply::new(200, "text/plain", body.to_string())
    }
}
