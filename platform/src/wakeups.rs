//! Hints between servers that the database has changed. Each also polls, so a lost hint only costs time.

use async_trait::async_trait;

#[async_trait]
pub trait Wakeups: Send + Sync {
    /// Tells the other servers. It must not wait.
    fn announce(&self);

    /// Returns when another server has announced a change.
    async fn announced(&self);
}

/// For a server that has no way to reach others: any that share its database find changes by polling.
pub struct PollOnly;

#[async_trait]
impl Wakeups for PollOnly {
    fn announce(&self) {}

    async fn announced(&self) {
        std::future::pending().await
    }
}
