//! The requester's side of a pending call, in each channel.

use reqwest::Method;
use serde_json::{Value, json};

use super::{Company, TOOLS, call_path};
use crate::support::{Install, ModelServer, Turn, Web, assert_has, assert_says, calls, each_version, wait_until};

#[test]
fn over_mcp_it_returns_at_once_is_joined_and_is_collected_later() {
    each_version(|version| {
        let company = Company::start();
        let mut mcp = company.server.mcp_with_forms(version);
        let result = mcp.call("refund", json!({"amount": 5000})).result();
        assert_eq!(result["isError"], false);
        assert_says(&result["content"][0]["text"], "Not done yet.");
        let pending = &result["structuredContent"];
        let again = mcp.call("refund", json!({"amount": 5000})).reply();
        assert_has(&again, json!({"status": "pending", "call_id": pending["call_id"]}));
        let collect = json!({"continuation": pending["continuation"], "amount": 5000, "user_message": "any news?"});
        assert_eq!(mcp.call("refund", collect.clone()).reply()["continuation"], pending["continuation"]);
        assert_eq!((company.inbox("manager").len(), company.approve("manager")), (1, json!("done")));
        assert_has(&mcp.call("refund", collect).reply(), json!({"status": "done", "result": {"id": 1}}));
        assert_eq!(mcp.call("refund", json!({"amount": 5000})).reply()["status"], "pending");
    });
}

#[test]
fn the_requesters_own_yes_comes_first_and_is_not_enough() {
    let company = Company::with(Install::with_toolset(
        &TOOLS.replace("    reply: Refund", "    confirm: true\n    reply: Refund"),
    ));
    let chat = company.chat("asker");
    assert_eq!(chat.say("Refund a customer with amount 5000")["status"], "follow_up");
    assert!(company.inbox("manager").is_empty());
    assert_eq!(chat.say("yes")["status"], "pending");
    assert_ne!(chat.say("yes, I approve")["status"], "done");
    assert_eq!(company.approve("manager"), "done");
}

#[test]
fn in_a_conversation_it_holds_nothing_up_and_can_be_asked_about() {
    let company = Company::start();
    let chat = company.chat("asker");
    let pending = chat.say("Refund a customer with amount 5000");
    assert_has(&chat.say("what's the status?"), json!({"status": "pending", "call_id": pending["call_id"]}));
    assert_eq!(chat.say("Refund a customer with amount 20")["status"], "done");
    assert_eq!(company.state(&pending)["status"], "pending");
    chat.say("Refund a customer with amount 6000");
    assert_eq!(company.approve("manager"), "done");
    assert_has(&chat.say("any news?"), json!({"status": "done", "arguments": {"amount": 6000}}));
}

#[test]
fn it_is_withdrawn_by_id_in_words_and_over_mcp() {
    let company = Company::start();
    let pending = company.ask(5000);
    let request = company.inbox("manager").remove(0);
    company.request("manager", Method::DELETE, &call_path(&pending)).send("").assert_problem(404, "no such");
    assert_eq!(company.request("asker", Method::DELETE, &call_path(&pending)).send("").ok()["status"], "cancelled");
    company.decide("manager", &request, "approve", "").assert_problem(409, "withdrawn");

    company.chat("asker").say("Refund a customer with amount 6000");
    assert_says(&company.chat("asker").say("please withdraw my request")["message"], "withdrawn");
    let cancel = json!({"continuation": company.ask(7000)["continuation"], "user_message": "cancel"});
    assert_eq!(company.mcp("asker").call("refund", cancel).reply()["status"], "cancelled");
    assert!(company.inbox("manager").is_empty() && company.backend.requests().is_empty());
}

