//! The machinery under the business rules. It knows nothing of canteens.

pub mod batcher;
pub mod broker;
pub mod cache;
pub mod clock;
pub mod db;
pub mod rate_limit;
pub mod redis;
pub mod rows;
pub mod snowflake;
pub mod task;
pub mod trace;
pub mod wakeups;
pub mod writes;
