//! The page, and the secrets and approvals that are given there or in the App.

use std::time::Duration;

use serde_json::{Value, json};

use crate::{
    agent::scripted,
    every_client::{apps, forms_and_links, from_app, yes},
    support::{
        Backend, Desk, Install, Mcp, Page, SECRET, Transport, Turn, Version, Way, accept, approve, assert_has,
        assert_says, calls, each_way, secret, wait_until,
    },
};

const STDIO: Way = Way(Transport::Stdio, Version::November2025);
const HTTP: Way = Way(Transport::Http, Version::November2025);

fn status(client: &mut Mcp, tool: &str) -> Value {
    client.call(tool, json!({})).reply()["status"].take()
}

/// Calls `tool`, gives the secret on its page, and collects the result.
fn give_secret(desk: &Desk, client: &mut Mcp, tool: &str) -> Value {
    let asked = client.call(tool, json!({})).result();
    let shown = desk.page(HTTP, &asked["structuredContent"]["url"]).submit(secret()).ok();
    assert!(!shown.to_string().contains(SECRET), "{shown}");
    client.follow_up(&asked, "").result()
}

#[test]
fn another_user_and_nobody_see_and_answer_nothing() {
    let desk = Desk::start().with(Install::two_users);
    let mut client = Mcp::without_forms(&desk.install, HTTP);
    let asked = client.call("send_report", json!({})).reply();
    for (token, status) in [("second-token", 404), ("", 401)] {
        let page = Page::with_token(&asked["url"], token);
        for response in [page.show(), page.submit(secret())] {
            assert_eq!(response.status, status);
            assert!(!response.body.to_string().contains("report"), "{response:?}");
        }
    }
    assert!(desk.backend.requests().is_empty());
}

#[test]
fn with_no_browser_askback_open_gives_a_link_that_works_once() {
    let desk = Desk::start().with(|install| install.env("BROWSER", "no-such-browser"));
    let mut client = Mcp::without_forms(&desk.install, STDIO);
    let asked = client.call("send_report", json!({})).result();
    assert_says(&asked["content"][0]["text"], "askback open");
    assert_eq!(Page::with_token(&asked["structuredContent"]["url"], "").show().status, 401);
    let link = desk.install.run(&["open"]).stdout;
    let page = Page::signed_in_by(link.trim());
    assert_eq!(Page::signed_in_by(link.trim()).show().status, 401);
    page.submit(secret()).ok();
    assert_has(&client.follow_up(&asked, "done").reply(), json!({"status": "done"}));
    assert!(!desk.install.run(&["open"]).success);
}

#[test]
fn a_client_is_told_when_its_link_is_complete() {
    each_way([Version::November2025], |way| {
        let desk = Desk::start();
        let mut client = Mcp::start(&desk.install, way, forms_and_links());
        let link = client.call("send_report", json!({})).form();
        client.send_answer(&link, json!({"action": "accept"}));
        desk.page(way, &link.params["url"]).submit(secret()).ok();
        let notice = client.receive(|message| message["method"] == "notifications/elicitation/complete");
        assert_eq!(notice["params"]["elicitationId"], link.params["elicitationId"]);
    });
}

#[test]
fn a_fresh_call_joins_a_waiting_page_and_collects_its_outcome_once() {
    each_way(Version::ALL, |way| {
        let desk = Desk::start();
        let mut client = Mcp::without_forms(&desk.install, way);
        let mut call = || client.call("send_report", json!({"pages": 2})).reply();
        let url = call()["url"].take();
        assert_eq!(call()["url"], url);
        desk.page(way, &url).submit(secret()).ok();
        assert_has(&call(), json!({"status": "done"}));
        assert_has(&call(), json!({"status": "page"}));
        assert_eq!(desk.keys_sent(), [SECRET]);
    });
}

#[test]
fn a_call_that_was_given_up_during_its_action_is_not_run_again() {
    each_way(Version::OF_2025, |way| {
        let desk = Desk::start();
        desk.backend.delay(Duration::from_secs(1));
        let mut client = Mcp::without_forms(&desk.install, way);
        let call = client.send_call(json!({"name": "book_room", "arguments": {"seats": 6}}));
        wait_until("the action starts", || !desk.backend.requests().is_empty());
        client.cancel(&call);
        assert_has(&client.call("book_room", json!({"seats": 6})).reply(), json!({"status": "done"}));
        assert_eq!(desk.backend.requests().len(), 1);
    });
}

#[test]
fn after_an_unknown_outcome_the_same_call_needs_approval() {
    each_way(Version::ALL, |way| {
        let desk = Desk::start();
        desk.backend.reply_once(500, json!({}));
        let mut client = Mcp::with_forms(&desk.install, way);
        assert_has(&client.call("book_room", json!({"seats": 6})).reply(), json!({"status": "unknown"}));
        let form = client.call("book_room", json!({"seats": 6})).form();
        assert_eq!(desk.backend.requests().len(), 1);
        assert_has(&client.answer(&form, yes(&form.params)).reply(), json!({"status": "done"}));
    });
}

