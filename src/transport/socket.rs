//! One `graphql-transport-ws` socket. What it holds while idle is kept small, so rare steps are boxed.

use std::{future::poll_fn, pin::pin, sync::Arc, task::Poll, time::Duration};

use async_graphql_axum::GraphQLProtocol;
use axum::{
    extract::{
        FromRequestParts, WebSocketUpgrade,
        ws::{CloseFrame, Message, WebSocket},
    },
    http::{StatusCode, header, request::Parts},
    response::{IntoResponse, Response},
};
use canteen_domain::{accounts::sessions::Session, text};
use canteen_graphql::{Client, Rejection, Request, Updates};
use canteen_platform::task::detached;
use futures_util::{FutureExt, StreamExt};
use tokio::time::{Instant, timeout};
use tracing::Instrument;

use super::{
    BODY_BYTES, OPERATIONS_PER_SOCKET, Transport, headers,
    messages::{self, Close, Greeting, Id, Incoming},
    origin,
    socket_caps::Seat,
};

/// The default is 128 KiB for each socket, zeroed before every read.
const READ_BUFFER_BYTES: usize = 512;
const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);

pub(super) async fn upgrade(transport: Arc<Transport>, mut parts: Parts) -> Response {
    let upgrade = match WebSocketUpgrade::from_request_parts(&mut parts, &()).await {
        Ok(upgrade) => upgrade.protocols([messages::PROTOCOL]),
        Err(rejection) => return rejection.into_response(),
    };
    // A client of the older protocol would drop a handshake that names none, and never learn why.
    if upgrade.selected_protocol().is_none() && GraphQLProtocol::from_request_parts(&mut parts, &()).await.is_ok() {
        return (StatusCode::BAD_REQUEST, format!("Use the subprotocol {}.\n", messages::PROTOCOL)).into_response();
    }
    let address = origin::address(&parts, &transport.config.trusted_proxies);
    let Some(seat) = transport.sockets.seat_for_address(transport.config.socket_caps, address) else {
        return (StatusCode::TOO_MANY_REQUESTS, "Too many sockets from this address.\n").into_response();
    };
    let header = |name| headers::text(&parts.headers, name).map(str::to_owned);
    let sent = Box::new(Greeting {
        authorization: header(header::AUTHORIZATION),
        accept_language: header(header::ACCEPT_LANGUAGE),
    });
    let running = transport.tasks.token();
    let upgrade = upgrade
        .read_buffer_size(READ_BUFFER_BYTES)
        .write_buffer_size(0)
        .max_message_size(BODY_BYTES)
        .max_frame_size(BODY_BYTES);
    upgrade.on_upgrade(move |wire| {
        let client = Client { session: None, language: Default::default(), address, files: None };
        let socket = Socket { transport, wire, client, operations: Vec::new(), seats: (seat, Seat::default()) };
        // A task of its own, which lets go of the handshake's memory.
        tokio::spawn(Box::new(socket).run(sent).map(|()| drop(running)));
        std::future::ready(())
    })
}

struct Socket {
    transport: Arc<Transport>,
    wire: WebSocket,
    client: Client,
    operations: Vec<(Id, Updates)>,
    seats: (Seat, Seat),
}

/// None: the client has gone.
type Ending = Option<Close>;

enum Step {
    Received(Option<Result<Message, axum::Error>>),
    Result(Option<Result<Arc<str>, Rejection>>),
    Ping,
}

impl Socket {
    async fn run(mut self: Box<Self>, sent: Box<Greeting>) {
        self.transport.api.app().metrics.sockets.inc();
        let ending = match Box::pin(self.greet(sent)).await {
            Ok(()) => self.serve().await.err().flatten(),
            Err(ending) => ending,
        };
        self.operations.clear();
        self.transport.api.app().metrics.sockets.dec();
        Box::pin(self.close(ending)).await;
    }

