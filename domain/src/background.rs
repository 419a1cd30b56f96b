//! What a server does unasked: following other servers' changes, and meeting deadlines.

use std::time::{Duration, Instant};

use parking_lot::RwLock;
use tokio::sync::{Mutex, Notify};

use crate::{App, Result, jobs, orders};

const POLL_EVERY: Duration = Duration::from_millis(250);
const SWEEP_EVERY: Duration = Duration::from_secs(1);
const TRUSTED_FOR: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Background {
    /// When the last poll that succeeded began. This is real time, whatever the business clock says.
    polled_at: RwLock<Option<Instant>>,
    jobs_added: Notify,
    running_jobs: Mutex<()>,
}

impl Background {
    pub fn is_current(&self) -> bool {
        self.polled_at.read().is_some_and(|at| at.elapsed() < TRUSTED_FOR)
    }

    pub fn wake_jobs(&self) {
        self.jobs_added.notify_one();
    }
}

pub fn start(app: &App) {
    repeat(app, "following changes", POLL_EVERY, poll, |app| async move { app.config.wakeups.announced().await });
    // Apart from the jobs, so that a slow provider does not keep unpaid orders from expiring.
    let expire = |app| async move { orders::expire_unpaid(&app).await };
    repeat(app, "expiring unpaid orders", SWEEP_EVERY, expire, |_| std::future::pending());
    repeat(app, "running jobs", SWEEP_EVERY, run_jobs, |app| async move { app.background.jobs_added.notified().await });
}

pub async fn sweep(app: &App) -> Result<()> {
    orders::expire_unpaid(app).await?;
    run_jobs(app.clone()).await
}

async fn poll(app: App) -> Result<()> {
    let began = Instant::now();
    app.heads.poll(&app.db).await?;
    app.sessions.poll(&app.db).await?;
    *app.background.polled_at.write() = Some(began);
    Ok(())
}

async fn run_jobs(app: App) -> Result<()> {
    let _one_at_a_time = app.background.running_jobs.lock().await;
    jobs::run_due(&app, |job| orders::run_job(&app, job)).await
}

/// Does `work` now, and again after each `pause` or `wake`, until the server stops.
fn repeat<W, K>(app: &App, what: &'static str, pause: Duration, work: fn(App) -> W, wake: fn(App) -> K)
where
    W: Future<Output = Result<()>> + Send + 'static,
    K: Future<Output = ()> + Send + 'static,
{
    let app = app.clone();
    app.tasks.clone().spawn(async move {
        let mut failing = false;
        while !app.stopping.is_cancelled() {
            // A task of its own, so that a panic ends one round and not all later ones.
            let result =
                tokio::spawn(work(app.clone())).await.unwrap_or_else(|panic| Err(crate::Error::internal(panic)));
            match &result {
                Err(error) if !failing && !app.stopping.is_cancelled() => tracing::error!(%error, "{what} failed"),
                Ok(()) if failing => tracing::info!("{what} works again"),
                _ => {}
            }
            failing = result.is_err();
            tokio::select! {
                () = tokio::time::sleep(pause) => {}
                () = wake(app.clone()) => {}
                () = app.stopping.cancelled() => {}
            }
        }
    });
}
