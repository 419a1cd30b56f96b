//! A read-through cache of versioned values. Nothing is ever invalidated: a reader says what is new enough.

use std::{
    hash::Hash,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::{Duration, Instant},
};

use parking_lot::RwLock;
use quick_cache::{Weighter, sync::Cache};

const MOST_MISSES: usize = 10_000;
const MISS_LIFE: Duration = Duration::from_secs(5);

/// A number that no other call in this process gets, and that is larger than all before it.
pub fn serial() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::SeqCst)
}

struct Slot<V> {
    /// The value, and the serial taken before its load began.
    value: RwLock<Option<(Arc<V>, u64)>>,
    loading: tokio::sync::Mutex<()>,
}

impl<V> Slot<V> {
    fn value_if(&self, accept: impl FnOnce(&V, u64) -> bool) -> Option<Arc<V>> {
        self.value.read().as_ref().filter(|(value, began)| accept(value, *began)).map(|(value, _)| value.clone())
    }
}

#[derive(Clone)]
struct StoredWeight;

impl<K, V> Weighter<K, (Arc<Slot<V>>, u64)> for StoredWeight {
    fn weight(&self, _: &K, (_, weight): &(Arc<Slot<V>>, u64)) -> u64 {
        *weight
    }
}

pub struct ReadThrough<K, V> {
    slots: Cache<K, (Arc<Slot<V>>, u64), StoredWeight>,
    bytes: fn(&V) -> usize,
}

/// What an entry is taken to cost beside its value.
const OVERHEAD_BYTES: u64 = 512;

impl<K: Hash + Eq + Clone, V> ReadThrough<K, V> {
    /// Holds about `budget` bytes, by the estimates of `bytes`.
    pub fn new(budget: u64, bytes: fn(&V) -> usize) -> Self {
        // Few, large shards: the library refuses a value that outweighs its shard.
        Self { slots: Cache::with_weighter(64, budget, StoredWeight), bytes }
    }

    /// The cached value if `is_fresh`, else that of a load which began after this call did. Only one load runs for a
    /// key at a time, and it serves everyone who was waiting when it began.
    pub async fn get<E, F>(&self, key: &K, is_fresh: impl Fn(&V) -> bool, load: impl FnOnce() -> F) -> Result<Arc<V>, E>
    where
        F: Future<Output = Result<V, E>>,
    {
        let new =
            || Ok::<_, E>((Arc::new(Slot { value: RwLock::new(None), loading: Default::default() }), OVERHEAD_BYTES));
        let (slot, weight) = self.slots.get_or_insert_with(key, new)?;
        if let Some(value) = slot.value_if(|value, _| is_fresh(value)) {
            return Ok(value);
        }
        let arrived = serial();
        let _loading = slot.loading.lock().await;
        if let Some(value) = slot.value_if(|value, began| began > arrived || is_fresh(value)) {
            return Ok(value);
        }
        let began = serial();
        // Boxed, so that callers who hit do not carry the load's state around.
        let value = Arc::new(Box::pin(load()).await?);
        *slot.value.write() = Some((value.clone(), began));
        let new_weight = OVERHEAD_BYTES + (self.bytes)(&value) as u64;
        if new_weight != weight {
            self.slots.insert(key.clone(), (slot.clone(), new_weight));
        }
        Ok(value)
    }
}

/// Ids that were looked for a moment ago and not found, so that asking again does not reach the database. Nobody
/// knows an id before its record exists, so this never hides a new one.
pub struct Misses(Cache<(&'static str, i64), Instant>);

impl Default for Misses {
    fn default() -> Self {
        Self(Cache::new(MOST_MISSES))
    }
}

impl Misses {
    /// An id comes with the kind of record that it was taken for.
    pub async fn unless_missed<T, E>(
        &self,
        id: (&'static str, i64),
        find: impl Future<Output = Result<Option<T>, E>>,
    ) -> Result<Option<T>, E> {
        if self.0.get(&id).is_some_and(|at| at.elapsed() < MISS_LIFE) {
            return Ok(None);
        }
        let found = find.await?;
        if found.is_none() {
            self.0.insert(id, Instant::now());
        }
        Ok(found)
    }
}

#[cfg(test)]
mod tests {
    use futures_util::future::join_all;

    use super::*;

    async fn loads_for_a_crowd(is_fresh: fn(&u64) -> bool) -> Vec<u64> {
        let (cache, loads) = (ReadThrough::new(1 << 20, |_| 8), AtomicU64::new(0));
        let load = || async {
            tokio::task::yield_now().await;
            Ok::<_, ()>(loads.fetch_add(1, Ordering::SeqCst) + 1)
        };
        join_all((0..4).map(|_| cache.get(&"key", is_fresh, load))).await.into_iter().map(|n| *n.unwrap()).collect()
    }

    #[tokio::test]
    async fn a_crowd_shares_one_load() {
        assert_eq!(loads_for_a_crowd(|_| true).await, [1, 1, 1, 1]);
    }

    #[tokio::test]
    async fn those_who_came_during_a_load_that_is_too_old_share_the_next() {
        assert_eq!(loads_for_a_crowd(|_| false).await, [1, 2, 2, 2]);
    }
}
