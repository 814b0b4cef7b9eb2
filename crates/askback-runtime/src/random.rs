//! Random names and keys, from a cryptographic generator.

use askback_core::file;
use rand::RngExt;

/// No vowels, so no words; no look-alikes, since models and people copy these by eye.
const ALPHABET: &[u8] = b"23456789bcdfghjkmnpqrstvwxz";

fn text(length: usize) -> String {
    let mut generator = rand::rng();
    (0..length).map(|_| char::from(ALPHABET[generator.random_range(..ALPHABET.len())])).collect()
}

/// A name for a call or a record: 76 bits, and short enough for a model to repeat.
pub fn id() -> String {
    text(16)
}

/// A name for a file.
pub fn file_id() -> String {
    format!("{}{}", file::ID_PREFIX, text(file::ID_LETTERS))
}

/// A token or a key: 209 bits.
pub fn secret() -> String {
    text(44)
}
