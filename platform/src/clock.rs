//! The one source of the time, in milliseconds since 1970.

use std::time::Duration;

use tokio::sync::watch;

/// The wall clock may be set, or the machine suspended, during a long sleep.
const LONGEST_SLEEP_MILLIS: i64 = 60_000;

#[derive(Clone)]
pub enum Clock {
    System,
    /// Stands still until it is sent another time: for tests, and for writing the demo's past.
    Manual(watch::Sender<i64>),
}

impl Clock {
    pub fn now(&self) -> i64 {
        match self {
            Self::System => jiff::Timestamp::now().as_millisecond(),
            Self::Manual(time) => *time.borrow(),
        }
    }

    pub async fn sleep_until(&self, deadline: i64) {
        match self {
            Self::System => {
                while let left @ 1.. = deadline.saturating_sub(self.now()) {
                    tokio::time::sleep(Duration::from_millis(left.min(LONGEST_SLEEP_MILLIS).unsigned_abs())).await;
                }
            }
            // Boxed, to keep the future that every open socket holds small. The sender outlives the wait.
            Self::Manual(time) => {
                Box::pin(async { drop(time.subscribe().wait_for(|now| *now >= deadline).await) }).await
            }
        }
    }
}
