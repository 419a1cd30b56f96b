//! The messages and close codes of `graphql-transport-ws`.

use std::borrow::Cow;

use canteen_graphql::Request;
use serde::Deserialize;
use serde_json::{Map, Value, value::RawValue};

pub const PROTOCOL: &str = "graphql-transport-ws";
pub const ACK: &str = r#"{"type":"connection_ack"}"#;
pub const PONG: &str = r#"{"type":"pong"}"#;

const ID_BYTES: usize = 256;

/// Why the server closes a socket.
#[derive(Clone, Copy)]
pub struct Close(pub u16, pub &'static str);

impl Close {
    // The stock client reconnects after these.
    pub const RESTARTING: Self = Self(1012, "Service restart");
    pub const UNAVAILABLE: Self = Self(1013, "Try again later");
    pub const TOO_MANY_SOCKETS: Self = Self(1013, "Too many sockets");
    pub const TOO_SLOW: Self = Self(1013, "Not keeping up");
    pub const FORBIDDEN: Self = Self(4403, "Forbidden");
    pub const NO_INIT: Self = Self(4408, "Connection initialisation timeout");

    // These are mistakes that it would only repeat.
    pub const TOO_BIG: Self = Self(1009, "Message too big");
    pub const MALFORMED: Self = Self(4400, "Invalid message received");
    pub const NOT_INITIALISED: Self = Self(4401, "Unauthorized");
    pub const SUBPROTOCOL: Self = Self(4406, "Subprotocol not acceptable");
    pub const ID_IN_USE: Self = Self(4409, "Subscriber for that id already exists");
    pub const SECOND_INIT: Self = Self(4429, "Too many initialisation requests");
}

pub enum Incoming<'m> {
    Init(Greeting),
    Subscribe(Id, Request<'m>),
    Complete(Id),
    Ping,
    Pong,
}

/// The payload of `connection_init`, which stands in for the headers that a browser's socket cannot set.
#[derive(Default)]
pub struct Greeting {
    pub authorization: Option<String>,
    pub accept_language: Option<String>,
}

/// An operation's id, as JSON.
#[derive(Clone, PartialEq, Eq)]
pub struct Id(Box<str>);

#[derive(Deserialize)]
struct Envelope<'m> {
    #[serde(borrow)]
    r#type: Cow<'m, str>,
    id: Option<String>,
    #[serde(borrow)]
    payload: Option<&'m RawValue>,
}

/// None if it is not a message that a client may send.
pub fn parse(text: &str) -> Option<Incoming<'_>> {
    let Envelope { r#type, id, payload } =
        serde_json::from_str(text).ok().filter(|_| text.trim_start().starts_with('{'))?;
    let id = id.filter(|id| (1..=ID_BYTES).contains(&id.len())).map(|id| Id(Value::String(id).to_string().into()));
    let payload = payload.map(RawValue::get);
    if payload.is_some_and(|json| !json.starts_with('{')) {
        return None;
    }
    Some(match &*r#type {
        "connection_init" => Incoming::Init(payload.map_or(Some(Greeting::default()), greeting)?),
        "subscribe" => Incoming::Subscribe(id?, serde_json::from_str(payload?).ok().filter(Request::is_well_formed)?),
        "complete" => Incoming::Complete(id?),
        "ping" => Incoming::Ping,
        "pong" => Incoming::Pong,
        _ => return None,
    })
}

fn greeting(json: &str) -> Option<Greeting> {
    let fields: Map<String, Value> = serde_json::from_str(json).ok()?;
    let field = |name| fields.iter().find(|(key, _)| key.eq_ignore_ascii_case(name))?.1.as_str().map(str::to_owned);
    Some(Greeting { authorization: field("authorization"), accept_language: field("accept-language") })
}

impl Id {
    pub fn next(&self, result: &str) -> String {
        [r#"{"type":"next","id":"#, &self.0, r#","payload":"#, result, "}"].concat()
    }

    pub fn error(&self, errors: &str) -> String {
        [r#"{"type":"error","id":"#, &self.0, r#","payload":"#, errors, "}"].concat()
    }

    pub fn complete(&self) -> String {
        [r#"{"type":"complete","id":"#, &self.0, "}"].concat()
    }
}
