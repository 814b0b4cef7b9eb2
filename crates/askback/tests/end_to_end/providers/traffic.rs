//! Records one of each kind of request and answer, which `.ci/run providers` checks against the providers' SDKs.

use std::{env, fs, path::Path};

use serde_json::{Value, json};

use super::{
    library, scripted,
    tools::{awkward_tools, declared},
};
use crate::support::{End, FORMATS, ModelServer, Turn, assert_ends};

/// Each request of `model` with its answer, under these names.
fn exchanges(model: &ModelServer, kinds: &[&str]) -> Vec<Value> {
    let (requests, answers) = (model.requests(), model.answers());
    assert_eq!((requests.len(), answers.len()), (kinds.len(), kinds.len()));
    let exchange =
        |(at, kind): (usize, _)| json!({"kind": kind, "request": requests[at]["body"], "answer": answers[at]});
    kinds.iter().enumerate().map(exchange).collect()
}

fn of_the_agent(format: &str) -> Vec<Value> {
    let (model, _server, web) = scripted(format, awkward_tools().wrap(), [Turn::writes("Hello.").after_thinking()]);
    web.say("Hello");
    let (tool, _) = declared(&model).remove(0);
    let calls = [(tool.as_str(), r#"{"tags": ["rope"]}"#), ("web_search", r#"{"words": "rope"}"#)];
    model.next(Turn::streams("Let me look.", &calls, End::Whole).after_thinking());
    model.next(Turn::streams("Once more.", &calls, End::Whole));
    model.next(Turn::streams("I found", &[], End::OutOfTokens));
    model.next(Turn::streams("", &[], End::Refused));
    assert_ends(&web.say("Who sells rope?"), json!({"reason": "limit"}));
    web.post("/retry", json!({}));
    exchanges(&model, &["first step", "second request", "results after thinking", "results", "going on"])
}

fn of_reading_and_summaries(format: &str) -> Vec<Value> {
    let turns = [Turn::reads("read_stock", &[]), Turn::Says("Lots.".into()), Turn::Refuses, Turn::CutOff("Lo".into())];
    let (model, server, _web) = scripted(format, library(), turns);
    for (conversation, message) in [("first", "Lots."), ("second", "Plenty")] {
        assert_eq!(
            server.chat().with("conversation_id", conversation).say("Read the stock levels")["message"],
            message
        );
    }
    exchanges(&model, &["reading", "summary", "refused reading", "cut-off summary"])
}

#[test]
#[ignore = "writes into the folder ASKBACK_TEST_TRAFFIC"]
fn each_kind_of_request_is_recorded() {
    let folder = env::var("ASKBACK_TEST_TRAFFIC").unwrap();
    for format in FORMATS {
        let exchanges = Value::from([of_the_agent(format), of_reading_and_summaries(format)].concat());
        fs::write(Path::new(&folder).join(format!("{format}.json")), format!("{exchanges:#}")).unwrap();
    }
}
