//! Toolsets: what a file declares, checked and compiled.

mod field;
mod tool;

use std::sync::Arc;

use indexmap::IndexMap;

pub use field::{Ask, Choice, Control, Elicited, Field, Kind, Need};
pub use tool::{Action, Check, DEFAULT_THRESHOLD, DEFAULT_TIMEOUT, Tool};

/// Tools that are served together.
#[derive(Clone, Debug, Default)]
pub struct Toolset {
    /// What clients call it.
    pub name: Option<String>,
    /// What it is for.
    pub description: Option<String>,
    /// Its tools by name, in declared order.
    pub tools: IndexMap<String, Arc<Tool>>,
}
