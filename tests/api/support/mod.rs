mod caller;
mod in_process;
mod listener;
mod metrics;
mod printer;
mod process;
mod provider;
mod roster;
mod service;
mod shop;
mod socket;
mod storage;

use std::{collections::BTreeMap, sync::LazyLock, time::Duration};

pub use futures_util::future::join_all;
pub use serde_json::{Value, json};
use tokio::runtime::Runtime;

pub use self::{
    caller::{Answer, Caller, request, root_fields},
    in_process::TestCanteen,
    listener::Listener,
    metrics::Metrics,
    printer::{Condition, MockPrinter},
    process::{Process, canteen_command},
    roster::Member,
    service::Service,
    shop::{Shop, account, line},
    socket::Socket,
    storage::{Backends, TestStorage},
};

pub const PASSWORD: &str = "correct horse";
pub const MINUTE: i64 = 60;
pub const HOUR: i64 = 60 * MINUTE;
/// How long a test waits for what must happen, before it fails.
pub const PATIENCE: Duration = Duration::from_secs(30);

/// Servers run here, so that they can be stopped from a test's `Drop`.
static SERVERS: LazyLock<Runtime> = LazyLock::new(|| Runtime::new().unwrap());

fn finish_now(work: impl Future<Output = ()> + Send) {
    let finished = std::thread::scope(|scope| scope.spawn(|| SERVERS.block_on(work)).join());
    assert!(finished.is_ok() || std::thread::panicking(), "the clean-up failed");
}

pub fn key() -> String {
    format!("{:x}", rand::random::<u128>())
}

/// A meal of a branch that has one a day. The tests' clock starts on the first of March.
pub fn march(day: u32) -> Value {
    json!({ "date": format!("2027-03-{day:02}"), "period": "ALL_DAY" })
}

/// `base`, with the fields of `more` added or replaced.
pub fn with(mut base: Value, more: Value) -> Value {
    base.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    base
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("not a list: {value}"))
}

/// What a JSON pointer finds in each entry of a list.
pub fn each(values: &Value, pointer: &str) -> Value {
    list(values).iter().map(|value| value.pointer(pointer).unwrap().clone()).collect()
}

/// How often each outcome came.
pub fn tally(answers: &[Answer]) -> Value {
    let mut counts = BTreeMap::<_, usize>::new();
    answers.iter().for_each(|answer| *counts.entry(answer.code()).or_default() += 1);
    json!(counts)
}

/// Waits for what another process or a background task brings about.
pub async fn eventually(what: &str, mut holds: impl AsyncFnMut() -> bool) {
    let poll = async {
        while !holds().await {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    };
    tokio::time::timeout(PATIENCE, poll).await.unwrap_or_else(|_| panic!("it never came about that {what}"));
}

/// The promise is about requests: any that is sent a second or more after the change must see it.
pub async fn within_a_second(what: &str, mut holds: impl AsyncFnMut() -> bool) {
    let changed = std::time::Instant::now();
    eventually(what, async || {
        let late = changed.elapsed() >= Duration::from_secs(1);
        let held = holds().await;
        assert!(held || !late, "after a second it was still not so that {what}");
        held
    })
    .await;
}