#[test]
fn it_runs_out_with_nobody_looking() {
    let company = Company::with(Install::with_toolset(
        &TOOLS.replace(r#"["group:managers"]"#, r#"["group:managers"], timeout: 1"#),
    ));
    let pending = company.ask(5000);
    wait_until("it has run out", || company.events() == "requested expired");
    assert_says(&company.state(&pending)["message"], "Nobody approved it in time. Nothing was done.");
    company.decide("manager", &json!({"id": pending["continuation"]}), "approve", "").assert_problem(409, "run out");
}

#[test]
fn the_web_chat_goes_on_and_hears_the_ending_many_turns_later() {
    let company = Company::start();
    let web = Web::start(&company.server);
    assert_says(
        &calls(&web.say("Refund a customer with amount 5000"))[0]["pending"]["message"],
        "waiting for approval",
    );
    (1..8).for_each(|amount| drop(web.say(&format!("Refund a customer with amount {amount}"))));
    company.decide("manager", &company.inbox("manager")[0], "reject", "Too much").ok();
    let items = web.once("the ending is told", |transcript| transcript.to_string().contains("About your request"));
    assert_has(&calls(&items)[0], json!({"pending": null, "outcome": {"status": "declined"}}));
    assert_says(&items.last().unwrap()["text"], "Too much");
}

#[test]
fn the_agent_is_told_that_it_waits_and_later_why_it_was_refused() {
    let turns =
        [Turn::calls("refund", json!({"amount": 5000})), Turn::writes("It waits."), Turn::writes("It was refused.")];
    let model = ModelServer::scripted(turns);
    let company = Company::with(model.behind("openai", Install::with_toolset(TOOLS)));
    let web = Web::start(&company.server);
    assert_eq!(web.say("Refund a customer with amount 5000").last().unwrap()["text"], "It waits.");
    assert_says(&Value::from(model.last_prompt().to_string()), "pending");
    company.decide("manager", &company.inbox("manager")[0], "reject", "Too much").ok();
    web.once("the ending is told", |transcript| {
        transcript.to_string().contains("Too much") && transcript["working"] == false
    });
    web.say("What came of it?");
    assert_says(&Value::from(model.last_prompt().to_string()), "Too much");
}

#[test]
fn a_restored_backup_does_not_offer_what_may_have_been_approved_since() {
    let mut company = Company::start();
    let pending = company.ask(5000);
    company.server.stop();
    assert!(company.server.install.run(&["after-restore"]).success);
    company.server.restart();
    assert!(company.inbox("manager").is_empty());
    assert_eq!(company.state(&pending)["status"], "unknown");
}

#[test]
fn it_is_named_and_withdrawn_as_people_say_it() {
    let company = Company::start();
    for words in ["never mind", "forget it", "cancel the refund", "withdraw the refund request", "stop"] {
        let chat = company.chat("asker");
        chat.say("Refund a customer with amount 5000");
        assert_eq!(chat.say("is my refund approved yet?")["status"], "pending");
        assert_eq!(chat.say(words)["status"], "cancelled", "{words}");
    }
    let cancel = json!({"continuation": company.ask(7000)["continuation"], "user_message": "never mind"});
    assert_eq!(company.mcp("asker").call("refund", cancel).reply()["status"], "cancelled");
}

#[test]
fn words_that_may_mean_another_call_withdraw_nothing() {
    let company = Company::start();
    let chat = company.chat("asker");
    let first = chat.say("Refund a customer with amount 5000");
    let second = chat.say("Refund a customer with amount 6000");
    assert_says(&chat.say("cancel")["message"], "with one of its values");
    assert_eq!(company.inbox("manager").len(), 2);
    assert_eq!(chat.say("cancel 5000")["status"], "cancelled");
    assert_eq!([&company.state(&first)["status"], &company.state(&second)["status"]], ["cancelled", "pending"]);

    assert_eq!(chat.say("Refund a customer with amount 20")["status"], "done");
    for words in ["cancel", "don't cancel the refund", "should I withdraw my request?"] {
        chat.say(words);
        assert_eq!(company.state(&second)["status"], "pending", "{words}");
    }
}

#[test]
fn it_can_be_asked_about_and_withdrawn_after_another_request() {
    let company = Company::start();
    let chat = company.chat("asker");
    let pending = chat.say("Refund a customer with amount 5000");
    chat.say("Refund a customer with amount 20");
    assert_has(&chat.say("any news?"), json!({"status": "pending", "call_id": pending["call_id"]}));
    assert_eq!(chat.say("withdraw my request")["status"], "cancelled");
}

#[test]
fn a_correction_does_not_run_beside_the_call_that_it_corrects() {
    let company = Company::start();
    let chat = company.chat("asker");
    let pending = chat.say("Refund a customer with amount 5000");
    for words in ["Actually, refund a customer with amount 500 instead", "change the refund amount to 500"] {
        let reply = chat.say(words);
        assert_has(&reply, json!({"status": "pending", "call_id": pending["call_id"]}));
        assert_says(&reply["message"], "Its values are as they were");
    }
    assert!(company.backend.requests().is_empty());
}

#[test]
fn it_ends_once_the_requester_may_not_call_or_nobody_can_approve() {
    let changes = [
        ("staff: [asker, ", "staff: [", "allowed"),
        ("managers: [manager, deputy, ", "managers: [", "nobody who could"),
    ];
    for (before, after, reason) in changes {
        let mut company = Company::start();
        let pending = company.ask(5000);
        company.server.stop();
        company.server.install.write("tools.yaml", TOOLS.replace(before, after));
        company.server.restart();
        wait_until("it has ended", || company.state(&pending)["status"] == "failed");
        assert_has(&company.state(&pending), json!({"call_id": pending["call_id"]}));
        assert_says(&company.state(&pending)["message"], reason);
    }
}
