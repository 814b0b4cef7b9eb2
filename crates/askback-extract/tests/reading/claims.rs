//! What a language model claims, held against the message.

use std::sync::Arc;

use askback_core::reading::Reading;
use askback_extract::{Claim, Context};
use serde_json::json;

use crate::desk::{each, extractor, is_doubted, named, now, sure, tools};

/// The reading of a request for which a model gives all of `name` as the customer's name.
fn claimed(name: &str) -> Reading {
    let (message, now) = (format!("add a customer called {name}"), now());
    let (extractor, context) = (extractor(tools()), Context { now: &now, open: None });
    let claim =
        Claim { tool: Some(Arc::new(named("add_customer"))), values: vec![("customer_name".into(), json!(name))] };
    extractor.check(&message, &context, None, extractor.read(&message, &context), &claim)
}

#[test]
fn a_name_in_lower_case_runs() {
    let reading = claimed("blue heron books");
    assert!(!is_doubted(&reading) && sure(&reading) == json!({"customer_name": "blue heron books"}), "{reading:?}");
}

#[test]
fn a_remark_taken_into_a_name_is_shown_to_the_user() {
    let names = [
        "tilbury pending approval",
        "tilbury awaiting approval",
        "tilbury requiring approval",
        "tilbury subject to approval",
        "tilbury urgently",
        "tilbury tomorrow",
        "tilbury next week",
    ];
    each(claimed, &names, is_doubted);
}