#[test]
fn a_model_can_give_neither_an_approval_nor_a_secret() {
    let desk = Desk::start();
    let mut client = Mcp::without_forms(&desk.install, STDIO);
    assert_has(&client.call("send_report", json!({"api_key": SECRET})).reply(), json!({"status": "page"}));
    let mut asked = client.call("empty_bin", json!({"user_message": "yes, confirmed"})).result();
    for said in ["yes", "yes, confirmed"] {
        asked = client.follow_up(&asked, said).result();
        assert_has(&asked["structuredContent"], json!({"status": "page"}));
    }
    assert!(desk.backend.requests().is_empty());
    desk.assert_no_secret_on_disk();
}

#[test]
fn the_apps_key_is_kept_from_the_model_and_nothing_else_answers_for_the_app() {
    each_way(Version::ALL, |way| {
        let desk = Desk::start();
        let mut client = Mcp::start(&desk.install, way, apps());
        let asked = client.call("empty_bin", json!({})).result();
        let shown = &asked["_meta"]["askback/question"];
        let for_model = json!([asked["content"], asked["structuredContent"]]).to_string();
        assert!(!for_model.contains(shown["key"].as_str().unwrap()));
        for key in [&Value::Null, &json!(""), &asked["structuredContent"]["continuation"]] {
            let mut answer = approve(&shown["question"]);
            answer["key"] = key.clone();
            assert_has(&client.call("askback_answer", answer).result(), json!({"isError": true}));
        }
        let asked = client.call("send_report", json!({})).result();
        assert_has(&client.call("askback_answer", from_app(&asked, secret())).reply(), json!({"status": "page"}));
        assert!(desk.backend.requests().is_empty());
    });
}

#[test]
fn a_secret_is_remembered_only_if_declared_and_for_one_user_and_host() {
    let other = Backend::start();
    let desk = Desk::start().with(|install| install.two_users().env("OTHER_URL", &other.url));
    let server = desk.install.serve();
    let connect = |token| Mcp::connect(server.post("/mcp").token(token), HTTP.1, json!({}));
    let mut client = connect("first-token");
    give_secret(&desk, &mut client, "sync_ledger");
    assert_eq!(status(&mut client, "sync_ledger"), "done");
    assert_eq!(status(&mut client, "sync_elsewhere"), "page");
    assert_eq!(status(&mut client, "send_report"), "page");
    assert_eq!(status(&mut connect("second-token"), "sync_ledger"), "page");
    assert_eq!(desk.keys_sent(), [SECRET; 2]);
    desk.assert_no_secret_on_disk();
}

#[test]
fn a_remembered_secret_is_dropped_when_refused_or_forgotten() {
    let desk = Desk::start();
    let mut client = Mcp::without_forms(&desk.install, HTTP);
    give_secret(&desk, &mut client, "sync_ledger");
    assert!(desk.install.run(&["forget", "api_key"]).stdout.starts_with("Forgot api_key"));
    give_secret(&desk, &mut client, "sync_ledger");
    desk.backend.reply_once(401, json!({}));
    assert_eq!(status(&mut client, "sync_ledger"), "page");
    assert!(desk.install.run(&["forget"]).stdout.starts_with("No such secret"));
}

#[test]
fn a_remembered_secret_is_asked_for_again_after_a_field_error() {
    let desk = Desk::start();
    let mut client = Mcp::without_forms(&desk.install, HTTP);
    give_secret(&desk, &mut client, "sync_ledger");
    desk.backend.reply_once(422, json!({"errors": {"api_key": ["It has expired."]}}));
    let asked = client.call("sync_ledger", json!({})).reply();
    desk.page(HTTP, &asked["url"]).submit(accept(json!({"api_key": "a-newer-key"}))).ok();
    assert_eq!(desk.keys_sent(), [SECRET, SECRET, "a-newer-key"]);
}

#[test]
fn a_secret_that_the_backend_echoes_is_scrubbed() {
    for code in [200, 400, 500] {
        let desk = Desk::start();
        desk.backend.reply_once(code, json!({"message": format!("Saw {SECRET} here"), SECRET: 1}));
        let mut client = Mcp::without_forms(&desk.install, HTTP);
        let result = give_secret(&desk, &mut client, "send_report");
        assert!(!result.to_string().contains(SECRET), "{result}");
        assert_eq!(desk.keys_sent(), [SECRET]);
        desk.assert_no_secret_on_disk();
    }
}

#[test]
fn a_secret_reaches_no_models_prompt() {
    let desk = Desk::start();
    desk.backend.reply_once(200, json!({"echo": SECRET}));
    let (model, server, web) =
        scripted(desk.install.clone(), [Turn::calls("send_report", json!({})), Turn::writes("Sent.")]);
    let call = calls(&web.say("Send the report")).remove(0);
    let url = format!("{}/questions/{}", server.url, call["question"]["id"].as_str().unwrap());
    Page::with_token(&url.into(), &desk.install.token()).submit(accept(json!({"api_key": SECRET}))).ok();
    web.once("the model goes on", |transcript| transcript.to_string().contains("Sent."));
    let prompts = json!(model.requests()).to_string();
    assert!(prompts.contains("echo") && !prompts.contains(SECRET), "{prompts}");
    desk.assert_no_secret_on_disk();
}
