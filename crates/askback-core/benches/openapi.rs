//! How long a document of 1,000 operations takes to load, and how much memory.

use std::{error::Error, time::Instant};

use askback_core::{
    openapi::Document,
    toolset::{Origin, Toolset},
};
use serde_json::{Map, Value, json};

/// Each has five operations.
const RESOURCES: usize = 200;

fn reference(name: String) -> Value {
    json!({"$ref": format!("#/components/schemas/{name}")})
}

/// Its models are composed, nested and recursive, and each has a pattern of its own.
fn document() -> String {
    let (mut paths, mut schemas) = (Map::new(), Map::new());
    let text =
        |about: &str| json!({"type": "string", "maxLength": 200, "description": format!("The {about} on file.")});
    let parts: Map<_, _> =
        ["street", "city", "postcode", "country"].map(|name| (name.into(), text(name))).into_iter().collect();
    schemas.insert("Address".into(), json!({"type": "object", "required": ["city"], "properties": parts}));
    schemas.insert("Stored".into(), json!({"properties": {"id": {"type": "integer", "readOnly": true}}}));
    for index in 0..RESOURCES {
        let mut properties: Map<_, _> = (0..10).map(|field| (format!("note_{field}"), text("note"))).collect();
        properties.insert("code".into(), json!({"type": "string", "pattern": format!("^K{index}-[0-9]+$")}));
        properties.insert("state".into(), json!({"type": "string", "enum": ["draft", "open", "closed"]}));
        properties.insert("address".into(), json!({"anyOf": [reference("Address".into()), {"type": "null"}]}));
        properties.insert("children".into(), json!({"type": "array", "items": reference(format!("Thing{index}"))}));
        let own = json!({"required": ["code"], "properties": properties});
        schemas.insert(format!("Thing{index}"), json!({"allOf": [reference("Stored".into()), own]}));

        let content = json!({"content": {"application/json": {"schema": reference(format!("Thing{index}"))}}});
        let operation = |verb: &str, key: &str, value: &Value| {
            let summary = format!("{verb} a thing of kind {index}");
            json!({"operationId": format!("{verb}{index}"), "summary": summary, "responses": {"200": content}, key: value})
        };
        let query = ["search", "sort", "page"].map(|name| json!({"name": name, "in": "query", "schema": text(name)}));
        let id = json!([{"name": "id", "in": "path", "required": true, "schema": {"type": "integer"}}]);
        let all = json!({
            "get": operation("list", "parameters", &json!(query)), "post": operation("add", "requestBody", &content),
        });
        let one = json!({
            "parameters": id, "get": operation("show", "parameters", &id),
            "put": operation("change", "requestBody", &content), "delete": operation("drop", "parameters", &id),
        });
        paths.extend([(format!("/things{index}"), all), (format!("/things{index}/{{id}}"), one)]);
    }
    format!("{:#}", json!({"openapi": "3.1.0", "paths": paths, "components": {"schemas": schemas}}))
}

fn main() -> Result<(), Box<dyn Error>> {
    let (text, location) = (document(), "https://things.example/openapi.json");
    let started = Instant::now();
    let toolset = Toolset::from_value("the benchmark", json!({"sources": [{"openapi": location}]}), &|_| None)?;
    let source = &toolset.sources[0];
    let Origin::OpenApi(api) = &source.origin else { return Err("the source is not a document".into()) };
    let tools = source.adopt(Document::parse(location.parse()?, &text)?.import(api, |_, _| true).tools)?;
    let elapsed = started.elapsed();
    let fields: usize = tools.iter().map(|tool| tool.fields.len()).sum();
    println!("{} tools with {fields} fields from {} KiB in {elapsed:.2?}", tools.len(), text.len() >> 10);
    // Only Linux reports it this way.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    status
        .lines()
        .filter_map(|line| line.strip_prefix("VmHWM:"))
        .for_each(|peak| println!("peak memory: {}", peak.trim()));
    Ok(())
}