    /// Up to `connection_ack`. `sent` holds the handshake's headers, which the payload overrides.
    async fn greet(&mut self, sent: Box<Greeting>) -> Result<(), Ending> {
        if self.wire.protocol().is_none() {
            return Err(Some(Close::SUBPROTOCOL));
        }
        let transport = self.transport.clone();
        let given =
            transport.stopping.run_until_cancelled(timeout(transport.config.timeouts.init, self.await_init())).await;
        let given = given.ok_or(Close::RESTARTING)?.map_err(|_| Close::NO_INIT)??;
        self.client.language = headers::language(given.accept_language.or(sent.accept_language).as_deref());
        if let Some(authorization) = given.authorization.or(sent.authorization).filter(|value| !value.is_empty()) {
            let token = headers::bearer(&authorization).ok_or(Close::FORBIDDEN)?;
            let session = Session::of(transport.api.app(), token)
                .await
                .map_err(|_| Close::UNAVAILABLE)?
                .ok_or(Close::FORBIDDEN)?;
            let seat = transport.sockets.seat_for_account(transport.config.socket_caps, &session.viewer);
            self.seats.1 = seat.ok_or(Close::TOO_MANY_SOCKETS)?;
            self.client.session = Some(session);
        }
        self.send(messages::ACK).await
    }

    async fn await_init(&mut self) -> Result<Greeting, Ending> {
        loop {
            let Some(text) = text_of(self.wire.recv().await)? else { continue };
            match messages::parse(text.as_str()).ok_or(Close::MALFORMED)? {
                Incoming::Init(greeting) => return Ok(greeting),
                Incoming::Subscribe(..) => return Err(Some(Close::NOT_INITIALISED)),
                Incoming::Ping => self.send(messages::PONG).await?,
                Incoming::Complete(_) | Incoming::Pong => {}
            }
        }
    }

    async fn serve(&mut self) -> Result<(), Ending> {
        let (transport, session) = (self.transport.clone(), self.client.session.clone());
        let (app, between_pings) = (transport.api.app(), transport.config.timeouts.ping);
        let mut stopping = pin!(transport.stopping.child_token().cancelled_owned());
        let mut signed_out = pin!(async {
            match &session {
                Some(session) => session.ended(app).await,
                None => std::future::pending().await,
            }
        });
        let (mut ping, mut heard) = (pin!(tokio::time::sleep(between_pings)), true);
        loop {
            let step = tokio::select! {
                biased;
                () = &mut stopping => return Err(Some(Close::RESTARTING)),
                () = &mut signed_out => return Err(Some(Close::FORBIDDEN)),
                received = self.wire.recv() => Step::Received(received),
                () = &mut ping => Step::Ping,
                result = next_result(&mut self.operations) => Step::Result(result),
            };
            match step {
                Step::Received(received) => {
                    heard = true;
                    if let Some(text) = text_of(received)? {
                        Box::pin(self.receive(text.as_str())).await?;
                    }
                }
                Step::Ping => {
                    if !std::mem::take(&mut heard) {
                        return Err(Some(Close::TOO_SLOW));
                    }
                    ping.as_mut().reset(Instant::now() + between_pings);
                    self.send(Message::Ping(Default::default())).await?;
                }
                Step::Result(result) => {
                    let message = self.message_for(result)?;
                    self.send(message).await?;
                }
            }
        }
    }

    /// The result is that of the last operation, where `next_result` leaves it.
    fn message_for(&mut self, result: Option<Result<Arc<str>, Rejection>>) -> Result<String, Ending> {
        // A timer may fire late; nothing may be sent on the strength of a token that has run out.
        if self.client.session.as_ref().is_some_and(|session| session.has_ended(self.transport.api.app())) {
            return Err(Some(Close::FORBIDDEN));
        }
        let (id, updates) = self.operations.pop().ok_or(None)?;
        match result {
            Some(Ok(json)) => {
                let message = id.next(&json);
                self.operations.push((id, updates));
                Ok(message)
            }
            Some(Err(rejection)) => self.error_for(&id, rejection),
            None => Ok(id.complete()),
        }
    }

    /// A client gives up an operation that ends in `error`, but resumes it after a reconnect.
    fn error_for(&self, id: &Id, rejection: Rejection) -> Result<String, Ending> {
        let passing = rejection.is_fault();
        let errors = rejection.into_json(self.transport.api.app(), self.client.language);
        if passing { Err(Some(Close::UNAVAILABLE)) } else { Ok(id.error(&errors)) }
    }

