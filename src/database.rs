//! Opening the database that the settings name.

use std::{
    fs::{DirBuilder, File},
    path::Path,
};

use anyhow::{Context, Result, bail, ensure};
use canteen_platform::db::{Db, Location};

use sea_orm::{DbErr, RuntimeErr, sqlx};

use crate::settings::Storage;

/// Creates or migrates it first.
pub async fn open(storage: &Storage) -> Result<Db> {
    // Two servers that both turn a new SQLite file to WAL would find it busy, whatever their time-out.
    let _creating = match storage.location() {
        Location::File(_) => Some(lock_folder(&storage.data_dir).await?),
        Location::Url(_) => None,
    };
    let db = connect(storage).await?;
    // A writer's connection is ended if it idles, as the one that holds the lock on MySQL does.
    canteen_migration::migrate(db.reader()).await.context("cannot migrate the database")?;
    Ok(db)
}

/// Changes nothing, and refuses a database that is missing or of another version.
pub async fn open_existing(storage: &Storage) -> Result<Db> {
    if let Location::File(path) = storage.location() {
        ensure!(path.exists(), "there is no database at {}; for the demo's, add --demo", path.display());
    }
    let db = connect(storage).await?;
    ensure!(
        !canteen_migration::is_behind(db.reader()).await?,
        "the database is empty or of an older version; `canteen serve` migrates it"
    );
    Ok(db)
}

async fn connect(storage: &Storage) -> Result<Db> {
    let (location, replica) = (storage.location(), storage.replica());
    for (name, location) in [("CANTEEN_DATABASE_URL", Some(&location)), ("CANTEEN_REPLICA_URL", replica.as_ref())] {
        // The library's own complaint would print the URL, password and all.
        ensure!(
            location.is_none_or(Location::is_valid),
            "{name} must be a valid postgres://, mysql:// or sqlite:// URL"
        );
    }
    match Db::connect(&location, replica.as_ref()).await {
        // The pool keeps retrying a refused connection, and then says only that it timed out.
        Err(DbErr::Conn(RuntimeErr::SqlxError(cause))) if matches!(*cause, sqlx::Error::PoolTimedOut) => {
            bail!("the database does not answer; is it running at the address in CANTEEN_DATABASE_URL?")
        }
        connected => connected.context("cannot open the database"),
    }
}

/// The folder is private, since it holds password hashes and secrets.
pub(crate) fn create_folder(path: &Path) -> std::io::Result<()> {
    let mut folder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
    folder.recursive(true).create(path)
}

async fn lock_folder(path: &Path) -> Result<File> {
    let lock = create_folder(path).and_then(|()| File::create(path.join("starting.lock")));
    let lock = lock.with_context(|| format!("cannot write to {}", path.display()))?;
    Ok(tokio::task::spawn_blocking(|| lock.lock().map(|()| lock)).await??)
}
