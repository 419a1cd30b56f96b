//! A server in this process, with a clock that moves only when told to.

use std::{ops::Deref, sync::Arc};

use canteen::{commands::Command, server::Server, settings::Settings, transport};
use canteen_domain::Config;
use canteen_entities::Timestamp;
use canteen_platform::{clock::Clock, db::Tx};
use clap::Parser;
use sea_orm::ConnectionTrait;
use tokio::sync::watch;

use super::{provider::MockProvider, *};

/// A Monday, in the branch's default time zone.
const START: &str = "2027-03-01T12:00:00+08:00";

pub struct TestCanteen {
    pub shop: Shop,
    pub provider: Arc<MockProvider>,
    time: watch::Sender<i64>,
    settings: Settings,
    tune: Tune,
    servers: Vec<Server>,
    pub storage: TestStorage,
}

impl Deref for TestCanteen {
    type Target = Shop;

    fn deref(&self) -> &Shop {
        &self.shop
    }
}

fn millis(time: &str) -> i64 {
    time.parse::<Timestamp>().unwrap().0
}

#[derive(Clone, Copy)]
struct Tune(fn(&mut Config), fn(&mut transport::Config));

const AS_IS: Tune = Tune(|_| {}, |_| {});

async fn start(settings: &Settings, time: &watch::Sender<i64>, provider: &Arc<MockProvider>, tune: Tune) -> Server {
    let mut app =
        Config { clock: Clock::Manual(time.clone()), sandbox: provider.clone(), ..settings.app_config().unwrap() };
    let (settings, mut transport) = (settings.clone(), settings.transport_config());
    tune.0(&mut app);
    tune.1(&mut transport);
    SERVERS
        .spawn(async move { Server::start(&settings, app, transport, Default::default()).await.unwrap() })
        .await
        .unwrap()
}

impl TestCanteen {
    pub async fn open() -> Self {
        Self::with_branch(json!({})).await
    }

    /// `branch` holds fields of `BranchInput`.
    pub async fn with_branch(branch: Value) -> Self {
        Self::new(Backends::chosen(), branch, &[], AS_IS).await
    }

    pub async fn with_flags(flags: &[&str]) -> Self {
        Self::new(Backends::chosen(), json!({}), flags, AS_IS).await
    }

    pub async fn with_transport(tune: fn(&mut transport::Config)) -> Self {
        Self::new(Backends::chosen(), json!({}), &[], Tune(AS_IS.0, tune)).await
    }

    pub async fn with_app(tune: fn(&mut Config)) -> Self {
        Self::new(Backends::chosen(), json!({}), &[], Tune(tune, AS_IS.1)).await
    }

    /// As `with_flags`, with a clock that starts at the real time, by which providers go.
    pub async fn in_real_time(flags: &[&str]) -> Self {
        Self::starting_at(Clock::System.now(), Backends::chosen(), json!({}), flags, AS_IS).await
    }

    pub fn now(&self) -> Timestamp {
        Timestamp(*self.time.borrow())
    }

    pub async fn on(backends: Backends) -> Self {
        Self::new(backends, json!({}), &[], AS_IS).await
    }

    async fn new(backends: Backends, branch: Value, flags: &[&str], tune: Tune) -> Self {
        Self::starting_at(millis(START), backends, branch, flags, tune).await
    }

    async fn starting_at(now: i64, backends: Backends, branch: Value, flags: &[&str], tune: Tune) -> Self {
        let storage = TestStorage::on(backends).await;
        let password = format!("--admin-password={PASSWORD}");
        let usual = [
            "--listen=127.0.0.1:0",
            "--metrics-listen=127.0.0.1:0",
            &password,
            "--sandbox-payments=true",
            "--staff-token-seconds=31536000",
            "--diner-token-seconds=31536000",
            // Nothing listens there, so no test reaches a real provider by mistake.
            "--wechat-url=http://127.0.0.1:9",
            "--wechat-pay-url=http://127.0.0.1:9",
            "--stripe-url=http://127.0.0.1:9",
        ];
        let replaced = |flag: &str| flags.iter().any(|given| given.split('=').next() == flag.split('=').next());
        let flags = usual.into_iter().filter(|flag| !replaced(flag)).chain(flags.iter().copied());
        let words = ["canteen", "serve"].into_iter().chain(flags).map(String::from).chain(storage.flags("serve"));
        let Command::Serve(settings) = Command::parse_from(words) else { unreachable!() };
        let (time, provider) = (watch::Sender::new(now), Arc::default());
        let server = start(&settings, &time, &provider, tune).await;
        let shop = Shop::open(&format!("http://{}", server.address), branch).await;
        Self { shop, provider, time, settings, tune, servers: vec![server], storage }
    }

    /// Another server on the same data and clock. Gives the shop as seen there.
    pub async fn second_server(&mut self) -> Shop {
        let server = start(&self.settings, &self.time, &self.provider, self.tune).await;
        let shop = self.at(&format!("http://{}", server.address));
        self.servers.push(server);
        shop
    }

    /// Callers made before this must be moved with `at`.
    pub async fn restart(&mut self) {
        SERVERS.spawn(self.servers.remove(0).stop()).await.unwrap().unwrap();
        self.shop = self.second_server().await;
    }

    pub fn metrics(&self, server: usize) -> Metrics {
        Metrics(format!("http://{}/metrics", self.servers[server].metrics_address.unwrap()))
    }

    /// Keeps every write to the branch waiting, until the result is dropped.
    pub async fn hold_writes(&self) -> Tx {
        let tx = self.storage.db().await.begin().await.unwrap();
        tx.execute_unprepared("UPDATE branch_log SET revision = revision").await.unwrap();
        tx
    }

    /// Moves the clock, and does not wait for what then falls due.
    pub fn jump(&self, seconds: i64) {
        self.time.send_modify(|time| *time += seconds * 1000);
    }

    pub async fn advance(&self, seconds: i64) {
        self.jump(seconds);
        self.sweep().await;
    }

    pub async fn set_time(&self, time: &str) {
        self.time.send_replace(millis(time));
        self.sweep().await;
    }

    /// Returns when all that is due has been done.
    pub async fn sweep(&self) {
        let sweeps = self
            .servers
            .iter()
            .map(|server| server.app.clone())
            .map(|app| SERVERS.spawn(async move { app.sweep().await }));
        join_all(sweeps).await.into_iter().for_each(|swept| swept.unwrap().unwrap());
    }
}

impl Drop for TestCanteen {
    fn drop(&mut self) {
        let servers = std::mem::take(&mut self.servers);
        finish_now(async {
            join_all(servers.into_iter().map(Server::stop)).await.into_iter().for_each(Result::unwrap)
        });
    }
}
