//! One running server's share of the system: its connections, caches, writers and background work.

use std::{
    ops::Deref,
    sync::{Arc, OnceLock},
};

use canteen_entities::{Timestamp, installation};
use canteen_platform::{
    cache::Misses,
    clock::Clock,
    db::Db,
    rate_limit::{InProcess, Rate, RateLimiter},
    redis::{self, PubSub, Redis, SharedLimiter},
    task::Heavy,
    wakeups::{PollOnly, Wakeups},
};
use canteen_providers::{
    objects::{self, Objects},
    payment::PaymentProvider,
    vault::Vault,
};
use sea_orm::{EntityTrait, IntoActiveModel};
use tokio_util::{sync::CancellationToken, task::TaskTracker};
use url::Url;

use crate::{
    Error, Result,
    accounts::{
        access::{Grant, can},
        passwords,
        sessions::Sessions,
        tokens::Tokens,
    },
    background::{self, Background},
    broker::{self, Broker},
    catalog,
    desk::Lanes,
    id_lease::IdLease,
    inbox,
    log::heads::Heads,
    menus,
    metrics::Metrics,
    orders::{feed::Feeds, tickets},
    printing, turns, visits,
};

pub struct Config {
    pub clock: Clock,
    pub redis: Option<redis::Address>,
    pub rabbitmq: Option<canteen_platform::broker::Address>,
    pub rate_limits: bool,
    pub write_queue: usize,
    pub sandbox_payments: bool,
    pub sandbox: Arc<dyn PaymentProvider>,
    pub providers: ProviderUrls,
    /// Where a printer that a restaurant enters may be.
    pub printer_networks: Vec<ipnet::IpNet>,
    /// Encrypts stored credentials. With none, none can be stored.
    pub secret_key: Option<[u8; 32]>,
    /// Where people reach the server, with no slash at the end.
    pub public_url: String,
    pub uploads: objects::Place,
    pub staff_token_seconds: u32,
    pub diner_token_seconds: u32,
}

pub struct ProviderUrls {
    pub wechat: Url,
    pub wechat_pay: Url,
    pub stripe: Url,
}

#[derive(Clone)]
pub struct App(Arc<Parts>);

pub struct Parts {
    pub config: Config,
    pub metrics: Metrics,
    pub(crate) db: Db,
    pub(crate) redis: Option<Arc<Redis>>,
    pub(crate) broker: Option<Broker>,
    pub(crate) wakeups: Arc<dyn Wakeups>,
    rate_limiter: Option<Box<dyn RateLimiter>>,
    pub(crate) misses: Misses,
    pub(crate) waiting_tickets: tickets::Waiting,
    pub(crate) installation: String,
    pub(crate) ids: IdLease,
    pub(crate) tokens: Tokens,
    pub(crate) passwords: Heavy,
    pub(crate) sessions: Sessions,
    pub(crate) heads: Heads,
    pub(crate) catalogs: catalog::Cache,
    pub(crate) menus: menus::Cache,
    pub(crate) floors: visits::view::Cache,
    pub(crate) uploads: Objects,
    pub(crate) vault: Option<Vault>,
    /// Made on first use, since it reads the system's certificates.
    http: OnceLock<canteen_providers::Client>,
    /// Taken to read or write a picture or a spreadsheet, each of which takes a core and much memory.
    pub(crate) file_work: Heavy,
    pub(crate) feeds: Feeds,
    pub(crate) readers: inbox::live::Readers,
    pub(crate) wechat_tokens: inbox::push::Tokens,
    pub(crate) spools: printing::spool::Spools,
    pub(crate) lanes: Lanes,
    pub(crate) background: Background,
    pub(crate) tasks: TaskTracker,
    pub(crate) stopping: CancellationToken,
}

impl Deref for App {
    type Target = Parts;

    fn deref(&self) -> &Parts {
        &self.0
    }
}

impl App {
    /// Starts the writers and the background work on a migrated database. They run until `stop`.
    pub async fn start(db: Db, config: Config) -> Result<Self> {
        let app = Self::open(db, config).await?;
        background::start(&app).await?;
        Ok(app)
    }

