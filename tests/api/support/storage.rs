//! Where one test keeps its data: a new SQLite file, or a new database on a server, with or without Redis and RabbitMQ.

use canteen::settings::Storage;
use canteen_entities::installation;
use canteen_platform::db::Db;
use sea_orm::{ConnectionTrait, Database, EntityTrait};
use tempfile::TempDir;
use url::Url;

use super::*;

#[derive(Clone, Default)]
pub struct Backends {
    pub database: Option<String>,
    pub redis: Option<String>,
    pub amqp: Option<String>,
}

impl Backends {
    /// Those that this run of the suite is for.
    pub fn chosen() -> Self {
        let [database, redis, amqp] =
            ["DATABASE", "REDIS", "AMQP"].map(|name| std::env::var(format!("CANTEEN_TEST_{name}_URL")).ok());
        Self { database, redis, amqp }
    }
}

pub struct TestStorage {
    pub storage: Storage,
    pub backends: Backends,
    /// Set by a test that breaks the data on purpose.
    pub skip_audit: bool,
    database_name: String,
    _folder: TempDir,
}

async fn on_server(url: &str, sql: &str) {
    let server = Database::connect(url).await.unwrap();
    server.execute_unprepared(sql).await.unwrap();
    server.close().await.unwrap();
}

pub async fn amqp_channel(url: &str) -> (lapin::Connection, lapin::Channel) {
    let connection = lapin::Connection::connect(url, Default::default()).await.unwrap();
    let channel = connection.create_channel().await.unwrap();
    (connection, channel)
}

impl TestStorage {
    pub async fn new() -> Self {
        Self::on(Backends::chosen()).await
    }

    pub async fn on(backends: Backends) -> Self {
        let (folder, database_name) = (TempDir::new().unwrap(), format!("canteen_test_{}", key()));
        let mut storage = Storage::in_folder(folder.path().join("data"));
        if let Some(server) = &backends.database {
            on_server(server, &format!("CREATE DATABASE {database_name}")).await;
            let mut url = Url::parse(server).unwrap();
            url.set_path(&database_name);
            storage.database_url = Some(url.into());
        }
        Self { storage, backends, skip_audit: false, database_name, _folder: folder }
    }

    /// The flags that point a command here.
    pub fn flags(&self, command: &str) -> Vec<String> {
        let Backends { redis, amqp, .. } = if command == "audit" { Backends::default() } else { self.backends.clone() };
        let folder = Some(self.storage.data_dir.display().to_string());
        let flags = [
            ("data-dir", folder),
            ("database-url", self.storage.database_url.clone()),
            ("redis-url", redis),
            ("amqp-url", amqp),
        ];
        flags.into_iter().filter_map(|(flag, value)| Some(format!("--{flag}={}", value?))).collect()
    }

    /// Goes behind the server's back.
    pub async fn db(&self) -> Db {
        Db::connect(&self.storage.location(), None).await.unwrap()
    }

    pub async fn sql(&self, sql: &str) {
        let db = self.db().await;
        db.writer().execute_unprepared(sql).await.unwrap();
        db.close().await.unwrap();
    }

    /// The lowest id in a table.
    pub async fn first_id(&self, table: &str) -> String {
        self.number(&format!("SELECT MIN(id) FROM {table}")).await.to_string()
    }

    pub async fn number(&self, sql: &str) -> i64 {
        let db = self.db().await;
        let query = sea_orm::Statement::from_string(db.reader().get_database_backend(), sql);
        let id: i64 = db.reader().query_one_raw(query).await.unwrap().unwrap().try_get_by_index(0).unwrap();
        db.close().await.unwrap();
        id
    }

    pub async fn breaches(&self) -> Vec<String> {
        let db = self.db().await;
        let report = canteen_domain::audit::run(&db).await.unwrap();
        db.close().await.unwrap();
        report.breaches
    }

    /// What the names of its exchange and its queue start with.
    pub async fn amqp_prefix(&self) -> Option<String> {
        let db = self.db().await;
        let installation = installation::Entity::find().one(db.reader()).await;
        db.close().await.unwrap();
        Some(format!("canteen.{}", installation.ok()??.token))
    }

    /// Keys in Redis expire by themselves.
    async fn remove(&self) {
        if let Some(url) = &self.backends.amqp
            && let Some(prefix) = self.amqp_prefix().await
        {
            let (_connection, channel) = amqp_channel(url).await;
            channel.queue_delete(format!("{prefix}.orders").into(), Default::default()).await.unwrap();
            channel.exchange_delete(format!("{prefix}.events").into(), Default::default()).await.unwrap();
        }
        if let Some(server) = &self.backends.database {
            let force = if server.starts_with("postgres") { "WITH (FORCE)" } else { "" };
            on_server(server, &format!("DROP DATABASE {} {force}", self.database_name)).await;
        }
    }
}

impl Drop for TestStorage {
    fn drop(&mut self) {
        let audit = !self.skip_audit && !std::thread::panicking();
        finish_now(async {
            let breaches = if audit { self.breaches().await } else { Vec::new() };
            self.remove().await;
            assert_eq!(breaches, [""; 0]);
        });
    }
}
