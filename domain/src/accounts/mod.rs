//! Who is calling, and what they may do.

pub mod access;
pub mod diners;
pub mod employees;
pub(crate) mod passwords;
pub mod sessions;
pub mod sign_in;
pub(crate) mod tokens;
