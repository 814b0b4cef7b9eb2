//! What a parameter of `type: file` allows, and where files stand in a schema.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{FileInfo, media_type::essence};

/// The keyword that marks the schema of a file. Its value is the [`FileRules`].
pub(crate) const KEYWORD: &str = "x-askback-file";

/// What a parameter of `type: file` allows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct FileRules {
    /// Media types, families such as `image/*`, and extensions such as `.csv`. Empty if any file will do.
    pub accept: Vec<String>,
    /// The most bytes, if the parameter has a limit of its own.
    pub max_size: Option<u64>,
}

/// Which rule a file breaks.
pub(crate) enum Refusal {
    TooLarge { max_size: u64 },
    WrongType,
}

impl FileRules {
    /// The rules in the schema of a file, or of a list of files.
    pub fn of(schema: &Value) -> Option<Self> {
        Self::deserialize(schema.get(KEYWORD).or_else(|| schema["items"].get(KEYWORD))?).ok()
    }

    /// Whether `entry` may stand in `accept`.
    pub(crate) fn is_entry(entry: &str) -> bool {
        let is_extension = |rest: &str| !rest.is_empty() && !rest.contains([' ', ',', '*', '/']);
        match entry.strip_suffix("/*") {
            Some(family) => essence(&format!("{family}/any")).is_some(),
            None => entry.strip_prefix('.').is_some_and(is_extension) || essence(entry).as_deref() == Some(entry),
        }
    }

    pub(crate) fn check(&self, file: &FileInfo) -> Result<(), Refusal> {
        if let Some(max_size) = self.max_size.filter(|max_size| file.size > *max_size) {
            return Err(Refusal::TooLarge { max_size });
        }
        let fits = |entry: &String| match entry.strip_suffix('*') {
            Some(family) => file.media_type.starts_with(family),
            None if entry.starts_with('.') => file.name.to_lowercase().ends_with(entry),
            None => file.media_type == *entry,
        };
        if self.accept.is_empty() || self.accept.iter().any(fits) { Ok(()) } else { Err(Refusal::WrongType) }
    }
}

/// Whether a value of this schema is a file, or has one somewhere inside.
pub(crate) fn holds_files(schema: &Value) -> bool {
    let mut properties = schema["properties"].as_object().into_iter().flat_map(|properties| properties.values());
    schema.get(KEYWORD).is_some() || schema.get("items").is_some_and(holds_files) || properties.any(holds_files)
}

/// `value`, with what `replace` gives for each id that stands where its schema has a file. It is given that file's schema.
pub(crate) fn with_files(
    schema: &Value,
    value: &Value,
    replace: &mut impl FnMut(&Value, &str) -> Option<Value>,
) -> Value {
    match value {
        Value::String(id) if schema.get(KEYWORD).is_some() => replace(schema, id).unwrap_or_else(|| value.clone()),
        Value::Array(items) => items.iter().map(|item| with_files(&schema["items"], item, replace)).collect(),
        Value::Object(members) => members
            .iter()
            .map(|(key, member)| (key.clone(), with_files(&schema["properties"][key], member, replace)))
            .collect(),
        _ => value.clone(),
    }
}
