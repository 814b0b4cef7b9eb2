//! Every ending is stored, and what the user hears of it is true.

use serde_json::{Value, json};

use crate::support::{
    Backend, Desk, Install, ServedTool, Server, ToolType, Version, Web, accept, approve, approve_form, assert_has,
    assert_never_says, assert_says, calls, choose, each_of, each_version, secret,
};

const PAY: &str = "
name: pay
description: Make a payment.
confirm: true
parameters:
  - { name: amount, type: integer, required: true }
";
const CREATE_VENDOR: &str = r#"
name: create_vendor
reply: "Created vendor {{ result.name }}."
parameters:
  - { name: name, type: string, required: true }
"#;

/// A server on which a report has just been sent from the page, and `/chat` has yet to hear of it.
fn after_a_page(desk: &Desk) -> Server {
    let server = desk.install.serve();
    server.page(&server.chat().say("Send the report")).submit(secret()).ok();
    server
}

/// The reply to a write whose backend is scripted by `script`, as an `http` tool and as an operation.
fn each_write(script: impl Fn(&Backend) + Sync, check: impl Fn(Value) + Sync) {
    each_of([ToolType::Http, ToolType::OpenApi], |tool_type| {
        let tool = ServedTool::new(tool_type, CREATE_VENDOR);
        script(&tool.backend);
        let server = tool.install.clone().flag("--max-reply=2000").flag("--max-file=2000").serve();
        check(server.mcp_without_forms(Version::July2026).call("create_vendor", json!({"name": "Acme"})).reply());
    });
}

fn assert_says_that_the_result_was_lost(reply: Value) {
    assert_has(&reply, json!({"status": "done"}));
    assert_never_says(&reply["message"], "Created vendor");
    assert_says(&reply["message"], "lost");
}

#[test]
fn after_a_page_an_acknowledgement_gets_the_outcome() {
    each_of(["done", "ok", "I did it"], |said| {
        let desk = Desk::start();
        assert_has(&after_a_page(&desk).chat().say(said), json!({"status": "done", "tool": "send_report"}));
        assert_eq!(desk.backend.requests().len(), 1);
    });
}

#[test]
fn after_a_page_anything_else_is_a_new_message() {
    each_of(["Cancel that report", "What is the weather like?", "Don't send it"], |said| {
        let desk = Desk::start();
        let reply = after_a_page(&desk).chat().say(said);
        assert_ne!(reply["status"], "done", "{reply:#}");
        assert_eq!(desk.backend.requests().len(), 1);
    });
}

#[test]
fn a_refusal_on_chat_while_the_tool_has_another_name_is_final() {
    each_of(["decline", "cancel"], |action| {
        let tool = ServedTool::new(ToolType::Http, PAY);
        let (server, toolset) = (tool.install.serve(), tool.install.read("tools.yaml"));
        let chat = server.chat().with_forms();
        let form = chat.say("Make a payment with amount 30");
        server.reload(&toolset.replace("\"pay\"", "\"pay_out\""));
        let ending = chat.answer(&form, choose(action));
        assert_says(&ending["message"], "Nothing was done");
        server.reload(&toolset);
        let later = chat.answer(&form, approve_form(&form["elicitation_request"]["params"]));
        assert_eq!(later["status"], ending["status"]);
        assert!(tool.received().is_empty());
    });
}

#[test]
fn an_approval_that_failed_while_the_tool_had_another_name_is_final() {
    let tool = ServedTool::new(ToolType::Record, PAY);
    let (server, toolset) = (tool.install.serve(), tool.install.read("tools.yaml"));
    let question = server.chat().say("Make a payment with amount 30");
    server.reload(&toolset.replace("\"pay\"", "\"pay_out\""));
    assert_has(&server.chat().say_to(&question, "yes").ok(), json!({"status": "failed"}));
    server.reload(&toolset);
    assert_has(&server.chat().say_to(&question, "yes").ok(), json!({"status": "failed"}));
    assert!(tool.received().is_empty());
}

