//! What differs between MCP's versions: a client is sent nothing that its version lacks, or that it did not declare.

use serde_json::json;

use crate::support::{Install, Mcp, Version, each_way, keys};

const TOOLSET: &str = r#"
- name: unlock
  type: http
  request: { method: POST, url: "http://127.0.0.1:1/unlock", headers: { X-Key: "{{ api_key }}" } }
  parameters: [{ name: api_key, required: true }]
"#;

#[test]
fn a_link_has_an_id_only_in_the_version_that_defines_one() {
    each_way([Version::November2025, Version::July2026], |way| {
        let install = Install::with_toolset(TOOLSET);
        let link = Mcp::start(&install, way, json!({"elicitation": {"url": {}}})).call("unlock", json!({})).form();
        assert_eq!(link.params["mode"], "url");
        assert_eq!(link.params.get("elicitationId").is_some(), way.1 == Version::November2025);
    });
}

#[test]
fn a_2025_client_without_apps_is_offered_only_tools() {
    each_way(Version::OF_2025, |way| {
        let install = Install::with_toolset(TOOLSET);
        let client = Mcp::without_forms(&install, way);
        assert_eq!(keys(&client.traffic.received[0]["result"]["capabilities"]), ["tools"]);
    });
}
