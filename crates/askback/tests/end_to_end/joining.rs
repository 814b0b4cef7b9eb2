//! An outcome belongs to its call. A fresh call joins an earlier one only if it is a repeat of that very request.

use std::time::Duration;

use serde_json::{Value, json};

use crate::{
    every_client::{apps, from_app},
    support::{
        Backend, Install, Mcp, ServedTool, Server, ToolType, Version, WrappedServer, accept, approve, assert_has,
        assert_never_says, assert_says, choose, each_of, each_version, wait_until,
    },
};

const PAY: &str = "
name: pay
description: Make a payment.
parameters:
  - { name: amount, type: integer, required: true }
  - { name: currency, type: string, default: USD }
";
const PAY_AT_BASE: &str = r#"
- name: pay
  type: http
  confirm: true
  request: { method: POST, url: "${BASE}/payments" }
  parameters: [{ name: amount, type: integer, required: true }]
"#;
/// Long enough for a second call to arrive while the first is at work.
const SLOW: Duration = Duration::from_secs(2);

fn needing_approval(tool_type: ToolType) -> ServedTool {
    ServedTool::new(tool_type, &format!("{PAY}confirm: true"))
}

fn pay_30(server: &Server) -> Value {
    server.mcp_without_forms(Version::July2026).call("pay", json!({"amount": 30})).reply()
}

/// Two wrapped servers with one tool, each behind its own askback, on one data folder.
fn staging_and_production() -> [(WrappedServer, Server); 2] {
    let install = Install::demo();
    let schema = json!({"type": "object", "properties": {"amount": {"type": "integer"}}});
    let tools = json!([{"name": "pay", "inputSchema": schema, "annotations": {"destructiveHint": true}}]);
    ["staging", "production"].map(|name| {
        let wrapped = WrappedServer::new(&install, name, tools.clone());
        let server = wrapped.wrap().serve();
        (wrapped, server)
    })
}

#[test]
fn two_wrapped_servers_on_one_data_folder_each_ask_their_own_approval() {
    let [(staging, staging_server), (production, production_server)] = staging_and_production();
    let for_staging = pay_30(&staging_server);
    let for_production = pay_30(&production_server);
    assert_ne!(for_staging["question_id"], for_production["question_id"]);
    production_server.page(&for_production).approve();
    assert_eq!((staging.calls().len(), production.calls().len()), (0, 1));
}

#[test]
fn one_wrapped_servers_outcome_is_not_handed_to_the_other() {
    let [(_staging, staging_server), (production, production_server)] = staging_and_production();
    staging_server.page(&pay_30(&staging_server)).approve();
    assert_has(&pay_30(&production_server), json!({"status": "page"}));
    assert!(production.calls().is_empty());
}

#[test]
fn one_wrapped_servers_approval_does_not_run_on_the_other() {
    let [(_staging, staging_server), (production, production_server)] = staging_and_production();
    let asked = pay_30(&staging_server);
    production_server.page(&asked).submit(approve(&staging_server.page(&asked).question()));
    assert_eq!(production.calls(), [] as [Value; 0]);
}

#[test]
fn one_toolset_with_two_backends_on_one_data_folder_keeps_its_calls_apart() {
    let install = Install::with_toolset(PAY_AT_BASE);
    let backends = [Backend::start(), Backend::start()];
    let servers = backends.each_ref().map(|backend| install.clone().env("BASE", &backend.url).serve());
    for server in &servers {
        server.page(&pay_30(server)).approve();
    }
    assert_eq!(backends.map(|backend| backend.requests().len()), [1, 1]);
}

#[test]
fn records_from_two_toolset_files_stay_under_their_tools_name() {
    let tool = ServedTool::new(ToolType::Record, PAY);
    tool.install.write("other.yaml", tool.install.read("tools.yaml"));
    pay_30(&tool.install.serve());
    pay_30(&tool.install.clone().serving(&["serve", "other.yaml"]).serve());
    assert_eq!(tool.received().len(), 2);
}

#[test]
fn an_outcome_that_nobody_was_told_is_given_once_as_the_earlier_one() {
    each_of([ToolType::Record, ToolType::Http, ToolType::OpenApi, ToolType::Wrapped], |tool_type| {
        let tool = needing_approval(tool_type);
        let server = tool.install.serve();
        server.page(&pay_30(&server)).approve();
        let joined = pay_30(&server);
        tool.assert_ran_once_with(&joined, json!({"amount": 30, "currency": "USD"}));
        assert_says(&joined["message"], "earlier");
        assert_has(&pay_30(&server), json!({"status": "page"}));
    });
}

#[test]
fn a_calls_own_continuation_does_not_call_its_outcome_an_earlier_one() {
    let tool = needing_approval(ToolType::Http);
    let server = tool.install.serve();
    let mut client = server.mcp_without_forms(Version::July2026);
    let asked = client.call("pay", json!({"amount": 30})).result();
    server.page(&asked["structuredContent"]).approve();
    assert_never_says(&client.follow_up(&asked, "done").reply()["message"], "earlier");
}

#[test]
fn a_waiting_page_is_joined_by_the_same_final_request_and_no_other() {
    let tool = needing_approval(ToolType::Http);
    let server = tool.install.serve();
    let mut client = server.mcp_without_forms(Version::July2026);
    let mut question_for = |arguments| client.call("pay", arguments).reply()["question_id"].take();
    let first = question_for(json!({"amount": 30}));
    assert_eq!(question_for(json!({"amount": 30, "currency": "USD"})), first);
    assert_ne!(question_for(json!({"amount": 30, "currency": "EUR"})), first);
}

