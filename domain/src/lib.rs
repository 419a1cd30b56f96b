//! The business rules, one module for each area. Calls go down the tiers, and only an area writes its tables.

// Shared by all areas.
mod app;
mod background;
mod broker;
mod check;
mod codes;
mod error;
mod id_lease;
mod idempotency;
pub mod jobs;
pub mod journal;
pub mod limits;
pub mod log;
pub mod metrics;
mod notices;
pub mod page;
mod relay;
pub mod sheets;
mod text;
mod turns;
mod words;

// Tier 1.
pub mod accounts;
pub mod branches;
pub mod calendar;
pub mod catalog;
pub mod images;
pub mod merchants;
pub mod restaurants;

// Tier 2.
pub mod delivery;
pub mod diets;
pub mod members;
pub mod menus;
pub mod slots;
pub mod stock;
pub mod tables;
pub mod wallets;

// Tier 3.
pub mod payments;
pub mod pricing;

// Tier 4.
pub mod carts;
mod desk;
pub mod orders;
pub mod top_ups;

// Tier 5.
pub mod diner_accounts;
pub mod group_orders;
pub mod meal_plans;
pub mod meal_subscriptions;
pub mod nutrition;
pub mod settlement;
pub mod visits;

// Tier 6.
pub mod inbox;
pub mod outbox;
pub mod prep_list;
pub mod printing;
pub mod reports;

// Reads every tier.
pub mod audit;
pub mod downloads;

pub use app::{App, Config, ProviderUrls};
pub use error::{Cell, Error, Refusal, Result, UserErrorCode};
pub use text::{Language, Text};
