//! Work that is stored with the change that asks for it and done afterwards by whichever server claims it. A server
//! may die between doing a job and saying so, so every job must be safe to repeat.

use canteen_entities::{
    BranchId, JobId, Timestamp, branch,
    job::{Column, Entity, JobKind, Model},
    message::MessageKind,
};
use canteen_platform::writes::{Writes, upsert_all};
use canteen_providers::payment::ProviderError;
use futures_util::future::join_all;
use sea_orm::{
    ColumnTrait, EntityTrait, PaginatorTrait, QueryFilter, QueryOrder, QuerySelect,
    sea_query::{Expr, ExprTrait},
};

use crate::{
    App, Error, Refusal, Result,
    accounts::access::{Grant, Staff, can},
    notices::Notice,
    page::{Page, PageRequest},
    text,
};

const CHUNK: u64 = 64;
const TIMEOUT: std::time::Duration = std::time::Duration::from_secs(20);
/// Longer than a job may run.
const CLAIM_SECONDS: i64 = 30;
/// The waits between them double from 2 s, and so come to a little over an hour.
const ATTEMPTS: i32 = 12;

const FIRST_LOOK_SECONDS: i64 = 5;

/// The jobs that every branch has each day, with their times of day in minutes.
const DAILY: [(JobKind, i32); 3] =
    [(JobKind::PlanMeals, 120), (JobKind::CompleteDeliveries, 60), (JobKind::RenewSubsidies, 0)];

/// These are never parked, since later days depend on them, and wait about a minute at most.
const STANDING: [JobKind; 2] = [JobKind::RunSubscriptions, JobKind::CloseDays];

/// When a daily job next falls due; None for any other. Days that were missed are not made up one by one.
fn next_due(kind: JobKind, branch: &branch::Model, now: Timestamp) -> Option<Timestamp> {
    let ((_, minutes), zone) = (DAILY.iter().find(|(daily, _)| *daily == kind)?, &branch.time_zone);
    (0..=1).map(|days| zone.instant(zone.date_at(now).plus_days(days), *minutes)).find(|due| *due > now)
}

/// How a job stands after a run that did not fail.
pub(crate) enum Progress {
    Done,
    /// It waits for something outside, and looks again less often the longer it has waited.
    Waiting,
    /// As `Waiting`, but it looks again by then.
    WaitingUntil(Timestamp),
    /// It never ends, and next runs then.
    Again(Timestamp),
    /// A repeat would fail too, as the provider's words say. One such job is parked, to stand for all of its kind.
    Hopeless(ProviderError),
}

fn next_look(job: &Model, now: Timestamp) -> Timestamp {
    now.plus_seconds(((now.0 - job.created_at.0) / 4000).clamp(FIRST_LOOK_SECONDS, 3600))
}

/// The jobs that one transaction asks for.
#[derive(Default)]
pub(crate) struct NewJobs(Vec<Model>);

impl NewJobs {
    /// For a new branch.
    pub fn daily(app: &App, branch: &branch::Model) -> Result<Self> {
        let mut jobs = Self::default();
        for (kind, _) in DAILY {
            jobs.add_due(app, branch.id, kind, branch.id.0, next_due(kind, branch, app.now()))?;
        }
        jobs.add(app, branch.id, JobKind::CloseDays, branch.id.0)?;
        Ok(jobs)
    }

    pub fn add(&mut self, app: &App, branch_id: BranchId, kind: JobKind, subject_id: i64) -> Result<()> {
        self.add_due(app, branch_id, kind, subject_id, Some(app.now()))
    }

    /// For a job that will be `Progress::Waiting` at first.
    pub fn add_soon(&mut self, app: &App, branch_id: BranchId, kind: JobKind, subject_id: i64) -> Result<()> {
        self.add_due(app, branch_id, kind, subject_id, Some(app.now().plus_seconds(FIRST_LOOK_SECONDS)))
    }

