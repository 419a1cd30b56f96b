//! Work that must not depend on its caller.

use std::task::Poll;

use futures_util::future::BoxFuture;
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
    match tokio::spawn(work.in_current_span()).await.map_err(|error| error.try_into_panic()) {
        Ok(done) => done,
        Err(Ok(panic)) => std::panic::resume_unwind(panic),
        // The runtime is shutting down, and is about to drop the caller too.
        Err(Err(_)) => std::future::pending().await,
    }
}
