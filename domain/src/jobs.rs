//! Work that is stored with the change that asks for it and done afterwards, at least once, by any server.

use canteen_entities::{
    JobId, Timestamp,
    job::{Column, Entity, JobKind, Model},
};
use canteen_platform::db::{Tx, insert_all};
use futures_util::future::join_all;
use sea_orm::{
    ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect,
    sea_query::{Expr, ExprTrait},
};

use crate::{App, Error, Result};

const CHUNK: u64 = 64;
const TIMEOUT: std::time::Duration = std::time::Duration::from_secs(20);
/// Longer than a job may run.
const CLAIM_SECONDS: i64 = 30;
const LONGEST_BACK_OFF_SECONDS: i64 = 3600;

/// The jobs that one transaction asks for.
#[derive(Default)]
pub(crate) struct NewJobs(Vec<Model>);

impl NewJobs {
    pub fn add(&mut self, app: &App, kind: JobKind, subject_id: i64) -> Result<()> {
        let id = app.mint()?;
        self.0.push(Model { id, kind, subject_id, due_at: app.now(), claim: 0, attempts: 0, last_error: None });
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub async fn flush(self, tx: &Tx) -> Result<()> {
        Ok(insert_all::<Entity>(tx, self.0).await?)
    }
}

/// Runs the due jobs. One that fails is tried again, after twice as long each time.
pub(crate) async fn run_due<F: Future<Output = Result<()>>>(app: &App, run: impl Fn(Model) -> F) -> Result<()> {
    while !app.stopping.is_cancelled() {
        let jobs = claim(app).await?;
        if jobs.is_empty() {
            break;
        }
        let results = join_all(jobs.iter().map(|job| tokio::time::timeout(TIMEOUT, run(job.clone())))).await;
        let mut done = Vec::new();
        for (job, result) in jobs.iter().zip(results) {
            match result.unwrap_or_else(|late| Err(Error::unavailable(late))) {
                Ok(()) => done.push(job.id),
                Err(error) => postpone(app, job, &error).await?,
            }
        }
        Entity::delete_many().filter(Column::Id.is_in(done)).exec(app.db.writer()).await?;
    }
    Ok(())
}

async fn claim(app: &App) -> Result<Vec<Model>> {
    let now = app.now();
    let due = Entity::find().filter(Column::DueAt.lte(now)).order_by_asc(Column::DueAt).limit(CHUNK);
    let ids: Vec<JobId> = due.select_only().column(Column::Id).into_tuple().all(app.db.reader()).await?;
    if ids.is_empty() {
        return Ok(Vec::new());
    }
    let claim: i64 = rand::random();
    Entity::update_many()
        .col_expr(Column::Claim, Expr::value(claim))
        .col_expr(Column::DueAt, Expr::value(now.plus_seconds(CLAIM_SECONDS)))
        .col_expr(Column::Attempts, Expr::col(Column::Attempts).add(1))
        .filter(Column::Id.is_in(ids.clone()))
        .filter(Column::DueAt.lte(now))
        .exec(app.db.writer())
        .await?;
    Ok(Entity::find().filter(Column::Id.is_in(ids)).filter(Column::Claim.eq(claim)).all(app.db.reader()).await?)
}

async fn postpone(app: &App, job: &Model, error: &Error) -> Result<()> {
    tracing::warn!(job = %job.id, kind = ?job.kind, attempts = job.attempts, %error, "a job failed");
    let back_off = Ord::min(2_i64.saturating_pow(job.attempts.unsigned_abs()), LONGEST_BACK_OFF_SECONDS);
    let due_at: Timestamp = app.now().plus_seconds(back_off);
    Entity::update_many()
        .col_expr(Column::DueAt, Expr::value(due_at))
        .col_expr(Column::LastError, Expr::value(error.to_string()))
        .filter(Column::Id.eq(job.id))
        .exec(app.db.writer())
        .await?;
    Ok(())
}
