//! Tests of the crate's public interface.
#![allow(clippy::unwrap_used)]

mod conditions;
mod destinations;
mod faults;
mod field_errors;
mod files;
mod languages;
mod numbers;
mod openapi;
mod personal_tools;
mod requests;
mod scrubbing;
mod secrets;
mod sources;
mod spelling;
mod success;
mod templates;
mod toolsets;
mod translations;
mod updates;
mod upstream;
mod values;

use std::sync::Arc;

use askback_core::toolset::{Faults, Tool, Toolset};
use serde_json::{Map, Value};

fn parse(text: &str) -> Result<Toolset, Faults> {
    let env = |name: &str| match name {
        "BASE" | "BACKOFFICE_URL" => Some("https://api.test/v1/".to_owned()),
        "BACKOFFICE_TOKEN" => Some("t0ken".to_owned()),
        "TRICKY" => Some("{{ 7 * 7 }}&a: ${BASE}".to_owned()),
        "EMPTY" => Some(String::new()),
        _ => None,
    };
    Toolset::parse("tools.yaml", text, &env)
}

/// The first tool of a sound file.
fn tool(text: &str) -> Arc<Tool> {
    parse(text).unwrap().tools[0].clone()
}

/// Asserts that a file has one fault, whose report says `expected`.
#[track_caller]
fn assert_fault(text: &str, expected: &str) {
    let faults = parse(text).expect_err(text);
    assert!(faults.count() == 1 && faults.to_string().contains(expected), "expected {expected:?} alone:\n{faults}");
}

fn object(value: Value) -> Map<String, Value> {
    serde_json::from_value(value).unwrap()
}
