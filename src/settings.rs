//! The settings. Each is a flag and an environment variable.

use std::{
    net::{IpAddr, SocketAddr},
    path::PathBuf,
    sync::Arc,
};

use anyhow::Context;
use axum::http::HeaderValue;
use canteen_domain::{
    Config,
    limits::{PASSWORD_CHARS, WRITE_QUEUE},
};
use canteen_platform::{broker, clock::Clock, db::Location, redis};
use canteen_providers::payment::Sandbox;
use clap::{ArgAction, Args, builder::BoolishValueParser, value_parser};
use ipnet::IpNet;
use url::Url;

use crate::{
    bucket::BucketSettings,
    providers::ProviderSettings,
    telemetry::Telemetry,
    transport::{self, Timeouts},
};

const LONGEST_TOKEN_SECONDS: i64 = 366 * 24 * 3600;

/// Where the data is.
#[derive(Clone, Args)]
pub struct Storage {
    /// The folder of the SQLite file and of uploads
    #[arg(long, env = "CANTEEN_DATA_DIR", default_value = "./data")]
    pub data_dir: PathBuf,

    /// postgres://… or mysql://…, in place of SQLite
    #[arg(long, env = "CANTEEN_DATABASE_URL", hide_env_values = true)]
    pub database_url: Option<String>,

    /// A read replica of that database, for the audit and for reports
    #[arg(long, env = "CANTEEN_REPLICA_URL", hide_env_values = true)]
    pub replica_url: Option<String>,
}

impl Storage {
    pub fn location(&self) -> Location {
        given(&self.database_url).map_or_else(|| Location::File(self.data_dir.join("canteen.db")), Location::Url)
    }

    pub fn replica(&self) -> Option<Location> {
        given(&self.replica_url).map(Location::Url)
    }

    pub fn in_folder(data_dir: PathBuf) -> Self {
        Self { data_dir, database_url: None, replica_url: None }
    }

    /// The demo's own, which never touches real data.
    pub fn of_demo(&self) -> Self {
        Self::in_folder(self.data_dir.join("demo"))
    }
}

#[derive(Clone, Args)]
pub struct Settings {
    #[command(flatten)]
    pub storage: Storage,

    #[command(flatten)]
    pub telemetry: Telemetry,

    #[command(flatten)]
    pub bucket: BucketSettings,

    #[command(flatten)]
    pub providers: ProviderSettings,

    /// redis://… or rediss://…: a shared cache, wake-ups and rate limits [default: in process]
    #[arg(long, env = "CANTEEN_REDIS_URL", hide_env_values = true)]
    pub redis_url: Option<String>,

    /// amqp://… or amqps://…: RabbitMQ, for queued orders and the event exchange [default: in process]
    #[arg(long, env = "CANTEEN_AMQP_URL", hide_env_values = true)]
    pub amqp_url: Option<String>,

    /// The addresses or networks of the proxies whose X-Forwarded-For is believed, separated by commas [default: none]
    #[arg(long, env = "CANTEEN_TRUSTED_PROXIES", value_delimiter = ',', value_parser = network)]
    pub trusted_proxies: Vec<IpNet>,

    /// The addresses or networks at which restaurants may have printers, separated by commas [default: none]
    #[arg(long, env = "CANTEEN_PRINTER_NETWORKS", value_delimiter = ',', value_parser = network)]
    pub printer_networks: Vec<IpNet>,

    /// An address and port of its own for /metrics [default: no metrics are served]
    #[arg(long, env = "CANTEEN_METRICS_LISTEN")]
    pub metrics_listen: Option<SocketAddr>,

    /// The address and port to listen on
    #[arg(long, env = "CANTEEN_LISTEN", default_value = "127.0.0.1:8081")]
    pub listen: SocketAddr,

    /// The address at which people reach this server [default: the listening address]
    #[arg(long, env = "CANTEEN_PUBLIC_URL", value_parser = web_address)]
    pub public_url: Option<Url>,

    /// First start only: the password of `admin` [default: a random one, printed once]
    #[arg(long, env = "CANTEEN_ADMIN_PASSWORD", hide_env_values = true)]
    pub admin_password: Option<String>,

    /// Lets diners pay with play money
    #[arg(long, env = "CANTEEN_SANDBOX_PAYMENTS", default_value = "false", value_name = "true|false")]
    #[arg(action = ArgAction::Set, value_parser = BoolishValueParser::new(), num_args = 0..=1, default_missing_value = "true")]
    pub sandbox_payments: bool,

