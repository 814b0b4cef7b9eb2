//! Whether a message is an answer or a new request.

use serde_json::json;

use super::*;
use crate::engine::routing::{LatestCall, Route, route};

fn routed(latest: LatestCall<'_>, text: &str, confidence: f64, act: Option<Act>) -> Route {
    let reading = Reading { tools: vec![Guess { tool: "book_room".into(), confidence }], act, ..Reading::default() };
    route(&toolset(BOOKING), latest, &Words { text: text.into(), reading })
}

#[test]
fn while_a_question_waits_only_another_request_is_no_answer() {
    let mut call = Scenario::in_words(BOOKING);
    let waiting = LatestCall::Waiting(call.pass(json!({})).question());
    assert_eq!(routed(waiting, "Ann", 0.9, None), Route::Answer);
    assert_eq!(routed(waiting, "Book another room", 0.9, Some(Act::NewRequest)), Route::ChangeOfSubject);
}

#[test]
fn a_late_answer_hears_that_its_question_expired_and_a_sure_request_starts_afresh() {
    assert_eq!(routed(LatestCall::Lapsed, "Ann", 0.2, None), Route::LatestOutcome);
    assert_eq!(routed(LatestCall::Lapsed, "Book a room", 0.9, None), Route::NewRequest);
}

#[test]
fn after_the_page_only_an_acknowledgement_collects_the_outcome() {
    for text in ["done", "OK, I’ve submitted it", "Did it work?", "all set, thanks", "?"] {
        assert_eq!(routed(LatestCall::Unreported, text, 0.2, None), Route::LatestOutcome, "{text}");
    }
    for text in ["Cancel that report", "not done", "undo it", "what's the weather?", "it", "go back"] {
        assert_eq!(routed(LatestCall::Unreported, text, 0.2, None), Route::NewRequest, "{text}");
    }
}

#[test]
fn after_the_page_a_message_that_no_tool_fits_still_hears_the_outcome() {
    let words = Words { text: "I typed it in".into(), reading: Reading::default() };
    assert_eq!(route(&toolset(BOOKING), LatestCall::Unreported, &words), Route::NoToolAfterLatest);
}

#[test]
fn once_an_outcome_is_heard_any_message_is_a_request() {
    assert_eq!(routed(LatestCall::Over, "done", 0.2, None), Route::NewRequest);
}
