//! The order of calls and the memory of what ran don't rest on the system's clock.
//!
//! These need libfaketime. `ASKBACK_TEST_FAKETIME` names its `libfaketimeMT.so.1`.

use std::{thread, time::Duration};

use serde_json::json;

use crate::support::{Install, ServedTool, Server, ToolType, Version, Web, accept, assert_has, calls};

const PAY: &str = "
name: pay
description: Make a payment.
parameters:
  - { name: amount, type: integer, required: true }
";
/// A server deletes what has expired five seconds after it starts.
const PAST_THE_FIRST_SWEEP: Duration = Duration::from_secs(7);

/// A server whose clock can be set while it runs.
fn serve(install: &Install) -> Server {
    let library = std::env::var("ASKBACK_TEST_FAKETIME").expect("ASKBACK_TEST_FAKETIME names libfaketime");
    set_clock(install, "+0");
    let install = install.clone().env("LD_PRELOAD", &library).env("FAKETIME_NO_CACHE", "1");
    let clock = install.path("clock");
    install.env("FAKETIME_TIMESTAMP_FILE", clock.to_str().unwrap()).env("FAKETIME_DONT_FAKE_MONOTONIC", "1").serve()
}

/// `offset` is from the true time, such as `-60` or `+3d`.
fn set_clock(install: &Install, offset: &str) {
    install.write("next-clock", offset);
    std::fs::rename(install.path("next-clock"), install.path("clock")).unwrap();
}

/// Runs the server three days ahead until it has swept, and then puts its clock right.
fn step_ahead_and_back(server: &mut Server) {
    set_clock(&server.install, "+3d");
    server.restart();
    thread::sleep(PAST_THE_FIRST_SWEEP);
    set_clock(&server.install, "+0");
}

#[test]
#[ignore = "needs libfaketime"]
fn after_a_step_back_an_answer_on_chat_goes_to_the_latest_question() {
    let tool = ServedTool::new(ToolType::Http, PAY);
    let server = serve(&tool.install);
    assert_has(&server.chat().say("Make a payment with amount 10"), json!({"status": "done"}));
    set_clock(&tool.install, "-60");
    assert_has(&server.chat().say("Make a payment"), json!({"status": "follow_up"}));
    assert_has(&server.chat().say("30"), json!({"status": "done", "arguments": {"amount": 30}}));
}

#[test]
#[ignore = "needs libfaketime"]
fn after_a_step_back_an_answer_in_the_web_chat_goes_to_the_latest_question() {
    let tool = ServedTool::new(ToolType::Http, PAY);
    let server = serve(&tool.install);
    let web = Web::start(&server);
    web.say("Make a payment with amount 10");
    set_clock(&tool.install, "-60");
    web.say("Make a payment");
    assert_has(&calls(&web.say("30"))[1], json!({"outcome": {"status": "done"}, "arguments": {"amount": 30}}));
}

#[test]
#[ignore = "needs libfaketime"]
fn after_a_step_back_an_unknown_outcome_still_counts_as_the_latest() {
    let tool = ServedTool::new(ToolType::Http, PAY);
    let server = serve(&tool.install);
    let pay = || server.mcp_without_forms(Version::July2026).call("pay", json!({"amount": 30})).reply();
    assert_has(&pay(), json!({"status": "done"}));
    set_clock(&tool.install, "-60");
    tool.leave_next_outcome_unknown();
    assert_has(&pay(), json!({"status": "unknown"}));
    assert_has(&pay(), json!({"status": "page"}));
}

#[test]
#[ignore = "needs libfaketime"]
fn after_days_ahead_and_back_a_replayed_answer_does_not_act_again() {
    let tool = ServedTool::new(ToolType::Http, PAY);
    let mut server = serve(&tool.install);
    let mut client = server.mcp_with_forms(Version::July2026);
    let form = client.call("pay", json!({})).form();
    assert_has(&client.answer(&form, accept(json!({"amount": 30}))).reply(), json!({"status": "done"}));
    step_ahead_and_back(&mut server);
    let replayed = server.mcp_with_forms(Version::July2026).answer(&form, accept(json!({"amount": 30})));
    assert_eq!(tool.received().len(), 1, "{replayed:?}");
    assert!(!format!("{replayed:?}").contains("Nothing was done"), "{replayed:?}");
}
