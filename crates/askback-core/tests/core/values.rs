//! Reading values: null, and numbers that pick options.

use askback_core::{
    toolset::{Field, Tool},
    value::{Choice, Invalid, ambiguous_number},
};
use serde_json::{Value, json};

use crate::tool;

/// A tool with one parameter, `x`, that has these keys.
fn tool_with(keys: &str) -> std::sync::Arc<Tool> {
    tool(&format!("[{{name: a, type: record, parameters: [{{name: x, {keys}}}]}}]"))
}

fn options(labels: &[&str]) -> Vec<Choice> {
    labels.iter().map(|label| Choice::new(*label, *label)).collect()
}

#[test]
fn each_way_of_declaring_null_makes_it_a_value() {
    for keys in ["type: [string, 'null']", "type: string, nullable: true", "enum: [a, null]", "nullable: true"] {
        let tool = tool_with(keys);
        let field = &tool.fields[0];
        assert_eq!(field.read(&field.options, &Value::Null), Ok(Value::Null), "{keys}");
        assert_eq!(tool.schema_for_callers()["properties"]["x"]["type"], json!(["string", "null"]), "{keys}");
    }
}

#[test]
fn a_nullable_list_keeps_its_options_for_its_items() {
    let tool = tool_with("type: [array, 'null'], enum: [a, b]");
    let field = &tool.fields[0];
    assert_eq!(field.read(&field.options, &Value::Null), Ok(Value::Null));
    assert_eq!(field.read(&field.options, &json!("a, b")), Ok(json!(["a", "b"])));
}

#[test]
fn null_among_a_schemas_alternatives_makes_it_a_value() {
    for keyword in ["anyOf", "oneOf"] {
        assert!(Field::new(vec!["x".into()], &json!({keyword: [{"type": "null"}, {"type": "integer"}]})).nullable);
    }
}

#[test]
fn null_is_no_value_unless_it_is_declared() {
    assert_eq!(tool_with("type: string").fields[0].read(&[], &Value::Null), Err(Invalid::NotText));
    assert!(!tool_with("description: Anything").fields[0].nullable);
}

#[test]
fn a_number_that_is_one_options_place_and_in_anothers_label_is_ambiguous() {
    let options = options(&["Login fails (3)", "Slow search", "Footer broken"]);
    for reply in ["3", "#3", " 3. ", "2, 3", "2 and 3", "Slow search; 3"] {
        assert_eq!(ambiguous_number(&options, reply), Some(("3".into(), &options[2], &options[0])), "{reply}");
    }
}

#[test]
fn a_number_in_its_own_options_label_is_clear() {
    assert_eq!(ambiguous_number(&options(&["Room 1", "Room 2", "Floor 2"]), "2"), None);
}

#[test]
fn a_part_of_a_longer_number_or_word_in_a_label_is_no_rival() {
    assert_eq!(ambiguous_number(&options(&["Room 22", "Hall", "Version 2.5", "2B", "Due 2030-01-02"]), "2"), None);
}

#[test]
fn a_label_is_never_ambiguous() {
    let options = options(&["Hall, 2", "#3", "Attic"]);
    assert_eq!(ambiguous_number(&options, "Hall, 2"), None);
    assert_eq!(ambiguous_number(&options, "#3"), None);
    assert_eq!(ambiguous_number(&options, "Attic, Hall, 2"), None);
}
