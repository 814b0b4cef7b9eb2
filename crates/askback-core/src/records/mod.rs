//! Saved records as a person reads them: labels in place of codes, and words in place of JSON.

mod search;

use indexmap::IndexMap;
use serde_json::Value;

pub use search::Search;

use crate::{
    file::{self, FileInfo},
    language::Language,
    text::title_from,
    toolset::Tool,
    value::{self, Arguments, Choice},
};

/// One value of a record.
#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    /// The title of its column.
    pub title: String,
    /// The value in words. A list of objects has a line for each, and anything else has one.
    pub lines: Vec<String>,
    /// The value is a number, and has no label.
    pub number: Option<serde_json::Number>,
    /// The files in it, however deep.
    pub files: Vec<FileInfo>,
    /// It holds nothing but those files.
    pub is_only_files: bool,
}

/// The values that `tool` has `saved`, by field name. `labels` has what the looked-up ones were called then.
///
/// The tool's fields come first, and after them any values that it no longer has a field for.
pub fn cells(
    tool: &Tool,
    saved: &Arguments,
    labels: &IndexMap<String, String>,
    language: Language,
) -> IndexMap<String, Cell> {
    let cell = |name: &String, title: String, value: &Value, options: &[Choice], schema: &Value| {
        let label = labels.get(name).cloned().or_else(|| option_labels(value, options));
        let number = value.as_number().filter(|_| label.is_none()).cloned();
        let lines = label.map_or_else(|| lines(value, schema, language), |label| vec![label]);
        let (files, is_only_files) = (FileInfo::all_in(value), file::in_words(value).is_some());
        (name.clone(), Cell { title, lines, number, files, is_only_files })
    };
    let declared = tool.fields.iter().filter_map(|field| {
        let value = value::at(saved, &field.path).filter(|value| !value::is_blank(value))?;
        Some(cell(&field.name, field.title.clone(), value, &field.options, &field.schema))
    });
    let has_field = |name: &String, value: &Value| {
        tool.fields.iter().any(|field| field.path[0] == *name && (field.path.len() == 1 || value.is_object()))
    };
    let others = saved.iter().filter(|(name, value)| !has_field(name, value) && !value::is_blank(value));
    declared.chain(others.map(|(name, value)| cell(name, title_from(name), value, &[], &Value::Null))).collect()
}

/// A value in words, with a line for each object of a list. Titles come from its `schema`, which may be null.
pub fn lines(value: &Value, schema: &Value, language: Language) -> Vec<String> {
    match value {
        Value::Array(rows) if rows.iter().any(Value::is_object) && file::in_words(value).is_none() => {
            rows.iter().map(|row| in_words(row, &schema["items"], language)).collect()
        }
        _ => vec![in_words(value, schema, language)],
    }
}

fn option_labels(value: &Value, options: &[Choice]) -> Option<String> {
    options.iter().any(|option| value::items(value).contains(&option.value)).then(|| value::shown(value, options))
}

fn in_words(value: &Value, schema: &Value, language: Language) -> String {
    if let Some(files) = file::in_words(value) {
        return files;
    }
    match value {
        Value::Null => String::new(),
        Value::Bool(yes) => language.text(if *yes { "web-yes" } else { "web-no" }),
        Value::Number(_) if language.has_decimal_comma() => value::text(value).replace('.', ","),
        Value::Number(_) | Value::String(_) => value::text(value),
        Value::Array(items) => {
            let separator = if items.iter().any(Value::is_object) { "; " } else { ", " };
            items.iter().map(|item| in_words(item, &schema["items"], language)).collect::<Vec<_>>().join(separator)
        }
        Value::Object(members) => {
            let filled = members.iter().filter(|(_, member)| !value::is_blank(member));
            let titled = filled.map(|(name, member)| with_title(name, member, &schema["properties"][name], language));
            titled.collect::<Vec<_>>().join(", ")
        }
    }
}

/// "Price: 12", or for something with parts of its own, "Size (Width: 2, Height: 3)".
fn with_title(name: &str, value: &Value, schema: &Value, language: Language) -> String {
    let title = schema["title"].as_str().map_or_else(|| title_from(name), str::to_owned);
    let words = in_words(value, schema, language);
    let has_parts = (value.is_object() || value.is_array()) && file::in_words(value).is_none();
    if has_parts { format!("{title} ({words})") } else { format!("{title}: {words}") }
}
