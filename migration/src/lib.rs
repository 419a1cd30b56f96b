//! The database's schema, as migrations. They name tables and columns themselves and never import the entities,
//! so that each keeps its meaning as the entities change.

mod columns;
mod m0001_core;
mod m0002_members;
mod m0003_planning;
mod m0004_outbox;

use sea_orm_migration::{
    prelude::*,
    sea_orm::{
        DatabaseConnection, DbBackend, EntityTrait, SqliteTransactionMode, Statement, TransactionOptions,
        TransactionTrait,
    },
    seaql_migrations,
};

struct Migrator;

impl MigratorTrait for Migrator {
    fn migrations() -> Vec<Box<dyn MigrationTrait>> {
        vec![
            Box::new(m0001_core::Migration),
            Box::new(m0002_members::Migration),
            Box::new(m0003_planning::Migration),
            Box::new(m0004_outbox::Migration),
        ]
    }
}

/// MySQL's named locks are for the whole server, and have names of 64 characters at most.
const MYSQL_LOCK: &str = "CONCAT('canteen:', RIGHT(DATABASE(), 56))";

/// Brings the database up to date. Servers that start together take turns, so only the first finds work to do.
pub async fn migrate(db: &DatabaseConnection) -> Result<(), DbErr> {
    let sqlite_transaction_mode = Some(SqliteTransactionMode::Immediate);
    let turn = db.begin_with_options(TransactionOptions { sqlite_transaction_mode, ..Default::default() }).await?;
    let backend = db.get_database_backend();
    if backend == DbBackend::MySql {
        let locked = turn
            .query_one_raw(Statement::from_string(backend, format!("SELECT 1 WHERE GET_LOCK({MYSQL_LOCK}, 86400) = 1")))
            .await?;
        locked.ok_or_else(|| DbErr::Custom("another server is still migrating it".into()))?;
        // Beside the transaction, which the first change to a table would commit.
        let migrated = async { if is_behind(db).await? { Migrator::up(db, None).await } else { Ok(()) } }.await;
        turn.execute_unprepared(&format!("DO RELEASE_LOCK({MYSQL_LOCK})")).await?;
        return migrated.and(turn.commit().await);
    }
    if backend == DbBackend::Postgres {
        turn.execute_unprepared(
            "SET LOCAL lock_timeout = 0; SELECT pg_advisory_xact_lock(hashtext('canteen migrations'))",
        )
        .await?;
    }
    if is_behind(&turn).await? {
        Migrator::up(&turn, None).await?;
    }
    turn.commit().await
}

/// Whether a migration is still to be run. It only reads, and refuses a database that a later version has written.
pub async fn is_behind<C: ConnectionTrait>(db: &C) -> Result<bool, DbErr>
where
    for<'c> &'c C: IntoSchemaManagerConnection<'c>,
{
    if !SchemaManager::new(db).has_table(Migrator::migration_table_name().to_string()).await? {
        return Ok(true);
    }
    let (applied, known) = (seaql_migrations::Entity::find().all(db).await?, Migrator::migrations());
    match applied.iter().find(|applied| known.iter().all(|known| known.name() != applied.version)) {
        Some(later) => Err(DbErr::Custom(format!("the database is newer than this program: it has {}", later.version))),
        None => Ok(applied.len() < known.len()),
    }
}
