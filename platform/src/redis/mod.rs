//! Redis, which only adds speed: every use of it has an answer for when it is down, slow or has been emptied.
//!
//! Each command and script touches keys of one hash slot, and is given them all in `KEYS`, as Redis Cluster requires.

mod cache;
mod gate;
mod rate_limit;
mod wakeups;

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use deadpool_redis::{Connection, Manager, Pool};
use parking_lot::Mutex;
use redis::{
    Client, ConnectionInfo, IntoConnectionInfo, RedisResult, aio::MultiplexedConnection, io::tcp::TcpSettings,
};

pub use self::{
    gate::{Admission, Demand},
    rate_limit::SharedLimiter,
    wakeups::PubSub,
};

const REPLY_TIMEOUT: Duration = Duration::from_millis(500);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(1);
/// How long Redis is left alone after a failure, so that requests do not each wait to find it down.
const REST: Duration = Duration::from_secs(1);

/// A checked `redis://` or `rediss://` URL.
#[derive(Clone)]
pub struct Address(ConnectionInfo);

impl Address {
    pub fn parse(url: &str) -> Option<Self> {
        Some(Self(url.into_connection_info().ok()?.set_tcp_settings(TcpSettings::default().set_nodelay(true))))
    }
}

enum State {
    /// Commands are multiplexed over it. Taking one from the pool for each would cost two more round trips.
    Up(Connection),
    Down {
        retry_at: Instant,
    },
    Connecting,
}

pub struct Redis {
    client: Client,
    pool: Pool,
    prefix: String,
    state: Mutex<State>,
}

impl Redis {
    /// Every key and channel starts with `prefix`. It starts whether or not Redis answers.
    pub async fn open(Address(address): Address, prefix: String) -> RedisResult<Arc<Self>> {
        let pool = Pool::builder(Manager::new(address.clone())?)
            .max_size(1)
            .build()
            .expect("a pool with no time-outs needs no runtime");
        let redis =
            Arc::new(Self { client: Client::open(address)?, pool, prefix, state: Mutex::new(State::Connecting) });
        if !redis.clone().connect().await {
            tracing::warn!("Redis does not answer; going on without it");
        }
        Ok(redis)
    }

    pub fn is_up(&self) -> bool {
        matches!(*self.state.lock(), State::Up(_))
    }

    fn key(&self, name: impl std::fmt::Display) -> String {
        format!("{}:{name}", self.prefix)
    }

    /// None if Redis did not answer.
    async fn run<T, F>(self: &Arc<Self>, command: impl FnOnce(MultiplexedConnection) -> F) -> Option<T>
    where
        F: Future<Output = RedisResult<T>>,
    {
        let error = match tokio::time::timeout(REPLY_TIMEOUT, command(self.connection()?)).await {
            Ok(Ok(reply)) => return Some(reply),
            Ok(Err(error)) => error.to_string(),
            Err(late) => late.to_string(),
        };
        let mut state = self.state.lock();
        if let State::Up(_) = *state {
            tracing::warn!(%error, "Redis failed; going on without it");
            *state = State::Down { retry_at: Instant::now() + REST };
        }
        None
    }

    /// Never waits: reconnecting happens in the background.
    fn connection(self: &Arc<Self>) -> Option<MultiplexedConnection> {
        let mut state = self.state.lock();
        match &*state {
            State::Up(connection) => return Some(MultiplexedConnection::clone(connection)),
            State::Down { retry_at } if *retry_at <= Instant::now() => {
                *state = State::Connecting;
                tokio::spawn(self.clone().connect());
            }
            State::Down { .. } | State::Connecting => {}
        }
        None
    }

    /// The pool checks the connection that it was given back, and replaces it if it is dead.
    async fn connect(self: Arc<Self>) -> bool {
        let connection = tokio::time::timeout(CONNECT_TIMEOUT, self.pool.get()).await.ok().and_then(Result::ok);
        *self.state.lock() = connection.map_or(State::Down { retry_at: Instant::now() + REST }, State::Up);
        let up = self.is_up();
        if up {
            tracing::info!("connected to Redis");
        }
        up
    }
}
