//! The files that people bring and take away. It knows nothing of canteens.

pub mod picture;
pub mod qr;
pub mod sheet;
