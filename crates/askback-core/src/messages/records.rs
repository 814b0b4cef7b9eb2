//! The words for lists: a `list_records` tool's result, and a name that is not in its `choices`.

use serde_json::Value;

use super::spoken;
use crate::{
    language::Language,
    text::lower_first,
    toolset::{Field, RecordList},
    value::{self, Arguments},
};

/// One record to a line, under the tool's title.
pub(super) fn listed(title: &str, list: &RecordList, result: &Value, language: Language) -> String {
    let records = value::items(&result["items"]).iter().filter_map(Value::as_object);
    let lines: Vec<_> = records.map(|record| format!("- {}", line(list, record, language))).collect();
    if lines.is_empty() {
        return language.say("outcome-nothing-found", [("title", &title)]);
    }
    let more = match result["has_more"].as_bool() {
        Some(true) => format!("\n{}", language.say("records-has-more", [("count", &lines.len())])),
        _ => String::new(),
    };
    format!("{title}:\n{}{more}", lines.join("\n"))
}

fn line(list: &RecordList, record: &Arguments, language: Language) -> String {
    let shown = |field: &Field| {
        let held = value::at(record, &field.path).filter(|held| !value::is_blank(held))?;
        // A line break in a value could pass for another record.
        Some(spoken(held, &field.options, language).split_whitespace().collect::<Vec<_>>().join(" "))
    };
    let label = list.label();
    let others = list.fields.iter().filter(|field| label.is_none_or(|label| label.name != field.name));
    let title = |field: &Field| if language.is_english() { lower_first(&field.title) } else { field.title.clone() };
    let details: Vec<_> = others.filter_map(|field| Some(format!("{}: {}", title(field), shown(field)?))).collect();
    match label.and_then(shown) {
        Some(name) if details.is_empty() => name,
        Some(name) => format!("{name} ({})", details.join(", ")),
        None => details.join(", "),
    }
}

/// The option that keeps a name as it was given, beside the listed names that are like it.
pub(crate) fn new_name_label(name: &str, language: Language) -> String {
    language.say("option-new-name", [("name", &name)])
}
