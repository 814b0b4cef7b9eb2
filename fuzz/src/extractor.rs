//! The extractor, without the learned reader.
//!
//! An input is a line of dials (occasion, tool, time, zone, then two asked fields) and a message. After a line of
//! `===` it may have the JSON Schema of a tool of its own.

use std::sync::Arc;

use askback_core::{
    reading::{Found, Reading},
    toolset::{Field, Kind, Tool},
};
use askback_extract::{Asked, Claim, ClaimedValue, Context, Earlier, Extractor, ModelRole, Open, Said};
use serde_json::{Map, Value};

use crate::fixtures::{self, EXTRACTOR, TOOLSET};

/// The reading is well formed, whatever the message and its occasion.
pub fn check(text: &str) {
    let ([occasion, tool, time, zone, first, second], rest) = fixtures::dials(text);
    let (message, schema) = rest.split_once("\n===\n").unwrap_or((rest, ""));
    let own = serde_json::from_str::<Value>(schema).ok().map(|schema| {
        let text = |key: &str| schema[key].as_str().unwrap_or_default().to_owned();
        Arc::new(Tool::from_schema(&text("title"), &text("description"), schema))
    });
    let own_extractor = own.clone().map(|own| Extractor::new(vec![own], None));
    let extractor = own_extractor.as_ref().unwrap_or(&EXTRACTOR);
    let tool = own.as_ref().unwrap_or(&TOOLSET.tools[tool % TOOLSET.tools.len()]);

    let asked = [first, second].into_iter().filter_map(|dial| tool.fields.get(dial.checked_sub(1)?));
    let asked: Vec<_> = asked.map(|field| Asked { field: &field.name, options: &field.options }).collect();
    let unasked = tool.fields.iter().find(|field| asked.iter().all(|asked| asked.field != field.name));
    let known: Map<_, _> = unasked.map(|field| (field.name.clone(), "Acme".into())).into_iter().collect();
    let now = fixtures::now(time, zone);
    let context = Context {
        now: &now,
        open: (occasion % 2 == 1).then_some(Open { tool, asked: &asked, flagged: &[], known: &known }),
    };

    let reading = match occasion % 6 {
        2 => extractor.read_for(message, &now, tool, &known),
        _ => extractor.read(message, &context),
    };
    check_form(&reading, message);
    if let Some(guess) = reading.tools.first() {
        let tool = own.as_ref().unwrap_or_else(|| &TOOLSET.tools[&guess.tool]);
        for Found { field, value, .. } in &reading.values {
            let mut fields = tool.fields.iter().filter(|other| other.name == *field);
            assert!(fields.any(|field| has_type(field, value)), "`{field}` is {value}");
        }
    }
    // A language model claims that the message's last words are the values.
    if occasion % 6 >= 4 {
        let values = tool.fields.iter().zip(message.rsplit(' ')).map(|(field, word)| ClaimedValue {
            field: field.name.clone(),
            value: word.into(),
            quote: Some(word.into()),
        });
        let claim = Claim { tool: Some(tool.clone()), values: values.collect(), unused: Vec::new() };
        let said = Said { text: message, context, given: None, earlier: &Earlier::default() };
        check_form(&extractor.verify(&said, reading, &claim, ModelRole::Lead), message);
    }
}

pub(crate) fn check_form(reading: &Reading, message: &str) {
    let of_tools = reading.tools.iter().map(|guess| guess.confidence);
    let mut confidences = of_tools.chain(reading.values.iter().map(|found| found.confidence));
    assert!(
        confidences.all(|one| (0.0..=1.0).contains(&one)) && (0.0..=1.0).contains(&reading.confidence),
        "{reading:?}"
    );
    for (at, found) in reading.values.iter().enumerate() {
        assert!(found.evidence.clone().is_none_or(|bytes| message.get(bytes).is_some()), "{found:?}");
        assert!(reading.values[..at].iter().all(|other| other.field != found.field), "{reading:?}");
    }
}

/// Bounds, patterns and the fraction of "2.5 seats" are left to the engine, which tells the user why their value does not do.
fn has_type(field: &Field, value: &Value) -> bool {
    let fits = |one: &Value| match (field.kind, field.format.as_deref()) {
        _ if !field.options.is_empty() => field.options.iter().any(|option| option.value == *one),
        (Kind::Text, Some("date")) => one.as_str().is_some_and(|text| text.parse::<jiff::civil::Date>().is_ok()),
        (Kind::Text, _) => one.is_string(),
        (Kind::Integer | Kind::Number, _) => one.is_number(),
        (Kind::Boolean, _) => one.is_boolean(),
        (Kind::Any | Kind::Json | Kind::File, _) => !one.is_null(),
    };
    if field.list { value.as_array().is_some_and(|items| items.iter().all(fits)) } else { fits(value) }
}
