//! Absent, emptied, null and empty are different things.

use serde_json::json;

use super::*;
use crate::{call::Topic, outcome::Status};

const MAIL: &str = r#"
- name: send_mail
  type: record
  parameters:
    - { name: to, type: string, required: true }
    - { name: note, type: string }
    - { name: cc, type: string, default: desk }
    - { name: tags, items: { enum: [red, green] }, default: [red] }
"#;

const TICKET: &str = r#"
- name: update_ticket
  type: http
  request: { method: PATCH, url: "http://127.0.0.1/tickets/{{ id }}" }
  parameters:
    - { name: id, type: integer, required: true }
    - { name: title, type: string }
    - { name: assignee, type: [string, "null"] }
    - { name: email, format: email }
"#;

fn form_with_note() -> Scenario {
    let mut call = Scenario::with_forms(MAIL);
    call.pass(json!({"note": "wrong note"}));
    call
}

#[test]
fn emptying_a_field_in_our_form_beats_its_value_and_its_default() {
    let mut call = form_with_note();
    assert_eq!(
        call.submit_own_form(json!({"to": "Ann", "note": "", "cc": "", "tags": []})).ran_with(),
        json!({"to": "Ann"})
    );
}

#[test]
fn an_emptied_field_stays_empty_through_later_rounds() {
    let mut call = form_with_note();
    assert_eq!(call.submit_own_form(json!({"to": "", "cc": ""})).question().entry("cc").unwrap().value, None);
    assert_eq!(call.submit_own_form(json!({"to": "Ann", "cc": ""})).ran_with().get("cc"), None);
}

#[test]
fn removing_a_value_in_words_beats_its_default() {
    let mut call = Scenario::in_words(MAIL);
    call.pass(json!({})).hear("...", Reading { cleared: vec!["cc".into()], ..reading(json!({"to": "Ann"}), 0.9) });
    assert_eq!(call.ran_with(), json!({"to": "Ann", "tags": ["red"]}));
}

#[test]
fn a_key_that_a_clients_form_leaves_out_keeps_its_value() {
    assert_eq!(form_with_note().submit(json!({"to": "Ann"})).ran_with()["note"], "wrong note");
}

#[test]
fn a_prefilled_field_that_comes_back_blank_is_asked_about_once() {
    let blanked = || {
        let mut call = form_with_note();
        assert_eq!(call.submit(json!({"to": "Ann", "note": ""})).asked_for(), ["note"]);
        call
    };
    assert_eq!(blanked().submit(json!({"to": "Ann", "note": ""})).ran_with().get("note"), None);
    assert_eq!(blanked().submit(json!({"to": "Ann"})).ran_with().get("note"), None);
    assert_eq!(blanked().act(Act::Skip).ran_with().get("note"), None);
    assert_eq!(blanked().submit(json!({"note": "wrong note"})).ran_with()["note"], "wrong note");
    assert_eq!(blanked().type_text("Keep it").ran_with()["note"], "wrong note");
}

#[test]
fn a_blank_says_nothing_where_the_form_could_not_be_prefilled() {
    let mut call = form_with_note();
    call.input(Input::Form { content: object(json!({"to": "Ann", "note": ""})), kind: FormKind::NotPrefilled });
    assert_eq!(call.ran_with()["note"], "wrong note");
}

#[test]
fn an_unsure_value_that_does_not_come_back_is_neither_sent_nor_dropped_unasked() {
    let mut call = Scenario::with_forms(MAIL);
    assert_eq!(call.hint(json!({"note": "soon"})).submit(json!({"to": "Ann"})).asked_for(), ["note"]);
    assert_eq!(call.submit(json!({"to": "Ann"})).ran_with().get("note"), None);
}

#[test]
fn a_callers_null_and_empty_text_are_sent_as_given() {
    let given = json!({"id": 7, "title": "", "assignee": null});
    assert_eq!(Scenario::in_words(TICKET).pass(given.clone()).ran_with(), given);
}

