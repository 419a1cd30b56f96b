//! Who is calling, and what they may do.

pub mod access;
pub mod diners;
pub mod employees;
pub mod new_account;
pub(crate) mod office;
pub mod passwords;
pub mod roles;
pub mod sessions;
pub mod sign_in;
pub(crate) mod tokens;
pub mod wechat;
