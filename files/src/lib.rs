//! The files that people bring and take away. It knows nothing of canteens.
