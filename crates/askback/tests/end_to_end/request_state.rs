//! 2026-07-28: the state that a client holds can't be read, changed or used for anything else.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use serde_json::{Value, json};

use crate::support::{Install, Mcp, Transport, Version, Way, accept, assert_has, assert_says, each_way};

const WAY: Way = Way(Transport::Http, Version::July2026);

fn answer() -> Value {
    accept(json!({"vendor_name": "Harbour Paints"}))
}

#[test]
fn changed_state_tool_or_arguments_are_refused_and_the_form_stays_open() {
    each_way([Version::July2026], |way| {
        let install = Install::demo();
        let mut client = Mcp::with_forms(&install, way);
        let form = client.call("create_vendor", json!({"email": "sales@paints.example"})).form();
        let state = form.retry["requestState"].as_str().unwrap();
        let mut flipped = state.to_owned();
        flipped.replace_range(60..61, if &state[60..61] == "A" { "B" } else { "A" });
        for (member, value) in [
            ("requestState", json!(flipped)),
            ("requestState", json!(state[..state.len() - 8])),
            ("requestState", json!("")),
            ("name", json!("create_user")),
            ("arguments", json!({"email": "other@paints.example"})),
        ] {
            let mut changed = form.clone();
            changed.retry[member] = value;
            assert_says(&client.answer(&changed, answer()).error()["message"], "requestState");
        }
        assert!(install.records("create_vendor").is_empty());
        assert_has(&client.answer(&form, answer()).reply(), json!({"status": "done"}));
    });
}

#[test]
fn state_is_of_no_use_to_another_client_or_installation() {
    let mut client = Mcp::with_forms(&Install::demo(), WAY);
    let form = client.call("create_vendor", json!({})).form();
    assert_eq!(Mcp::with_forms(&Install::demo(), WAY).answer(&form, answer()).error()["code"], -32602);
    client.client_name = "another-client".into();
    assert_eq!(client.answer(&form, answer()).error()["code"], -32602);
}

#[test]
fn state_is_of_no_use_to_another_user() {
    let server = Install::demo().two_users().serve();
    let [mut first, mut second] = ["first-token", "second-token"]
        .map(|token| Mcp::connect(server.post("/mcp").token(token), Version::July2026, json!({"elicitation": {}})));
    let form = first.call("create_vendor", json!({})).form();
    assert_eq!(second.answer(&form, answer()).error()["code"], -32602);
}

#[test]
fn state_shows_none_of_its_values() {
    let form = Mcp::with_forms(&Install::demo(), WAY).call("create_vendor", json!({"location": "Aberystwyth"})).form();
    let bytes = URL_SAFE_NO_PAD.decode(form.retry["requestState"].as_str().unwrap()).unwrap();
    assert!(!String::from_utf8_lossy(&bytes).contains("Aberystwyth"));
}

#[test]
fn state_that_comes_back_with_no_answer_gets_the_form_again() {
    let mut client = Mcp::with_forms(&Install::demo(), WAY);
    let form = client.call("create_vendor", json!({})).form();
    let retry = client.send_call(form.retry);
    assert_eq!(client.next(&retry).form().params, form.params);
}

#[test]
fn a_call_that_asks_for_progress_is_answered_as_one_that_does_not() {
    let desk = crate::support::Desk::start();
    let way = Way(Transport::Http, Version::July2026);
    for (install, tool) in [(&Install::demo(), "create_vendor"), (&desk.install, "send_report")] {
        let mut client = Mcp::start(install, way, json!({"elicitation": {"form": {}, "url": {}}}));
        let [plain, streamed] = [json!({}), json!({"progressToken": 1})].map(|meta| {
            let call = client.send_call(json!({"name": tool, "arguments": {}, "_meta": meta}));
            let mut form = client.next(&call).form();
            form.params["url"].take();
            (form.id, form.params)
        });
        assert_eq!(plain, streamed);
    }
}
