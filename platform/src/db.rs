//! Connections and transactions that behave alike on SQLite, PostgreSQL and MySQL.

use std::{path::PathBuf, time::Duration};

use sea_orm::{
    AccessMode, ConnectOptions, Database, DatabaseConnection, DatabaseTransaction, DbBackend, DbErr, IsolationLevel,
    RuntimeErr, SqliteTransactionMode, TransactionOptions, TransactionTrait,
    sqlx::{
        self, Executor,
        sqlite::{SqliteJournalMode, SqliteSynchronous},
    },
};

pub type Tx = DatabaseTransaction;

const LOCK_TIMEOUT_SECONDS: u64 = 10;
/// Less than the lock time-out, so that whoever is waiting for a silent writer outlasts it.
const SILENCE_SECONDS: u64 = 8;
const POLL_CONNECT_TIMEOUT: Duration = Duration::from_secs(2);
const CONNECTIONS: u32 = 8;

#[derive(Clone)]
pub enum Location {
    /// An SQLite file, made if it is missing.
    File(PathBuf),
    Url(String),
}

impl Location {
    pub fn is_valid(&self) -> bool {
        let Self::Url(url) = self else { return true };
        match url.split_once(':').unwrap_or_default().0 {
            "postgres" | "postgresql" => url.parse::<sqlx::postgres::PgConnectOptions>().is_ok(),
            "mysql" => url.parse::<sqlx::mysql::MySqlConnectOptions>().is_ok(),
            scheme => scheme == "sqlite" && url.parse::<sqlx::sqlite::SqliteConnectOptions>().is_ok(),
        }
    }

    fn is_sqlite(&self) -> bool {
        !matches!(self, Self::Url(url) if !url.starts_with("sqlite:"))
    }
}

/// Reads and writes have pools of their own, so a writer that holds a lock can always read.
#[derive(Clone)]
pub struct Db {
    read: DatabaseConnection,
    write: DatabaseConnection,
    poll: DatabaseConnection,
    replica: Option<DatabaseConnection>,
}

impl Db {
    pub async fn connect(location: &Location, replica: Option<&Location>) -> Result<Self, DbErr> {
        // SQLite allows one writer. The pool queues the others fairly, which its own busy handler does not.
        let (readers, writers) = if location.is_sqlite() { (CONNECTIONS / 2, 1) } else { (CONNECTIONS, CONNECTIONS) };
        let write = Database::connect(for_writing(options(location, writers))).await?;
        let read = Database::connect(options(location, readers)).await?;
        let poll = Database::connect(options(location, 1).acquire_timeout(POLL_CONNECT_TIMEOUT).to_owned()).await?;
        let replica = match replica {
            // Lazily, so that a server starts while its replica is down.
            Some(replica) => Some(Database::connect(options(replica, readers).connect_lazy(true).to_owned()).await?),
            None => None,
        };
        Ok(Self { read, write, poll, replica })
    }

    /// Calls `count` for each statement from now on, the poller's apart.
    pub fn count_statements(&mut self, count: impl Fn() + Clone + Send + Sync + 'static) {
        for pool in [&mut self.read, &mut self.write].into_iter().chain(&mut self.replica) {
            let count = count.clone();
            pool.set_metric_callback(move |_| count());
        }
    }

    /// A connection that never waits behind requests, so that its failing means that the database is out of reach.
    pub fn poller(&self) -> &DatabaseConnection {
        &self.poll
    }

    pub fn reader(&self) -> &DatabaseConnection {
        &self.read
    }

    /// For a write that is one statement.
    pub fn writer(&self) -> &DatabaseConnection {
        &self.write
    }

    /// How many write transactions are worth running side by side.
    pub fn lanes(&self) -> usize {
        if self.is_sqlite() { 1 } else { CONNECTIONS as usize / 2 }
    }

    /// A write transaction, at READ COMMITTED. On SQLite, which ignores row locks, it holds the only write lock.
    pub async fn begin(&self) -> Result<Tx, DbErr> {
        let sqlite_transaction_mode = Some(SqliteTransactionMode::Immediate);
        self.write.begin_with_options(TransactionOptions { sqlite_transaction_mode, ..Default::default() }).await
    }

    /// A read transaction whose statements all see the same moment.
    pub async fn snapshot(&self) -> Result<Tx, DbErr> {
        snapshot(&self.read).await
    }

    /// For long reads that may lag: the replica, if there is one.
    pub fn lagging_reader(&self) -> &DatabaseConnection {
        self.replica.as_ref().unwrap_or(&self.read)
    }

    /// A snapshot on the `lagging_reader`.
    pub async fn report_snapshot(&self) -> Result<Tx, DbErr> {
        snapshot(self.lagging_reader()).await
    }

    pub async fn close(&self) -> Result<(), DbErr> {
        for pool in [&self.read, &self.poll, &self.write].into_iter().chain(&self.replica) {
            pool.close_by_ref().await?;
        }
        Ok(())
    }

