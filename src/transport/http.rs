//! GraphQL over HTTP, with the statuses of the `graphql-http` audit.

use std::sync::Arc;

use axum::{
    body::{Body, HttpBody},
    extract::{Query, Request as HttpRequest, State},
    http::{HeaderValue, Method, StatusCode, header, request::Parts},
    response::{IntoResponse, Response},
};
use canteen_domain::{Error, Language, Text, accounts::sessions::Session, limits::UPLOAD_BYTES, text};
use canteen_graphql::{Client, Files, Rejection, Reply, Request};
use canteen_platform::trace;
use canteen_web::negotiation::{accepts_gzip, already_has};
use serde::Deserialize;
use serde_json::value::RawValue;
use tracing::{Instrument, Span};

use super::{
    BODY_BYTES, OPERATIONS_PER_BATCH, Transport,
    headers::{self, MediaType},
    multipart::{self, Unreadable},
    origin, socket,
};

/// Below this, compressing saves less than a packet.
const COMPRESS_FROM_BYTES: usize = 1400;

pub(super) async fn get(State(transport): State<Arc<Transport>>, request: HttpRequest) -> Response {
    let (parts, _) = request.into_parts();
    if parts.headers.contains_key(header::UPGRADE) && parts.headers.contains_key(header::SEC_WEBSOCKET_KEY) {
        return Box::pin(socket::upgrade(transport, parts)).await;
    }
    let exchange = Exchange::new(&transport, &parts);
    exchange.respond(exchange.get().await)
}

pub(super) async fn post(State(transport): State<Arc<Transport>>, request: HttpRequest) -> Response {
    let (parts, body) = request.into_parts();
    let exchange = Exchange::new(&transport, &parts);
    exchange.respond(exchange.post(body).await)
}

/// A request that did not run. With no status, the media type decides.
struct Failure(Option<StatusCode>, Rejection);

impl From<Rejection> for Failure {
    fn from(rejection: Rejection) -> Self {
        Self(None, rejection)
    }
}

fn refuse(status: StatusCode, message: Text) -> Failure {
    Failure(Some(status), Rejection::bad_request(message))
}

fn malformed(cause: impl std::fmt::Display) -> Failure {
    refuse(
        StatusCode::BAD_REQUEST,
        text!("This is not a GraphQL request: {cause}", "这不是有效的 GraphQL 请求：{cause}"),
    )
}

fn too_slow(_: tokio::time::error::Elapsed) -> Failure {
    refuse(StatusCode::REQUEST_TIMEOUT, text!("The body took too long to arrive.", "接收请求体超时。"))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Parameters {
    query: Option<String>,
    operation_name: Option<String>,
    variables: Option<String>,
    extensions: Option<String>,
}

struct Exchange<'r> {
    transport: &'r Transport,
    parts: &'r Parts,
    media_type: Option<MediaType>,
    language: Language,
    request_id: HeaderValue,
}

impl<'r> Exchange<'r> {
    fn new(transport: &'r Transport, parts: &'r Parts) -> Self {
        let language = headers::language(headers::text(&parts.headers, header::ACCEPT_LANGUAGE));
        let request_id = origin::request_id(parts, &transport.config.trusted_proxies);
        Self { transport, parts, media_type: headers::media_type(&parts.headers), language, request_id }
    }

    async fn get(&self) -> Result<Reply, Failure> {
        fn json(text: Option<&str>) -> Result<Option<&RawValue>, Failure> {
            text.filter(|text| !text.is_empty()).map_or(Ok(None), serde_json::from_str).map_err(malformed)
        }
        let Query(given) = Query::<Parameters>::try_from_uri(&self.parts.uri).map_err(malformed)?;
        let request = Request {
            query: given.query.as_deref().map(Into::into),
            operation_name: given.operation_name.as_deref().map(Into::into),
            variables: json(given.variables.as_deref())?,
            extensions: json(given.extensions.as_deref())?,
        };
        self.run(&request, None).await
    }