#[test]
fn they_survive_a_form_in_which_they_look_blank() {
    let mut call = Scenario::with_forms(TICKET);
    call.pass(json!({"assignee": null})).submit_own_form(json!({"id": 7, "title": "", "assignee": ""}));
    assert_eq!(call.ran_with(), json!({"id": 7, "assignee": null}));
}

#[test]
fn a_null_that_the_parameter_does_not_allow_says_nothing() {
    let mut call = Scenario::in_words(TICKET);
    assert_eq!(
        call.pass(json!({"id": 7, "title": null, "assignee": "Ann"})).ran_with(),
        json!({"id": 7, "assignee": "Ann"})
    );
}

#[test]
fn an_empty_text_that_an_update_can_not_send_is_asked_about() {
    assert_eq!(Scenario::in_words(TICKET).pass(json!({"id": 7, "title": "New", "email": ""})).asked_for(), ["email"]);
}

#[test]
fn an_update_with_nothing_to_change_asks_what_to_change() {
    let mut call = Scenario::in_words(TICKET);
    assert_eq!(
        call.pass(json!({"id": 7})).question().in_words(),
        "What do you want to change: the title, the assignee or the email?"
    );
    assert_eq!(call.act(Act::Yes).question().topic, Topic::Change);
    assert_eq!(call.type_text("The title, please").question().topic, Topic::Field("title".into()));
    assert_eq!(call.state(json!({"title": "New"})).ran_with(), json!({"id": 7, "title": "New"}));
}

#[test]
fn an_empty_change_is_never_sent() {
    let mut call = Scenario::with_forms(TICKET);
    call.pass(json!({"id": 7})).submit_own_form(json!({"id": 7, "title": "", "confirm": true}));
    assert_eq!(call.question().topic, Topic::Change);
    let mut silent = Scenario::in_words(&TICKET.replace("type: http", "type: http\n  supports_elicitation: false"));
    let outcome = silent.pass(json!({"id": 7})).outcome();
    assert_eq!((outcome.status, outcome.message.starts_with("There is nothing to change")), (Status::Failed, true));
}

#[test]
fn a_user_can_have_an_update_empty_a_field() {
    let asked_what = || {
        let mut call = Scenario::in_words(TICKET);
        call.pass(json!({"id": 7}));
        call
    };
    let removal = |name: &str| Reading { cleared: vec![name.into()], ..reading(json!({}), 0.9) };
    assert_eq!(
        asked_what().hear("...", removal("assignee")).act(Act::Yes).ran_with(),
        json!({"id": 7, "assignee": null})
    );
    assert_eq!(
        asked_what().type_text("title").type_text("None").act(Act::Yes).ran_with(),
        json!({"id": 7, "title": ""})
    );
    let given = json!({"id": 7, "assignee": null});
    assert_eq!(Scenario::in_words(TICKET).pass_with(given.clone(), "...", removal("assignee")).ran_with(), given);
}

#[test]
fn a_default_is_an_updates_change_only_when_it_is_sent_in_answer_to_what_to_change() {
    let mut call = Scenario::with_forms(&TICKET.replace("title, type: string", "title, default: Untitled"));
    let form = json!({"id": 7, "title": "Untitled"});
    assert_eq!(call.pass(json!({})).submit_own_form(form.clone()).question().topic, Topic::Change);
    assert_eq!(call.submit_own_form(form.clone()).ran_with(), form);
}

#[test]
fn a_switch_is_no_change() {
    let mut call = Scenario::in_words(&TICKET.replace("email, format: email", "force, type: boolean"));
    assert_eq!(call.pass(json!({"id": 7, "force": false})).question().topic, Topic::Change);
}

#[test]
fn a_caller_that_blanks_its_own_argument_has_it_asked_about() {
    let mut call = Scenario::in_words(BOOKING);
    call.pass(json!({"nights": 2, "email": "a@b.example"})).pass(json!({"guest": "Ann", "email": ""}));
    assert_eq!(call.asked_for(), ["email"]);
}