#[test]
fn an_ending_in_the_web_chat_while_the_tool_has_another_name_is_final_on_chat_too() {
    let tool = ServedTool::new(ToolType::Http, PAY);
    let (server, toolset) = (tool.install.serve(), tool.install.read("tools.yaml"));
    let web = Web::start(&server);
    let id = calls(&web.say("Make a payment with amount 30"))[0]["question"]["id"].take();
    server.reload(&toolset.replace("\"pay\"", "\"pay_out\""));
    let items = web.post("/answers", json!({"question_id": id, "action": "decline"}));
    assert_says(&calls(&items)[0]["outcome"]["message"], "Nothing was done");
    server.reload(&toolset);
    server.chat().say_to(&json!({"question_id": id}), "yes");
    assert_eq!(tool.received(), [] as [Value; 0]);
}

#[test]
fn an_ending_on_the_page_while_the_tool_has_another_name_is_final() {
    let tool = ServedTool::new(ToolType::Http, PAY);
    let (server, toolset) = (tool.install.serve(), tool.install.read("tools.yaml"));
    let page = server.page(&server.mcp_without_forms(Version::July2026).call("pay", json!({"amount": 30})).reply());
    let shown = page.question();
    server.reload(&toolset.replace("\"pay\"", "\"pay_out\""));
    assert_says(&page.submit(choose("decline")).ok()["outcome"]["message"], "Nothing was done");
    server.reload(&toolset);
    page.submit(approve(&shown));
    assert_eq!(tool.received(), [] as [Value; 0]);
}

#[test]
fn a_result_that_is_too_long_is_said_to_be_lost() {
    let long = json!({"name": "Acme", "history": "x".repeat(5000)});
    each_write(|backend| backend.reply_once(201, long.clone()), assert_says_that_the_result_was_lost);
}

#[test]
fn a_file_that_is_too_large_to_keep_is_said_to_be_lost() {
    let script =
        |backend: &Backend| backend.reply_raw(200, [("content-type", "application/pdf")], b"%PDF-\xff\0".repeat(1000));
    each_write(script, assert_says_that_the_result_was_lost);
}

#[test]
fn a_202_is_said_to_be_accepted_even_by_a_tool_with_a_reply_of_its_own() {
    each_write(
        |backend| backend.reply_once(202, json!({"name": "Acme"})),
        |reply| {
            assert_has(&reply, json!({"status": "done"}));
            assert!(reply["message"].as_str().unwrap().to_lowercase().contains("accepted"), "{reply:#}");
        },
    );
}

#[test]
fn a_200_whose_body_reports_a_failure_is_unknown() {
    let graphql = json!({"data": null, "errors": [{"message": "Not allowed"}]});
    for body in [json!({"ok": false, "error": "channel_not_found"}), graphql] {
        each_write(
            |backend| backend.reply_once(200, body.clone()),
            |reply| {
                assert_has(&reply, json!({"status": "unknown"}));
                assert_never_says(&reply["message"], "Created vendor");
            },
        );
    }
}

#[test]
fn a_200_with_no_errors_in_its_list_is_done() {
    each_write(
        |backend| backend.reply_once(200, json!({"ok": true, "name": "Acme", "errors": []})),
        |reply| assert_has(&reply, json!({"status": "done", "message": "Created vendor Acme."})),
    );
}

#[test]
fn a_continuation_that_is_not_found_is_not_told_that_nothing_was_done() {
    each_version(|version| {
        let (asking, other) = (Install::demo().serve(), Install::demo().serve());
        let asked = asking.mcp_without_forms(version).call("create_vendor", json!({})).result();
        let refused = other.mcp_without_forms(version).follow_up(&asked, "Harbour Paints").result();
        assert_has(&refused, json!({"isError": true}));
        assert_never_says(&refused["content"][0]["text"], "Nothing was done");
    });
}

