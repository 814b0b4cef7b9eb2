//! The ways in which a streamed turn can end without an answer.

use serde_json::{Value, json};

use super::{library, scripted};
use crate::support::{End, FORMATS, Turn, assert_ends, assert_has, assert_says, calls, each_of, of_kind};

#[test]
fn when_the_model_has_nothing_to_add_to_a_result_askback_tells_it() {
    each_of(FORMATS, |format| {
        let turns = [Turn::calls("opening_hours", json!({})), Turn::writes(""), Turn::writes("You are welcome.")];
        let (model, server, web) = scripted(format, library(), turns);
        assert_ends(&web.say("When do you open?"), json!({"kind": "askback", "text": "Nine to five"}));
        assert!(server.events("model_failed").is_empty());
        assert_ends(&web.say("Thank you"), json!({"text": "You are welcome."}));
        assert!(!model.last_prompt().to_string().contains(r#""content":[]"#));
    });
}

#[test]
fn a_model_that_says_nothing_to_a_request_can_be_asked_again() {
    let (_model, _server, web) = scripted("anthropic", library(), [Turn::writes(""), Turn::writes("Hello.")]);
    assert_ends(&web.say("Hello"), json!({"text": "The model gave no answer: the model said nothing."}));
    assert_ends(&web.post("/retry", json!({})), json!({"text": "Hello."}));
}

#[test]
fn an_overload_in_a_stream_is_tried_again_unless_the_user_has_seen_text() {
    each_of(FORMATS, |format| {
        let call = Turn::streams("", &[("opening_hours", "{}")], End::Overloaded);
        let turns = [call.after_thinking(), Turn::writes("Hello."), Turn::streams("Good", &[], End::Overloaded)];
        let (model, _server, web) = scripted(format, library(), turns);
        let items = web.say("Hello");
        assert_ends(&items, json!({"text": "Hello."}));
        assert!(calls(&items).is_empty());
        assert_ends(&web.say("Bye"), json!({"text": "The model gave no answer: the server is busy or failing."}));
        assert_eq!(model.requests().len(), 3);
    });
}

#[test]
fn a_refusal_or_a_blocked_prompt_is_no_answer() {
    each_of(["openai", "responses", "anthropic", "gemini"], |format| {
        for text in ["", "It begins"] {
            let (_model, _server, web) = scripted(format, library(), [Turn::streams(text, &[], End::Refused)]);
            let items = web.say("Hello");
            assert_ends(&items, json!({"text": "The model gave no answer: the model refused."}));
            assert!(of_kind(&items, "model").is_empty());
        }
    });
}

#[test]
fn a_call_that_gemini_could_not_read_is_tried_again_and_never_shown() {
    let content = json!({"role": "model", "parts": [{"text": "print(opening_hours("}]});
    let broken =
        Turn::Emits(vec![json!({"candidates": [{"content": content, "finishReason": "MALFORMED_FUNCTION_CALL"}]})]);
    let turns = [broken.clone(), Turn::writes("At nine."), broken.clone(), broken.clone(), broken];
    let (_model, _server, web) = scripted("gemini", library(), turns);
    assert_ends(&web.say("When do you open?"), json!({"text": "At nine."}));
    let items = web.say("And on Sundays?");
    assert_says(&items.last().unwrap()["text"], "a tool call that could not be read");
    assert!(!Value::from(items).to_string().contains("print("));
}

#[test]
fn a_response_that_failed_is_logged_with_its_code() {
    let response = json!({"status": "failed", "error": {"code": "invalid_prompt", "message": "Flagged."}});
    let turn = Turn::Emits(vec![json!({"type": "response.failed", "response": response})]);
    let (_model, server, web) = scripted("responses", library(), [turn]);
    web.say("Hello");
    assert_has(&server.events("model_failed")[0], json!({"fault": "the model refused", "code": "invalid_prompt"}));
}

#[test]
fn a_server_may_answer_in_one_piece_when_asked_for_a_stream() {
    each_of(FORMATS, |format| {
        let (_model, _server, web) = scripted(format, library(), [Turn::Says("Hello.".into())]);
        assert_ends(&web.say("Hello"), json!({"kind": "model", "text": "Hello."}));
    });
}

#[test]
fn no_format_gets_a_long_stream_or_a_deep_call_past_the_limits() {
    each_of(FORMATS, |format| {
        let deep = format!("{}1{}", r#"{"a":"#.repeat(11), "}".repeat(11));
        let turns = [Turn::writes(&"word ".repeat(1000)), Turn::streams("", &[("opening_hours", &deep)], End::Whole)];
        let (_model, _server, web) = scripted(format, library().flag("--max-reply=5000").flag("--max-depth=10"), turns);
        for fault in ["cut off", "malformed"] {
            assert_says(&web.say("Hello").last().unwrap()["text"], fault);
        }
    });
}
