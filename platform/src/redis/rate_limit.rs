//! Rate limits that all servers share.

use std::sync::{Arc, LazyLock};

use async_trait::async_trait;
use redis::Script;

use super::Redis;
use crate::rate_limit::{InProcess, Rate, RateLimiter};

/// The same algorithm as `InProcess`. It gives the milliseconds to wait, or 0.
static TAKE: LazyLock<Script> = LazyLock::new(|| {
    Script::new(
        "local now, every, burst = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])
        local rested_at = math.max(now, tonumber(redis.call('GET', KEYS[1]) or now)) + every
        local wait = rested_at - now - burst * every
        if wait > 0 then return wait end
        redis.call('SET', KEYS[1], string.format('%d', rested_at), 'PX', burst * every)
        return 0",
    )
});

static GIVE_BACK: LazyLock<Script> = LazyLock::new(|| {
    Script::new("if redis.call('EXISTS', KEYS[1]) == 1 then redis.call('DECRBY', KEYS[1], ARGV[1]) end")
});

/// While Redis is down, each server counts for itself.
pub struct SharedLimiter(Arc<Redis>, InProcess);

impl SharedLimiter {
    pub fn new(redis: Arc<Redis>) -> Self {
        Self(redis, InProcess::default())
    }

    fn key(&self, name: &str) -> String {
        self.0.key(format_args!("rate:{name}"))
    }
}

#[async_trait]
impl RateLimiter for SharedLimiter {
    async fn take(&self, key: &str, rate: Rate, now: i64) -> Result<(), i64> {
        let mut script = TAKE.key(self.key(key));
        script.arg(now).arg(rate.every_millis).arg(rate.burst);
        match self.0.run(async |mut redis| script.invoke_async(&mut redis).await).await {
            Some(0) => Ok(()),
            Some(wait) => Err(wait),
            None => self.1.take(key, rate, now).await,
        }
    }

    async fn give_back(&self, key: &str, rate: Rate) {
        let mut script = GIVE_BACK.key(self.key(key));
        script.arg(rate.every_millis);
        if self.0.run(async |mut redis| script.invoke_async::<()>(&mut redis).await).await.is_none() {
            self.1.give_back(key, rate).await;
        }
    }
}
