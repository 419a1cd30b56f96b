//! The `canteen` program: its commands and settings, its HTTP and WebSocket transport, and the wiring between them.

mod bucket;
pub mod commands;
mod database;
mod demo;
mod providers;
pub mod server;
pub mod settings;
mod telemetry;
pub mod transport;