    async fn post(&self, body: Body) -> Result<Reply, Failure> {
        if !headers::sends_json(&self.parts.headers) {
            if let Some(Ok(boundary)) =
                headers::text(&self.parts.headers, header::CONTENT_TYPE).map(multer::parse_boundary)
            {
                return Box::pin(self.upload(body, boundary)).await;
            }
            let message = text!("Send application/json, in UTF-8.", "请以 UTF-8 编码发送 application/json。");
            return Err(refuse(StatusCode::UNSUPPORTED_MEDIA_TYPE, message));
        }
        let too_large = || {
            refuse(
                StatusCode::PAYLOAD_TOO_LARGE,
                text!("The body is over {BODY_BYTES} bytes.", "请求体超过 {BODY_BYTES} 字节。"),
            )
        };
        if body.size_hint().lower() > BODY_BYTES as u64 {
            return Err(too_large());
        }
        let body =
            tokio::time::timeout(self.transport.config.timeouts.body, axum::body::to_bytes(body, BODY_BYTES)).await;
        // Any other failure means that the client has gone, and will not read the answer.
        let body = body.map_err(too_slow)?.map_err(|_| too_large())?;
        if body.trim_ascii_start().starts_with(b"[") {
            return Box::pin(self.run_batch(serde_json::from_slice(&body).map_err(malformed)?)).await;
        }
        self.run(&serde_json::from_slice(&body).map_err(malformed)?, None).await
    }

    /// Staff alone, which is settled before the body is read. Another site's form cannot send their token.
    async fn upload(&self, body: Body, boundary: String) -> Result<Reply, Failure> {
        let session = self.session().await?.ok_or(Rejection::from(Error::Unauthenticated))?;
        session.viewer.staff().map_err(Rejection::from)?;
        let too_large = || {
            refuse(
                StatusCode::PAYLOAD_TOO_LARGE,
                text!("The file is over {UPLOAD_BYTES} bytes.", "文件超过 {UPLOAD_BYTES} 字节。"),
            )
        };
        if body.size_hint().lower() > multipart::WHOLE_BYTES {
            return Err(too_large());
        }
        let read = async { (self.transport.uploads.acquire().await, multipart::read(body, boundary).await) };
        let (_turn, read) =
            tokio::time::timeout(self.transport.config.timeouts.upload, read).await.map_err(too_slow)?;
        let (json, files) = read.map_err(|unreadable| match unreadable {
            Unreadable::TooLarge => too_large(),
            Unreadable::Malformed(cause) => malformed(cause),
        })?;
        self.run(&serde_json::from_slice(&json).map_err(malformed)?, files).await
    }

    async fn session(&self) -> Result<Option<Session>, Rejection> {
        match headers::text(&self.parts.headers, header::AUTHORIZATION).and_then(headers::bearer) {
            Some(token) => Ok(Session::of(self.transport.api.app(), token).await?),
            None => Ok(None),
        }
    }

    /// One after another, so that a batch can hold no more of the server than a single request.
    async fn run_batch(&self, requests: Vec<&RawValue>) -> Result<Reply, Failure> {
        if !(1..=OPERATIONS_PER_BATCH).contains(&requests.len()) {
            let message = text!(
                "A batch must have 1 to {OPERATIONS_PER_BATCH} requests.",
                "批量请求必须包含 1 到 {OPERATIONS_PER_BATCH} 个请求。"
            );
            return Err(refuse(StatusCode::BAD_REQUEST, message));
        }
        let requests: Vec<Request> = requests
            .iter()
            .map(|json| serde_json::from_str(json.get()))
            .collect::<Result<_, _>>()
            .map_err(malformed)?;
        let mut replies = Vec::new();
        for request in &requests {
            replies.push(self.run(request, None).await.unwrap_or_else(|failure| self.errors(failure.1)).json);
        }
        Ok(Reply::uncached([b"[", &replies.join(&b',')[..], b"]"].concat()))
    }

