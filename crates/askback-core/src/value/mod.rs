//! Values: reading them kindly, checking them, and showing them.

mod ambiguous;
mod check;
mod choice;
mod cost;
mod decimal;
mod invalid;
pub mod json;
mod kind;
mod lists;
mod nullable;
mod numbers;
mod options;
mod read;

use serde_json::{Map, Value};

pub use ambiguous::ambiguous_number;
pub(crate) use check::{LazyValidator, check, compile};
pub use choice::Choice;
pub(crate) use cost::check_depth;
pub use decimal::exact_number;
pub use invalid::{Invalid, Part, Rule};
pub use kind::Kind;
pub(crate) use kind::type_of;
pub(crate) use nullable::{allow_null, allows_null, forbid_null};
pub use options::{options_from, pick};
pub(crate) use read::{Rules, picked, picked_with_note, read};
pub use read::{is_blank, yes_or_no};

/// A tool's arguments, nested as it declares them.
pub type Arguments = Map<String, Value>;

/// The argument that holds those which a tool's schema allows without naming them.
pub(crate) const OTHER_ARGUMENTS: &str = "askback_other_arguments";

/// The value at `path` in nested arguments.
pub fn at<'a>(arguments: &'a Map<String, Value>, path: &[String]) -> Option<&'a Value> {
    let (first, rest) = path.split_first()?;
    rest.iter().try_fold(arguments.get(first)?, |value, step| {
        value.get(step).or_else(|| value.get(step.parse::<usize>().ok()?))
    })
}

/// Puts `value` at `path`, making the objects on the way.
pub fn put(arguments: &mut Map<String, Value>, path: &[String], value: Value) {
    match path {
        [] => {}
        [name] => drop(arguments.insert(name.clone(), value)),
        [name, rest @ ..] => {
            if let Value::Object(inner) = arguments.entry(name).or_insert_with(|| Map::new().into()) {
                put(inner, rest, value);
            }
        }
    }
}

/// Takes out the value at `path`, and any object that this leaves empty.
pub fn remove(arguments: &mut Map<String, Value>, path: &[String]) {
    let Some((name, rest)) = path.split_first() else { return };
    if let Some(Value::Object(inner)) = arguments.get_mut(name).filter(|_| !rest.is_empty()) {
        remove(inner, rest);
        if !inner.is_empty() {
            return;
        }
    }
    arguments.shift_remove(name);
}

/// The items of a list. Any other value is its own only item.
pub fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

/// Every text, number and boolean in `value`, however deep.
pub fn leaves(value: &Value) -> Vec<&Value> {
    match value {
        Value::Array(items) => items.iter().flat_map(leaves).collect(),
        Value::Object(members) => members.values().flat_map(leaves).collect(),
        Value::Null => Vec::new(),
        leaf => vec![leaf],
    }
}

/// A value as text that reads back as the same value.
pub fn text(value: &Value) -> String {
    let is_plain = |item: &Value| match item {
        Value::String(text) => !text.contains(lists::SEPARATORS),
        other => other.is_number() || other.is_boolean(),
    };
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) if !items.is_empty() && items.iter().all(is_plain) => {
            items.iter().map(text).collect::<Vec<_>>().join(", ")
        }
        other => other.to_string(),
    }
}

/// A value as a person would say it: an option by its label, a file by its name, a boolean as yes or no.
pub fn shown(value: &Value, options: &[Choice]) -> String {
    if let Some(files) = crate::file::in_words(value) {
        return files;
    }
    match (options.iter().find(|option| option.value == *value), value) {
        (Some(option), _) => option.label.clone(),
        (_, Value::Bool(yes)) => if *yes { "yes" } else { "no" }.to_owned(),
        (_, Value::Array(items)) if !options.is_empty() => {
            items.iter().map(|item| shown(item, options)).collect::<Vec<_>>().join(", ")
        }
        _ => text(value),
    }
}
