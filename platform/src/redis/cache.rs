//! The cache that servers share, behind each one's own. Keys carry a version, so nothing is ever deleted.

use std::{
    sync::{Arc, LazyLock},
    time::{Duration, Instant},
};

use redis::{AsyncCommands, ExistenceCheck, Script, SetExpiry, SetOptions};
use serde::{Serialize, de::DeserializeOwned};

use super::Redis;

/// Spread, so that values stored together do not all expire together.
const LIFE_SECONDS: std::ops::Range<u64> = 600..900;
const LOCK_MILLIS: u64 = 5000;
/// How long to wait for another server's load before doing it here.
const PATIENCE: Duration = Duration::from_secs(1);
const LOOK_EVERY: Duration = Duration::from_millis(10);

/// A lock that has expired may be someone else's by now.
static UNLOCK: LazyLock<Script> =
    LazyLock::new(|| Script::new("if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('DEL', KEYS[1]) end"));

impl Redis {
    /// The value under `name`, or else that of `load`, which one server at a time runs.
    pub async fn read_through<T, E>(
        self: &Arc<Self>,
        name: &str,
        load: impl Future<Output = Result<T, E>>,
    ) -> Result<T, E>
    where
        T: Serialize + DeserializeOwned,
    {
        let (key, lock) = (&self.key(format_args!("{{{name}}}")), &self.key(format_args!("{{{name}}}:lock")));
        let (token, give_up_at) = (rand::random::<u64>(), Instant::now() + PATIENCE);
        let claim =
            SetOptions::default().conditional_set(ExistenceCheck::NX).with_expiration(SetExpiry::PX(LOCK_MILLIS));
        let mut locked = false;
        // It looks once more after taking the lock, in case the last holder finished in between.
        while let Some(stored) = self.run(async |mut redis| redis.get::<_, Option<Vec<u8>>>(key).await).await {
            if let Some(value) = stored.and_then(|json| serde_json::from_slice(&json).ok()) {
                self.unlock_if(locked, lock, token).await;
                return Ok(value);
            }
            if locked || Instant::now() >= give_up_at {
                break;
            }
            locked =
                self.run(async |mut redis| redis.set_options(lock, token, claim.clone()).await).await == Some(true);
            if !locked {
                tokio::time::sleep(LOOK_EVERY).await;
            }
        }
        let loaded = load.await;
        if let Some(json) = loaded.as_ref().ok().and_then(|value| serde_json::to_vec(value).ok()) {
            let life = rand::random_range(LIFE_SECONDS);
            self.run(async |mut redis| redis.set_ex::<_, _, ()>(key, json, life).await).await;
        }
        self.unlock_if(locked, lock, token).await;
        loaded
    }

    async fn unlock_if(self: &Arc<Self>, locked: bool, lock: &str, token: u64) {
        if locked {
            self.run(async |mut redis| UNLOCK.key(lock).arg(token).invoke_async::<()>(&mut redis).await).await;
        }
    }
}
