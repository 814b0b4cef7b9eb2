//! Unquoted scalars that YAML reads as numbers, and that would be written back differently: `+4915112345678`, `1.10`.

use serde_json::Value;

use super::faults::{Pointer, Report};

/// How the file spells `value`, if it is a number that would lose that spelling.
pub(crate) fn lost_spelling(value: &Value, at: &Pointer, report: &Report) -> Option<String> {
    let number = value.as_number()?;
    let spelling = report.spelling(at, value);
    // JSON writes 0.000001 as 1e-6, and nobody means that as anything but a number.
    let is_small_fraction = spelling.starts_with(['0', '-'])
        && spelling.contains('.')
        && number.as_f64().is_some_and(|float| float.to_string() == spelling);
    (spelling != number.to_string() && !is_small_fraction).then_some(spelling)
}

/// `value`, with text in place of each number in it that would lose its spelling.
pub(crate) fn with_spelling_kept(value: &Value, at: &Pointer, report: &Report) -> Value {
    match value {
        Value::Array(items) => {
            items.iter().enumerate().map(|(index, item)| with_spelling_kept(item, &at.join(index), report)).collect()
        }
        Value::Object(entries) => {
            entries.iter().map(|(key, part)| (key, with_spelling_kept(part, &at.join(key), report))).collect()
        }
        _ => lost_spelling(value, at, report).map_or_else(|| value.clone(), Value::from),
    }
}

/// Reports a number that would lose its spelling, where only the author can say whether text or a number is meant.
pub(crate) fn require_quotes(value: &Value, at: &Pointer, report: &mut Report) {
    if let Some(spelling) = lost_spelling(value, at, report) {
        let fault = report.fault(at, format!("`{spelling}` would be sent as the number {value}"));
        fault.help(format!("if it is text, put it in quotes: \"{spelling}\"; if it is that number, write `{value}`"));
    }
}
