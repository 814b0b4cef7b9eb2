//! Describes values, tools and calls as named numbers, for the scorer to weigh.

pub mod call;
mod cues;
pub mod fit;
mod intent;
pub mod likeness;
mod mood;
mod outline;
mod quantity;
pub mod rivalry;
pub mod tool;
pub mod value;
mod wording;

use std::fmt::{self, Debug, Write};

/// How the name of a category ends. Trees test a category for equality, and any other feature for size.
pub const CATEGORY_SUFFIX: &str = "_kind";

/// Named evidence. A feature that is absent is zero.
#[derive(Clone, Debug, Default)]
pub struct Features(Vec<(&'static str, f64)>);

impl Features {
    /// Records how much of something there is.
    pub fn amount(&mut self, name: &'static str, amount: f64) {
        if amount != 0.0 {
            self.0.push((name, amount));
        }
    }

    /// Records that something holds.
    pub fn flag(&mut self, name: &'static str, holds: bool) {
        self.amount(name, f64::from(holds));
    }

    /// Records a count, up to the point where one more says nothing new.
    pub fn count(&mut self, name: &'static str, count: usize) {
        const MAX_COUNT: usize = 4;
        self.amount(name, count.min(MAX_COUNT) as f64);
    }

    /// Records which of several things holds, by a code made from its name.
    pub fn category(&mut self, name: &'static str, which: impl Debug) {
        debug_assert!(name.ends_with(CATEGORY_SUFFIX));
        let mut code = Code(0);
        if write!(code, "{which:?}").is_ok() {
            self.amount(name, code.0.into());
        }
    }

    pub fn get(&self, name: &str) -> f64 {
        self.0.iter().find(|(other, _)| *other == name).map_or(0.0, |(_, amount)| *amount)
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|(other, _)| *other == name)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&'static str, f64)> {
        self.0.iter().copied()
    }
}

/// A hash that is the same on every machine, and small enough to be exact as an `f32`.
struct Code(u32);

impl Write for Code {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 = text.bytes().fold(self.0, |code, byte| (code * 131 + u32::from(byte)) % 999_983);
        Ok(())
    }
}
