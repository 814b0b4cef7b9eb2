//! Uses a tool that came from fuzzed text: lists it, and answers its questions until it runs.

use askback_core::{
    call::Medium,
    engine::{self, Capabilities, FormKind, Input},
    question::Entry,
    toolset::{Kind, Tool},
    value::Arguments,
};
use serde_json::{Value, json};

use crate::{dialogue::Dialogue, fixtures};

/// How many of a file's tools are used, so that a long file does not slow the search.
pub const MOST_TOOLS: usize = 4;
const MOST_ROUNDS: usize = 4;

pub fn exercise(tool: &Tool) {
    let is_name = |letter: char| letter.is_ascii_alphanumeric() || "_-.".contains(letter);
    assert!((1..=64).contains(&tool.name.len()) && tool.name.chars().all(is_name), "{:?}", tool.name);
    let listed = Value::from(tool.schema_for_callers());
    assert!(jsonschema::draft202012::meta::is_valid(&listed), "callers get a faulty schema: {listed}");

    let capabilities = Capabilities { forms: true, ..Capabilities::default() };
    let mut dialogue = Dialogue::new(tool, capabilities, fixtures::now(0, 0).timestamp());
    dialogue.give(Input::Message { arguments: filled(&engine::callers_entries(tool)), words: None });
    for _ in 0..MOST_ROUNDS {
        let Some(question) = &dialogue.question else { return };
        let mut content = filled(&question.fields);
        content.insert(question.consent.clone(), true.into());
        match question.medium {
            Medium::Page => dialogue.submit_page(content),
            Medium::Form | Medium::Words => dialogue.give(Input::Form { content, kind: FormKind::Own }),
        }
    }
}

fn filled(entries: &[Entry]) -> Arguments {
    entries.iter().map(|entry| (entry.name.clone(), likely_answer(entry))).collect()
}

/// A value that is valid for most such fields.
pub fn likely_answer(entry: &Entry) -> Value {
    let one = match (entry.options.first(), entry.kind, entry.format.as_deref()) {
        (Some(option), ..) => option.value.clone(),
        (_, Kind::Integer | Kind::Number, _) => json!(entry.minimum.or(entry.maximum).unwrap_or(7.0)),
        (_, Kind::Boolean, _) => json!(true),
        (_, Kind::Json, _) => json!([{"question": "Which one?", "options": ["This", "That"]}]),
        (.., Some("email")) => json!("ann@example.com"),
        (.., Some("date")) => json!("2027-03-10"),
        (.., Some("date-time")) => json!("2027-03-10T09:00:00Z"),
        (.., Some("time")) => json!("09:30"),
        (.., Some("uri")) => json!("https://example.com/a?b#c"),
        _ => json!("Acme Ltd"),
    };
    if entry.list { json!([one]) } else { one }
}
