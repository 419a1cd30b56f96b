//! The business rules, one module for each area. Calls go down the tiers, and only an area writes its tables.

// Shared by all areas.
mod app;
mod background;
mod broker;
mod check;
mod error;
mod id_lease;
mod idempotency;
pub mod jobs;
pub mod limits;
pub mod log;
pub mod metrics;
pub mod page;
mod relay;
mod text;
mod turns;

// Tier 1.
pub mod accounts;
pub mod branches;
pub mod calendar;
pub mod catalog;

// Tier 2.
pub mod menus;
pub mod slots;
pub mod stock;

// Tier 3.
pub mod payments;
pub mod pricing;

// Tier 4.
pub mod carts;
mod desk;
pub mod orders;

// Reads every tier.
pub mod audit;

pub use app::{App, Config};
pub use error::{Error, Refusal, Result, UserErrorCode};
pub use text::{Language, Text};
