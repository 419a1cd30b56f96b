//! Short stories through the real API, on a real database. Each ends with an audit of what it stored.

#![allow(clippy::unwrap_used, reason = "a panic is how a test fails")]

mod support;

mod access;
mod accounts;
mod audit;
mod bad_input;
mod calendar;
mod carts;
mod catalog;
mod documents;
mod faults;
mod fleet;
mod http;
mod idempotency;
mod jobs;
mod live;
mod load;
mod menu_cache;
mod orders;
mod payments;
mod pricing;
mod program;
mod random;
mod rush;
mod schema;
mod search;
mod slots;
mod socket;
mod stock;
mod telemetry;
mod tickets;
