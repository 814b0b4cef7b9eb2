//! Tools whose names or schemas a provider would reject, or would take for its own.

use regex::Regex;
use serde_json::{Value, json};

use super::scripted;
use crate::support::{End, FORMATS, Install, ModelServer, Turn, WrappedServer, assert_ends, calls, each_of, keys};

/// A server whose tools have each of the things that make a provider reject a request.
pub fn awkward_tools() -> WrappedServer {
    let text = json!({"type": "string"});
    let tool = |name: &str, schema| json!({"name": name, "inputSchema": schema, "annotations": {"readOnlyHint": true}});
    let filters = json!({
        "filter[name]": text,
        "$top": {"type": "integer", "exclusiveMinimum": 0},
        "tags": {"type": "array"},
        "rows": {"type": "array", "items": {"type": "object", "properties": {"unit price": {"type": "number"}}}},
    });
    let by = |name: &str| json!({"properties": {name: text}, "required": [name]});
    let tools = json!([
        tool("vendors.list", json!({"type": "object", "properties": filters})),
        tool("vendors_list", json!({"type": "object"})),
        tool("find", json!({"type": "object", "oneOf": [by("id"), by("email")]})),
        tool("web_search", json!({"type": "object", "properties": {"words": text}})),
        tool("googleSearch", json!({"type": "object", "properties": {"words": text}})),
    ]);
    WrappedServer::new(&Install::demo(), "awkward", tools)
}

/// The name and the schema of each tool in the model's latest request.
pub fn declared(model: &ModelServer) -> Vec<(String, Value)> {
    let tools = &model.last_prompt()["tools"];
    let tools = tools[0].get("functionDeclarations").unwrap_or(tools).as_array().unwrap();
    let declaration = |tool: &Value| {
        let tool = tool.get("function").unwrap_or(tool);
        let schema = ["parameters", "input_schema", "parametersJsonSchema"].iter().find_map(|member| tool.get(member));
        (tool["name"].as_str().unwrap().to_owned(), schema.unwrap().clone())
    };
    tools.iter().map(declaration).collect()
}

fn assert_portable(schema: &Value) {
    assert!(schema["type"] != "array" || schema["items"].is_object(), "{schema}");
    let portable_name = Regex::new("^[A-Za-z_][A-Za-z0-9_]{0,63}$").unwrap();
    for (name, property) in schema["properties"].as_object().into_iter().flatten() {
        assert!(portable_name.is_match(name), "{name}");
        assert_portable(property);
    }
    schema.get("items").into_iter().for_each(assert_portable);
}

#[test]
fn every_tool_is_declared_with_a_name_and_a_schema_that_providers_take() {
    each_of(FORMATS, |format| {
        let (model, _server, web) = scripted(format, awkward_tools().wrap(), [Turn::writes("Hello.")]);
        web.say("Hello");
        let tools = declared(&model);
        let names: Vec<_> = tools.iter().map(|(name, _)| name.as_str()).collect();
        assert!(Regex::new("^vendors_list_[a-z0-9_]+$").unwrap().is_match(names[0]), "{names:?}");
        assert_eq!(names[1..5], ["vendors_list", "find", "web_search", "googleSearch"]);
        tools.iter().for_each(|(_, schema)| assert_portable(schema));
        assert_eq!(keys(&tools[2].1), ["type", "properties"]);
        assert_eq!(keys(&tools[2].1["properties"]), ["id", "email"]);
        assert!(tools[3..5].iter().all(|(_, schema)| keys(&schema["properties"]) == ["words"]), "{tools:?}");
    });
}

#[test]
fn a_call_by_aliases_reaches_the_tool_by_its_own_names_and_is_shown_again_by_the_aliases() {
    each_of(FORMATS, |format| {
        let wrapped = awkward_tools();
        let (model, _server, web) = scripted(format, wrapped.wrap(), [Turn::writes("Hello.")]);
        web.say("Hello");
        let (tool, schema) = declared(&model).remove(0);
        let filter = keys(&schema["properties"])[0];
        let price = keys(&schema["properties"]["rows"]["items"]["properties"])[0];
        let arguments = json!({filter: "Quay", "rows": [{price: 3}]}).to_string();
        model.next(Turn::streams("", &[(&tool, &arguments)], End::Whole));
        model.next(Turn::writes("Found them."));

        let items = web.say("List the vendors called Quay");
        assert_ends(&items, json!({"text": "Found them."}));
        assert_eq!(calls(&items)[0]["tool"], "vendors.list");
        assert_eq!(wrapped.calls(), [json!({"filter[name]": "Quay", "rows": [{"unit price": 3}]})]);
        let shown = model.last_prompt().to_string();
        assert!(shown.matches(&tool).count() >= 2 && shown.matches(price).count() == 2, "{shown}");
    });
}
