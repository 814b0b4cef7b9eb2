//! Assertions on JSON and text that show the whole value when they fail.

use serde_json::Value;

/// `actual` has at least the members of `expected`, at any depth. A null there stands for an absent member.
#[track_caller]
pub fn assert_has(actual: &Value, expected: Value) {
    assert!(has(actual, &expected), "expected at least {expected:#}\nbut got {actual:#}");
}

fn has(actual: &Value, expected: &Value) -> bool {
    match expected {
        Value::Object(members) => actual.is_object() && members.iter().all(|(name, value)| has(&actual[name], value)),
        _ => actual == expected,
    }
}

/// `text` is a string that contains `part`.
#[track_caller]
pub fn assert_says(text: &Value, part: &str) {
    assert!(text.as_str().is_some_and(|text| text.contains(part)), "expected {part:?} in {text}");
}

/// `text` is a string that doesn't contain `part`.
#[track_caller]
pub fn assert_never_says(text: &Value, part: &str) {
    assert!(text.as_str().is_some_and(|text| !text.contains(part)), "expected no {part:?} in {text}");
}

/// An object's keys, in the order in which they were sent.
#[track_caller]
pub fn keys(object: &Value) -> Vec<&str> {
    object.as_object().unwrap_or_else(|| panic!("not an object: {object}")).keys().map(String::as_str).collect()
}