    async fn run(&self, request: &Request<'_>, files: Files) -> Result<Reply, Failure> {
        if self.media_type.is_none() {
            let message = text!(
                "Accept application/graphql-response+json or application/json.",
                "Accept 必须包含 application/json。"
            );
            return Err(refuse(StatusCode::NOT_ACCEPTABLE, message));
        }
        if !request.is_well_formed() {
            return Err(malformed("it needs a query, and its variables and extensions must be objects"));
        }
        let api = &self.transport.api;
        let operation = api.prepare(request).await?;
        if operation.is_mutation() && self.parts.method != Method::POST {
            return Err(refuse(
                StatusCode::METHOD_NOT_ALLOWED,
                text!("Send mutations by POST.", "请使用 POST 发送 mutation。"),
            ));
        }
        let (address, variables) =
            (origin::address(self.parts, &self.transport.config.trusted_proxies), request.variables());
        let client = Client { session: None, language: self.language, address, files };
        // A span would be a good part of the cost of a cached menu.
        if operation.is_public() {
            return Ok(api.execute(&operation, variables, client).await?);
        }
        let execute =
            async { api.execute(&operation, variables, Client { session: self.session().await?, ..client }).await };
        Ok(Box::pin(execute).instrument(self.span(operation.name())).await?)
    }

    /// It holds nothing of the variables or the headers, where secrets are.
    fn span(&self, operation: Option<&str>) -> Span {
        let request_id = self.request_id.to_str().unwrap_or_default();
        let span = tracing::info_span!("request", request_id, operation, otel.kind = "server");
        trace::follow(span, self.parts.headers.get(trace::HEADER).and_then(|parent| parent.to_str().ok()))
    }

    fn errors(&self, rejection: Rejection) -> Reply {
        let errors = self.span(None).in_scope(|| rejection.into_json(self.transport.api.app(), self.language));
        Reply::uncached(format!(r#"{{"errors":{errors}}}"#))
    }

    fn status(&self, rejection: &Rejection) -> StatusCode {
        match rejection {
            // Old clients take any other status under plain JSON for a fault of the network.
            _ if self.media_type != Some(MediaType::GraphqlResponse) => StatusCode::OK,
            Rejection::PersistedQueryNotFound => StatusCode::OK,
            _ if rejection.is_fault() => StatusCode::SERVICE_UNAVAILABLE,
            _ => StatusCode::BAD_REQUEST,
        }
    }

    fn respond(&self, result: Result<Reply, Failure>) -> Response {
        let (status, reply) = match result {
            Ok(reply) => (StatusCode::OK, reply),
            Err(Failure(status, rejection)) => {
                (status.unwrap_or_else(|| self.status(&rejection)), self.errors(rejection))
            }
        };
        let asked = &self.parts.headers;
        let unchanged = self.parts.method != Method::POST
            && reply.etag().is_some_and(|etag| str::from_utf8(etag).is_ok_and(|etag| already_has(asked, etag)));
        let compress = !unchanged && reply.json.len() >= COMPRESS_FROM_BYTES && accepts_gzip(asked);
        let mut response = match (unchanged, compress) {
            (true, _) => StatusCode::NOT_MODIFIED.into_response(),
            (_, true) => (status, Body::from(reply.gzipped())).into_response(),
            _ => (status, Body::from(reply.json.clone())).into_response(),
        };
        let sent = response.headers_mut();
        sent.insert(origin::REQUEST_ID, self.request_id.clone());
        let mut set = |name, value| _ = sent.insert(name, HeaderValue::from_static(value));
        set(header::CONTENT_TYPE, self.media_type.unwrap_or(MediaType::Json).content_type());
        set(header::X_CONTENT_TYPE_OPTIONS, "nosniff");
        if compress {
            set(header::CONTENT_ENCODING, "gzip");
        }
        if status == StatusCode::METHOD_NOT_ALLOWED {
            set(header::ALLOW, "POST");
        }
        match reply.etag().and_then(|etag| HeaderValue::from_maybe_shared(etag.clone()).ok()) {
            Some(etag) => {
                set(header::CACHE_CONTROL, "no-cache");
                set(header::VARY, "accept, accept-encoding, accept-language");
                sent.insert(header::ETAG, etag);
            }
            None => set(header::CACHE_CONTROL, "no-store"),
        }
        response
    }
}
