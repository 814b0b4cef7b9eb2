//! The tools of another MCP server.

use std::{sync::Arc, time::Duration};

use askback_core::toolset::{McpServer, Source, Tool, Upstream};
use serde_json::{Value, json};

use crate::parse;

/// A command with these variables.
pub fn command(env: &[(&str, &str)]) -> McpServer {
    let env = env.iter().map(|(name, value)| ((*name).to_owned(), (*value).to_owned())).collect();
    McpServer::Command { command: "db-server".into(), args: Vec::new(), env }
}

/// The tool `drop_table` of `server`, from its entry in the server's list.
pub fn listed_by(server: McpServer, listed: Value) -> Tool {
    let upstream = Upstream {
        meta: Value::Null,
        icons: Value::Null,
        sends_user: false,
        name: "drop_table".into(),
        server: "db-server".into(),
        annotations: listed["annotations"].clone(),
        timeout: Duration::from_secs(1),
        settings: Arc::new(server),
    };
    Tool::from_upstream(&listed, upstream)
}

fn schema_of(listed: Value) -> Value {
    listed_by(command(&[]), json!({"inputSchema": listed})).schema
}

fn adopted(source: &Source, annotations: Value) -> Tool {
    source.adopt(vec![listed_by(command(&[]), json!({"annotations": annotations}))]).unwrap().remove(0)
}

fn with_override(keys: &str) -> Source {
    let text = format!("sources: [{{mcp: {{command: db-server}}, overrides: {{drop_table: {{{keys}}}}}}}]");
    parse(&text).unwrap().sources.remove(0)
}

#[test]
fn a_tool_needs_approval_unless_its_server_says_that_it_is_harmless() {
    let needs_approval = |annotations| adopted(&Source::mcp(command(&[])), annotations).confirm.is_some();
    let unsure = [Value::Null, json!({"readOnlyHint": false}), json!({"destructiveHint": true})];
    assert_eq!(unsure.map(needs_approval), [true; 3]);
    assert_eq!([json!({"readOnlyHint": true}), json!({"destructiveHint": false})].map(needs_approval), [false; 2]);
}

#[test]
fn a_trusted_servers_tool_needs_approval_only_if_it_is_marked_as_destructive() {
    let needs_approval = |annotations| adopted(&Source::mcp(command(&[])).trusted(), annotations).confirm.is_some();
    assert_eq!([Value::Null, json!({"destructiveHint": true})].map(needs_approval), [false, true]);
}

#[test]
fn an_override_can_say_that_a_tool_with_no_hints_needs_no_approval() {
    for keys in ["confirm: false", "read_only: true"] {
        assert!(adopted(&with_override(keys), Value::Null).confirm.is_none(), "{keys}");
    }
    assert!(adopted(&with_override("title: Drop"), Value::Null).confirm.is_some());
}

#[test]
fn trusting_a_server_leaves_its_tools_fingerprints_as_they_are() {
    let source = Source::mcp(command(&[]));
    assert_eq!(adopted(&source, Value::Null).fingerprint, adopted(&source.trusted(), Value::Null).fingerprint);
}

#[test]
fn references_are_written_out_and_every_other_keyword_is_kept() {
    let size = json!({"type": "integer", "title": "Size", "default": 3, "x-unit": "cm"});
    let written = schema_of(json!({"$defs": {"Size": size}, "properties": {
        "one": {"allOf": [{"$ref": "#/$defs/Size"}], "title": "One"},
        "map": {"additionalProperties": {"$ref": "#/$defs/Size"}, "default": {"$ref": "data"}},
        "either": {"oneOf": [{"$ref": "#/$defs/Size"}, {"type": "null"}, true]},
    }}));
    let expected = json!({"properties": {
        "one": {"type": "integer", "title": "One", "default": 3, "x-unit": "cm"},
        "map": {"additionalProperties": size, "default": {"$ref": "data"}},
        "either": {"oneOf": [size, {"type": "null"}, true]},
    }});
    assert_eq!(written, expected);
}

#[test]
fn a_reference_to_itself_keeps_only_its_type_and_one_to_nothing_allows_anything() {
    let listed = json!({"type": "object", "properties": {"next": {"$ref": "#"}, "lost": {"$ref": "#/nowhere"}}});
    assert_eq!(schema_of(listed)["properties"], json!({"next": {"type": "object"}, "lost": {}}));
}

#[test]
fn references_that_multiply_are_followed_only_so_far() {
    let level = |at: usize| {
        let next = json!({"$ref": format!("#/$defs/{}", at + 1)});
        (at.to_string(), json!({"type": "object", "properties": {"a": next, "b": next, "c": next}}))
    };
    let written = schema_of(json!({"$ref": "#/$defs/0", "$defs": Value::from_iter((0..40).map(level))}));
    assert_eq!(written["properties"]["a"]["type"], "object");
    assert!(written.to_string().len() < 100_000 && !written.to_string().contains("$ref"));
}

#[test]
fn a_parameter_that_may_be_null_keeps_its_type_and_is_advertised_as_nullable() {
    let assignee = json!({"anyOf": [{"type": "string"}, {"type": "null"}]});
    let tool = listed_by(command(&[]), json!({"inputSchema": {"properties": {"assignee": assignee}}}));
    assert_eq!(tool.fields[0].read(&[], &Value::Null), Ok(Value::Null));
    assert_eq!(tool.schema_for_callers()["properties"]["assignee"]["type"], json!(["string", "null"]));
}
