//! Time-ordered 64-bit ids: 41 bits of milliseconds since 2020, a 10-bit worker number and a 12-bit count.

pub const WORKERS: i32 = 1 << WORKER_BITS;

const EPOCH: i64 = 1_577_836_800_000;
const WORKER_BITS: u32 = 10;
const COUNT_BITS: u32 = 12;
/// Kept free at the end of a lease, so that work which was paused past it can still finish.
const RESERVE_MILLIS: i64 = 1000;

/// Mints ids for the times that a worker number is leased for, and never outside them, whatever the clock says.
pub struct Minter {
    pub worker: i32,
    /// The first millisecond that is not ours.
    pub until: i64,
    /// The milliseconds and the count of the next id.
    next: i64,
}

impl Minter {
    pub fn new(worker: i32, from: i64, until: i64) -> Self {
        Self { worker, until, next: tick(from) }
    }

    /// None once the lease is used up.
    pub fn mint(&mut self, now: i64) -> Option<i64> {
        let next = self.next.max(tick(now.min(self.until - RESERVE_MILLIS)));
        if next >= tick(self.until) {
            return None;
        }
        self.next = next + 1;
        let (millis, count) = (next >> COUNT_BITS, next & ((1 << COUNT_BITS) - 1));
        Some(millis << (WORKER_BITS + COUNT_BITS) | i64::from(self.worker) << COUNT_BITS | count)
    }
}

fn tick(millis: i64) -> i64 {
    (millis - EPOCH).max(1) << COUNT_BITS
}

#[cfg(test)]
mod tests {
    use super::*;

    const NOON: i64 = 1_800_000_000_000;

    #[test]
    fn ids_rise_while_the_clock_stands_still_or_steps_back() {
        let mut minter = Minter::new(7, NOON, NOON + 60_000);
        let times = std::iter::repeat_n(NOON + 500, 10_000).chain([NOON, NOON - 3_600_000, NOON + 900]);
        let ids: Vec<i64> = times.map(|now| minter.mint(now).unwrap()).collect();
        assert!(ids.is_sorted_by(|a, b| a < b));
    }

    #[test]
    fn a_paused_server_never_meets_the_next_holder_of_its_number() {
        let mut paused = Minter::new(7, NOON, NOON + 2000);
        let first_of_next = Minter::new(7, NOON + 2000, NOON + 60_000).mint(NOON).unwrap();
        let last_of_paused = std::iter::from_fn(|| paused.mint(NOON + 30_000)).last().unwrap();
        assert!(last_of_paused < first_of_next);
    }
}