    fn is_sqlite(&self) -> bool {
        self.write.get_database_backend() == DbBackend::Sqlite
    }
}

async fn snapshot(pool: &DatabaseConnection) -> Result<Tx, DbErr> {
    if pool.get_database_backend() == DbBackend::Sqlite {
        return pool.begin().await;
    }
    pool.begin_with_config(Some(IsolationLevel::RepeatableRead), Some(AccessMode::ReadOnly)).await
}

fn options(location: &Location, connections: u32) -> ConnectOptions {
    let (url, file) = match location {
        // The path is set apart from the URL, in which `?` and `%` would mean something else.
        Location::File(path) => ("sqlite:canteen", Some(path.clone())),
        Location::Url(url) => (url.as_str(), None),
    };
    let mut options = ConnectOptions::new(url);
    options
        .max_connections(connections)
        .acquire_timeout(Duration::from_secs(LOCK_TIMEOUT_SECONDS))
        .test_before_acquire_if_idle_for(Duration::from_secs(1))
        .sqlx_logging(false)
        .map_sqlx_sqlite_opts(move |sqlite| {
            let sqlite = file.iter().fold(sqlite, |sqlite, path| sqlite.filename(path).create_if_missing(true));
            sqlite
                .journal_mode(SqliteJournalMode::Wal)
                .synchronous(SqliteSynchronous::Full)
                .busy_timeout(Duration::from_secs(LOCK_TIMEOUT_SECONDS))
        });
    with_settings(options, Vec::new(), Vec::new())
}

/// A server that freezes or loses power in the middle of a write would keep its branches locked for hours.
fn for_writing(options: ConnectOptions) -> ConnectOptions {
    let postgres = vec![("idle_in_transaction_session_timeout", format!("{SILENCE_SECONDS}s"))];
    // Each server runs one of these, and reads the other as a comment. MySQL can only limit all idleness.
    let mysql =
        vec![format!("SET SESSION /*M! idle_transaction_timeout */ /*!80000 wait_timeout */ = {SILENCE_SECONDS}")];
    with_settings(options, postgres, mysql)
}

/// Gives each connection the settings that all have, and these.
fn with_settings(
    mut options: ConnectOptions,
    mut postgres: Vec<(&'static str, String)>,
    mut mysql: Vec<String>,
) -> ConnectOptions {
    postgres.push(("lock_timeout", format!("{LOCK_TIMEOUT_SECONDS}s")));
    postgres.push(("default_transaction_isolation", "read committed".into()));
    mysql.push(format!("SET SESSION innodb_lock_wait_timeout = {LOCK_TIMEOUT_SECONDS}"));
    mysql.push("SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED".into());
    options.map_sqlx_postgres_opts(move |connection| connection.options(postgres.clone())).map_sqlx_mysql_pool_opts(
        move |pool| {
            let statements = mysql.clone();
            pool.after_connect(move |connection, _| {
                let statements = statements.clone();
                Box::pin(async move {
                    for statement in statements {
                        connection.execute(sqlx::AssertSqlSafe(statement)).await?;
                    }
                    Ok(())
                })
            })
        },
    );
    options
}

/// The sum of a column of 64-bit integers as one, which PostgreSQL and MySQL would make a decimal.
pub fn sum(backend: DbBackend, column: impl sea_orm::ColumnTrait) -> sea_orm::sea_query::Expr {
    sea_orm::sea_query::ExprTrait::cast_as(column.sum(), if backend == DbBackend::MySql { "SIGNED" } else { "BIGINT" })
}

/// Whether the database could not be reached, was full or kept a lock too long: no fault of the statement.
pub fn is_outage(error: &DbErr) -> bool {
    let cause = match error {
        DbErr::ConnectionAcquire(_) | DbErr::Conn(_) => return true,
        DbErr::Exec(RuntimeErr::SqlxError(cause)) | DbErr::Query(RuntimeErr::SqlxError(cause)) => cause,
        _ => return false,
    };
    let sqlx::Error::Database(refusal) = &**cause else {
        return matches!(**cause, sqlx::Error::Io(_) | sqlx::Error::Tls(_) | sqlx::Error::PoolTimedOut);
    };
    let code = refusal.code().unwrap_or_default();
    if let Some(mysql) = refusal.try_downcast_ref::<sqlx::mysql::MySqlDatabaseError>() {
        // Disk full, too many connections, shutdown, table full, lock time-out, connection killed, idle too long.
        matches!(mysql.number(), 1021 | 1040 | 1053 | 1114 | 1205 | 1927 | 4031)
    } else if refusal.try_downcast_ref::<sqlx::sqlite::SqliteError>().is_some() {
        // BUSY, IOERR and FULL, which are the low byte of an extended code.
        code.parse::<u32>().is_ok_and(|code| matches!(code & 0xff, 5 | 10 | 13))
    } else {
        // Connection, resources, operator intervention, lock time-out, idle too long.
        ["08", "53", "57", "55P03", "25P03"].iter().any(|class| code.starts_with(class))
    }
}
