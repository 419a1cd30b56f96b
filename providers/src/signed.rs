//! What checking any provider's signature needs.

use std::time::{SystemTime, UNIX_EPOCH};

use reqwest::header::HeaderMap;

use crate::payment::Forged;

/// WeChat Pay and Stripe both ask for five minutes.
const CLOCK_GAP_SECONDS: u64 = 300;

pub const UNSIGNED: Forged = Forged("it is not signed");
pub const WRONG_SIGNATURE: Forged = Forged("its signature is wrong");
pub const UNREADABLE: Forged = Forged("it is signed, but cannot be read");

pub fn unix_seconds(time: SystemTime) -> u64 {
    time.duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs())
}

pub fn header<'a>(headers: &'a HeaderMap, name: &str) -> Result<&'a str, Forged> {
    headers.get(name).and_then(|value| value.to_str().ok()).ok_or(UNSIGNED)
}

pub fn check_recent(timestamp: &str) -> Result<(), Forged> {
    let now = unix_seconds(SystemTime::now());
    let recent = timestamp.parse().is_ok_and(|signed_at| now.abs_diff(signed_at) < CLOCK_GAP_SECONDS);
    recent.then_some(()).ok_or(Forged("its time is five minutes or more from this server's clock"))
}
