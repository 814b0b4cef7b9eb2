//! Finds the items of a list that was typed as text.

use serde_json::Value;

use super::{
    Invalid, Kind, json,
    numbers::{Commas, commas_in},
    options::Index,
};

/// What separates the items of a list that is typed as text.
pub(super) const SEPARATORS: [char; 3] = [',', ';', '\n'];
/// An option that is typed in a list may hold this many separators of its own.
const MOST_SEPARATORS_IN_AN_OPTION: usize = 8;

/// The items that `raw` holds, each still to be read as `kind`.
pub(super) fn items_of(kind: Kind, options: &Index<'_>, raw: &Value) -> Result<Vec<Value>, Invalid> {
    match raw {
        Value::Array(items) if options.options.is_empty() && has_unclear_lines(kind, items) => {
            Err(Invalid::UnclearCommas)
        }
        Value::Array(items) => Ok(items.clone()),
        Value::String(_) if options.named(raw).is_some() => Ok(vec![raw.clone()]),
        Value::String(text) => json::parse(text.as_bytes()).or_else(|_| typed_items(kind, options, text)),
        other => Ok(vec![other.clone()]),
    }
}

/// The web form sends each line of a list as one text, and a line such as `101,102` may have been meant as two items.
fn has_unclear_lines(kind: Kind, items: &[Value]) -> bool {
    let lines: Vec<&str> = items.iter().filter_map(Value::as_str).map(str::trim).collect();
    matches!(kind, Kind::Integer | Kind::Number) && commas_in(kind, &lines) == Commas::Unclear
}

fn typed_items(kind: Kind, options: &Index<'_>, text: &str) -> Result<Vec<Value>, Invalid> {
    if options.options.is_empty() {
        let parts = text.split([';', '\n']).flat_map(|line| line.split(", "));
        let parts: Vec<&str> =
            parts.map(|part| part.trim().trim_end_matches(',')).filter(|part| !part.is_empty()).collect();
        match commas_in(kind, &parts) {
            Commas::EndItems => {}
            Commas::MarkThousands => return Ok(parts.into_iter().map(Value::from).collect()),
            Commas::Unclear => return Err(Invalid::UnclearCommas),
        }
    }
    let value_of = |item: String| options.pick(&item).map_or_else(|| item.into(), |option| option.value.clone());
    Ok(split_items(text, options).into_iter().map(value_of).collect())
}

/// Splits at each separator that is not inside an option's label. Blank items are left out.
pub(super) fn split_items(text: &str, options: &Index<'_>) -> Vec<String> {
    let pieces: Vec<&str> = text.split_inclusive(SEPARATORS).collect();
    let joined = |pieces: &[&str]| pieces.concat().trim_end_matches(SEPARATORS).trim().to_owned();
    let mut items = Vec::new();
    let mut rest = pieces.as_slice();
    while !rest.is_empty() {
        let longest = if options.options.is_empty() { 0 } else { rest.len().min(MOST_SEPARATORS_IN_AN_OPTION) };
        let length = (1..=longest).rev().find(|length| options.pick(&joined(&rest[..*length])).is_some()).unwrap_or(1);
        items.extend(Some(joined(&rest[..length])).filter(|item| !item.is_empty()));
        rest = &rest[length..];
    }
    items
}
