//! The types that a value can have.

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The type of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// Untyped: advertised as a string, but any JSON is accepted.
    Any,
    /// A string.
    Text,
    /// A whole number.
    Integer,
    /// Any number.
    Number,
    /// Yes or no.
    Boolean,
    /// The id of an uploaded file.
    File,
    /// What can't be flattened: a free-form object, a list of objects, or one of several types.
    Json,
}

impl Kind {
    /// The kind of the values that a JSON Schema describes.
    pub(crate) fn of(schema: &Value) -> Self {
        match type_of(schema) {
            _ if schema.get(crate::file::KEYWORD).is_some() => Self::File,
            Some("string") => Self::Text,
            Some("integer") => Self::Integer,
            Some("number") => Self::Number,
            Some("boolean") => Self::Boolean,
            None if schema.get("properties").is_none() => Self::Any,
            _ => Self::Json,
        }
    }
}

/// The schema's one type, null aside.
pub(crate) fn type_of(schema: &Value) -> Option<&str> {
    match &schema["type"] {
        Value::Array(names) => {
            let mut names = names.iter().filter_map(Value::as_str).filter(|name| *name != "null");
            names.next().map(|first| if names.next().is_none() { first } else { "several" })
        }
        name => name.as_str(),
    }
}
