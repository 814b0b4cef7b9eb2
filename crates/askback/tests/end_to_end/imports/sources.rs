//! Several sources together, of which one may be down.

use serde_json::{Value, json};

use super::{DOCUMENT, tool_names};
use crate::support::{Backend, Install, Version, WrappedServer, wait_until};

fn toolset(sources: Value, confirm: bool) -> String {
    json!({"tools": [{"name": "note", "type": "record", "confirm": confirm}], "sources": sources}).to_string()
}

#[test]
fn two_sources_with_a_tool_of_one_name_are_told_apart_by_a_prefix() {
    let install = Install::with_toolset("");
    let tools = json!([{"name": "look", "inputSchema": {"type": "object"}, "annotations": {"readOnlyHint": true}}]);
    let [one, other] = ["one", "other"].map(|name| WrappedServer::new(&install, name, tools.clone()));
    install.write("tools.yaml", toolset(json!([{"mcp": one.source()}, {"mcp": other.source()}]), false));
    assert!(install.run(&["check"]).stderr.contains("give its source a `prefix`"));
    install
        .write("tools.yaml", toolset(json!([{"mcp": one.source()}, {"mcp": other.source(), "prefix": "b_"}]), false));
    install.serve().mcp_without_forms(Version::July2026).call("b_look", json!({})).result();
    assert_eq!((one.calls().len(), other.calls().len()), (0, 1));
}

#[test]
fn a_source_that_is_down_holds_up_neither_the_start_nor_a_save_and_is_tried_again() {
    let host = Backend::start();
    host.reply_once(503, json!({}));
    let sources = json!([{"openapi": format!("{}/api.json", host.url)}, {"mcp": {"command": "sleep", "args": ["0"]}}]);
    let install = Install::with_toolset(&toolset(sources.clone(), false));
    assert!(!install.run(&["check"]).success);
    let server = install.serve();
    assert_eq!((tool_names(&server), server.events("source_down").len()), (vec!["note".to_owned()], 2));
    server.reload(&toolset(sources, true));
    assert_eq!(server.mcp_without_forms(Version::July2026).call("note", json!({})).reply()["status"], "page");
    host.list("/api.json", json!({"openapi": "3.1.0", "paths": {"/pets": {"get": {}}}}));
    wait_until("its tools are served", || tool_names(&server).len() == 2);
}

#[test]
fn a_source_that_goes_down_keeps_its_tools_and_a_save_still_changes_them() {
    let host = Backend::start();
    host.reply_raw(200, [], DOCUMENT);
    let source = |overrides| json!([{"openapi": format!("{}/api.yaml", host.url), "overrides": overrides}]);
    let server = Install::with_toolset(&toolset(source(json!({})), false)).serve();
    host.delay(std::time::Duration::from_secs(600));
    server.reload(&toolset(source(json!({"tidyLabels": {"confirm": true}})), false));
    assert_eq!(server.mcp_without_forms(Version::July2026).call("tidyLabels", json!({})).reply()["status"], "page");
}

#[test]
fn a_source_that_no_longer_has_an_overridden_tool_holds_up_no_save() {
    let host = Backend::start();
    host.list("/api.json", json!({"openapi": "3.1.0", "paths": {"/pets": {"get": {}}}}));
    let sources = json!([{"openapi": format!("{}/api.json", host.url), "overrides": {"get_toys": {"confirm": true}}}]);
    let server = Install::with_toolset(&toolset(sources.clone(), false)).serve();
    server.reload(&toolset(sources, true));
    assert_eq!(tool_names(&server), ["note"]);
    assert_eq!(server.mcp_without_forms(Version::July2026).call("note", json!({})).reply()["status"], "page");
}
