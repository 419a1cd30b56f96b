//! What the stand-ins share: a listener, whole requests, and faults.

use std::{
    collections::{BTreeMap, VecDeque},
    future::pending,
    io,
    sync::Arc,
};

use axum::{
    Router,
    body::{Body, Bytes},
    extract::State,
    http::{HeaderMap, Method, StatusCode, Uri},
    response::{IntoResponse, Response},
};
use parking_lot::{MappedMutexGuard, Mutex, MutexGuard};
use serde_json::Value;
use tokio::net::TcpListener;

use crate::Fault;

pub type Fields = BTreeMap<String, String>;

pub struct Request {
    pub method: Method,
    pub uri: Uri,
    headers: HeaderMap,
    pub body: Bytes,
}

impl Request {
    /// Empty if it is missing.
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
    }

    pub fn segments(&self) -> Vec<&str> {
        self.uri.path().split('/').skip(1).collect()
    }

    pub fn query(&self) -> Fields {
        fields(self.uri.query().unwrap_or_default().as_bytes())
    }
}

pub fn fields(encoded: &[u8]) -> Fields {
    url::form_urlencoded::parse(encoded).into_owned().collect()
}

/// Empty if it is missing.
pub fn field<'a>(fields: &'a Fields, name: &str) -> &'a str {
    fields.get(name).map_or("", String::as_str)
}

#[derive(Clone)]
pub struct Reply {
    pub status: u16,
    pub headers: Vec<(String, String)>,
    pub body: Vec<u8>,
}

impl Reply {
    pub fn new(status: u16, media_type: &str, body: impl Into<Vec<u8>>) -> Self {
        Self { status, headers: vec![("content-type".into(), media_type.into())], body: body.into() }
    }

    pub fn json(status: u16, body: &Value) -> Self {
        Self::new(status, "application/json", body.to_string())
    }
}

pub trait Provider: Send + 'static {
    fn answer(&mut self, request: &Request) -> Reply;
}

struct Shared<P> {
    provider: P,
    faults: VecDeque<Fault>,
}

pub struct Server<P>(Arc<Mutex<Shared<P>>>);

impl<P> Clone for Server<P> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<P: Provider> Server<P> {
    /// It gives the server's URL too.
    pub async fn start(provider: P) -> (String, Self) {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let server = Self(Arc::new(Mutex::new(Shared { provider, faults: VecDeque::new() })));
        tokio::spawn(axum::serve(listener, Router::new().fallback(serve).with_state(server.clone())).into_future());
        (url, server)
    }

    pub fn provider(&self) -> MappedMutexGuard<'_, P> {
        MutexGuard::map(self.0.lock(), |shared| &mut shared.provider)
    }

    pub fn fail_next(&self, fault: Fault) {
        self.0.lock().faults.push_back(fault);
    }
}

async fn serve<P: Provider>(
    State(server): State<Server<P>>,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
    body: Bytes,
) -> Response {
    let fault = server.0.lock().faults.pop_front_if(|fault| *fault != Fault::LoseReply || method == Method::POST);
    match fault {
        Some(Fault::Down) => return (StatusCode::BAD_GATEWAY, "<html>Bad Gateway</html>").into_response(),
        Some(Fault::Silence) => return pending().await,
        Some(Fault::LoseReply) | None => {}
    }
    let reply = server.provider().answer(&Request { method, uri, headers, body });
    if fault.is_some() {
        // A body that fails makes the server drop the connection.
        return Body::from_stream(futures_util::stream::iter([Err::<Bytes, _>(io::Error::other("lost"))]))
            .into_response();
    }
    let response = Response::builder().status(reply.status);
    let response = reply.headers.into_iter().fold(response, |response, (name, value)| response.header(name, value));
    response.body(reply.body.into()).unwrap()
}