    /// `off`, for load tests, also lifts the caps on sockets per caller
    #[arg(long, env = "CANTEEN_RATE_LIMITS", default_value = "on", value_name = "on|off")]
    #[arg(action = ArgAction::Set, value_parser = BoolishValueParser::new())]
    pub rate_limits: bool,

    /// The origins whose pages may call the API, separated by commas, or `*` [default: none]
    #[arg(long, env = "CANTEEN_CORS_ORIGINS", value_delimiter = ',', value_parser = origin)]
    pub cors_origins: Vec<HeaderValue>,

    /// How long a staff token lasts
    #[arg(long, env = "CANTEEN_STAFF_TOKEN_SECONDS", default_value_t = 12 * 3600)]
    #[arg(value_parser = value_parser!(u32).range(1..=LONGEST_TOKEN_SECONDS))]
    pub staff_token_seconds: u32,

    /// How long a diner's token lasts
    #[arg(long, env = "CANTEEN_DINER_TOKEN_SECONDS", default_value_t = 30 * 24 * 3600)]
    #[arg(value_parser = value_parser!(u32).range(1..=LONGEST_TOKEN_SECONDS))]
    pub diner_token_seconds: u32,
}

impl Settings {
    /// Checked here and not by the parser, which would print a password that it refuses.
    pub fn admin_password(&self) -> anyhow::Result<Option<String>> {
        let given = given(&self.admin_password);
        let (min, max) = PASSWORD_CHARS.into_inner();
        let fits = given.as_ref().is_none_or(|password| PASSWORD_CHARS.contains(&password.chars().count()));
        anyhow::ensure!(fits, "CANTEEN_ADMIN_PASSWORD must have {min} to {max} characters");
        Ok(given)
    }

    /// With no slash at the end.
    pub fn public_url(&self, listening: SocketAddr) -> String {
        self.public_url
            .as_ref()
            .map_or_else(|| format!("http://{listening}"), |url| url.as_str().trim_end_matches('/').into())
    }

    pub fn app_config(&self) -> anyhow::Result<Config> {
        let redis = given(&self.redis_url)
            .map(|url| redis::Address::parse(&url).context("CANTEEN_REDIS_URL must be a redis:// URL"));
        let rabbitmq = given(&self.amqp_url)
            .map(|url| broker::Address::parse(&url).context("CANTEEN_AMQP_URL must be an amqp:// URL"));
        Ok(Config {
            clock: Clock::System,
            redis: redis.transpose()?,
            rabbitmq: rabbitmq.transpose()?,
            rate_limits: self.rate_limits,
            write_queue: WRITE_QUEUE,
            sandbox_payments: self.sandbox_payments,
            sandbox: Arc::new(Sandbox),
            providers: self.providers.urls(),
            printer_networks: self.printer_networks.clone(),
            secret_key: self.providers.secret_key(&self.storage)?,
            public_url: self.public_url(self.listen),
            uploads: self.bucket.place(&self.storage)?,
            staff_token_seconds: self.staff_token_seconds,
            diner_token_seconds: self.diner_token_seconds,
        })
    }

    pub fn transport_config(&self) -> transport::Config {
        transport::Config {
            cors_origins: self.cors_origins.clone(),
            trusted_proxies: self.trusted_proxies.clone(),
            images_at: self.bucket.public_url.clone(),
            socket_caps: self.rate_limits.then(Default::default),
            timeouts: Timeouts::default(),
        }
    }
}

/// Compose files and units often set a variable to nothing.
pub(crate) fn given(setting: &Option<String>) -> Option<String> {
    setting.clone().filter(|value| !value.is_empty())
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    let text = text.trim();
    text.parse()
        .or_else(|_| text.parse::<IpAddr>().map(IpNet::from))
        .map_err(|_| "expected an address, or a network such as 10.0.0.0/8")
}

pub(crate) fn web_address(text: &str) -> Result<Url, &'static str> {
    let url = Url::parse(text.trim()).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    url.ok_or("expected an address such as https://canteen.example.com")
}

/// Browsers send an origin in one exact form, so a trailing slash or a capital would never match.
fn origin(text: &str) -> anyhow::Result<HeaderValue> {
    if text.trim() == "*" {
        return Ok(HeaderValue::from_static("*"));
    }
    Ok(web_address(text).map_err(anyhow::Error::msg)?.origin().ascii_serialization().parse()?)
}
