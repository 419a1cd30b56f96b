//! Rate limits, by the generic cell rate algorithm: one time is kept for each key.

use async_trait::async_trait;
use parking_lot::Mutex;
use quick_cache::unsync::Cache;

const MOST_KEYS: usize = 100_000;

#[derive(Clone, Copy)]
pub struct Rate {
    /// How many may come at once.
    pub burst: i64,
    /// After that, one in this many milliseconds.
    pub every_millis: i64,
}

#[async_trait]
pub trait RateLimiter: Send + Sync {
    /// Uses up one turn, or says in how many milliseconds there is one.
    async fn take(&self, key: &str, rate: Rate, now: i64) -> Result<(), i64>;

    /// Returns a turn that turned out not to count.
    async fn give_back(&self, key: &str, rate: Rate);
}

/// Counts for this server alone.
pub struct InProcess(Mutex<Cache<String, i64>>);

impl Default for InProcess {
    fn default() -> Self {
        Self(Mutex::new(Cache::new(MOST_KEYS)))
    }
}

#[async_trait]
impl RateLimiter for InProcess {
    async fn take(&self, key: &str, rate: Rate, now: i64) -> Result<(), i64> {
        let mut times = self.0.lock();
        let rested_at = times.get(key).map_or(now, |at| now.max(*at)) + rate.every_millis;
        let wait = rested_at - now - rate.burst * rate.every_millis;
        if wait > 0 {
            return Err(wait);
        }
        times.insert(key.to_owned(), rested_at);
        Ok(())
    }

    async fn give_back(&self, key: &str, rate: Rate) {
        if let Some(mut rested_at) = self.0.lock().get_mut(key) {
            *rested_at -= rate.every_millis;
        }
    }
}
