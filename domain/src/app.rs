//! One running server's share of the system: its connections, caches, writers and background work.

use std::{ops::Deref, sync::Arc};

use canteen_entities::{Timestamp, installation};
use canteen_platform::{
    clock::Clock,
    db::Db,
    rate_limit::{Rate, RateLimiter},
    wakeups::Wakeups,
};
use canteen_providers::payment::PaymentProvider;
use sea_orm::{EntityTrait, IntoActiveModel};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use crate::{
    Error, Result,
    accounts::{passwords::Passwords, sessions::Sessions, tokens::Tokens},
    background::{self, Background},
    catalog,
    desk::Lanes,
    id_lease::IdLease,
    log::heads::Heads,
    menus,
    orders::feed::Feeds,
};

pub struct Config {
    pub clock: Clock,
    pub wakeups: Arc<dyn Wakeups>,
    /// None: no rate limits.
    pub rate_limiter: Option<Arc<dyn RateLimiter>>,
    pub sandbox_payments: bool,
    pub sandbox: Arc<dyn PaymentProvider>,
    pub staff_token_seconds: u32,
    pub diner_token_seconds: u32,
}

#[derive(Clone)]
pub struct App(Arc<Parts>);

pub struct Parts {
    pub config: Config,
    pub(crate) db: Db,
    pub(crate) installation: String,
    pub(crate) ids: IdLease,
    pub(crate) tokens: Tokens,
    pub(crate) passwords: Passwords,
    pub(crate) sessions: Sessions,
    pub(crate) heads: Heads,
    pub(crate) catalogs: catalog::Cache,
    pub(crate) menus: menus::Cache,
    pub(crate) feeds: Feeds,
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
        let installation = installation(&db).await?;
        let (lanes, queues) = Lanes::new(db.lanes());
        let app = Self(Arc::new(Parts {
            config,
            db,
            ids: IdLease::default(),
            tokens: Tokens::new(&installation.jwt_secret)?,
            passwords: Passwords::default(),
            sessions: Sessions::new(installation.revocations),
            installation: installation.token,
            heads: Heads::default(),
            catalogs: catalog::cache(),
            menus: menus::cache(),
            feeds: Feeds::default(),
            lanes,
            background: Background::default(),
            tasks: TaskTracker::new(),
            stopping: CancellationToken::new(),
        }));
        app.ids.keep(&app).await?;
        queues.start(&app);
        background::start(&app);
        Ok(app)
    }

    /// Finishes the writes that are queued, and closes the database.
    pub async fn stop(&self) -> Result<()> {
        self.stopping.cancel();
        self.tasks.close();
        self.tasks.wait().await;
        Ok(self.db.close().await?)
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

    pub(crate) fn mint<Id: From<i64>>(&self) -> Result<Id> {
        self.ids.mint(self.now()).map(Id::from)
    }

    /// A write transaction in which ids can be minted.
    pub(crate) async fn begin(&self) -> Result<canteen_platform::db::Tx> {
        self.ids.keep(self).await?;
        Ok(self.db.begin().await?)
    }

    pub(crate) async fn take_turn(&self, key: &str, rate: Rate) -> Result<()> {
        let Some(limiter) = &self.config.rate_limiter else { return Ok(()) };
        let taken = limiter.take(key, rate, self.now().0).await;
        taken.map_err(|millis| Error::RateLimited { retry_after_seconds: (millis + 999) / 1000 })
    }

    pub(crate) async fn return_turn(&self, key: &str, rate: Rate) {
        if let Some(limiter) = &self.config.rate_limiter {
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