    fn add_due(
        &mut self,
        app: &App,
        branch_id: BranchId,
        kind: JobKind,
        subject_id: i64,
        due_at: Option<Timestamp>,
    ) -> Result<()> {
        let (id, created_at) = (app.mint()?, app.now());
        self.0.push(Model {
            id,
            branch_id,
            kind,
            subject_id,
            created_at,
            due_at,
            claim: 0,
            attempts: 0,
            last_error: None,
        });
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn flush(self, writes: &mut Writes) {
        writes.insert::<Entity>(&self.0);
    }
}

/// Makes a branch's one job of this kind due now, whether it is there, running or parked. It has the branch's id.
pub(crate) fn wake_standing(app: &App, writes: &mut Writes, branch_id: BranchId, kind: JobKind) {
    let (id, now) = (JobId(branch_id.0), app.now());
    let job = Model {
        id,
        branch_id,
        kind,
        subject_id: id.0,
        created_at: now,
        due_at: Some(now),
        claim: 0,
        attempts: 0,
        last_error: None,
    };
    writes.upsert::<Entity>([&job], &[Column::DueAt, Column::Claim, Column::Attempts]);
}

/// Makes the branch's jobs of this kind, if it has any, due now.
pub(crate) async fn bring_forward(
    app: &App,
    tx: &canteen_platform::db::Tx,
    branch_id: BranchId,
    kind: JobKind,
) -> Result<()> {
    let due = Entity::update_many()
        .col_expr(Column::DueAt, Expr::value(app.now()))
        .col_expr(Column::Claim, Expr::value(0_i64));
    Ok(due.filter(Column::BranchId.eq(branch_id)).filter(Column::Kind.eq(kind)).exec(tx).await.map(drop)?)
}

/// Runs the due jobs. One that fails is tried again after twice as long each time, and in the end parked.
pub(crate) async fn run_due<F: Future<Output = Result<Progress>>>(app: &App, run: impl Fn(Model) -> F) -> Result<()> {
    while !app.stopping.is_cancelled() {
        let jobs = claim(app).await?;
        if jobs.is_empty() {
            break;
        }
        let results = join_all(jobs.iter().map(|job| tokio::time::timeout(TIMEOUT, run(job.clone())))).await;
        let mut done = Vec::new();
        for (job, result) in jobs.iter().zip(results) {
            match result.unwrap_or_else(|late| Err(Error::unavailable(late))) {
                Ok(Progress::Done) if DAILY.iter().any(|(kind, _)| *kind == job.kind) => {
                    set_for_tomorrow(app, job).await?
                }
                Ok(Progress::Done) => done.push(job.id),
                Ok(Progress::Again(at)) => release(app, job, Some(at), 0, None).await?,
                Ok(Progress::Waiting) => release(app, job, Some(next_look(job, app.now())), 0, None).await?,
                Ok(Progress::WaitingUntil(latest)) => {
                    release(app, job, Some(Ord::min(next_look(job, app.now()), latest)), 0, None).await?;
                }
                Ok(Progress::Hopeless(_)) if has_parked_like(app, job).await? => done.push(job.id),
                Ok(Progress::Hopeless(words)) => postpone(app, job, &words.into(), false).await?,
                Err(error) => {
                    postpone(app, job, &error, job.attempts < ATTEMPTS || STANDING.contains(&job.kind)).await?
                }
            }
        }
        app.metrics.jobs.of("done").inc_by(done.len() as u64);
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

async fn set_for_tomorrow(app: &App, job: &Model) -> Result<()> {
    let branch = crate::catalog::require(app, "branchId", job.branch_id).await?.branch.clone();
    app.metrics.jobs.of("done").inc();
    release(app, job, next_due(job.kind, &branch, app.now()), 0, None).await
}

async fn has_parked_like(app: &App, job: &Model) -> Result<bool> {
    let alike = Entity::find().filter(Column::BranchId.eq(job.branch_id)).filter(Column::Kind.eq(job.kind));
    Ok(alike.filter(Column::DueAt.is_null()).one(app.db.reader()).await?.is_some())
}

async fn postpone(app: &App, job: &Model, error: &Error, again: bool) -> Result<()> {
    let due_at = again.then(|| {
        app.now().plus_seconds(1_i64 << Ord::min(job.attempts, if STANDING.contains(&job.kind) { 6 } else { ATTEMPTS }))
    });
    let outcome = if due_at.is_some() { "failed" } else { "parked" };
    tracing::warn!(job = %job.id, kind = ?job.kind, attempts = job.attempts, %error, "a job {outcome}");
    app.metrics.jobs.of(outcome).inc();
    // Staff read this, so it holds a provider's words and never the server's own internals.
    let told = if let Error::Provider(words) = error { Some(words.to_string()) } else { None };
    release(app, job, due_at, job.attempts, told).await
}

/// It changes nothing if another server has claimed the job since.
async fn release(app: &App, job: &Model, due_at: Option<Timestamp>, attempts: i32, told: Option<String>) -> Result<()> {
    let released = Entity::update_many()
        .col_expr(Column::DueAt, Expr::value(due_at))
        .col_expr(Column::Attempts, Expr::value(attempts))
        .col_expr(Column::LastError, Expr::value(told))
        .filter(Column::Id.eq(job.id))
        .filter(Column::Claim.eq(job.claim));
    if due_at.is_some() {
        return Ok(released.exec(app.db.writer()).await.map(drop)?);
    }
    let tx = app.begin().await?;
    if released.exec(&tx).await?.rows_affected == 1 {
        let text = text!("A background job has failed, and waits to be retried.", "有一项后台任务失败，等待人工重试。");
        // An outage parks many at once.
        let once = Some(format!("jobs {} {:?} {}", job.branch_id, job.kind, app.now().0 / 3_600_000));
        Notice { once, ..Notice::new(job.branch_id, MessageKind::JobParked, job.id, text) }.store(app, &tx).await?;
    }
    Ok(tx.commit().await?)
}

pub(crate) async fn parked_count(app: &App) -> Result<i64> {
    Ok(Entity::find().filter(Column::DueAt.is_null()).count(app.db.reader()).await?.cast_signed())
}

/// The branch's jobs that have been given up on, oldest first.
pub async fn parked(app: &App, grant: Grant<can::ManageBranches>, request: PageRequest) -> Result<Page<Model>> {
    let jobs = Entity::find().filter(Column::DueAt.is_null()).filter(Column::BranchId.eq(grant.at()));
    request.oldest_first(app, jobs, Column::Id).await
}

/// Gives a parked job all its attempts again, starting now.
pub async fn retry(app: &App, staff: &Staff, id: JobId) -> Result<Model> {
    let missing = || Refusal::not_found("id");
    let branch_id = Entity::find_by_id(id).one(app.db.reader()).await?.map(|job| job.branch_id);
    let _: Grant<can::ManageBranches> = staff.over_record(app, "id", branch_id).await?;
    let tx = app.begin().await?;
    let job = Entity::find_by_id(id).lock_exclusive().one(&tx).await?.ok_or_else(missing)?;
    if job.due_at.is_some() {
        return Err(Refusal::wrong_status("id", text!("This job is already being tried.", "该任务已在重试中。")).into());
    }
    let job = Model { due_at: Some(app.now()), attempts: 0, ..job };
    upsert_all::<Entity>(&tx, vec![job.clone()], &[Column::DueAt, Column::Attempts]).await?;
    tx.commit().await?;
    app.background.wake_jobs();
    Ok(job)
}
