//! Clients that say they can ask, and don't.

use std::{thread::sleep, time::Duration};

use serde_json::json;

use crate::{
    every_client::forms_and_links,
    support::{Desk, Install, Mcp, SECRET, Version, accept, assert_has, assert_says, choose, each_way, secret},
};

/// Longer than any refusal that is taken to be the client's own.
const READING: Duration = Duration::from_millis(2100);

#[test]
fn a_refusal_too_quick_for_a_person_moves_on_to_a_follow_up() {
    for (action, wait) in [("decline", 20), ("cancel", 500)] {
        each_way(Version::ALL, |way| {
            let desk = Desk::start();
            let mut client = Mcp::with_forms(&desk.install, way);
            let form = client.call("book_room", json!({})).form();
            sleep(Duration::from_millis(wait));
            let asked = client.answer(&form, choose(action)).result();
            assert!(desk.backend.requests().is_empty());
            assert_has(&client.follow_up(&asked, "6").reply(), json!({"status": "done"}));
        });
    }
}

#[test]
fn a_refusal_after_time_to_read_is_final() {
    each_way(Version::ALL, |way| {
        let desk = Desk::start();
        let mut client = Mcp::with_forms(&desk.install, way);
        let form = client.call("book_room", json!({})).form();
        sleep(READING);
        assert_has(&client.answer(&form, choose("decline")).reply(), json!({"status": "declined"}));
        assert!(desk.backend.requests().is_empty());
    });
}

#[test]
fn once_a_person_has_answered_a_quick_refusal_is_theirs() {
    each_way(Version::OF_2025, |way| {
        let mut client = Mcp::with_forms(&Install::demo(), way);
        for (answer, status) in [(accept(json!({"vendor_name": "Kiln"})), "done"), (choose("decline"), "declined")] {
            let form = client.call("create_vendor", json!({})).form();
            assert_has(&client.answer(&form, answer).reply(), json!({"status": status}));
        }
    });
}

#[test]
fn after_a_form_is_left_hanging_the_next_call_asks_in_words_and_keeps_what_is_known() {
    each_way(Version::OF_2025, |way| {
        let install = Install::demo();
        let mut client = Mcp::with_forms(&install, way);
        let form = client.call("create_vendor", json!({})).form();
        let again = client.answer(&form, accept(json!({"location": "Leith"}))).form();
        client.cancel(&again.call);
        client.receive(|message| message["method"] == "notifications/cancelled");
        assert!(install.records("create_vendor").is_empty());
        let asked = client.call("create_vendor", json!({})).result();
        assert_says(&asked["structuredContent"]["message"], "Leith");
        assert_eq!(client.follow_up(&asked, "Harbour Paints").reply()["arguments"]["location"], "Leith");
    });
}

#[test]
fn a_call_repeated_without_its_state_runs_nothing_and_ask_with_chat_serves_that_client() {
    each_way([Version::July2026], |way| {
        let desk = Desk::start();
        let mut client = Mcp::with_forms(&desk.install, way);
        let forms = [(); 2].map(|()| client.call("book_room", json!({})).form());
        assert_eq!(forms[0].params, forms[1].params);
        assert!(desk.backend.requests().is_empty());
        let mut client = Mcp::with_forms(&desk.install.clone().flag("--ask-with=chat"), way);
        let asked = client.call("book_room", json!({})).result();
        assert_has(&client.follow_up(&asked, "6").reply(), json!({"status": "done"}));
    });
}

#[test]
fn ask_with_page_puts_an_ordinary_question_on_the_page() {
    each_way(Version::ALL, |way| {
        let desk = Desk::start().with(|install| install.flag("--ask-with=page"));
        let mut client = Mcp::with_forms(&desk.install, way);
        let asked = client.call("book_room", json!({})).result();
        desk.page(way, &asked["structuredContent"]["url"]).submit(accept(json!({"seats": 6}))).ok();
        assert_has(&client.follow_up(&asked, "").reply(), json!({"arguments": {"seats": 6}}));
    });
}

#[test]
fn a_link_that_is_refused_at_once_is_given_as_text_and_the_answers_are_kept() {
    each_way([Version::November2025, Version::July2026], |way| {
        let desk = Desk::start();
        let mut client = Mcp::start(&desk.install, way, forms_and_links());
        let form = client.call("ship_parcel", json!({})).form();
        assert_has(&form.params["requestedSchema"]["properties"], json!({"api_key": null}));
        let link = client.answer(&form, accept(json!({"weight": 3}))).form();
        let asked = client.answer(&link, choose("decline")).result();
        let reply = &asked["structuredContent"];
        for part in ["url", "continuation"] {
            assert_says(&asked["content"][0]["text"], reply[part].as_str().unwrap());
        }
        desk.page(way, &reply["url"]).submit(secret()).ok();
        assert_has(&desk.backend.requests()[0], json!({"body": {"weight": 3}, "headers": {"x-key": SECRET}}));
    });
}

#[test]
fn an_approval_that_is_accepted_empty_or_refused_at_once_goes_to_the_page() {
    each_way(Version::ALL, |way| {
        let desk = Desk::start();
        for answers in [vec![accept(json!({})); 2], vec![choose("decline")]] {
            let mut client = Mcp::with_forms(&desk.install, way);
            let first = client.call("empty_bin", json!({}));
            let reply = answers.into_iter().fold(first, |step, answer| client.answer(&step.form(), answer)).reply();
            assert_has(&reply, json!({"status": "page"}));
            desk.page(way, &reply["url"]).submit(choose("cancel")).ok();
            client.call("empty_bin", json!({"continuation": reply["continuation"]})).result();
        }
        assert!(desk.backend.requests().is_empty());
    });
}

#[test]
fn a_waiting_call_reports_progress_and_still_takes_its_answer() {
    each_way(Version::OF_2025, |way| {
        let mut client = Mcp::with_forms(&Install::demo(), way);
        let call = client.send_call(json!({"name": "create_vendor", "_meta": {"progressToken": "alive"}}));
        let form = client.next(&call).form();
        let progress = client.receive(|message| message["method"] == "notifications/progress");
        assert_eq!(progress["params"]["progressToken"], "alive");
        assert_has(&client.answer(&form, accept(json!({"vendor_name": "Kiln"}))).reply(), json!({"status": "done"}));
    });
}

#[test]
fn after_a_link_is_left_hanging_the_next_call_gives_it_as_text() {
    each_way([Version::November2025], |way| {
        let desk = Desk::start();
        let mut client = Mcp::start(&desk.install, way, forms_and_links());
        let link = client.call("send_report", json!({})).form();
        client.cancel(&link.call);
        client.receive(|message| message["method"] == "notifications/cancelled");
        assert_has(&client.call("send_report", json!({})).reply(), json!({"url": link.params["url"]}));
    });
}

#[test]
fn a_form_arrives_on_the_response_to_its_own_call() {
    let server = Install::demo().serve();
    for version in Version::ALL {
        let mut client = Mcp::connect_without_listening(server.post("/mcp"), version, json!({"elicitation": {}}));
        let form = client.call("create_vendor", json!({})).form();
        assert_has(&client.answer(&form, accept(json!({"vendor_name": "Kiln"}))).reply(), json!({"status": "done"}));
    }
}
