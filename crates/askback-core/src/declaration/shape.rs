//! Holds data to the shape of the declaration types, and reports every difference where serde would stop at one.
//!
//! What doesn't fit is taken out, so that the rest can be compiled and its faults reported too.

use std::sync::LazyLock;

use serde_json::{Map, Value};

use super::File;
use super::faults::{Pointer, Report};
use super::yaml::{NO_BREAK_HELP, QUOTE_HELP};
use crate::{
    template::text_of,
    text::{nearest, quoted},
    value,
};

/// The JSON Schema of a toolset file.
pub(crate) static SCHEMA: LazyLock<Value> = LazyLock::new(|| {
    schemars::generate::SchemaSettings::draft07().into_generator().into_root_schema_for::<File>().to_value()
});

/// Makes `data` fit [`File`]. False if nothing of it is left.
pub(crate) fn conform(data: &mut Value, report: &mut Report) -> bool {
    if data.get("type").is_some() && data.get("tools").is_none() {
        report.fault(&Pointer::default(), "this is one tool, and a toolset is a list").help("start it with `- `");
        return false;
    }
    fit(data, &SCHEMA, "a toolset", &Pointer::default(), report)
}

/// The plain schemas that `schema` allows, with references followed and unions opened.
fn alternatives(schema: &'static Value) -> Vec<&'static Value> {
    if let Some(target) = schema["$ref"].as_str().and_then(|path| SCHEMA.pointer(path.trim_start_matches('#'))) {
        return alternatives(target);
    }
    match ["anyOf", "oneOf", "allOf"].iter().find_map(|key| schema[key].as_array()) {
        Some(members) => members.iter().flat_map(alternatives).collect(),
        None => vec![schema],
    }
}

/// The strings in a value that is one string or a list of them.
pub(crate) fn words(value: &Value) -> impl Iterator<Item = &str> + Clone {
    value::items(value).iter().filter_map(Value::as_str)
}

/// Whether `value` is of a type that `schema` names, if it names any.
pub(crate) fn has_type(value: &Value, schema: &Value) -> bool {
    let is = |name| match value {
        Value::Null => name == "null",
        Value::Bool(_) => name == "boolean",
        Value::Number(number) => name == "number" || (name == "integer" && !number.is_f64()),
        Value::String(_) => name == "string",
        Value::Array(_) => name == "array",
        Value::Object(_) => name == "object",
    };
    schema["type"].is_null() || words(&schema["type"]).any(is)
}

/// Reads a scalar as the type that its place calls for: `1.10` as text, `yes` as true, `"30"` as a number.
pub(crate) fn reread(value: &Value, schema: &Value, at: &Pointer, report: &Report) -> Option<Value> {
    let reread = match value {
        _ if has_type(value, schema) => value.clone(),
        Value::Number(_) if words(&schema["type"]).any(|name| name == "integer") => {
            Value::Number(text_of(value).parse().ok()?)
        }
        Value::Number(_) | Value::Bool(_) => report.spelling(at, value).into(),
        Value::String(text) => match text.to_lowercase().as_str() {
            "true" | "yes" | "on" => true.into(),
            "false" | "no" | "off" => false.into(),
            number => Value::Number(number.parse().ok()?),
        },
        _ => return None,
    };
    has_type(&reread, schema).then_some(reread)
}

/// The types that `schemas` allow, in words.
pub(crate) fn types_in_words(schemas: &[&Value]) -> String {
    let mut names = Vec::new();
    for name in schemas.iter().flat_map(|schema| words(&schema["type"])) {
        let name = match name {
            "string" => "text",
            "integer" => "a whole number",
            "number" => "a number",
            "boolean" => "`true` or `false`",
            "array" => "a list",
            "object" => "a mapping",
            _ => continue,
        };
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names.join(" or ")
}

/// Makes `value` fit `schema`, whose references must be those of a toolset. `what` names the value in messages.
pub(crate) fn fit(value: &mut Value, schema: &'static Value, what: &str, at: &Pointer, report: &mut Report) -> bool {
    let allowed = alternatives(schema);
    let chosen = allowed.iter().find(|schema| has_type(value, schema)).or_else(|| {
        let (schema, reread) = allowed.iter().find_map(|schema| Some((schema, reread(value, schema, at, report)?)))?;
        *value = reread;
        Some(schema)
    });
    let fits = match (chosen, &mut *value) {
        (None, _) => {
            let fault = report.fault(at, format!("{what} must be {}", types_in_words(&allowed)));
            if value.is_object()
                && allowed.iter().any(|schema| schema["type"] == "array" || schema["items"] != Value::Null)
            {
                fault.help("start each entry with `- `");
            } else if value.is_object() {
                fault.help(QUOTE_HELP);
            }
            false
        }
        (Some(schema), Value::Object(entries)) => fit_mapping(entries, schema, what, at, report),
        (Some(schema), Value::Array(items)) => fit_list(items, &schema["items"], what, at, report),
        (Some(_), Value::String(text)) => fit_word(text, &allowed, what, at, report),
        (Some(schema), Value::Number(number)) => {
            let (least, most) = (&schema["minimum"], &schema["maximum"]);
            let fits = number.as_f64() >= least.as_f64() && (most.is_null() || number.as_f64() <= most.as_f64());
            if !fits {
                let range = if most.is_null() { format!("{least} or more") } else { format!("from {least} to {most}") };
                report.fault(at, format!("{what} must be {range}"));
            }
            fits
        }
        _ => true,
    };
    if !fits {
        report.drop_place(at);
    }
    fits
}

/// The only words that `allowed` takes. Empty if it takes any.
fn choices(allowed: &[&'static Value]) -> impl Iterator<Item = &'static str> + Clone {
    allowed.iter().flat_map(|schema| words(&schema["enum"]).chain(words(&schema["const"])))
}

fn fit_word(text: &mut String, allowed: &[&'static Value], what: &str, at: &Pointer, report: &mut Report) -> bool {
    let known = choices(allowed);
    if let Some(word) = known.clone().find(|word| word.eq_ignore_ascii_case(text)) {
        word.clone_into(text);
    } else if known.clone().next().is_some() {
        let fault = report.fault(at, format!("{what} can't be `{text}`"));
        fault.suggest(text, known.clone()).help(format!("it is one of {}", quoted(known)));
        return false;
    }
    true
}

fn fit_list(items: &mut [Value], schema: &'static Value, what: &str, at: &Pointer, report: &mut Report) -> bool {
    let what = match what {
        "a toolset" | "`tools`" => "a tool".to_owned(),
        "a flow file" => "a flow".to_owned(),
        "`flows`" | "`steps`" | "`parameters`" | "`checks`" | "`fields`" | "`sources`" => {
            format!("a {}", what.trim_matches('`').trim_end_matches('s'))
        }
        _ => format!("an entry of {what}"),
    };
    let mut fits = true;
    for (index, item) in items.iter_mut().enumerate() {
        if !fit(item, schema, &what, &at.join(index), report) {
            // An empty mapping holds the place, so that later entries keep their numbers.
            *item = Value::Object(Map::new());
            fits &= alternatives(schema).iter().any(|schema| has_type(item, schema));
        }
    }
    fits
}

fn fit_mapping(
    entries: &mut Map<String, Value>,
    schema: &'static Value,
    what: &str,
    at: &Pointer,
    report: &mut Report,
) -> bool {
    let Some(known) = schema["properties"].as_object() else {
        let each = &schema["additionalProperties"];
        if each.is_object() {
            entries.retain(|key, value| {
                // `city:` alone declares a property with no rules.
                if value.is_null() && each.get("$ref").is_some() {
                    *value = Value::Object(Map::new());
                }
                fit(value, each, &format!("`{key}`"), &at.join(key), report)
            });
        }
        return true;
    };
    let keys = || known.keys().map(String::as_str).filter(|key| !key.starts_with('$'));
    let absent: Vec<_> = keys().filter(|key| entries.get(*key).is_none_or(Value::is_null)).collect();
    entries.retain(|key, value| match known.get(key) {
        // Taken for absent, a guard whose last entry was deleted would let everyone through.
        Some(_) if value.is_null() && ["allow", "approval", "expose"].contains(&key.as_str()) => {
            report.fault(&at.join(key), format!("`{key}` is empty")).on_key().help("fill it in, or remove the key");
            false
        }
        // `oauth:` alone asks for a sign-in with nothing to configure.
        Some(_) if value.is_null() && key == "oauth" => {
            *value = Map::new().into();
            true
        }
        Some(_) if value.is_null() => false,
        Some(schema) => fit(value, schema, &format!("`{key}`"), &at.join(key), report),
        None => {
            let fault = report.fault(&at.join(key), format!("`{key}` is not a key of {what}")).on_key();
            if key.contains('\u{a0}') {
                fault.help(NO_BREAK_HELP);
            } else if value.is_null() && key.contains(' ') {
                fault.help("between `{` and `}`, put text in quotes if it holds a comma");
            }
            fault.suggest(key, keys()).help(format!("the keys are {}", quoted(keys())));
            if let Some(meant) = nearest(key, keys()).filter(|meant| absent.contains(meant)) {
                report.drop_place(&at.join(meant));
            }
            false
        }
    });
    for key in words(&schema["required"]).filter(|key| absent.contains(key)) {
        let choices = quoted(choices(&alternatives(&known[key])));
        let fault = report.fault(&at.join(key), format!("{what} needs `{key}`"));
        if !choices.is_empty() {
            fault.help(format!("it is one of {choices}"));
        }
        report.drop_place(&at.join(key));
    }
    true
}
