//! The tools that ask: a model's own questions, on each transport and in each version.

use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{Install, Mcp, Version, accept, assert_has, assert_says, choose, each_way, keys};

const ASK: &str = include_str!("../../assets/ask.yaml");
const BATCH: &str = "ask_user_questions";
const BATCH_RESULT: &str = "1. How should the crate travel?\nAnswer: Send it by sea\nNote: not in winter\n\n\
    2. Extras?\nAnswer: Padding\nAnswer: Seal\n\n3. To?\nAnswer: Leeds";
const TOOL: &str = "ask_user_question";
const OPTIONS: [&str; 2] = ["Send it by rail", "Send it by sea"];
/// Longer than a question of [`impatient`] stays open.
const TOO_LONG: Duration = Duration::from_millis(1100);

fn question() -> Value {
    json!({"question": "How should the crate travel?", "options": OPTIONS})
}

fn batch() -> Value {
    let extras = json!([{"label": "Padding", "description": "Adds a day"}, "Seal", "Label"]);
    json!({"questions": [question(), {"question": "Extras?", "options": extras, "multiple": true}, {"question": "To?"}]})
}

/// The built-in tool, with a question that stays open for one second.
fn impatient() -> Install {
    Install::with_toolset(&ASK.replace("timeout: 600", "timeout: 1"))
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

#[test]
fn a_user_who_both_picks_and_types_loses_neither() {
    each_way(Version::ALL, |way| {
        let both = "Send it by sea\n\nbut not in winter";
        let mut client = Mcp::with_forms(&Install::demo(), way);
        let form = client.call(TOOL, question()).form();
        let answer = accept(json!({"user_choice": OPTIONS[1], "user_answer": "but not in winter"}));
        assert_gives(&client.answer(&form, answer).result(), both);

        let mut client = Mcp::without_forms(&Install::demo(), way);
        let asked = client.call(TOOL, question()).result();
        assert_gives(&client.follow_up(&asked, "2, but not in winter").result(), both);
        for said in ["send it by sea but not in winter", "the second one unless it is winter"] {
            let asked = client.call(TOOL, question()).result();
            assert_says(&client.follow_up(&asked, said).reply()["message"], said);
        }
    });
}

#[test]
fn a_batch_is_one_form_and_only_its_unanswered_questions_come_back() {
    each_way(Version::ALL, |way| {
        let mut client = Mcp::with_forms(&Install::with_toolset(ASK), way);
        let form = client.call(BATCH, batch()).form();
        let extras = &form.params["requestedSchema"]["properties"]["user_choice_2"];
        assert_eq!(extras["title"], "Extras?");
        assert_says(&extras["description"], "Padding: Adds a day");
        let form = client.answer(&form, accept(json!({"user_choice_2": "Padding, Seal"}))).form();
        let left = keys(&form.params["requestedSchema"]["properties"]);
        assert_eq!(left, ["user_choice_1", "user_answer_1", "user_answer_3"]);
        let rest = json!({"user_choice_1": OPTIONS[1], "user_answer_1": "not in winter", "user_answer_3": "Leeds"});
        assert_gives(&client.answer(&form, accept(rest)).result(), BATCH_RESULT);
    });
}

#[test]
fn in_words_a_batch_is_asked_one_question_at_a_time() {
    each_way(Version::ALL, |way| {
        let mut client = Mcp::without_forms(&Install::with_toolset(ASK), way);
        let mut result = client.call(BATCH, batch()).result();
        for (asked, said) in [("1 of 3", "2 - not in winter"), ("Padding: Adds a day", "1, 2"), ("To?", "Leeds")] {
            assert_says(&result["structuredContent"]["message"], asked);
            result = client.follow_up(&result, said).result();
        }
        assert_gives(&result, BATCH_RESULT);
    });
}

#[test]
fn a_batch_reads_a_reply_that_describes_an_option() {
    each_way([Version::November2025], |way| {
        let mut client = Mcp::without_forms(&Install::with_toolset(ASK), way);
        let asked = client.call(BATCH, json!({"questions": [question()]})).result();
        let expected = "1. How should the crate travel?\nAnswer: Send it by sea";
        assert_gives(&client.follow_up(&asked, "the second one").result(), expected);
    });
}

#[test]
fn a_request_for_a_credential_never_reaches_the_user() {
    each_way([Version::November2025], |way| {
        let result =
            Mcp::with_forms(&Install::demo(), way).call(TOOL, json!({"question": "What is your API key?"})).result();
        assert_has(&result, json!({"isError": true}));
        assert_says(&result["content"][0]["text"], "environment variable");
    });
}
