//! Absent, cleared, null and empty are different things, and each is sent as what it is.

use serde_json::{Value, json};

use crate::{
    every_client::{apps, from_app},
    support::{
        Backend, Install, Mcp, ServedTool, Step, ToolType, Version, Web, accept, assert_has, calls, each_of,
        each_version, fill_form, fill_own_form,
    },
};

const MEMO: &str = "
name: print_memo
description: Print a memo.
parameters:
  - { name: copies, type: integer, required: true }
  - { name: cc, type: string, default: the office }
  - { name: finishes, type: array, enum: [stapled, folded], default: [stapled] }
";
const ASSIGN: &str = r#"
name: assign
description: Assign a ticket.
parameters:
  - { name: ticket, type: integer, required: true }
  - { name: assignee, type: [string, "null"] }
  - { name: note, type: string }
"#;
/// One PATCH, as an `http` tool with and without a declared body, and as an operation of a document.
const UPDATES: &str = r#"
tools:
  - name: update_plain
    type: http
    request: { method: PATCH, url: "${BACKEND_URL}/tickets/{{ id }}" }
    parameters: &parameters
      - { name: id, type: integer, required: true }
      - { name: assignee, type: [string, "null"] }
      - { name: note, type: string }
  - name: update_declared
    type: http
    request:
      method: PATCH
      url: "${BACKEND_URL}/tickets/{{ id }}"
      body: { assignee: "{{ assignee }}", note: "{{ note }}" }
    parameters: *parameters
sources:
  - { openapi: api.yaml, base_url: "${BACKEND_URL}" }
"#;
const UPDATES_DOCUMENT: &str = "
openapi: 3.0.3
paths:
  /tickets/{id}:
    patch:
      operationId: update_imported
      parameters: [{ name: id, in: path, required: true, schema: { type: integer } }]
      requestBody:
        content:
          application/json:
            schema: { properties: { assignee: { type: string, nullable: true }, note: { type: string } } }
";
const UPDATE_TOOLS: [&str; 3] = ["update_plain", "update_declared", "update_imported"];

fn updates(backend: &Backend) -> Install {
    let install = Install::with_toolset(UPDATES).env("BACKEND_URL", &backend.url);
    install.write("api.yaml", UPDATES_DOCUMENT);
    install
}

fn with_defaults_emptied(question: &Value) -> Value {
    fill_own_form(question, json!({"copies": 2, "cc": "", "finishes": ""}))
}

#[test]
fn defaults_emptied_on_the_page_are_not_sent_by_any_type_of_tool() {
    each_of(ToolType::ALL, |tool_type| {
        let tool = ServedTool::new(tool_type, MEMO);
        let server = tool.install.clone().flag("--ask-with=page").serve();
        let mut client = server.mcp_without_forms(Version::July2026);
        let asked = client.call("print_memo", json!({})).result();
        let page = server.page(&asked["structuredContent"]);
        page.submit(with_defaults_emptied(&page.question())).ok();
        tool.assert_ran_once_with(&client.follow_up(&asked, "done").reply(), json!({"copies": 2}));
    });
}

#[test]
fn defaults_emptied_in_the_app_are_not_sent() {
    let tool = ServedTool::new(ToolType::Http, MEMO);
    let server = tool.install.serve();
    let mut client = Mcp::connect(server.post("/mcp"), Version::July2026, apps());
    let asked = client.call("print_memo", json!({})).result();
    let answer = with_defaults_emptied(&asked["_meta"]["askback/question"]["question"]);
    tool.assert_ran_once_with(&client.call("askback_answer", from_app(&asked, answer)).reply(), json!({"copies": 2}));
}

#[test]
fn an_emptied_default_stays_empty_through_a_restart_and_an_approval() {
    let tool = ServedTool::new(ToolType::Http, &format!("{MEMO}confirm: true"));
    let mut server = tool.install.serve();
    let web = Web::start(&server);
    let call = calls(&web.say("Print a memo")).remove(0);
    let call = calls(&web.answer(&call, with_defaults_emptied(&call["question"])["content"].take())).remove(0);
    server.restart();
    let question = &call["question"];
    let mut approval = fill_own_form(question, json!({question["consent"].as_str().unwrap(): true}));
    web.through(&server).answer(&call, approval["content"].take());
    assert_eq!(tool.received(), [json!({"copies": 2})]);
}

#[test]
fn a_prefill_that_comes_back_blank_and_then_absent_is_not_sent_by_any_type_of_tool() {
    each_of(ToolType::ALL, |tool_type| {
        let tool = ServedTool::new(tool_type, ASSIGN);
        let server = tool.install.serve();
        let mut client = server.mcp_with_forms(Version::November2025);
        let form = client.call("assign", json!({"note": "wrong note"})).form();
        let again = client.answer(&form, accept(json!({"ticket": 7, "note": ""}))).form();
        let mut answer = fill_form(&again.params, json!({}));
        answer["content"].as_object_mut().unwrap().shift_remove("note");
        tool.assert_ran_once_with(&client.answer(&again, answer).reply(), json!({"ticket": 7}));
    });
}

