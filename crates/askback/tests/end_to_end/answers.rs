//! Forms as clients really draw them, and answers as they really send them.

use std::{thread::sleep, time::Duration};

use serde_json::{Value, json};

use crate::support::{Form, Install, Mcp, Step, Transport, Version, Way, accept, assert_has, assert_says, each_way};

const WAY: Way = Way(Transport::Stdio, Version::November2025);
const TOOLSET: &str = r#"
- name: order
  type: template
  template: Ordered.
  parameters:
    - { name: count, type: integer, required: true }
    - { name: spare, type: integer }
    - { name: due, format: date }
    - { name: wrapped, type: boolean }
    - { name: label, type: string }
    - { name: colours, type: array, enum: [red, green, blue] }
  checks:
    - { assert: "count < 100", field: count, message: "Too many for {{ label }} today." }
- name: hurry
  type: record
  timeout: 1
  parameters:
    - { name: size, enum: [small, large], default: small, ask: always }
"#;

fn client(way: Way) -> Mcp {
    Mcp::with_forms(&Install::with_toolset(TOOLSET), way)
}

fn order(client: &mut Mcp, content: Value) -> Step {
    let form = client.call("order", json!({})).form();
    client.answer(&form, accept(content))
}

fn ask(question: &str) -> Form {
    let arguments = json!({"question": question, "options": ["Yes", "No"]});
    Mcp::with_forms(&Install::demo(), WAY).call("ask_user_question", arguments).form()
}

#[test]
fn values_are_read_kindly_and_blanks_are_absent() {
    let mut client = client(WAY);
    for (sent, read) in [
        (json!({"count": 1, "wrapped": "false"}), json!({"count": 1, "wrapped": false})),
        (json!({"count": 1, "wrapped": "No"}), json!({"count": 1, "wrapped": false})),
        (json!({"count": 0, "spare": "", "due": "", "wrapped": false}), json!({"count": 0, "wrapped": false})),
        (json!({"count": 1, "colours": "red, blue"}), json!({"count": 1, "colours": ["red", "blue"]})),
        (json!({"count": 1, "label": "[1]"}), json!({"count": 1, "label": "[1]"})),
    ] {
        assert_eq!(order(&mut client, sent).reply()["arguments"], read);
    }
}

#[test]
fn a_value_that_the_client_should_have_refused_is_asked_for_again() {
    let mut client = client(WAY);
    for (name, value) in [("wrapped", "banana"), ("colours", "red, mauve"), ("due", "whenever")] {
        assert_says(&order(&mut client, json!({"count": 1, name: value})).form().params["message"], "Please correct");
    }
}

#[test]
fn a_form_that_comes_back_empty_is_put_in_text_fields_and_then_in_words() {
    each_way(Version::ALL, |way| {
        let mut client = client(way);
        let plain = order(&mut client, json!({})).form();
        assert_eq!(plain.params["requestedSchema"]["properties"]["count"]["type"], "string");
        let asked = client.answer(&plain, accept(json!({}))).result();
        assert_eq!(client.follow_up(&asked, "2").reply()["arguments"], json!({"count": 2}));
    });
}

#[test]
fn a_client_without_multi_selects_is_given_text_and_the_action_a_list() {
    each_way(Version::OF_2025, |way| {
        let mut client = client(way);
        let mut form = client.call("order", json!({})).form();
        if way.1 == Version::November2025 {
            form = client.fail(&form).form();
        }
        assert_eq!(form.params["requestedSchema"]["properties"]["colours"]["type"], "string");
        let reply = client.answer(&form, accept(json!({"count": "2", "colours": "red, green"}))).reply();
        assert_eq!(reply["arguments"], json!({"count": 2, "colours": ["red", "green"]}));
    });
}

#[test]
fn a_refusal_needs_no_content() {
    each_way(Version::ALL, |way| {
        let mut client = Mcp::with_forms(&Install::with_toolset(TOOLSET).flag("--ask-with=form"), way);
        for (action, status) in [("decline", "declined"), ("cancel", "cancelled")] {
            for mut answer in [json!({}), json!({"content": null}), json!({"content": {}})] {
                answer["action"] = action.into();
                let form = client.call("order", json!({})).form();
                assert_has(&client.answer(&form, answer).reply(), json!({"status": status}));
            }
        }
    });
}

#[test]
fn users_text_becomes_no_link_or_markup_in_a_forms_message() {
    let mut client = client(WAY);
    for text in ["[pay](https://pay.example)", "<b>pay</b>", "www.pay.example", "**pay**", "_pay_"] {
        let forms = [
            client.call("order", json!({"label": text})).form(),
            order(&mut client, json!({"count": 100, "label": text})).form(),
            order(&mut client, json!({"count": text, "colours": text, "due": text})).form(),
            ask(&format!("Is {text} right?")),
        ];
        for form in forms {
            let message = form.params["message"].as_str().unwrap();
            assert!(message.split('`').step_by(2).all(|outside_code| !outside_code.contains("pay")), "{message}");
        }
    }
}

#[test]
fn a_question_that_names_a_file_or_a_price_is_left_as_written() {
    let question = "Is `a*b` in my_file.rs worth $5?";
    assert_eq!(ask(question).params["message"], question);
}

#[test]
fn an_expired_question_takes_no_default_and_its_answer_reaches_no_later_one() {
    each_way(Version::ALL, |way| {
        let install = Install::with_toolset(TOOLSET);
        let mut client = Mcp::with_forms(&install, way);
        let old = client.call("hurry", json!({})).form();
        sleep(Duration::from_millis(1100));
        let later = client.call("order", json!({})).form();
        let late = accept(json!({"size": "large", "count": 7}));
        assert_has(&client.answer(&old, late).reply(), json!({"status": "expired"}));
        assert_eq!(client.answer(&later, accept(json!({"count": 1}))).reply()["arguments"], json!({"count": 1}));
        assert!(install.records("hurry").is_empty());
    });
}