#[test]
fn an_answer_that_ran_under_an_earlier_key_is_not_told_that_nothing_was_done() {
    let install = Install::demo().on_sqlite().env("ASKBACK_SECRET_KEY", "the key under which the answer was given");
    let answer = || accept(json!({"vendor_name": "Harbour Paints"}));
    let mut server = install.serve();
    let mut client = server.mcp_with_forms(Version::July2026);
    let form = client.call("create_vendor", json!({})).form();
    assert_has(&client.answer(&form, answer()).reply(), json!({"status": "done"}));
    server.kill();
    let server = install.env("ASKBACK_SECRET_KEY", "a key that knows nothing of the first one").serve();
    let error = server.mcp_with_forms(Version::July2026).answer(&form, answer()).error();
    assert_never_says(&error["message"], "Nothing was done");
}

#[test]
fn after_a_page_a_message_that_no_tool_fits_still_hears_the_outcome() {
    let reply = after_a_page(&Desk::start()).chat().say("I typed it in");
    assert_has(&reply, json!({"status": "no_match"}));
    assert_says(&reply["message"], "Send report: done");
    assert_never_says(&reply["message"], "nothing was done");
}

#[test]
fn a_change_in_words_while_a_secret_is_asked_for_is_said_to_be_unused() {
    let desk = Desk::start();
    let server = desk.install.serve();
    server.chat().say("Send the report with 6 pages");
    assert_says(&server.chat().say("actually make it 50 pages")["message"], "nothing has changed");
}

#[test]
fn looking_at_a_page_where_its_tool_is_not_served_does_not_end_the_question() {
    let tool = ServedTool::new(ToolType::Http, PAY);
    let (server, toolset) = (tool.install.serve(), tool.install.read("tools.yaml"));
    let page = server.page(&server.mcp_without_forms(Version::July2026).call("pay", json!({"amount": 30})).reply());
    server.reload(&toolset.replace("\"pay\"", "\"pay_out\""));
    assert_eq!(page.show().status, 404);
    server.reload(&toolset);
    page.approve();
    assert_eq!(tool.received().len(), 1);
}

#[test]
fn a_value_that_comes_with_an_earlier_continuation_is_said_to_be_unused() {
    let tool = ServedTool::new(ToolType::Http, PAY);
    let server = tool.install.serve();
    let mut client = server.mcp_without_forms(Version::July2026);
    let first = client.call("pay", json!({"amount": 6})).reply()["question_id"].take();
    client.call("pay", json!({"amount": 50, "continuation": first})).reply();
    let stale = client.call("pay", json!({"amount": 70, "continuation": first})).result();
    assert_says(&stale["content"][0]["text"], "was not used");
}

#[test]
fn an_ended_call_is_not_passed_off_as_the_outcome_for_other_values() {
    let tool = ServedTool::new(ToolType::Http, PAY);
    let server = tool.install.serve();
    let mut client = server.mcp_without_forms(Version::July2026);
    let (approved, declined) =
        (client.call("pay", json!({"amount": 6})).reply(), client.call("pay", json!({"amount": 7})).reply());
    server.page(&approved).approve();
    server.page(&declined).submit(choose("decline")).ok();
    for arguments in [
        json!({"continuation": approved["question_id"], "amount": 90}),
        json!({"continuation": approved["question_id"], "user_message": "no, make the amount 90"}),
        json!({"continuation": declined["question_id"], "amount": 90}),
    ] {
        assert_says(&client.call("pay", arguments).reply()["message"], "were not used");
    }
}

#[test]
fn a_refused_reply_to_a_wrapped_server_that_has_begun_is_not_told_that_nothing_was_done() {
    let tool = ServedTool::new(ToolType::Wrapped, CREATE_VENDOR);
    let server = tool.install.serve();
    let mut client = server.mcp_without_forms(Version::July2026);
    tool.wrapped.ask_during_next_call();
    let asked = client.call("create_vendor", json!({"name": "Acme"})).result();
    let refused = client.follow_up(&asked, &"Accounts ".repeat(5000)).result();
    assert_says(&refused["content"][0]["text"], "longer than");
    assert_never_says(&refused["content"][0]["text"], "Nothing was done");
}
