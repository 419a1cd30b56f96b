//! Opening the database that the settings name.

use std::{fs::DirBuilder, path::Path};

use anyhow::{Context, Result, ensure};
use canteen_migration::{Migrator, MigratorTrait};
use canteen_platform::db::{Db, Location};

use crate::settings::Storage;

/// Creates or migrates it first.
pub async fn open(storage: &Storage) -> Result<Db> {
    let location = storage.location();
    if let Location::File(_) = location {
        create_private_folder(&storage.data_dir)?;
    }
    let db = connect(&location).await?;
    Migrator::up(db.writer(), None).await.context("cannot migrate the database")?;
    Ok(db)
}

/// Changes nothing, and refuses a database that is missing.
pub async fn open_existing(storage: &Storage) -> Result<Db> {
    let location = storage.location();
    if let Location::File(path) = &location {
        ensure!(path.exists(), "there is no database at {}; for the demo's, add --demo", path.display());
    }
    connect(&location).await
}

async fn connect(location: &Location) -> Result<Db> {
    if let Location::Url(url) = location {
        // The library's own complaint would print the URL, password and all.
        let known = url::Url::parse(url)
            .is_ok_and(|url| matches!(url.scheme(), "postgres" | "postgresql" | "mysql" | "sqlite"));
        ensure!(known, "CANTEEN_DATABASE_URL must be a postgres://, mysql:// or sqlite:// URL");
    }
    Db::connect(location).await.context("cannot open the database")
}

/// It holds password hashes and the secret that signs tokens.
pub fn create_private_folder(path: &Path) -> Result<()> {
    let mut folder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
    folder.recursive(true).create(path).with_context(|| format!("cannot create {}", path.display()))
}
