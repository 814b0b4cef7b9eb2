//! Every kind of MCP client can finish a missing value, an approval and a secret, on both transports.
//!
//! The other channels do the same in `dialogues`.

use serde_json::{Value, json};

use crate::support::{Desk, Mcp, SECRET, Version, Way, accept, approve, assert_has, each_way, keys, secret};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Has {
    Nothing,
    Forms,
    FormsAndLinks,
    Apps,
}

pub fn forms_and_links() -> Value {
    json!({"elicitation": {"form": {}, "url": {}}})
}

pub fn apps() -> Value {
    json!({"extensions": {"io.modelcontextprotocol/ui": {"mimeTypes": ["text/html;profile=mcp-app"]}}})
}

/// A yes to the approval that these parameters of `elicitation/create` ask for.
pub fn yes(form: &Value) -> Value {
    accept(json!({keys(&form["requestedSchema"]["properties"])[0]: true}))
}

/// The arguments with which the App gives `answer` to the question in `result`.
pub fn from_app(result: &Value, mut answer: Value) -> Value {
    answer["key"] = result["_meta"]["askback/question"]["key"].clone();
    answer
}

#[track_caller]
fn assert_all_three_ran_once(desk: &Desk) {
    let requests = desk.backend.requests();
    let targets: Vec<_> = requests.iter().map(|request| &request["target"]).collect();
    assert_eq!(targets, ["/rooms", "/bin", "/reports"]);
    assert_eq!(requests[0]["body"], json!({"seats": 6}));
    assert_eq!(requests[2]["headers"]["x-key"], SECRET);
    desk.assert_no_secret_on_disk();
}

fn finish_over_mcp(way: Way, has: Has) {
    let desk = Desk::start();
    let capabilities = match has {
        Has::Nothing => json!({}),
        Has::Forms => json!({"elicitation": {}}),
        Has::FormsAndLinks => forms_and_links(),
        Has::Apps => apps(),
    };
    let mut client = Mcp::start(&desk.install, way, capabilities);
    let seats = accept(json!({"seats": 6}));

    let asked = client.call("book_room", json!({}));
    let booked = match has {
        Has::Nothing => client.follow_up(&asked.result(), "6"),
        Has::Apps => client.call("askback_answer", from_app(&asked.result(), seats)),
        _ => client.answer(&asked.form(), seats),
    };

    let asked = client.call("empty_bin", json!({}));
    assert_eq!(desk.backend.requests().len(), 1, "{has:?}");
    let emptied = match has {
        Has::Nothing => {
            let asked = asked.result();
            let page = desk.page(way, &asked["structuredContent"]["url"]);
            page.submit(approve(&page.show().ok()["question"])).ok();
            client.follow_up(&asked, "")
        }
        Has::Apps => {
            let asked = asked.result();
            client.call("askback_answer", from_app(&asked, approve(&asked["_meta"]["askback/question"]["question"])))
        }
        _ => {
            let form = asked.form();
            client.answer(&form, yes(&form.params))
        }
    };

    let asked = client.call("send_report", json!({}));
    let sent = if has == Has::FormsAndLinks && way.1 != Version::June2025 {
        let link = asked.form();
        let call = client.send_answer(&link, json!({"action": "accept"}));
        desk.page(way, &link.params["url"]).submit(secret()).ok();
        client.next(&call)
    } else {
        let asked = asked.result();
        desk.page(way, &asked["structuredContent"]["url"]).submit(secret()).ok();
        client.follow_up(&asked, "")
    };

    for step in [booked, emptied, sent] {
        assert_has(&step.reply(), json!({"status": "done"}));
    }
    assert_all_three_ran_once(&desk);
    assert!(!json!(client.traffic.received).to_string().contains(SECRET));
}

#[test]
fn over_mcp_in_every_version_and_transport_whatever_it_declares() {
    for has in [Has::Nothing, Has::Forms, Has::FormsAndLinks, Has::Apps] {
        each_way(Version::ALL, |way| finish_over_mcp(way, has));
    }
}
