//! A bare `graphql-transport-ws` client.

use std::collections::VecDeque;

use futures_util::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio_tungstenite::{
    MaybeTlsStream, WebSocketStream,
    tungstenite::{self, Message, client::IntoClientRequest},
};

use super::*;

pub struct Socket {
    pub wire: WebSocketStream<MaybeTlsStream<TcpStream>>,
    unread: VecDeque<Value>,
}

impl Socket {
    pub async fn handshake(caller: &Caller, protocol: Option<&str>) -> Result<Self, Box<tungstenite::Error>> {
        let mut request = caller.url().replace("http", "ws").into_client_request().unwrap();
        request
            .headers_mut()
            .extend(protocol.map(|name| (reqwest::header::SEC_WEBSOCKET_PROTOCOL, name.parse().unwrap())));
        Ok(Self {
            wire: tokio_tungstenite::connect_async_with_config(request, None, true).await?.0,
            unread: VecDeque::new(),
        })
    }

    /// Before `connection_init`.
    pub async fn connect(caller: &Caller) -> Self {
        Self::handshake(caller, Some("graphql-transport-ws")).await.unwrap()
    }

    /// After `connection_init`, and before its answer.
    pub async fn greet(caller: &Caller) -> Self {
        let mut socket = Self::connect(caller).await;
        socket.introduce(caller).await;
        socket
    }

    pub async fn introduce(&mut self, caller: &Caller) {
        let payload = json!({ "authorization": caller.token.as_ref().map(|token| format!("Bearer {token}")) });
        self.send(json!({ "type": "connection_init", "payload": payload })).await;
    }

    pub async fn open(caller: &Caller) -> Self {
        let mut socket = Self::greet(caller).await;
        assert_eq!(socket.receive().await, json!({ "type": "connection_ack" }));
        socket
    }

    pub async fn watching(caller: &Caller, field: &str, arguments: Value) -> Self {
        let mut socket = Self::open(caller).await;
        socket.subscribe("1", field, arguments, "").await;
        socket
    }

    pub async fn subscribe(&mut self, id: &str, field: &str, arguments: Value, selection: &str) {
        self.start(id, request(field, arguments, selection)).await;
    }

    /// Returns once the server has taken the operation up.
    pub async fn start(&mut self, id: &str, payload: Value) {
        self.send(json!({ "type": "subscribe", "id": id, "payload": payload })).await;
        self.round_trip().await;
    }

    /// Says whether the server answered a ping.
    pub async fn round_trip(&mut self) -> bool {
        self.send(json!({ "type": "ping" })).await;
        loop {
            let message = self.read().await;
            if message["type"] == "pong" {
                return true;
            }
            self.unread.push_back(message.clone());
            if message["type"] == "closed" {
                return false;
            }
        }
    }

    /// A failure shows up as the close that `receive` gives next.
    pub async fn send(&mut self, message: Value) {
        let _ = self.wire.send(Message::text(message.to_string())).await;
    }

    /// A close is given as `{ type: "closed", code }`.
    pub async fn receive(&mut self) -> Value {
        match self.unread.pop_front() {
            Some(message) => message,
            None => self.read().await,
        }
    }

    async fn read(&mut self) -> Value {
        loop {
            match tokio::time::timeout(PATIENCE, self.wire.next()).await.expect("the socket stayed silent") {
                Some(Ok(Message::Text(text))) => return serde_json::from_str(&text).unwrap(),
                Some(Ok(Message::Close(frame))) => {
                    let _ = self.wire.flush().await;
                    return json!({ "type": "closed", "code": frame.map(|frame| u16::from(frame.code)) });
                }
                Some(Ok(_)) => {}
                _ => return json!({ "type": "closed" }),
            }
        }
    }

    /// The next result, or the errors that end an operation.
    pub async fn answer(&mut self) -> Answer {
        let mut message = self.receive().await;
        match message["type"].as_str() {
            Some("next") => Answer(message["payload"].take()),
            Some("error") => Answer(json!({ "errors": message["payload"] })),
            _ => panic!("not a result: {message}"),
        }
    }

    pub async fn next(&mut self) -> Value {
        self.answer().await.ok()
    }

    pub async fn take(&mut self, count: usize) -> Value {
        let mut results = Vec::new();
        while results.len() < count {
            results.push(self.next().await);
        }
        results.into()
    }

    /// The next message must be the close.
    pub async fn close_code(&mut self) -> Value {
        let mut message = self.receive().await;
        assert_eq!(message["type"], "closed", "{message}");
        message["code"].take()
    }
}
