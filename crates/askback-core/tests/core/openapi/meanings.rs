//! What is made of a document's words and schemas, beyond where each value goes.

use askback_core::toolset::{Need, Prominence, Tool};
use serde_json::json;

use super::{body, document, import, post};

fn tools(paths: &str) -> Vec<Tool> {
    import(&document(&format!("paths: {{{paths}}}")), "").tools
}

fn names(tool: &Tool) -> Vec<&str> {
    tool.fields.iter().map(|field| field.name.as_str()).collect()
}

#[test]
fn a_title_says_what_is_acted_on() {
    let tools = tools(
        "'/api/v1/tags/{id}': {delete: {summary: Delete One}, put: {}}, /api/v1/categories: {get: {summary: Get All}},
         '/orgs/{org}/hooks': {post: {summary: Creates a hook. It needs a URL.}}, /teams/hooks: {post: {summary: Create a hook}},
         '/jobs/{id}/cancel': {post: {}}, /releases/latest: {get: {}}",
    );
    assert_eq!(
        tools.iter().map(|tool| tool.title.as_str()).collect::<Vec<_>>(),
        [
            "Delete tag",
            "Update tag",
            "List categories",
            "Create a hook (org)",
            "Create a hook (team)",
            "Cancel job",
            "Get latest release"
        ]
    );
    assert_eq!(tools[0].fields[0].title, "Tag ID");
}

#[test]
fn plumbing_ranks_below_the_everyday_operation_and_a_put_below_its_patch() {
    let tools = tools(
        "/bills: {get: {}}, /autocomplete/bills: {get: {}}, /admin/bills: {get: {}}, '/bills/{id}': {put: {}, patch: {}}",
    );
    let is_everyday = tools.iter().map(|tool| tool.purpose.as_ref().unwrap().prominence == Prominence::Everyday);
    assert_eq!(is_everyday.collect::<Vec<_>>(), [true, false, false, false, true]);
}

#[test]
fn paging_sorting_and_headers_are_folded_away() {
    let query =
        ["per_page", "sortBy", "order_number", "status"].map(|name| format!("{{name: {name}, in: query}}")).join(", ");
    let tool = post("/", &format!("parameters: [{query}, {{name: X-Trace, in: header}}]"));
    assert_eq!(tool.fields.iter().map(|field| field.is_folded).collect::<Vec<_>>(), [true, true, false, false, true]);
}

#[test]
fn a_body_field_shares_a_paths_value_only_if_it_is_a_required_identifier() {
    let with = |name: &str, required: &str| {
        post(
            &format!("/tags/{{{name}}}"),
            &body("application/json", &format!("{{required: [{required}], properties: {{{name}: {{}}}}}}")),
        )
    };
    assert_eq!(names(&with("tag", "")), ["tag", "new_tag"]);
    assert_eq!(names(&with("name", "name")), ["name", "new_name"]);
    assert_eq!(names(&with("id", "")), ["id", "new_id"]);
    assert_eq!(names(&with("id", "id")), ["id"]);
}

#[test]
fn a_required_value_keeps_its_default_or_its_only_option() {
    let tool = post(
        "/",
        "parameters: [{name: size, in: query, required: true, schema: {type: integer, default: 20}},
          {name: X-Version, in: header, required: true, schema: {type: integer, const: 2}},
          {name: agree, in: query, required: true, schema: {type: boolean, enum: [true]}},
          {name: wrong, in: query, required: true, schema: {type: integer, minimum: 1, default: 0}},
          {name: page, in: query, schema: {type: integer, default: 1}}]",
    );
    let defaults: Vec<_> = tool.fields.iter().map(|field| field.default.clone()).collect();
    assert_eq!(defaults, [Some(json!(20)), Some(json!(2)), None, None, None]);
}

#[test]
fn an_optional_password_makes_no_secret_of_its_list() {
    let list = |required: &str| {
        let row = format!("{{required: [{required}], properties: {{name: {{}}, password: {{}}}}}}");
        post("/", &body("application/json", &format!("{{properties: {{people: {{items: {row}}}}}}}"))).fields.remove(0)
    };
    assert!(!list("name").sensitive && list("name").columns.len() == 1);
    assert!(list("password").sensitive);
}

#[test]
fn options_keep_their_spelling_and_quoted_bounds_hold() {
    let schema = r#"{"required": ["size"], "properties": {"version": {"type": "string", "enum": [1.10, 2.0]}, "size": {"type": "integer", "maximum": "5"}}}"#;
    let json = format!(
        r#"{{"openapi": "3.2.0", "paths": {{"/": {{"post": {{"requestBody": {{"content": {{"application/json": {{"schema": {schema}}}}}}}}}}}}}}}"#
    );
    let from_json = askback_core::openapi::Document::parse("https://api.test/".parse().unwrap(), &json).unwrap();
    for tool in [post("/", &body("application/json", schema)), import(&from_json, "").tools.remove(0)] {
        assert_eq!(tool.fields[0].options.iter().map(|option| &option.value).collect::<Vec<_>>(), ["1.10", "2.0"]);
        assert!(tool.fields[1].need == Need::Required && tool.fields[1].read(&[], &json!(6)).is_err());
    }
}

#[test]
fn a_token_is_asked_for_before_a_password_unless_the_source_picks() {
    let api = document(
        "components: {securitySchemes: {basic: {type: http, scheme: basic}, key: {type: apiKey, in: query, name: k}, bearer: {type: http, scheme: bearer}}}
security: [{basic: []}, {key: []}, {bearer: []}]
paths: {/: {get: {}}}",
    );
    assert_eq!(names(&import(&api, "").tools[0]), ["bearer_token"]);
    assert_eq!(names(&import(&api, "auth: {scheme: basic}").tools[0]), ["basic_user", "basic_password"]);
}
