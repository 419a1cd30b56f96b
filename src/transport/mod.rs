//! GraphQL over HTTP and over WebSocket, files, providers' callbacks, and the health checks.

mod callbacks;
mod connections;
mod files;
mod headers;
mod http;
mod messages;
mod multipart;
mod origin;
mod socket;
mod socket_caps;

use std::{sync::Arc, time::Duration};

use axum::{
    Router,
    extract::State,
    http::{HeaderValue, Method, StatusCode, header},
    response::IntoResponse,
    routing::{get, post},
};
use canteen_domain::{downloads, images, merchants, metrics};
use canteen_graphql::Api;
use ipnet::IpNet;
use tokio::net::TcpListener;
use tokio_util::{sync::CancellationToken, task::TaskTracker};
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};

pub use self::{connections::bind, socket_caps::SocketCaps};

/// Of an HTTP request, and of a WebSocket message.
const BODY_BYTES: usize = 1 << 20;
/// Each is held in memory. Others wait their turn before they are read.
const UPLOADS_AT_ONCE: usize = 16;
const OPERATIONS_PER_BATCH: usize = 10;
const OPERATIONS_PER_SOCKET: usize = 100;

pub struct Config {
    pub cors_origins: Vec<HeaderValue>,
    pub trusted_proxies: Vec<IpNet>,
    /// Where browsers can read the uploads. None: they are passed on.
    pub images_at: Option<url::Url>,
    /// None: no caps.
    pub socket_caps: Option<SocketCaps>,
    pub timeouts: Timeouts,
}

pub struct Timeouts {
    /// For a request's headers, which makes it the life of an idle connection too.
    pub headers: Duration,
    pub body: Duration,
    pub upload: Duration,
    /// For `connection_init`.
    pub init: Duration,
    /// Between pings. A socket that says nothing from one to the next is dropped.
    pub ping: Duration,
    /// For a socket to take a message.
    pub send: Duration,
    /// For requests to finish at shutdown.
    pub drain: Duration,
}

impl Default for Timeouts {
    fn default() -> Self {
        let seconds = Duration::from_secs;
        // Load balancers commonly keep an idle connection for 60 s, and must be the ones to close it.
        Self {
            headers: seconds(75),
            body: seconds(30),
            upload: seconds(300),
            init: seconds(5),
            ping: seconds(12),
            send: seconds(10),
            drain: seconds(15),
        }
    }
}

struct Transport {
    api: Api,
    config: Config,
    sockets: socket_caps::OpenSockets,
    uploads: tokio::sync::Semaphore,
    stopping: CancellationToken,
    tasks: TaskTracker,
}

pub struct Listening(Arc<Transport>);

pub fn serve(
    listener: TcpListener,
    metrics: Option<TcpListener>,
    api: Api,
    config: Config,
    pages: Router,
) -> Listening {
    let (stopping, tasks) = (CancellationToken::new(), TaskTracker::new());
    let transport = Arc::new(Transport {
        api,
        config,
        sockets: Default::default(),
        uploads: tokio::sync::Semaphore::new(UPLOADS_AT_ONCE),
        stopping,
        tasks,
    });
    let mut graphql = get(http::get).post(http::post);
    if let Some(cors) = cors(&transport.config.cors_origins) {
        graphql = graphql.layer(cors);
    }
    let router = Router::new()
        .route("/graphql", graphql)
        .route(&format!("{}{{name}}", images::PATH), get(files::image))
        .route(&format!("{}{{link}}", downloads::PATH), get(files::download))
        .route(&format!("{}{{service}}/{{restaurant}}", merchants::CALLBACK_PATH), post(callbacks::receive))
        .route("/healthz", get("ok\n"))
        .route("/readyz", get(ready))
        .with_state(transport.clone())
        .merge(pages);
    transport.tasks.spawn(connections::accept(listener, router, transport.clone()));
    if let Some(listener) = metrics {
        let router = Router::new().route("/metrics", get(scrape)).with_state(transport.clone());
        transport.tasks.spawn(connections::accept(listener, router, transport.clone()));
    }
    Listening(transport)
}

impl Listening {
    pub async fn stop(self) {
        self.0.stopping.cancel();
        self.0.tasks.close();
        if tokio::time::timeout(self.0.config.timeouts.drain, self.0.tasks.wait()).await.is_err() {
            tracing::warn!(connections = self.0.tasks.len(), "stopping without waiting for all connections");
        }
    }
}

async fn ready(State(transport): State<Arc<Transport>>) -> (StatusCode, &'static str) {
    if transport.api.app().is_current() && !transport.stopping.is_cancelled() {
        (StatusCode::OK, "ok\n")
    } else {
        (StatusCode::SERVICE_UNAVAILABLE, "not ready\n")
    }
}

async fn scrape(State(transport): State<Arc<Transport>>) -> Result<impl IntoResponse, StatusCode> {
    let text = metrics::render(transport.api.app()).await.map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)?;
    Ok(([(header::CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], text))
}

/// Callers sign in with a header and never a cookie, so no credentials are allowed.
fn cors(origins: &[HeaderValue]) -> Option<CorsLayer> {
    let allowed = match origins {
        [] => return None,
        _ if origins.iter().any(|origin| origin == "*") => AllowOrigin::any(),
        _ => AllowOrigin::list(origins.to_vec()),
    };
    let layer = CorsLayer::new().allow_origin(allowed).allow_methods([Method::GET, Method::POST]);
    Some(
        layer
            .allow_headers(AllowHeaders::mirror_request())
            .expose_headers([header::ETAG, origin::REQUEST_ID])
            .max_age(Duration::from_secs(7200)),
    )
}
