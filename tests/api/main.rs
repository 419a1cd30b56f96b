//! Short stories through the real API, on a real database. Each ends with an audit of what it stored.

#![allow(clippy::unwrap_used, reason = "a panic is how a test fails")]

mod support;

mod access;
mod accounts;
mod applications;
mod audit;
mod audit_log;
mod bad_input;
mod calendar;
mod carts;
mod catalog;
mod copies;
mod counter;
mod delivery;
mod diner_accounts;
mod documents;
mod employees;
mod faults;
mod fleet;
mod gateways;
mod http;
mod idempotency;
mod images;
mod isolation;
mod jobs;
mod live;
mod load;
mod members;
mod menu_cache;
mod menu_search;
mod menu_versions;
mod orders;
mod payments;
mod pricing;
mod program;
mod random;
mod random_money;
mod refunds;
mod roles;
mod rush;
mod s3;
mod schema;
mod search;
mod setmeals;
mod slots;
mod socket;
mod spreadsheets;
mod statements;
mod stock;
mod subsidy;
mod tables;
mod telemetry;
mod tickets;
mod wallets;
