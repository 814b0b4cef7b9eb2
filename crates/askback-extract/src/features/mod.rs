//! Describes values, tools and calls as named numbers, for the scorer to weigh.

pub mod call;
mod cues;
pub mod fit;
mod mood;
mod quantity;
pub mod tool;
pub mod value;
mod wording;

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

    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|(other, _)| *other == name)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&'static str, f64)> {
        self.0.iter().copied()
    }
}
