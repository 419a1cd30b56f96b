//! Outside services, each behind a small interface.

pub mod payment;
