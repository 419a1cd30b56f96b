//! A server that gives the replies it is handed, in order, for what a well-behaved stand-in never says.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex},
};

use axum::{
    Router,
    http::{HeaderMap, Method, StatusCode, Uri},
    response::{IntoResponse, Response},
};
use tokio::net::TcpListener;

use super::header_map;

#[derive(Clone)]
pub struct Seen {
    pub method: Method,
    pub uri: Uri,
    pub headers: HeaderMap,
    pub body: String,
}

#[derive(Clone)]
pub struct Script {
    pub url: String,
    replies: Arc<Mutex<VecDeque<Response>>>,
    seen: Arc<Mutex<Vec<Seen>>>,
}

impl Script {
    pub async fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let script = Self { url, replies: Arc::default(), seen: Arc::default() };
        let Self { replies, seen, .. } = script.clone();
        let answer = async move |method, uri, headers, body| {
            seen.lock().unwrap().push(Seen { method, uri, headers, body });
            replies.lock().unwrap().pop_front().expect("the script has a reply left")
        };
        tokio::spawn(axum::serve(listener, Router::new().fallback(answer)).into_future());
        script
    }

    pub fn reply(&self, status: u16, body: impl ToString) {
        self.reply_with(status, &[], body);
    }

    pub fn reply_with(&self, status: u16, headers: &[(String, String)], body: impl ToString) {
        let reply = (StatusCode::from_u16(status).unwrap(), header_map(headers), body.to_string());
        self.replies.lock().unwrap().push_back(reply.into_response());
    }

    pub fn seen(&self) -> Vec<Seen> {
        self.seen.lock().unwrap().clone()
    }
}