    async fn receive(&mut self, text: &str) -> Result<(), Ending> {
        match messages::parse(text).ok_or(Close::MALFORMED)? {
            Incoming::Init(_) => return Err(Some(Close::SECOND_INIT)),
            Incoming::Subscribe(id, _) if self.operations.iter().any(|(running, _)| *running == id) => {
                return Err(Some(Close::ID_IN_USE));
            }
            // Opened before the next message is read, so the pong to a later ping means that it is live.
            Incoming::Subscribe(id, request) => {
                match start(&self.transport, self.client.clone(), self.operations.len(), &request).await {
                    Ok(updates) => {
                        self.operations.reserve_exact(1);
                        self.operations.push((id, updates));
                    }
                    Err(rejection) => self.send(self.error_for(&id, rejection)?).await?,
                }
            }
            Incoming::Complete(id) => self.operations.retain(|(running, _)| *running != id),
            Incoming::Ping => self.send(messages::PONG).await?,
            Incoming::Pong => {}
        }
        Ok(())
    }

    /// A client that cannot keep up is closed, so that it reconnects and resumes. It is never skipped past.
    async fn send(&mut self, message: impl Into<Message>) -> Result<(), Ending> {
        let sent = timeout(self.transport.config.timeouts.send, self.wire.send(message.into())).await;
        sent.map_err(|_| Close::TOO_SLOW)?.map_err(|_| None)
    }

    /// Reading on lets the closing handshake finish. Hanging up on unread data would reset the connection, and the
    /// client would never see the code.
    async fn close(&mut self, ending: Ending) {
        let handshake = async {
            if let Some(Close(code, reason)) = ending {
                let _ = self.wire.send(Message::Close(Some(CloseFrame { code, reason: reason.into() }))).await;
            }
            while let Some(Ok(_)) = self.wire.recv().await {}
        };
        let _ = timeout(CLOSE_TIMEOUT, handshake).await;
    }
}

async fn start(
    transport: &Transport,
    client: Client,
    running: usize,
    request: &Request<'_>,
) -> Result<Updates, Rejection> {
    if running >= OPERATIONS_PER_SOCKET {
        let message = text!(
            "A socket may run {OPERATIONS_PER_SOCKET} operations at once.",
            "一个连接最多同时运行 {OPERATIONS_PER_SOCKET} 个操作。"
        );
        return Err(Rejection::bad_request(message));
    }
    let api = transport.api.clone();
    let operation = api.prepare(request).await?;
    if operation.is_subscription() {
        return api.subscribe(operation, request.variables(), client).await;
    }
    let variables = request.variables().to_owned();
    let span = tracing::info_span!("request", request_id = %rand::random::<u64>(), operation = operation.name());
    let reply = detached(async move { api.execute(&operation, &variables, client).await }.instrument(span));
    let json = async { Ok(String::from_utf8_lossy(&reply.await?.json).into()) };
    Ok(json.into_stream().boxed())
}

/// The next result of any operation. That operation is moved to the end, which also gives each its turn.
fn next_result(operations: &mut [(Id, Updates)]) -> impl Future<Output = Option<Result<Arc<str>, Rejection>>> {
    poll_fn(|cx| {
        for i in 0..operations.len() {
            if let Poll::Ready(result) = operations[i].1.poll_next_unpin(cx) {
                operations[i..].rotate_left(1);
                return Poll::Ready(result);
            }
        }
        Poll::Pending
    })
}

/// None for a control frame.
fn text_of(received: Option<Result<Message, axum::Error>>) -> Result<Option<axum::extract::ws::Utf8Bytes>, Ending> {
    match received {
        Some(Ok(Message::Text(text))) => Ok(Some(text)),
        Some(Ok(Message::Ping(_) | Message::Pong(_))) => Ok(None),
        Some(Ok(Message::Binary(_))) => Err(Some(Close::MALFORMED)),
        Some(Ok(Message::Close(_))) | None => Err(None),
        Some(Err(error)) => Err(match error.into_inner().downcast::<tungstenite::Error>().as_deref() {
            Ok(tungstenite::Error::Capacity(_)) => Some(Close::TOO_BIG),
            Ok(tungstenite::Error::Utf8(_)) => Some(Close::MALFORMED),
            _ => None,
        }),
    }
}
