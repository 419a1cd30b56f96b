//! What a server does unasked: following other servers' changes, meeting deadlines, and relaying events.

use std::time::{Duration, Instant};

use canteen_entities::{
    PaymentId, RefundId,
    job::{self, JobKind},
};
use parking_lot::RwLock;
use tokio::sync::{Mutex, Notify, watch};

use crate::{
    App, Error, Result, group_orders, inbox,
    jobs::{self, Progress},
    meal_plans, meal_subscriptions, orders,
    orders::tickets,
    outbox, printing, relay, reports, settlement,
    wallets::subsidy,
};

const POLL_EVERY: Duration = Duration::from_millis(250);
/// A database that hangs is as lost as one that refuses.
const POLL_TIMEOUT: Duration = Duration::from_secs(5);
const SWEEP_EVERY: Duration = Duration::from_secs(1);
const TRUSTED_FOR: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Background {
    /// When the last poll began, if it succeeded. This is real time, whatever the business clock says.
    polled_at: RwLock<Option<Instant>>,
    /// Whether the last poll could not reach the database.
    pub cut_off: watch::Sender<bool>,
    jobs_added: Notify,
    tickets_decided: Notify,
    running_jobs: Mutex<()>,
}

impl Background {
    pub fn is_current(&self) -> bool {
        self.polled_at.read().is_some_and(|at| at.elapsed() < TRUSTED_FOR)
    }

    pub fn wake_jobs(&self) {
        self.jobs_added.notify_one();
    }

    pub fn wake_tickets(&self) {
        self.tickets_decided.notify_one();
    }
}

/// Returns after the first poll, so that the server is ready from its first request.
pub async fn start(app: &App) -> Result<()> {
    poll(app.clone()).await?;
    outbox::look(app).await?;
    let never = |_| std::future::pending();
    repeat(app, "following changes", POLL_EVERY, poll, |app| async move { app.wakeups.announced().await });
    repeat(app, "following tickets", SWEEP_EVERY, tickets::wake_waiting, |app| async move {
        app.background.tickets_decided.notified().await
    });
    // Apart from the jobs, so that a slow provider does not keep unpaid orders from expiring.
    repeat(
        app,
        "meeting orders' deadlines",
        SWEEP_EVERY,
        |app| async move { orders::meet_deadlines(&app).await },
        never,
    );
    repeat(app, "closing group orders", SWEEP_EVERY, |app| async move { group_orders::close_due(&app).await }, never);
    repeat(app, "running jobs", SWEEP_EVERY, run_jobs, |app| async move { app.background.jobs_added.notified().await });
    repeat(app, "following the outbox", POLL_EVERY, outbox::run, never);
    repeat(app, "printing", POLL_EVERY, printing::spool::start_due, never);
    if app.broker.is_some() {
        repeat(app, "relaying events", POLL_EVERY, relay::run, never);
    }
    Ok(())
}

pub async fn sweep(app: &App) -> Result<()> {
    group_orders::close_due(app).await?;
    orders::meet_deadlines(app).await?;
    run_jobs(app.clone()).await?;
    app.heads.poll(app.db.poller()).await?;
    outbox::run(app.clone()).await?;
    run_jobs(app.clone()).await?;
    printing::spool::finish_due(app).await?;
    outbox::run(app.clone()).await
}

async fn poll(app: App) -> Result<()> {
    let began = Instant::now();
    let reads = async {
        app.heads.poll(app.db.poller()).await?;
        app.sessions.poll(app.db.poller()).await
    };
    let result = tokio::time::timeout(POLL_TIMEOUT, reads).await.unwrap_or_else(|late| Err(Error::unavailable(late)));
    let cut_off = matches!(result, Err(Error::Unavailable(_)));
    app.background.cut_off.send_if_modified(|was| std::mem::replace(was, cut_off) != cut_off);
    *app.background.polled_at.write() = result.is_ok().then_some(began);
    result?;
    app.background.wake_tickets();
    Ok(())
}

async fn run_jobs(app: App) -> Result<()> {
    let _one_at_a_time = app.background.running_jobs.lock().await;
    jobs::run_due(&app, |job| run_job(&app, job)).await
}

async fn run_job(app: &App, job: job::Model) -> Result<Progress> {
    let done = |()| Progress::Done;
    match job.kind {
        JobKind::WatchPayment => settlement::watch(app, PaymentId(job.subject_id)).await,
        JobKind::ClosePayment => settlement::close(app, PaymentId(job.subject_id)).await,
        JobKind::SendRefund => settlement::send_refund(app, RefundId(job.subject_id)).await,
        JobKind::CheckRefund => settlement::check_refund(app, RefundId(job.subject_id)).await.map(done),
        JobKind::PlanMeals => meal_plans::automatic::fill(app, job.branch_id).await.map(done),
        JobKind::RunSubscriptions => {
            meal_subscriptions::schedule::run_due(app, job.branch_id).await.map(Progress::Again)
        }
        JobKind::FlagAllergens => {
            group_orders::flag_allergens(app, job.branch_id, job.subject_id.into()).await?;
            orders::flag_allergens(app, job.branch_id, job.subject_id.into(), job.created_at).await.map(done)
        }
        JobKind::CloseDays => reports::close_due(app, job.branch_id).await.map(Progress::Again),
        JobKind::PushReady => inbox::push::send(app, job.subject_id.into()).await,
        JobKind::CompleteDeliveries => orders::complete_deliveries(app, job.branch_id).await.map(done),
        JobKind::RenewSubsidies | JobKind::GrantSubsidies => subsidy::renew(app, job.branch_id).await.map(done),
    }
}

/// Does `work` after each `pause` or `wake`, until the server stops.
fn repeat<W, K>(app: &App, what: &'static str, pause: Duration, work: fn(App) -> W, wake: fn(App) -> K)
where
    W: Future<Output = Result<()>> + Send + 'static,
    K: Future<Output = ()> + Send + 'static,
{
    let app = app.clone();
    app.tasks.clone().spawn(async move {
        let mut failing = false;
        while app.stopping.run_until_cancelled(tokio::time::timeout(pause, wake(app.clone()))).await.is_some() {
            // A task of its own, so that a panic ends one round and not all later ones.
            let result = tokio::spawn(work(app.clone())).await.unwrap_or_else(|panic| Err(Error::internal(panic)));
            match &result {
                Err(error) if !failing && !app.stopping.is_cancelled() => tracing::error!(%error, "{what} failed"),
                Ok(()) if failing => tracing::info!("{what} works again"),
                _ => {}
            }
            failing = result.is_err();
        }
    });
}
