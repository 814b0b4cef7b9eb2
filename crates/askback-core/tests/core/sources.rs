//! The `sources` key: its faults, its filters and its overrides.

use askback_core::toolset::{Ask, Faults, McpServer, Need, Origin, Tool};
use serde_json::json;

use crate::{assert_fault, parse};

/// Adopts three tools under a source that has these keys too.
fn adopt(keys: &str) -> Result<Vec<Tool>, Faults> {
    let schema = json!({"type": "object", "required": ["size"], "properties": {
        "size": {"type": "integer", "format": "int32", "maximum": 9},
        "owner": {"type": "object", "properties": {"city": {"type": "string"}, "pin": {"type": "string"}}},
    }});
    let tools = ["add_box", "list_boxes", "drop_box"].map(|name| Tool::from_schema(name, "", schema.clone()));
    parse(&format!("threshold: 0.9\nsources:\n- mcp: {{command: boxes}}\n  {keys}")).unwrap().sources[0]
        .adopt(tools.into())
}

#[test]
fn a_server_reads_the_environment_and_shows_none_of_it() {
    let toolset = parse("sources: [{mcp: {command: run, args: [8080, '${TRICKY}'], env: {K: '${BACKOFFICE_TOKEN}'}}}]");
    let toolset = toolset.unwrap();
    let args = vec!["8080".into(), "{{ 7 * 7 }}&a: ${BASE}".into()];
    let expected = McpServer::Command { command: "run".into(), args, env: vec![("K".into(), "t0ken".into())] };
    assert!(matches!(&toolset.sources[0].origin, Origin::Mcp(server) if *server == expected));
    assert!(!format!("{toolset:?}").contains("t0ken"));
}

#[test]
fn a_faulty_source_is_named() {
    assert_fault("sources: [{include: [a]}]", "a source needs one of `openapi` and `mcp`");
    assert_fault("sources: [{opnapi: a.json}]", "did you mean `openapi`?");
    assert_fault("sources: [{openapi: a.json, base_url: localhost}]", "starts with http://");
    assert_fault("sources: [{openapi: '${ABSENT}'}]", "`ABSENT` is not set");
    assert_fault("sources: [{mcp: {url: 'http://a.test', args: [b]}}]", "goes only with `command`");
    assert_fault("sources: [{openapi: a.json, overrides: {a: {confrim: true}}}]", "did you mean `confirm`?");
}

#[test]
fn exclude_takes_from_what_include_lets_through() {
    let tools = adopt("include: ['*_box']\n  exclude: ['dr*']").unwrap();
    assert_eq!(tools.iter().map(|tool| (&*tool.name, tool.threshold)).collect::<Vec<_>>(), [("add_box", 0.9)]);
}

#[test]
fn the_files_threshold_counts_as_declared_for_imported_tools() {
    assert!(adopt("").unwrap().iter().all(|tool| tool.threshold_declared));
}

#[test]
fn a_name_that_matches_nothing_is_a_fault_with_its_line_and_the_nearest_name() {
    for (keys, meant) in [
        ("include: [add_bx]", "add_box"),
        ("exclude: [drop_bx]", "drop_box"),
        ("overrides: {add_bx: {confirm: true}}", "add_box"),
        ("overrides: {add_box: {parameters: [{name: owner.cty}]}}", "owner.city"),
    ] {
        let said = adopt(keys).unwrap_err().to_string();
        assert!(said.contains("tools.yaml:4:") && said.contains(&format!("did you mean `{meant}`?")), "{said}");
    }
}

#[test]
fn overrides_merge_with_the_imported_parameters() {
    let parameters = "[{name: size, default: '3', required: false}, {name: owner.pin, sensitive: true}, \
        {name: owner.city, ask: always, question: Where?, when: size > 1}]";
    let tools = adopt(&format!("overrides: {{add_box: {{confirm: size > 5, parameters: {parameters}}}}}")).unwrap();
    let [size, city, pin] = &tools[0].fields[..] else { panic!() };
    assert_eq!((&size.default, size.need, &size.schema["maximum"]), (&Some(json!(3)), Need::Optional, &json!(9)));
    assert_eq!((city.ask, city.ask_declared, size.ask_declared), (Ask::Always, true, false));
    assert!(pin.sensitive && city.when.is_some() && tools[0].confirm.is_some());
    assert_ne!(tools[0].fingerprint, adopt("").unwrap()[0].fingerprint);
}

#[test]
fn an_overriding_default_keeps_the_imported_rules() {
    let said = adopt("overrides: {add_box: {parameters: [{name: size, default: 10}]}}").unwrap_err().to_string();
    assert!(said.contains("breaks the parameter's own rules"), "{said}");
}
