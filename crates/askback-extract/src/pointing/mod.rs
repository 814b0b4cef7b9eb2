//! Scores tools, and points at the words of their values.
//!
//! Either way of doing so gives [`Marks`] with one entry for each of the profile's fields, and one chance for each of
//! a field's options. A boolean's options are true and false.

mod learned;
pub mod paths;
pub mod plain;
mod searches;

use askback_reader::{FieldMarks, Marks};

use crate::Reader;
use crate::pairing::Pairing;
pub use learned::{MOST_FIELDS, MOST_OPTIONS};

/// The marks of those `pairings` that are worth a thought, each with its place among them.
pub fn point(pairings: &[Pairing<'_>], reader: Option<&Reader>) -> Vec<(usize, Marks)> {
    match reader {
        Some(reader) => learned::point(pairings, reader),
        None => pairings.iter().map(plain::point).enumerate().collect(),
    }
}

fn nothing_stated(pairing: &Pairing<'_>) -> Vec<FieldMarks> {
    vec![FieldMarks { not_stated: 1.0, ..FieldMarks::default() }; pairing.profile.fields.len()]
}
