//! A request that may have run is sent again only with the user's approval.

use serde_json::{Value, json};

use crate::support::{
    Mcp, ServedTool, ToolType, Version, approval_field, approve_form, assert_has, assert_never_says, each_of,
    each_version, wait_until,
};

const PAY: &str = "
name: pay
description: Pay an invoice.
parameters:
  - { name: invoice, type: integer, required: true }
  - { name: currency, type: string, default: USD }
";

#[track_caller]
fn end_unknown(tool: &ServedTool, client: &mut Mcp, arguments: Value) {
    tool.leave_next_outcome_unknown();
    let reply = client.call("pay", arguments).reply();
    assert_has(&reply, json!({"status": "unknown"}));
    assert_never_says(&reply["message"], "Nothing was done");
}

#[track_caller]
fn assert_needs_approval(client: &mut Mcp, tool: &str, arguments: Value) {
    let form = client.call(tool, arguments).form();
    assert!(approval_field(&form.params).is_some(), "{form:?}");
}

#[test]
fn spelling_out_a_default_makes_no_other_request() {
    each_of(ToolType::REMOTE, |tool_type| {
        let tool = ServedTool::new(tool_type, PAY);
        let server = tool.install.serve();
        let mut client = server.mcp_with_forms(Version::July2026);
        end_unknown(&tool, &mut client, json!({"invoice": 7}));
        assert_needs_approval(&mut client, "pay", json!({"invoice": 7, "currency": "USD"}));
        assert_eq!(tool.received().len(), 1);
    });
}

#[test]
fn leaving_out_a_default_or_writing_the_values_another_way_makes_no_other_request() {
    let tool = ServedTool::new(ToolType::Http, PAY);
    let server = tool.install.serve();
    let mut client = server.mcp_with_forms(Version::July2026);
    end_unknown(&tool, &mut client, json!({"invoice": 7, "currency": "USD"}));
    for arguments in
        [json!({"currency": "USD", "invoice": "7"}), json!({"invoice": 7}), json!({"user_message": "Pay invoice 7"})]
    {
        assert_needs_approval(&mut client, "pay", arguments);
    }
    assert_eq!(tool.received().len(), 1);
}

#[test]
fn another_request_needs_no_approval() {
    let tool = ServedTool::new(ToolType::Http, PAY);
    let server = tool.install.serve();
    let mut client = server.mcp_with_forms(Version::July2026);
    end_unknown(&tool, &mut client, json!({"invoice": 7}));
    assert_has(&client.call("pay", json!({"invoice": 7, "currency": "EUR"})).reply(), json!({"status": "done"}));
}

#[test]
fn the_approval_is_needed_in_another_channel_and_after_a_restart() {
    let tool = ServedTool::new(ToolType::Http, PAY);
    let mut server = tool.install.serve();
    end_unknown(&tool, &mut server.mcp_with_forms(Version::July2026), json!({"invoice": 7, "currency": "USD"}));
    server.restart();
    assert_has(&server.chat().say("Pay invoice 7"), json!({"status": "follow_up", "missing_fields": []}));
    assert_eq!(tool.received().len(), 1);
}

#[test]
fn the_approval_is_needed_after_the_tool_is_renamed() {
    let tool = ServedTool::new(ToolType::Http, PAY);
    let server = tool.install.serve();
    let mut client = server.mcp_with_forms(Version::July2026);
    end_unknown(&tool, &mut client, json!({"invoice": 7}));
    server.reload(&tool.install.read("tools.yaml").replace("\"pay\"", "\"pay_invoice\""));
    assert_needs_approval(&mut client, "pay_invoice", json!({"invoice": 7}));
}

#[test]
fn a_later_attempt_that_is_refused_does_not_clear_the_doubt() {
    let tool = ServedTool::new(ToolType::Http, PAY);
    let server = tool.install.serve();
    let mut client = server.mcp_with_forms(Version::July2026);
    end_unknown(&tool, &mut client, json!({"invoice": 7}));
    tool.backend.reply_once(403, json!({"message": "Payments are closed."}));
    let form = client.call("pay", json!({"invoice": 7})).form();
    assert_has(&client.answer(&form, approve_form(&form.params)).reply(), json!({"status": "failed"}));
    assert_needs_approval(&mut client, "pay", json!({"invoice": 7}));
}

#[test]
fn a_wrapped_call_whose_own_question_expired_needs_approval_to_run_again() {
    each_version(|version| {
        let tool = ServedTool::new(ToolType::Wrapped, &format!("{PAY}timeout: 2"));
        let server = tool.install.serve();
        let mut client = server.mcp_without_forms(version);
        tool.wrapped.ask_during_next_call();
        let asked = client.call("pay", json!({"invoice": 7})).result();
        let expires_at: jiff::Timestamp = asked["structuredContent"]["expires_at"].as_str().unwrap().parse().unwrap();
        // The time that is reported is rounded down to the second.
        wait_until("the question expires", || jiff::Timestamp::now().as_second() > expires_at.as_second());
        assert_has(&client.follow_up(&asked, "Accounts").reply(), json!({"status": "unknown"}));
        assert_has(&client.call("pay", json!({"invoice": 7})).reply(), json!({"status": "page"}));
        assert_eq!(tool.received().len(), 1);
    });
}

#[test]
fn a_wrapped_call_that_was_killed_at_its_own_question_needs_approval_to_run_again() {
    let tool = ServedTool::new(ToolType::Wrapped, PAY);
    let mut server = tool.install.serve();
    tool.wrapped.ask_during_next_call();
    let asked = server.mcp_without_forms(Version::July2026).call("pay", json!({"invoice": 7})).result();
    server.restart();
    let mut client = server.mcp_without_forms(Version::July2026);
    assert_has(&client.follow_up(&asked, "Accounts").reply(), json!({"status": "unknown"}));
    assert_has(&client.call("pay", json!({"invoice": 7})).reply(), json!({"status": "page"}));
    assert_eq!(tool.received().len(), 1);
}

#[test]
fn refusing_the_request_again_and_again_does_not_wear_the_doubt_out() {
    let tool = ServedTool::new(ToolType::Http, &format!("{PAY}supports_elicitation: false"));
    let server = tool.install.serve();
    let mut client = server.mcp_with_forms(Version::July2026);
    end_unknown(&tool, &mut client, json!({"invoice": 7}));
    for _ in 0..120 {
        assert_has(&client.call("pay", json!({"invoice": 7})).reply(), json!({"status": "failed"}));
    }
    assert_eq!(tool.received().len(), 1);
}
