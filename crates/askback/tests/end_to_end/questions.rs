//! `ask_user_question`: a model's own question, on each transport and in each version.

use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{Install, Mcp, Version, accept, assert_has, assert_says, choose, each_way, keys};

const TOOL: &str = "ask_user_question";
const OPTIONS: [&str; 2] = ["Send it by rail", "Send it by sea"];
/// Longer than a question of [`impatient`] stays open.
const TOO_LONG: Duration = Duration::from_millis(1100);

fn question() -> Value {
    json!({"question": "How should the crate travel?", "options": OPTIONS})
}

/// The built-in tool, with a question that stays open for one second.
fn impatient() -> Install {
    Install::with_toolset(&include_str!("../../assets/ask.yaml").replace("timeout: 600", "timeout: 1"))
}

#[track_caller]
fn assert_gives(result: &Value, text: &str) {
    assert_has(result, json!({"content": [{"type": "text", "text": text}], "structuredContent": {"status": "done"}}));
}

#[test]
fn a_form_gives_back_the_chosen_or_the_typed_answer() {
    each_way(Version::ALL, |way| {
        let mut client = Mcp::with_forms(&Install::demo(), way);
        for (field, text) in [("user_choice", OPTIONS[1]), ("user_answer", "By airship, {{ naturally }}")] {
            let form = client.call(TOOL, question()).form();
            let properties = &form.params["requestedSchema"]["properties"];
            assert_eq!(form.params["message"], "How should the crate travel?");
            assert_eq!(keys(properties), ["user_choice", "user_answer"]);
            assert_eq!(properties["user_choice"]["enum"], json!(OPTIONS));
            assert_gives(&client.answer(&form, accept(json!({field: text}))).result(), text);
        }
    });
}

#[test]
fn a_follow_up_gives_back_the_chosen_or_the_typed_answer() {
    each_way(Version::ALL, |way| {
        let mut client = Mcp::without_forms(&Install::demo(), way);
        for (said, text) in [("2", OPTIONS[1]), ("send it by rail", OPTIONS[0]), ("An airship", "An airship")] {
            let asked = client.call(TOOL, question()).result();
            assert_gives(&client.follow_up(&asked, said).result(), text);
        }
    });
}

#[test]
fn both_halves_of_a_follow_up_hold_the_whole_question() {
    each_way(Version::ALL, |way| {
        let asked = Mcp::without_forms(&Install::demo(), way).call(TOOL, question()).result();
        let (text, structured) = (&asked["content"][0]["text"], &asked["structuredContent"]);
        assert!(text.as_str().unwrap().starts_with("Not done yet") && asked["isError"] != true, "{asked:#}");
        assert_says(text, structured["continuation"].as_str().unwrap());
        for part in ["How should the crate travel?", OPTIONS[0], OPTIONS[1]] {
            assert_says(text, part);
            assert_says(&structured["message"], part);
        }
    });
}

#[test]
fn options_may_come_as_a_string_and_a_model_cannot_answer_for_the_user() {
    each_way([Version::November2025], |way| {
        let arguments = json!({"question": "How?", "options": json!(OPTIONS).to_string(), "user_choice": OPTIONS[0]});
        let form = Mcp::with_forms(&Install::demo(), way).call(TOOL, arguments).form();
        assert_has(
            &form.params["requestedSchema"]["properties"]["user_choice"],
            json!({"enum": OPTIONS, "default": null}),
        );
    });
}

#[test]
fn a_declined_question_is_an_error_that_says_nothing_was_done() {
    each_way(Version::ALL, |way| {
        let mut client = Mcp::with_forms(&Install::demo().flag("--ask-with=form"), way);
        let form = client.call(TOOL, question()).form();
        let result = client.answer(&form, choose("decline")).result();
        assert_has(&result, json!({"isError": true, "structuredContent": {"status": "declined"}}));
        assert_says(&result["content"][0]["text"], "Nothing was done");
    });
}

#[test]
fn a_form_that_nobody_answers_expires_and_is_withdrawn() {
    each_way(Version::OF_2025, |way| {
        let mut client = Mcp::with_forms(&impatient(), way);
        let form = client.call(TOOL, question()).form();
        assert_has(
            &client.next(&form.call).result(),
            json!({"isError": true, "structuredContent": {"status": "expired"}}),
        );
        assert_eq!(
            client.receive(|message| message["method"] == "notifications/cancelled")["params"]["requestId"],
            form.id
        );
    });
}

#[test]
fn a_form_that_is_answered_late_has_expired() {
    each_way(Version::ALL, |way| {
        let mut client = Mcp::with_forms(&impatient(), way);
        let form = client.call(TOOL, question()).form();
        std::thread::sleep(TOO_LONG);
        assert_has(
            &client.answer(&form, accept(json!({"user_choice": OPTIONS[0]}))).reply(),
            json!({"status": "expired"}),
        );
    });
}

#[test]
fn a_follow_up_that_is_answered_late_has_expired() {
    each_way(Version::ALL, |way| {
        let mut client = Mcp::without_forms(&impatient(), way);
        let asked = client.call(TOOL, question()).result();
        std::thread::sleep(TOO_LONG);
        assert_has(&client.follow_up(&asked, "1").reply(), json!({"status": "expired"}));
    });
}
