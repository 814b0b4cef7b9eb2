//! A backup doesn't know what was answered after it, so those answers end `unknown` and never act again.

use serde_json::{Value, json};

use crate::support::{
    ServedTool, Server, ToolType, Version, accept, assert_has, assert_never_says, assert_says, each_of,
};

const PAY: &str = "
name: pay
description: Make a payment.
parameters:
  - { name: amount, type: integer, required: true }
";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Restore {
    WithAfterRestore,
    ByCopyingAlone,
}

const RESTORES: [Restore; 2] = [Restore::WithAfterRestore, Restore::ByCopyingAlone];

fn start() -> (ServedTool, Server) {
    let tool = ServedTool::new(ToolType::Http, PAY);
    let server = tool.install.clone().on_sqlite().serve();
    (tool, server)
}

fn back_up(server: &Server) {
    assert!(server.install.run(&["backup", "saved.db"]).success);
}

fn restore(server: &mut Server, how: Restore) {
    server.kill();
    assert!(server.install.shell("rm data/askback.db* && cp saved.db data/askback.db").success);
    if how == Restore::WithAfterRestore {
        assert!(server.install.run(&["after-restore"]).success);
    }
    server.restart();
}

fn thirty() -> Value {
    accept(json!({"amount": 30}))
}

#[track_caller]
fn assert_unknown_and_sent_once(reply: &Value, tool: &ServedTool) {
    assert_has(reply, json!({"status": "unknown"}));
    assert_never_says(&reply["message"], "Nothing was done");
    assert_eq!(tool.received().len(), 1);
}

#[test]
fn an_answer_to_a_form_that_the_client_carries_is_unknown() {
    each_of(RESTORES, |how| {
        let (tool, mut server) = start();
        let mut client = server.mcp_with_forms(Version::July2026);
        let form = client.call("pay", json!({})).form();
        back_up(&server);
        client.answer(&form, thirty()).reply();
        restore(&mut server, how);
        assert_unknown_and_sent_once(&server.mcp_with_forms(Version::July2026).answer(&form, thirty()).reply(), &tool);
    });
}

#[test]
fn an_answer_to_a_form_that_was_put_after_the_backup_is_unknown() {
    each_of(RESTORES, |how| {
        let (tool, mut server) = start();
        back_up(&server);
        let mut client = server.mcp_with_forms(Version::July2026);
        let form = client.call("pay", json!({})).form();
        client.answer(&form, thirty()).reply();
        restore(&mut server, how);
        assert_unknown_and_sent_once(&server.mcp_with_forms(Version::July2026).answer(&form, thirty()).reply(), &tool);
    });
}

#[test]
fn an_answer_on_chat_is_unknown() {
    each_of(RESTORES, |how| {
        let (tool, mut server) = start();
        let form = server.chat().with_forms().say("Make a payment");
        back_up(&server);
        server.chat().answer(&form, thirty());
        restore(&mut server, how);
        assert_unknown_and_sent_once(&server.chat().answer(&form, thirty()), &tool);
    });
}

#[test]
fn a_continuation_is_unknown() {
    each_of(RESTORES, |how| {
        let (tool, mut server) = start();
        let mut client = server.mcp_without_forms(Version::November2025);
        let asked = client.call("pay", json!({})).result();
        back_up(&server);
        client.follow_up(&asked, "30").reply();
        restore(&mut server, how);
        let reply = server.mcp_without_forms(Version::November2025).follow_up(&asked, "30").reply();
        assert_unknown_and_sent_once(&reply, &tool);
    });
}

#[test]
fn a_question_from_after_the_restore_survives_the_next_restart() {
    each_of(RESTORES, |how| {
        let (tool, mut server) = start();
        back_up(&server);
        restore(&mut server, how);
        server.chat().say("Make a payment");
        server.restart();
        tool.assert_ran_once_with(&server.chat().say("30"), json!({"amount": 30}));
    });
}

#[test]
fn making_a_backup_ends_no_question_in_the_original() {
    let (tool, mut server) = start();
    server.chat().say("Make a payment");
    back_up(&server);
    server.restart();
    tool.assert_ran_once_with(&server.chat().say("30"), json!({"amount": 30}));
}

#[test]
fn a_reply_that_names_no_question_hears_of_the_doubt_and_the_request_made_afresh_needs_approval() {
    each_of(RESTORES, |how| {
        let (tool, mut server) = start();
        server.chat().say("Make a payment");
        back_up(&server);
        server.chat().say("30");
        restore(&mut server, how);
        assert_says(&server.chat().say("30")["message"], "unknown whether");
        let afresh = server.mcp_without_forms(Version::July2026).call("pay", json!({"amount": 30})).reply();
        assert_has(&afresh, json!({"status": "page"}));
        assert_eq!(tool.received().len(), 1);
    });
}
