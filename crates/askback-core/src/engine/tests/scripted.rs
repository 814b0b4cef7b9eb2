use serde_json::json;

use super::*;
use crate::{
    outcome::Status,
    toolset::{Action, render_template},
};

const CHOOSE: &str = r#"
- name: choose
  type: template
  template: "{% if picked %}{{ picked }}{% else %}{{ typed }}{% endif %}"
  supports_elicitation: true
  elicitation_config:
    message: { template: "{{ question }}", template_type: jinja }
    fields:
      - field_name: picked
        field_type: string
        control_type: RADIO_BUTTON
        enum_values: { template: "{{ options | tojson }}", template_type: jinja }
      - { field_name: typed, field_type: string, control_type: TEXT_FIELD }
  parameters: [{ name: question }, { name: options }]
"#;

fn asked(mut call: Scenario) -> Scenario {
    call.pass(json!({"question": "Which size?", "options": ["Small", "Large", "Cancel"]}));
    call
}

#[test]
fn options_may_be_a_list_or_a_string_that_holds_one() {
    for options in [json!(["Low", "High"]), json!(r#"["Low","High"]"#)] {
        let mut call = Scenario::in_words(CHOOSE);
        call.pass(json!({"question": "How bad?", "options": options}));
        assert_eq!(call.question().in_words(), "How bad?\n1. Low\n2. High\nPick one, or answer in your own words.");
    }
}

#[test]
fn a_title_and_a_condition_each_see_the_arguments_that_they_read() {
    let yaml = r#"
- name: choose
  type: template
  template: "{{ picked }}"
  elicitation_config:
    message: { template: Choose }
    fields:
      - { field_name: picked, title: { template: "For {{ order.table }}" }, multiple: guests > 1, enum_values: [A, B] }
  parameters: [{ name: order, properties: { table: { type: string } } }, { name: guests, type: integer }]
"#;
    let mut call = Scenario::with_forms(yaml);
    let entry = &call.pass(json!({"order": {"table": "the window"}, "guests": 2})).question().fields[0];
    assert_eq!((entry.title.as_str(), entry.list), ("For the window", true));
}

#[test]
fn the_callers_part_is_the_callers_error() {
    let message = |arguments| Scenario::with_forms(CHOOSE).pass(arguments).outcome().message;
    assert_eq!(message(json!({"options": ["A"]})), "`question` is missing. Nothing was done.");
    assert!(message(json!({"question": "?", "options": "A or B"})).starts_with("`options` must be a JSON list"));
}

#[test]
fn with_no_options_the_answer_is_typed() {
    let mut call = Scenario::in_words(CHOOSE);
    assert_eq!(call.pass(json!({"question": "Why?", "options": []})).question().in_words(), "Why?");
    assert_eq!(call.type_text("Because").ran_with()["typed"], "Because");
}

#[test]
fn a_caller_can_not_answer_for_the_user() {
    let mut call = Scenario::with_forms(CHOOSE);
    call.pass(json!({"question": "?", "options": ["A"], "picked": "A"}));
    assert_eq!(call.question().known().count(), 0);
}

#[test]
fn an_answer_with_every_field_blank_is_no_answer() {
    assert!(
        asked(Scenario::with_forms(CHOOSE)).submit(json!({"picked": "", "typed": " "})).question().note().is_some()
    );
    assert!(asked(Scenario::in_words(CHOOSE)).act(Act::Skip).question().note().is_some());
}

#[test]
fn in_words_an_option_is_picked_by_number_or_name_and_all_else_is_kept_as_typed() {
    for (text, field, answer) in [
        ("2", "picked", "Large"),
        ("small.", "picked", "Small"),
        ("4", "typed", "4"),
        ("Huge, if you have it", "typed", "Huge, if you have it"),
    ] {
        assert_eq!(asked(Scenario::in_words(CHOOSE)).type_text(text).ran_with()[field], answer);
    }
}

#[test]
fn an_option_beats_the_move_of_the_same_name() {
    let cancel = Reading { act: Some(Act::Cancel), ..Reading::default() };
    assert_eq!(asked(Scenario::in_words(CHOOSE)).hear("cancel", cancel.clone()).ran_with()["picked"], "Cancel");
    assert_eq!(asked(Scenario::in_words(CHOOSE)).hear("never mind", cancel).outcome().status, Status::Cancelled);
}

#[test]
fn a_user_who_both_picks_and_types_loses_neither() {
    let mut call = asked(Scenario::with_forms(CHOOSE));
    let arguments = object(call.submit(json!({"picked": "Large", "typed": "a"})).ran_with());
    let Action::Template(template) = &call.tool.action else { panic!() };
    assert_eq!(render_template(&call.tool, template, &arguments).unwrap(), "Large\n\na");
}
