//! This server's worker number, leased from the database together with a time that it never mints past.

use canteen_entities::{
    Timestamp,
    id_lease::{Column, Entity, Model},
};
use canteen_platform::snowflake::{Minter, WORKERS};
use parking_lot::Mutex;
use sea_orm::{ColumnTrait, EntityTrait, IntoActiveModel, QueryFilter, SqlErr, sea_query::Expr};

use crate::{App, Error, Result};

const LEASE_SECONDS: i64 = 120;
const RENEW_WITH_SECONDS_LEFT: i64 = 60;

pub struct IdLease {
    /// Tells this run of this server from every other.
    pub holder: i64,
    minter: Mutex<Option<Minter>>,
    renewing: tokio::sync::Mutex<()>,
}

impl Default for IdLease {
    fn default() -> Self {
        Self { holder: rand::random(), minter: Mutex::default(), renewing: Default::default() }
    }
}

impl IdLease {
    pub fn mint(&self, now: Timestamp) -> Result<i64> {
        let id = self.minter.lock().as_mut().and_then(|minter| minter.mint(now.0));
        id.ok_or_else(|| Error::unavailable("the lease on ids is used up"))
    }

    /// Renews the lease if it is near its end. It writes, so call it before a transaction and never inside one.
    pub async fn keep(&self, app: &App) -> Result<()> {
        let now = app.now();
        let lasts = || self.held().is_some_and(|lease| lease.expires_at > now.plus_seconds(RENEW_WITH_SECONDS_LEFT));
        if lasts() {
            return Ok(());
        }
        let _renewing = self.renewing.lock().await;
        if lasts() { Ok(()) } else { Box::pin(self.renew(app, now)).await }
    }

    fn held(&self) -> Option<Model> {
        let lease =
            |minter: &Minter| Model { worker: minter.worker, holder: self.holder, expires_at: Timestamp(minter.until) };
        self.minter.lock().as_ref().map(lease)
    }

    async fn renew(&self, app: &App, now: Timestamp) -> Result<()> {
        let until = now.plus_seconds(LEASE_SECONDS);
        if let Some(held) = self.held()
            && self.take_over(app, &held, until).await?
        {
            self.minter.lock().iter_mut().for_each(|minter| minter.until = until.0);
            return Ok(());
        }
        let leases = Entity::find().all(app.db.writer()).await?;
        for worker in 0..WORKERS {
            let won = match leases.iter().find(|lease| lease.worker == worker) {
                Some(lease) => lease.expires_at <= now && self.take_over(app, lease, until).await?,
                None => self.take_new(app, worker, until).await?,
            };
            if won {
                *self.minter.lock() = Some(Minter::new(worker, now.0, until.0));
                return Ok(());
            }
        }
        Err(Error::unavailable("every worker number is leased"))
    }

    /// False if the lease is no longer as it was seen.
    async fn take_over(&self, app: &App, seen: &Model, until: Timestamp) -> Result<bool> {
        let update = Entity::update_many()
            .col_expr(Column::Holder, Expr::value(self.holder))
            .col_expr(Column::ExpiresAt, Expr::value(until))
            .filter(Column::Worker.eq(seen.worker))
            .filter(Column::Holder.eq(seen.holder))
            .filter(Column::ExpiresAt.eq(seen.expires_at));
        Ok(update.exec(app.db.writer()).await?.rows_affected == 1)
    }

    async fn take_new(&self, app: &App, worker: i32, expires_at: Timestamp) -> Result<bool> {
        let lease = Model { worker, holder: self.holder, expires_at };
        match Entity::insert(lease.into_active_model()).exec_without_returning(app.db.writer()).await {
            Err(error) if matches!(error.sql_err(), Some(SqlErr::UniqueConstraintViolation(_))) => Ok(false),
            inserted => Ok(inserted? == 1),
        }
    }
}
