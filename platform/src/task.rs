//! Work that must not depend on its caller, or hold up the async threads.

use std::{sync::Arc, task::Poll};

use futures_util::future::BoxFuture;
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore},
    task::JoinHandle,
};
use tracing::Instrument;

/// Runs `work` to its end even if the caller stops polling or goes away. Anything that takes a shared lock or a
/// database connection on behalf of a socket needs this, since a socket may be stuck sending for seconds.
pub fn detached<T: Send + 'static>(work: impl Future<Output = T> + Send + 'static) -> impl Future<Output = T> {
    run(Box::pin(work))
}

async fn run<T: Send + 'static>(mut work: BoxFuture<'static, T>) -> T {
    // Work that never waits needs no task.
    if let Poll::Ready(done) = futures_util::poll!(&mut work) {
        return done;
    }
    joined(tokio::spawn(work.in_current_span())).await
}

async fn joined<T>(task: JoinHandle<T>) -> T {
    match task.await.map_err(|error| error.try_into_panic()) {
        Ok(done) => done,
        Err(Ok(panic)) => std::panic::resume_unwind(panic),
        // The runtime is shutting down, and is about to drop the caller too.
        Err(Err(_)) => std::future::pending().await,
    }
}

/// Work that takes a whole core, of which only so much runs at once.
pub struct Heavy(Arc<Semaphore>);

/// The right to do such work now.
pub struct Turn(Arc<OwnedSemaphorePermit>);

impl Heavy {
    pub fn new(at_once: usize) -> Self {
        Self(Arc::new(Semaphore::new(at_once)))
    }

    pub async fn turn(&self) -> Turn {
        Turn(Arc::new(self.0.clone().acquire_owned().await.expect("it is never closed")))
    }

    pub async fn run<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> T {
        self.turn().await.run(work).await
    }
}

impl Turn {
    pub async fn run<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> T {
        let until_done = self.0.clone();
        joined(tokio::task::spawn_blocking(move || (work(), drop(until_done)).0)).await
    }
}
