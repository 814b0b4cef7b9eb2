//! When a caller's argument or a form's value disagrees with the user's words, the user is shown both.

use serde_json::{Value, json};

use crate::support::{
    ServedTool, ToolType, Version, accept, assert_has, assert_says, each_of, each_version, fill_form,
};

const REFUND: &str = "
name: refund
description: Refund a customer.
parameters:
  - { name: amount, type: integer, description: The amount in cents, required: true }
";
const REFUND_ORDER: &str = "
name: refund
description: Refund a customer.
parameters:
  - { name: amount, type: integer, required: true }
  - { name: order, type: integer, required: true }
";
const DELETE_USER: &str = "
name: delete_user
description: Delete a user.
parameters:
  - { name: username, type: string, required: true }
";

fn in_cents() -> Value {
    json!({"amount": 4000, "user_message": "Refund the customer $45"})
}

#[track_caller]
fn assert_shows_both_amounts(message: &Value) {
    assert_says(message, "4000");
    assert_says(message, "45");
}

#[test]
fn a_form_shows_both_and_prefills_the_callers_for_every_type_of_tool() {
    each_of(ToolType::ALL, |tool_type| {
        let tool = ServedTool::new(tool_type, REFUND);
        let server = tool.install.serve();
        let mut client = server.mcp_with_forms(Version::July2026);
        let form = client.call("refund", in_cents()).form();
        assert_shows_both_amounts(&form.params["message"]);
        assert_eq!(form.params["requestedSchema"]["properties"]["amount"]["default"], 4000);
        let reply = client.answer(&form, fill_form(&form.params, json!({}))).reply();
        tool.assert_ran_once_with(&reply, json!({"amount": 4000}));
    });
}

#[test]
fn the_other_value_can_be_entered_in_the_form() {
    each_version(|version| {
        let tool = ServedTool::new(ToolType::Http, REFUND);
        let server = tool.install.serve();
        let mut client = server.mcp_with_forms(version);
        let form = client.call("refund", in_cents()).form();
        assert_shows_both_amounts(&form.params["message"]);
        let reply = client.answer(&form, fill_form(&form.params, json!({"amount": 45}))).reply();
        tool.assert_ran_once_with(&reply, json!({"amount": 45}));
    });
}

#[test]
fn in_words_a_yes_keeps_the_callers_value_and_the_other_can_be_typed() {
    each_of([("yes", 4000), ("45", 45), ("4000", 4000)], |(said, amount)| {
        let tool = ServedTool::new(ToolType::Http, REFUND);
        let server = tool.install.serve();
        let mut client = server.mcp_without_forms(Version::November2025);
        let asked = client.call("refund", in_cents()).result();
        assert_has(&asked["structuredContent"], json!({"status": "follow_up"}));
        assert_shows_both_amounts(&asked["structuredContent"]["message"]);
        tool.assert_ran_once_with(&client.follow_up(&asked, said).reply(), json!({"amount": amount}));
    });
}

#[test]
fn a_name_in_the_message_does_not_replace_the_callers_username() {
    let tool = ServedTool::new(ToolType::Http, DELETE_USER);
    let server = tool.install.serve();
    let mut client = server.mcp_without_forms(Version::July2026);
    let asked = client.call("delete_user", json!({"username": "bsmith2", "user_message": "Delete user Bob"})).result();
    assert_has(&asked["structuredContent"], json!({"status": "follow_up"}));
    assert_says(&asked["structuredContent"]["message"], "bsmith2");
    assert_says(&asked["structuredContent"]["message"], "Bob");
    tool.assert_ran_once_with(&client.follow_up(&asked, "yes").reply(), json!({"username": "bsmith2"}));
}

#[test]
fn sources_that_agree_ask_nothing() {
    let tool = ServedTool::new(ToolType::Http, REFUND);
    let server = tool.install.serve();
    let arguments = json!({"amount": 45, "user_message": "Refund the customer $45"});
    let reply = server.mcp_without_forms(Version::July2026).call("refund", arguments).reply();
    tool.assert_ran_once_with(&reply, json!({"amount": 45}));
}

#[test]
fn a_continuation_whose_argument_and_message_disagree_shows_both() {
    each_version(|version| {
        let tool = ServedTool::new(ToolType::Http, REFUND);
        let server = tool.install.serve();
        let mut client = server.mcp_without_forms(version);
        let continuation = client.call("refund", json!({})).reply()["continuation"].take();
        let answer = json!({"continuation": continuation, "amount": 4000, "user_message": "$45"});
        let asked = client.call("refund", answer).result();
        assert_has(&asked["structuredContent"], json!({"status": "follow_up"}));
        assert_shows_both_amounts(&asked["structuredContent"]["message"]);
        tool.assert_ran_once_with(&client.follow_up(&asked, "yes").reply(), json!({"amount": 4000}));
    });
}

#[test]
fn a_reply_to_another_question_replaces_the_callers_argument_only_after_a_review() {
    let tool = ServedTool::new(ToolType::Http, REFUND_ORDER);
    let server = tool.install.serve();
    let mut client = server.mcp_without_forms(Version::July2026);
    let asked = client.call("refund", json!({"amount": 4000})).result();
    let review = client.follow_up(&asked, "Order 17, amount 45").result();
    assert_has(&review["structuredContent"], json!({"status": "follow_up"}));
    assert_shows_both_amounts(&review["structuredContent"]["message"]);
    tool.assert_ran_once_with(&client.follow_up(&review, "yes").reply(), json!({"amount": 45, "order": 17}));
}

#[test]
fn a_reply_to_another_question_replaces_a_value_from_a_form_only_after_a_review() {
    let tool = ServedTool::new(ToolType::Http, REFUND_ORDER);
    let server = tool.install.serve();
    let chat = server.chat().with_forms();
    chat.answer(&chat.say("Refund a customer"), accept(json!({"amount": 4000})));
    let review = chat.say("Order 17, amount 45");
    assert_has(&review, json!({"status": "form"}));
    assert_shows_both_amounts(&review["message"]);
    let reply = chat.answer(&review, fill_form(&review["elicitation_request"]["params"], json!({})));
    tool.assert_ran_once_with(&reply, json!({"amount": 45, "order": 17}));
}