#[test]
fn a_repeat_during_the_action_gets_the_earlier_calls_outcome() {
    let tool = ServedTool::new(ToolType::Http, PAY);
    tool.backend.delay(SLOW);
    let server = tool.install.serve();
    let mut client = server.mcp_without_forms(Version::July2026);
    client.send_call(json!({"name": "pay", "arguments": {"amount": 30}}));
    wait_until("the action starts", || !tool.received().is_empty());
    let joined = client.call("pay", json!({"amount": 30})).reply();
    tool.assert_ran_once_with(&joined, json!({"amount": 30, "currency": "USD"}));
    assert_says(&joined["message"], "earlier");
}

#[test]
fn a_repeat_while_a_wrapped_server_asks_gets_that_question() {
    let tool = ServedTool::new(ToolType::Wrapped, PAY);
    let server = tool.install.serve();
    tool.wrapped.ask_during_next_call();
    pay_30(&server);
    assert_has(&pay_30(&server), json!({"status": "follow_up", "missing_fields": ["reader"]}));
    assert_eq!(tool.received().len(), 1);
}

#[test]
fn a_call_that_was_refused_on_the_page_is_not_joined() {
    each_of(["decline", "cancel"], |action| {
        let tool = needing_approval(ToolType::Http);
        let server = tool.install.serve();
        server.page(&pay_30(&server)).submit(choose(action)).ok();
        assert_has(&pay_30(&server), json!({"status": "page"}));
    });
}

#[test]
fn a_call_that_was_approved_in_the_app_is_not_joined() {
    each_version(|version| {
        let tool = needing_approval(ToolType::Http);
        let server = tool.install.serve();
        let mut client = Mcp::connect(server.post("/mcp"), version, apps());
        for _ in 0..2 {
            let asked = client.call("pay", json!({"amount": 30})).result();
            assert_has(&asked["structuredContent"], json!({"status": "page"}));
            let approval = approve(&asked["_meta"]["askback/question"]["question"]);
            client.call("askback_answer", from_app(&asked, approval)).reply();
        }
        assert_eq!(tool.received().len(), 2);
    });
}

#[test]
fn a_call_that_was_declined_in_the_app_is_not_joined() {
    each_version(|version| {
        let tool = needing_approval(ToolType::Http);
        let server = tool.install.serve();
        let mut client = Mcp::connect(server.post("/mcp"), version, apps());
        let asked = client.call("pay", json!({"amount": 30})).result();
        client.call("askback_answer", from_app(&asked, choose("decline"))).reply();
        assert_has(&client.call("pay", json!({"amount": 30})).reply(), json!({"status": "page"}));
    });
}

#[test]
fn a_call_with_values_missing_gets_its_own_form_while_another_runs() {
    each_version(|version| {
        let tool = ServedTool::new(ToolType::Http, PAY);
        tool.backend.delay(SLOW);
        let server = tool.install.serve();
        let mut client = server.mcp_with_forms(version);
        let form = client.call("pay", json!({})).form();
        client.send_answer(&form, accept(json!({"amount": 30})));
        wait_until("the action starts", || !tool.received().is_empty());
        let second = client.call("pay", json!({})).form();
        assert_eq!(second.params["requestedSchema"]["required"], json!(["amount"]));
    });
}

#[test]
fn another_conversation_does_not_get_an_uncollected_outcome() {
    let tool = needing_approval(ToolType::Http);
    let server = tool.install.serve();
    server.page(&pay_30(&server)).approve();
    assert_has(&server.chat().say("Make a payment with amount 30"), json!({"status": "follow_up"}));
}

#[test]
fn a_variable_in_the_path_keeps_calls_apart_even_if_it_is_named_like_a_credential() {
    let tool = ServedTool::new(ToolType::Http, PAY);
    tool.install.write("tools.yaml", PAY_AT_BASE.replace("/payments", "/shops/${SHOP_KEY}/payments"));
    let install = tool.install.clone().env("BASE", &tool.backend.url);
    let [paris, rome] = ["paris", "rome"].map(|shop| install.clone().env("SHOP_KEY", shop).serve());
    paris.page(&pay_30(&paris)).approve();
    assert_has(&pay_30(&rome), json!({"status": "page"}));
}

#[test]
fn one_wrapped_command_with_two_environments_keeps_its_calls_apart() {
    each_of(["SSH_HOST", "KUBERNETES_NAMESPACE", "SESSION_DB_URL", "TERMINAL_ID"], |variable| {
        let tool = needing_approval(ToolType::Wrapped);
        let servers = ["staging", "production"].map(|value| tool.install.clone().env(variable, value).serve());
        assert_ne!(pay_30(&servers[0])["question_id"], pay_30(&servers[1])["question_id"]);
    });
}

#[test]
fn a_call_whose_words_dispute_its_argument_does_not_get_the_outcome_for_that_argument() {
    let tool = needing_approval(ToolType::Http);
    let server = tool.install.serve();
    server.page(&pay_30(&server)).approve();
    let disputed = json!({"amount": 30, "user_message": "Make a payment, amount 50"});
    let reply = server.mcp_without_forms(Version::July2026).call("pay", disputed).reply();
    assert_says(&reply["message"], "50");
    assert_ne!(reply["status"], "done");
}

#[test]
fn a_wrapped_servers_question_is_not_joined_from_a_process_that_could_not_answer_it() {
    let tool = ServedTool::new(ToolType::Wrapped, PAY);
    let (asking, other) = (tool.install.serve(), tool.install.serve());
    tool.wrapped.ask_during_next_call();
    let mut client = asking.mcp_without_forms(Version::July2026);
    let asked = client.call("pay", json!({"amount": 30})).result();
    assert_has(&pay_30(&other), json!({"status": "page"}));
    assert_has(&client.follow_up(&asked, "Accounts").reply(), json!({"status": "done"}));
}
