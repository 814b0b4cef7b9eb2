//! The tools of another MCP server.

use std::{sync::Arc, time::Duration};

use askback_core::toolset::{McpServer, Tool, Upstream};
use serde_json::{Value, json};

/// A command with these variables.
pub fn command(env: &[(&str, &str)]) -> McpServer {
    let env = env.iter().map(|(name, value)| ((*name).to_owned(), (*value).to_owned())).collect();
    McpServer::Command { command: "db-server".into(), args: Vec::new(), env }
}

/// The tool `drop_table` of `server`, from its entry in the server's list.
pub fn listed_by(server: McpServer, listed: Value) -> Tool {
    let upstream = Upstream {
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
