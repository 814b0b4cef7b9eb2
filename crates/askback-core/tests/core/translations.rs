//! A tool's `translations`.

use askback_core::language::Language;

use crate::{assert_fault, parse, tool};

fn ticket_with(translations: &str) -> String {
    format!(
        "\
- name: open_ticket
  type: record
  parameters:
    - {{ name: subject, question: What is it about? }}
    - {{ name: priority, enum: [low, high] }}
    - {{ name: floor, type: integer, enum: [1, 2] }}
  translations:
    {translations}
"
    )
}

#[test]
fn a_translation_replaces_only_the_words_that_it_gives() {
    let german = "de: { title: Ticket anlegen, parameters: { priority: { title: Priorität, options: { high: Hoch } }, \
        floor: { options: { 1: Erster Stock } } } }";
    let declared = tool(&ticket_with(german));
    let translated = declared.in_language("de".parse().unwrap());
    assert_eq!((translated.title.as_str(), translated.fields[1].title.as_str()), ("Ticket anlegen", "Priorität"));
    let labels: Vec<_> =
        translated.fields.iter().flat_map(|field| &field.options).map(|it| it.label.as_str()).collect();
    assert_eq!(labels, ["low", "Hoch", "Erster Stock", "2"]);
    assert_eq!(translated.fields[0].question.as_deref(), Some("What is it about?"));
    assert_eq!((&translated.schema, &translated.fingerprint), (&declared.schema, &declared.fingerprint));
    assert_eq!(declared.in_language(Language::ENGLISH).title, "Open ticket");
}

#[test]
fn an_unknown_language_is_reported_with_its_line_and_the_known_ones() {
    let faults = parse(&ticket_with("german: { title: Ticket }")).unwrap_err().to_string();
    for part in ["`german` is not one of askback's languages", "tools.yaml:8:5", "`en`, `de`, `es`, `fr`, `it`, `pt`"] {
        assert!(faults.contains(part), "{faults}");
    }
}

#[test]
fn a_name_that_the_tool_does_not_have_is_a_fault() {
    for (translation, fault) in [
        ("parameters: { subjcet: { title: Betreff } }", "did you mean `subject`?"),
        ("parameters: { priority: { options: { urgent: Eilig } } }", "`urgent` is not an option of `priority`"),
        ("parameters: { subject: { options: { a: b } } }", "`subject` has no options to translate"),
        ("reply: '{{ betreff }}'", "`betreff` is not a parameter of `open_ticket`"),
        ("titel: Ticket", "did you mean `title`?"),
    ] {
        assert_fault(&ticket_with(&format!("de: {{ {translation} }}")), fault);
    }
}

#[test]
fn a_label_that_would_pick_another_option_is_a_fault() {
    let clash = "de: { parameters: { priority: { options: { low: High } } } }";
    assert_fault(&ticket_with(clash), "`High` could also mean the option `high`");
}