    /// As `start`, for a command: it meets no deadline and runs no job.
    pub async fn open(mut db: Db, config: Config) -> Result<Self> {
        let (installation, metrics) = (installation(&db).await?, Metrics::default());
        let statements = metrics.sql_statements.clone();
        db.count_statements(move || _ = statements.inc());
        let redis = match config.redis.clone() {
            Some(address) => {
                Some(Redis::open(address, format!("canteen:{}", installation.token)).await.map_err(Error::internal)?)
            }
            None => None,
        };
        let pub_sub = redis.clone().map(|redis| Arc::new(PubSub::new(redis)));
        let rate_limiter = config.rate_limits.then(|| match redis.clone() {
            Some(redis) => Box::new(SharedLimiter::new(redis)) as Box<dyn RateLimiter>,
            None => Box::new(InProcess::default()),
        });
        let (broker, to_publish) =
            config.rabbitmq.as_ref().map(|at| Broker::new(at, &installation.token, config.write_queue)).unzip();
        let (lanes, queues) = Lanes::new(db.lanes(), config.write_queue);
        let app = Self(Arc::new(Parts {
            uploads: Objects::open(&config.uploads).map_err(Error::internal)?,
            vault: config.secret_key.map(Vault::new),
            http: OnceLock::new(),
            config,
            metrics,
            db,
            redis,
            broker,
            wakeups: pub_sub.clone().map_or(Arc::new(PollOnly), |pub_sub| pub_sub),
            rate_limiter,
            misses: Misses::default(),
            waiting_tickets: tickets::Waiting::default(),
            ids: IdLease::default(),
            tokens: Tokens::new(&installation.jwt_secret)?,
            passwords: Heavy::new(passwords::AT_ONCE),
            sessions: Sessions::new(installation.revocations),
            installation: installation.token,
            heads: Heads::default(),
            catalogs: catalog::cache(),
            menus: menus::cache(),
            floors: visits::view::cache(),
            file_work: Heavy::new(1),
            feeds: Feeds::default(),
            readers: Default::default(),
            wechat_tokens: Default::default(),
            spools: Default::default(),
            lanes,
            background: Background::default(),
            tasks: TaskTracker::new(),
            stopping: CancellationToken::new(),
        }));
        app.ids.keep(&app).await?;
        queues.start(&app);
        if let Some(pub_sub) = pub_sub {
            app.tasks.spawn(app.stopping.clone().run_until_cancelled_owned(async move { pub_sub.run().await }));
        }
        if let Some(to_publish) = to_publish {
            app.tasks.spawn(broker::run(app.clone(), to_publish));
        }
        Ok(app)
    }

    /// Finishes the writes that are queued, and closes the database.
    pub async fn stop(&self) -> Result<()> {
        self.stopping.cancel();
        self.tasks.close();
        let finish = async {
            self.tasks.wait().await;
            turns::give_up_all(self).await?;
            Ok(self.db.close().await?)
        };
        self.unless_cut_off(finish).await
    }

    /// Fails as soon as the database is known to be out of reach, and not after waiting for a connection.
    pub async fn unless_cut_off<T, E: From<Error>>(&self, work: impl Future<Output = Result<T, E>>) -> Result<T, E> {
        let cut_off = || Err(Error::unavailable("the database is out of reach").into());
        if *self.background.cut_off.borrow() {
            return cut_off();
        }
        tokio::select! {
            biased;
            done = work => done,
            () = async { drop(self.background.cut_off.subscribe().wait_for(|cut_off| *cut_off).await) } => cut_off(),
        }
    }

    /// None without RabbitMQ.
    pub fn event_exchange(&self, _: Grant<can::ManageRestaurants, ()>) -> Option<String> {
        self.broker.as_ref().map(|_| broker::event_exchange(&self.installation))
    }

    pub fn now(&self) -> Timestamp {
        Timestamp(self.config.clock.now())
    }

    pub async fn sleep_until(&self, deadline: Timestamp) {
        self.config.clock.sleep_until(deadline.0).await;
    }

    /// Whether the database answered within the last second, so that the caches can be trusted.
    pub fn is_current(&self) -> bool {
        self.background.is_current()
    }

    /// Does all that is due now, which the server also does each second.
    pub async fn sweep(&self) -> Result<()> {
        background::sweep(self).await
    }

    pub(crate) fn http(&self) -> Result<canteen_providers::Client> {
        if let Some(client) = self.http.get() {
            return Ok(client.clone());
        }
        let client = canteen_providers::client()?;
        Ok(self.http.get_or_init(|| client).clone())
    }

    pub(crate) fn mint<Id: From<i64>>(&self) -> Result<Id> {
        self.ids.mint(self.now()).map(Id::from)
    }

    /// A write transaction in which ids can be minted.
    pub(crate) async fn begin(&self) -> Result<canteen_platform::db::Tx> {
        self.ids.keep(self).await?;
        Ok(self.db.begin().await?)
    }

    pub(crate) async fn take_turn(&self, key: &str, rate: Rate) -> Result<()> {
        let Some(limiter) = &self.rate_limiter else { return Ok(()) };
        let taken = limiter.take(key, rate, self.now().0).await;
        taken.map_err(|millis| Error::RateLimited { retry_after_seconds: (millis + 999) / 1000 })
    }

    pub(crate) async fn return_turn(&self, key: &str, rate: Rate) {
        if let Some(limiter) = &self.rate_limiter {
            limiter.give_back(key, rate).await;
        }
    }
}

/// The installation's row, made with a random secret on first start.
async fn installation(db: &Db) -> Result<installation::Model> {
    let token = hex::encode(rand::random::<[u8; 6]>());
    let new = installation::Model { id: 1, token, jwt_secret: hex::encode(rand::random::<[u8; 32]>()), revocations: 0 };
    installation::Entity::insert(new.into_active_model())
        .on_conflict_do_nothing_on([installation::Column::Id])
        .exec_without_returning(db.writer())
        .await?;
    installation::Entity::find().one(db.writer()).await?.ok_or_else(|| Error::internal("no installation row"))
}
