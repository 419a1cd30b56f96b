//! A new, empty database for one test: an SQLite file, or one on the server that `CANTEEN_TEST_DATABASE_URL` names.

use canteen::settings::Storage;
use canteen_platform::db::Db;
use sea_orm::{ConnectionTrait, Database};
use tempfile::TempDir;
use url::Url;

use super::*;

pub struct TestStorage {
    pub storage: Storage,
    /// Set by a test that breaks the data on purpose.
    pub skip_audit: bool,
    _folder: TempDir,
    /// The server's own URL, and the name of the database made on it.
    made: Option<(String, String)>,
}

async fn on_server(url: &str, sql: &str) {
    let server = Database::connect(url).await.unwrap();
    server.execute_unprepared(sql).await.unwrap();
    server.close().await.unwrap();
}

impl TestStorage {
    pub async fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let made =
            std::env::var("CANTEEN_TEST_DATABASE_URL").ok().map(|server| (server, format!("canteen_test_{}", key())));
        let mut storage = Storage { data_dir: folder.path().join("data"), database_url: None };
        if let Some((server, name)) = &made {
            on_server(server, &format!("CREATE DATABASE {name}")).await;
            storage.database_url = Some(Url::parse(server).unwrap().join(name).unwrap().into());
        }
        Self { storage, skip_audit: false, _folder: folder, made }
    }

    /// The flags that point a command here.
    pub fn flags(&self) -> Vec<String> {
        let url = self.storage.database_url.iter().map(|url| format!("--database-url={url}"));
        url.chain([format!("--data-dir={}", self.storage.data_dir.display())]).collect()
    }

    /// Goes behind the server's back.
    pub async fn sql(&self, sql: &str) {
        let db = Db::connect(&self.storage.location()).await.unwrap();
        db.writer().execute_unprepared(sql).await.unwrap();
        db.close().await.unwrap();
    }

    pub async fn breaches(&self) -> Vec<String> {
        let db = Db::connect(&self.storage.location()).await.unwrap();
        let report = canteen_domain::audit::run(&db).await.unwrap();
        db.close().await.unwrap();
        report.breaches
    }
}

impl Drop for TestStorage {
    fn drop(&mut self) {
        let audit = !self.skip_audit && !std::thread::panicking();
        finish_now(async {
            let breaches = if audit { self.breaches().await } else { Vec::new() };
            if let Some((server, name)) = &self.made {
                let force = if server.starts_with("postgres") { "WITH (FORCE)" } else { "" };
                on_server(server, &format!("DROP DATABASE {name} {force}")).await;
            }
            assert_eq!(breaches, [""; 0]);
        });
    }
}
