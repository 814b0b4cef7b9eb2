//! What a language model says that a message means, before any of it is checked.

use std::sync::Arc;

use askback_core::toolset::Tool;
use askback_core::value::{self, Arguments};
use serde_json::Value;

/// A model's reading of a message. It has no confidence of its own.
#[derive(Clone, Debug, Default)]
pub struct Claim {
    /// The tool, if any applies.
    pub tool: Option<Arc<Tool>>,
    /// The items of a list may come one at a time.
    pub values: Vec<ClaimedValue>,
    /// Words that bear on the request, and are in no value.
    pub unused: Vec<String>,
}

/// One value of a claim.
#[derive(Clone, Debug)]
pub struct ClaimedValue {
    /// The field's name.
    pub field: String,
    /// In any type.
    pub value: Value,
    /// The words that are said to state it. With none, they are looked for.
    pub quote: Option<String>,
}

impl Claim {
    /// What an agent claims by calling `tool` with `arguments`.
    pub fn of_call(tool: &Arc<Tool>, arguments: &Arguments) -> Self {
        let values = tool.fields.iter().filter_map(|field| {
            let value = value::at(arguments, &field.path).or(arguments.get(&field.name))?.clone();
            Some(ClaimedValue { field: field.name.clone(), value, quote: None })
        });
        Self { tool: Some(tool.clone()), values: values.collect(), unused: Vec::new() }
    }
}
