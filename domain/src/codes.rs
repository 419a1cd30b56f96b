//! Short random codes that people read out and type.

use rand::seq::IndexedRandom;

use crate::words;

/// Without 0, O, 1, I and L, which look alike.
const LETTERS: &[u8] = b"23456789ABCDEFGHJKMNPQRSTUVWXYZ";

pub fn random(length: usize) -> String {
    (0..length).filter_map(|_| LETTERS.choose(&mut rand::rng())).map(|letter| char::from(*letter)).collect()
}

/// The code that was meant, whatever its case, width and spacing.
pub fn read(typed: &str) -> String {
    words::fold(typed).chars().filter(char::is_ascii_alphanumeric).map(|letter| letter.to_ascii_uppercase()).collect()
}
