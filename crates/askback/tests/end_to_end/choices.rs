//! `choices` against a real backend: names become ids, over every kind of paging.

use serde_json::{Value, json};

use crate::support::{Backend, Install, Mcp, Transport, Version, Way, accept, assert_has, assert_says};

const TOOLSET: &str = r#"
- name: create_contract
  description: Create a contract with a vendor.
  type: http
  request: { method: POST, url: "${BACKEND_URL}/contracts" }
  parameters:
    - { name: vendor_id, type: integer, required: true, choices: { tool: list_vendors, arguments: { state: active } } }
- name: list_vendors
  description: List the vendors.
  type: http
  request: { method: GET, url: "${BACKEND_URL}/vendors" }
  parameters: [{ name: state }, { name: cursor }, { name: page, type: integer }]
"#;
const WAY: Way = Way(Transport::Stdio, Version::July2026);

fn listing(pages: impl IntoIterator<Item = Value>) -> (Backend, Install) {
    let backend = Backend::start();
    pages.into_iter().for_each(|page| backend.reply_once(200, page));
    let install = Install::with_toolset(TOOLSET).env("BACKEND_URL", &backend.url);
    (backend, install)
}

fn vendor(id: u32, name: &str) -> Value {
    json!([{"id": id, "name": name}])
}

fn targets(backend: &Backend) -> Value {
    backend.requests().iter().map(|request| request["target"].clone()).collect()
}

#[test]
fn a_sentence_finds_the_vendors_id() {
    let (backend, install) = listing([json!({"data": vendor(7, "Acme Ltd"), "total": 1})]);
    let server = install.serve();
    let chat = server.chat();
    assert_says(&chat.say("Create a contract with Acme")["message"], "1. Acme Ltd");
    assert_has(&chat.say("yes"), json!({"status": "done"}));
    assert_eq!(backend.bodies()[1], json!({"vendor_id": 7}));
}

const ISSUES: &str = r#"
- name: close_issue
  description: Close an issue.
  type: http
  request: { method: POST, url: "${BACKEND_URL}/closings" }
  parameters: [{ name: issue_id, type: integer, required: true, choices: { tool: list_issues } }]
- name: archive_repo
  description: Archive a repository.
  type: http
  request: { method: POST, url: "${BACKEND_URL}/archives" }
  parameters: [{ name: repo_id, type: integer, required: true, choices: { tool: list_issues } }]
- name: list_issues
  description: List the issues.
  type: http
  request: { method: GET, url: "${BACKEND_URL}/issues" }
"#;

#[test]
fn a_row_is_found_by_its_marked_id_or_by_its_name_among_other_words() {
    let rows = json!([{"id": 5, "name": "website"}, {"id": 6, "name": "handbook"}]);
    for (messages, sent) in [
        (&["Close #5"][..], json!({"issue_id": 5})),
        (&["Close issue 6"], json!({"issue_id": 6})),
        (&["close issue #6 please"], json!({"issue_id": 6})),
        (&["Close an issue", "issue 6"], json!({"issue_id": 6})),
        (&["Archive a repository", "in website"], json!({"repo_id": 5})),
        (&["Archive a repository", "it's handbook"], json!({"repo_id": 6})),
    ] {
        let backend = Backend::start();
        let server = Install::with_toolset(ISSUES).env("BACKEND_URL", &backend.url).serve();
        let mut reply = Value::Null;
        for message in messages {
            backend.reply_once(200, rows.clone());
            reply = server.chat().say(message);
        }
        assert_eq!(
            (&reply["status"], backend.bodies().last()),
            (&json!("done"), Some(&sent)),
            "{messages:?}: {reply:#}"
        );
    }
}

#[test]
fn an_mcp_caller_gives_a_name_and_the_user_can_type_another() {
    let page = json!({"items": [{"id": 7, "name": "Acme Ltd"}, {"id": 9, "name": "Birch"}], "next": null});
    let (backend, install) = listing([page.clone(), page]);
    let mut client = Mcp::with_forms(&install, WAY);
    let listed = client.request("tools/list", json!({}));
    assert_eq!(listed["result"]["tools"][0]["inputSchema"]["properties"]["vendor_id"]["type"], "string");
    let form = client.call("create_contract", json!({"vendor_id": "Acme"})).form();
    assert_has(
        &form.params["requestedSchema"],
        json!({"required": null, "properties": {"vendor_id": {"enum": ["Acme Ltd"]}}}),
    );
    client.answer(&form, accept(json!({"vendor_id_other": "birch"}))).reply();
    assert_eq!(backend.bodies()[2], json!({"vendor_id": 9}));
}

#[test]
fn pages_are_followed_by_link_cursor_and_number() {
    let (backend, install) = listing([
        json!({"data": vendor(1, "Alder"), "meta": {"next_cursor": "c2"}}),
        json!({"data": vendor(2, "Birch"), "links": {"next": "/vendors?cursor=c3"}}),
        json!({"data": vendor(3, "Cedar"), "links": {"next": null}}),
    ]);
    Mcp::without_forms(&install, WAY).call("create_contract", json!({"vendor_id": "cedar"})).reply();
    let pages = ["/vendors?state=active", "/vendors?state=active&cursor=c2", "/vendors?cursor=c3&state=active"];
    assert_eq!(targets(&backend), json!([pages[0], pages[1], pages[2], "/contracts"]));

    let (backend, install) = listing([vendor(1, "Alder"), vendor(2, "Birch"), json!([])]);
    Mcp::without_forms(&install, WAY).call("create_contract", json!({"vendor_id": 2})).reply();
    assert_eq!(targets(&backend)[2], "/vendors?state=active&page=3");
    assert_eq!(backend.bodies()[3], json!({"vendor_id": 2}));
}

#[test]
fn a_link_to_another_origin_is_not_followed_and_a_match_so_far_is_only_offered() {
    let elsewhere = Backend::start();
    let (backend, install) =
        listing([json!({"results": vendor(1, "Alder"), "next": format!("{}/more", elsewhere.url)})]);
    backend.reply_once(404, json!({}));
    let reply = Mcp::without_forms(&install, WAY).call("create_contract", json!({"vendor_id": "Alder"})).reply();
    assert_says(&reply["message"], "could not read the whole list");
    assert!(elsewhere.requests().is_empty());
}

#[test]
fn a_lookup_tool_that_no_file_has_fails_the_check() {
    let (_backend, install) = listing([]);
    install.write("other.yaml", TOOLSET.replace("tool: list_vendors", "tool: list_sellers"));
    let checked = install.run(&["check", "other.yaml"]);
    assert!(!checked.success && checked.stderr.contains("no tool called `list_sellers`"), "{}", checked.stderr);
}

#[test]
fn a_failed_lookup_is_said_and_nothing_is_created() {
    let (backend, install) = listing([]);
    backend.reply_once(403, json!({"message": "The books are closed"}));
    let reply = Mcp::without_forms(&install, WAY).call("create_contract", json!({"vendor_id": "Alder"})).reply();
    assert_says(&reply["message"], "I could not look up the vendor.");
    assert_eq!(backend.requests().len(), 1);
}