#[test]
fn a_prefill_that_does_not_come_back_is_kept() {
    each_version(|version| {
        let tool = ServedTool::new(ToolType::Http, ASSIGN);
        let server = tool.install.serve();
        let mut client = server.mcp_with_forms(version);
        let form = client.call("assign", json!({"note": "right note"})).form();
        let reply = client.answer(&form, accept(json!({"ticket": 7}))).reply();
        tool.assert_ran_once_with(&reply, json!({"ticket": 7, "note": "right note"}));
    });
}

#[test]
fn a_callers_null_and_empty_text_are_sent_by_every_type_of_tool() {
    each_of(ToolType::ALL, |tool_type| {
        let tool = ServedTool::new(tool_type, ASSIGN);
        let server = tool.install.serve();
        let values = json!({"ticket": 7, "assignee": null, "note": ""});
        let reply = server.mcp_without_forms(Version::July2026).call("assign", values.clone()).reply();
        tool.assert_ran_once_with(&reply, values);
    });
}

#[test]
fn a_callers_null_or_empty_text_is_a_change_to_send() {
    each_of(UPDATE_TOOLS, |tool| {
        let backend = Backend::start();
        let server = updates(&backend).serve();
        let mut client = server.mcp_without_forms(Version::June2025);
        client.call(tool, json!({"id": 7, "assignee": null})).reply();
        client.call(tool, json!({"id": 7, "note": ""})).reply();
        assert_eq!(backend.bodies(), [json!({"assignee": null}), json!({"note": ""})]);
    });
}

#[test]
fn a_callers_null_and_empty_text_outlast_a_question_about_something_else() {
    let tool = ServedTool::new(ToolType::Http, ASSIGN);
    let server = tool.install.serve();
    let cleared = json!({"assignee": null, "note": ""});
    let mut client = server.mcp_without_forms(Version::July2026);
    let asked = client.call("assign", cleared.clone()).result();
    client.follow_up(&asked, "7").reply();
    let mut client = server.mcp_with_forms(Version::July2026);
    let form = client.call("assign", cleared).form();
    client.answer(&form, fill_form(&form.params, json!({"ticket": 8}))).reply();
    let sent = |ticket| json!({"ticket": ticket, "assignee": null, "note": ""});
    assert_eq!(tool.received(), [sent(7), sent(8)]);
}

#[test]
fn null_and_empty_text_are_sent_from_the_web_api() {
    let tool = ServedTool::new(ToolType::Http, ASSIGN);
    let server = tool.install.serve();
    let values = json!({"ticket": 7, "assignee": null, "note": ""});
    Web::start(&server).post("/calls", json!({"tool": "assign", "arguments": values}));
    assert_eq!(tool.received(), [values]);
}

#[test]
fn null_for_a_parameter_that_is_not_nullable_is_not_sent() {
    let tool = ServedTool::new(ToolType::Http, ASSIGN);
    let server = tool.install.serve();
    let reply = server.mcp_without_forms(Version::July2026).call("assign", json!({"ticket": 7, "note": null})).reply();
    tool.assert_ran_once_with(&reply, json!({"ticket": 7}));
}

#[test]
fn an_update_with_only_its_id_asks_what_to_change() {
    each_of(UPDATE_TOOLS, |tool| {
        let backend = Backend::start();
        let server = updates(&backend).serve();
        let mut client = server.mcp_with_forms(Version::July2026);
        let form = client.call(tool, json!({"id": 7})).form();
        let reply = client.answer(&form, fill_form(&form.params, json!({"note": "Seen."}))).reply();
        assert_has(&reply, json!({"status": "done"}));
        assert_eq!(backend.bodies(), [json!({"note": "Seen."})]);
    });
}

#[test]
fn a_form_that_changes_nothing_sends_no_update() {
    each_version(|version| {
        let backend = Backend::start();
        let server = updates(&backend).serve();
        let mut client = server.mcp_with_forms(version);
        let form = client.call("update_plain", json!({"id": 7})).form();
        if let Step::Form(again) = client.answer(&form, fill_form(&form.params, json!({}))) {
            client.answer(&again, fill_form(&again.params, json!({"assignee": "", "note": ""})));
        }
        assert_eq!(backend.bodies(), [] as [Value; 0]);
    });
}

#[test]
fn words_that_change_nothing_send_no_update() {
    each_of(["skip", "yes"], |said| {
        let backend = Backend::start();
        let server = updates(&backend).serve();
        let mut client = server.mcp_without_forms(Version::July2026);
        let mut result = client.call("update_plain", json!({"id": 7})).result();
        for _ in 0..3 {
            if result["structuredContent"]["status"] == "follow_up" {
                result = client.follow_up(&result, said).result();
            }
        }
        assert_eq!(backend.bodies(), [] as [Value; 0]);
    });
}
