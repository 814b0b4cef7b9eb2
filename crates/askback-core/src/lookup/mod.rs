//! Lookups: reading the rows that a field's `choices` lists, and finding the row that a name stands for.

mod matching;
mod pages;
mod rows;

pub use matching::{Finding, NoRow};
pub(crate) use matching::{find, fold, near};
pub use pages::{MOST_PAGES, Pager};

pub use crate::toolset::Lookup;
use crate::value::Choice;

/// What a lookup found.
#[derive(Clone, Debug, Default)]
pub struct Rows {
    /// In the tool's order.
    pub rows: Vec<Choice>,
    /// Every page was read.
    pub is_complete: bool,
}
