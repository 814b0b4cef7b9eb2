//! A few unrelated tools on a fixed clock: Wednesday 10 March 2027, 09:00, two hours east of UTC.

use std::sync::{Arc, LazyLock};

use askback_core::reading::Reading;
use askback_core::toolset::{DEFAULT_THRESHOLD, Tool};
use askback_extract::{Asked, Context, Extractor, Open, Reader};
use jiff::ZonedDateTime;
use jiff::tz::{TimeZone, offset};
use serde_json::{Value, json};

pub fn tool(name: &str, description: &str, required: &[&str], properties: Value) -> Tool {
    Tool::from_schema(name, description, json!({"type": "object", "properties": properties, "required": required}))
}

pub fn tools() -> Vec<Tool> {
    let text = |description: &str| json!({"type": "string", "description": description});
    let date = json!({"type": "string", "format": "date"});
    let customer = json!({
        "customer_name": text("The customer's name"),
        "email": {"type": "string", "format": "email"},
        "phone": text("A number to call"),
        "city": text("Where they are based"),
    });
    let lease = json!({
        "tenant": text("Name of the company that the lease is with"),
        "amount": {"type": "number", "description": "The rent"},
        "currency": {"type": "string", "enum": ["USD", "EUR", "GBP"]},
        "start_date": date,
        "end_date": date,
        "furnished": {"type": "boolean"},
    });
    let ticket = json!({
        "summary": text("What is wrong"),
        "priority": {"type": "string", "enum": ["minor", "normal", "urgent"]},
        "labels": {"type": "array", "items": {"type": "string"}},
    });
    let trains = json!({
        "origin": text("The city to leave from"),
        "destination": text("The city to go to"),
        "seats": {"type": "integer", "enum": [2, 4, 6]},
    });
    vec![
        tool("add_customer", "Add a customer.", &["customer_name"], customer),
        tool("create_lease", "Create a lease.", &["tenant", "amount", "start_date"], lease),
        tool("file_ticket", "File a support ticket.", &["summary", "priority"], ticket),
        tool("find_trains", "Find trains between two cities.", &["origin", "destination"], trains),
    ]
}

pub fn now() -> ZonedDateTime {
    jiff::civil::date(2027, 3, 10).at(9, 0, 0, 0).to_zoned_datetime(TimeZone::fixed(offset(2))).expect("it exists")
}

/// The learned reader, if `ASKBACK_TEST_EMBEDDINGS` names its base model's folder. Every test then reads with it.
pub static MODEL: LazyLock<Option<Arc<Reader>>> = LazyLock::new(|| {
    let folder = std::env::var_os("ASKBACK_TEST_EMBEDDINGS")?;
    Some(Arc::new(Reader::load(folder.as_ref()).expect("the folder holds the model")))
});

pub fn extractor(tools: Vec<Tool>) -> Extractor {
    Extractor::new(tools.into_iter().map(Arc::new).collect(), MODEL.clone())
}

pub fn read(tools: Vec<Tool>, message: &str, open: Option<Open<'_>>) -> Reading {
    extractor(tools).read(message, &Context { now: &now(), open })
}

pub fn request(message: &str) -> Reading {
    read(tools(), message, None)
}

pub fn reply_to(tool: &Tool, asked: &[&str], known: &Value, message: &str) -> Reading {
    let options = |name| &tool.field(name).expect("the tool has the field").options;
    let asked: Vec<_> = asked.iter().map(|field| Asked { field, options: options(field) }).collect();
    read(
        tools(),
        message,
        Some(Open { tool, asked: &asked, flagged: &[], known: known.as_object().expect("an object") }),
    )
}

/// A reply to a review of `known`, in which these fields were shown as unsure.
pub fn review_of(tool: &Tool, flagged: &[&str], known: &Value, message: &str) -> Reading {
    let flagged: Vec<String> = flagged.iter().map(|name| name.to_string()).collect();
    read(
        tools(),
        message,
        Some(Open { tool, asked: &[], flagged: &flagged, known: known.as_object().expect("an object") }),
    )
}

/// All the values that were found, at any confidence.
pub fn found(reading: &Reading) -> Value {
    reading.values.iter().map(|found| (found.field.clone(), found.value.clone())).collect()
}

pub fn named(name: &str) -> Tool {
    tools().into_iter().find(|tool| tool.name == name).expect("the tool exists")
}

pub fn reply(tool: &str, asked: &[&str], message: &str) -> Reading {
    reply_to(&named(tool), asked, &json!({}), message)
}

/// The values that would be used without being shown.
pub fn sure(reading: &Reading) -> Value {
    let sure = reading.values.iter().filter(|found| found.confidence >= DEFAULT_THRESHOLD);
    sure.map(|found| (found.field.clone(), found.value.clone())).collect()
}

/// Whether the user would be shown the call, whatever else is missing.
pub fn is_doubted(reading: &Reading) -> bool {
    reading.confidence < DEFAULT_THRESHOLD || reading.values.iter().any(|found| found.confidence < DEFAULT_THRESHOLD)
}

/// Each message gives exactly its values, with nothing in doubt.
#[track_caller]
pub fn understands(read: impl Fn(&str) -> Reading, examples: &[(&str, Value)]) {
    let readings = examples.iter().map(|(message, values)| (message, values, read(message)));
    let faults = readings.filter(|(_, values, reading)| is_doubted(reading) || sure(reading) != **values);
    report(faults.map(|(message, _, reading)| (*message, reading)));
}

/// Each message gives exactly its values, though the user may be shown them first.
#[track_caller]
pub fn finds(read: impl Fn(&str) -> Reading, examples: &[(&str, Value)]) {
    let readings = examples.iter().map(|(message, values)| (message, values, read(message)));
    report(
        readings
            .filter(|(_, values, reading)| found(reading) != **values)
            .map(|(message, _, reading)| (*message, reading)),
    );
}

/// The claim holds of each message.
#[track_caller]
pub fn each(read: impl Fn(&str) -> Reading, messages: &[&str], claim: impl Fn(&Reading) -> bool) {
    report(messages.iter().map(|message| (*message, read(message))).filter(|(_, reading)| !claim(reading)));
}

#[track_caller]
fn report<'a>(faults: impl Iterator<Item = (&'a str, Reading)>) {
    let line = |(message, reading): (&str, Reading)| {
        let values: Vec<_> =
            reading.values.iter().map(|v| format!("{}={} {:.2}", v.field, v.value, v.confidence)).collect();
        let tool = reading.tools.first().map(|guess| &guess.tool);
        format!("{message:?} gave {tool:?} {:.2} {:?} {values:?}", reading.confidence, reading.act)
    };
    let lines: Vec<String> = faults.map(line).collect();
    assert!(lines.is_empty(), "{}", lines.join("\n"));
}
