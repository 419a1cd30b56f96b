//! WeChat's sign-in, for mini-programs and service accounts, and its subscribe messages.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::{
    server::{Provider, Reply, Request, Server, field},
    token,
};

/// The secret of every app.
pub const WECHAT_SECRET: &str = "the0secret0of0every0wechat0app00";

/// The one template of every app.
pub const READY_TEMPLATE: &str = "the-template";

#[derive(Clone)]
pub struct Wechat {
    pub url: String,
    server: Server<Codes>,
}

#[derive(Default)]
struct Codes {
    grants: HashMap<String, Grant>,
    token: Option<String>,
    consents: HashMap<String, usize>,
    messages: Vec<Value>,
}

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
        self.server.provider().grants.insert(code.clone(), grant);
        code
    }

    /// The person accepts the template so many times.
    pub fn consent(&self, open_id: &str, times: usize) {
        self.server.provider().consents.insert(open_id.into(), times);
    }

    pub fn retire_tokens(&self) {
        self.server.provider().token = None;
    }

    /// Those that got through.
    pub fn messages(&self) -> Value {
        self.server.provider().messages.clone().into()
    }
}

impl Codes {
    fn issue_token(&mut self, body: &Value) -> Result<Value, (i64, &'static str)> {
        if body["secret"] != WECHAT_SECRET || body["grant_type"] != "client_credential" {
            return Err((40125, "invalid appsecret"));
        }
        Ok(json!({ "access_token": self.token.get_or_insert_with(token), "expires_in": 7200 }))
    }

    fn send(&mut self, request: &Request, body: Value) -> Result<Value, (i64, &'static str)> {
        let is_too_long = |(key, field): (&String, &Value)| {
            key.starts_with("thing") && field["value"].as_str().unwrap().chars().count() > 20
        };
        match self.consents.entry(body["touser"].as_str().unwrap().into()).or_default() {
            _ if self.token.as_deref() != Some(field(&request.query(), "access_token")) => {
                Err((40001, "invalid credential"))
            }
            _ if body["template_id"] != READY_TEMPLATE => Err((40037, "invalid template_id")),
            _ if body["data"].as_object().unwrap().iter().any(is_too_long) => Err((47003, "argument invalid!")),
            0 => Err((43101, "user refuse to accept the msg")),
            consents => {
                *consents -= 1;
                self.messages.push(body);
                Ok(json!({ "errcode": 0, "errmsg": "ok" }))
            }
        }
    }

    fn exchange(&mut self, request: &Request) -> Result<Value, (i64, &'static str)> {
        let (code_name, mut answer) = match (request.method.as_str(), request.uri.path()) {
            ("GET", "/sns/jscode2session") => ("js_code", json!({ "session_key": token() })),
            ("GET", "/sns/oauth2/access_token") => {
                ("code", json!({ "access_token": token(), "expires_in": 7200, "scope": "snsapi_base" }))
            }
            ("POST", "/cgi-bin/stable_token") => {
                return self.issue_token(&serde_json::from_slice(&request.body).unwrap());
            }
            ("POST", "/cgi-bin/message/subscribe/send") => {
                return self.send(request, serde_json::from_slice(&request.body).unwrap());
            }
            _ => return Err((40066, "invalid url")),
        };
        let query = request.query();
        let [app_id, secret, grant_type, code] =
            ["appid", "secret", "grant_type", code_name].map(|name| field(&query, name));
        match self.grants.get_mut(code) {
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
