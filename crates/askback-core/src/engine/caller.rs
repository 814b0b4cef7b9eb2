//! Merges the arguments of a calling program or model.

use serde_json::{Map, Value};

use crate::{
    call::{Call, Known, Source},
    outcome::Arguments,
    toolset::{Ask, Field, Need, Tool},
    value,
};

/// How alike two names must be for one to be offered in place of the other.
const NEAR: f64 = 0.8;

/// The error is for the caller: it passed something that would otherwise be dropped without a word.
pub(super) fn merge(tool: &Tool, call: &mut Call, arguments: Arguments) -> Result<(), String> {
    // A server's own question is for the user, and models repeat their first arguments beside the answer.
    if call.relayed.is_some() {
        return Ok(());
    }
    merge_under(tool, call, &[], arguments)
}

fn merge_under(tool: &Tool, call: &mut Call, parent: &[String], arguments: Map<String, Value>) -> Result<(), String> {
    for (key, raw) in arguments {
        let path = [parent, &[key]].concat();
        let name = path.join(".");
        if let Some(field) = tool.fields.iter().find(|field| field.path == path).or_else(|| tool.field(&name)) {
            merge_one(tool, call, field, &raw);
        } else if !tool.fields.iter().any(|field| field.path.starts_with(&path)) {
            return Err(not_a_parameter(tool, &name));
        } else if !value::is_blank(&raw) {
            let object = match raw {
                Value::String(text) => value::json::parse(text.as_bytes()),
                other => serde_json::from_value(other),
            };
            merge_under(tool, call, &path, object.map_err(|_| format!("`{name}` must be an object."))?)?;
        }
    }
    Ok(())
}

fn merge_one(tool: &Tool, call: &mut Call, field: &Field, raw: &Value) {
    // An empty list is a value here, though not in a form: a caller can mean "none".
    // So is blank text for another server's tool, which may be asked to write an empty file.
    let is_meant = raw.is_array()
        || (tool.is_upstream() && !field.ask_declared && raw.is_string() && field.schema["type"] == "string");
    if field.elicited.is_some() || field.sensitive || (value::is_blank(raw) && !is_meant) {
        return;
    }
    // An answer is to the question that the user saw, whatever a caller repeats or rewords beside it.
    if call.open.is_some() && tool.question.is_some() && field.ask == Ask::Never && field.need == Need::Required {
        return;
    }
    // The name has since given way to a row's label, so a repeat of it would look like a correction.
    if field.lookup.is_some() {
        let passed = &mut call.sought.entry(field.name.clone()).or_default().passed;
        if std::mem::replace(passed, raw.clone()) == *raw {
            return;
        }
    }
    let given = field.read(&field.options, raw);
    let is_settled = call.settled.contains(&field.name);
    let from_user = call.values.get_mut(&field.name).filter(|known| is_settled || known.source != Source::Caller);
    match (given, from_user.filter(|known| known.confidence >= tool.threshold)) {
        (Ok(value), Some(known)) if known.value == value => {}
        // The user's word wins. But the caller may have heard a correction that we did not, so the user sees it again.
        (Ok(_), Some(known)) => known.confidence = 0.0,
        (Err(_), Some(_)) => {}
        (Ok(value), None) => {
            let earlier = call.values.get(&field.name);
            // Repeating a value that is in doubt doesn't confirm it: only the user can.
            if earlier.is_none_or(|known| known.value != value) {
                // Models repeat their first arguments, which must not bring back what the user took out.
                let is_withdrawn = earlier.is_none() && (is_settled || call.reopened.get(&field.name) == Some(&None));
                let confidence = if is_withdrawn { 0.0 } else { 1.0 };
                call.settled.remove(&field.name);
                call.reopened.shift_remove(&field.name);
                call.values.insert(field.name.clone(), Known { value, source: Source::Caller, confidence });
            }
        }
        (Err(problem), None) if !is_settled => {
            call.reopened.insert(field.name.clone(), Some(problem.to_string()));
        }
        (Err(_), None) => {}
    }
}

fn not_a_parameter(tool: &Tool, name: &str) -> String {
    let names = tool
        .fields
        .iter()
        .filter(|field| field.elicited.is_none() && !field.sensitive)
        .map(|field| field.name.as_str());
    let nearest = names.map(|other| (strsim::jaro_winkler(name, other), other)).max_by(|a, b| a.0.total_cmp(&b.0));
    let help = nearest.filter(|(likeness, _)| *likeness >= NEAR).map(|(_, other)| format!(" Did you mean `{other}`?"));
    format!("`{}` is not a parameter of `{}`.{}", name.escape_debug(), tool.name, help.unwrap_or_default())
}
