//! The JSON Schema of one declared parameter, and whether its rules agree with each other.

use indexmap::IndexSet;
use serde_json::{Map, Value, json};

use super::Choice;
use crate::declaration::{
    Bare, Entry, FORMATS, Labelled, Parameter, Pointer, Report, Required, Type, Types,
    shape::{has_type, reread, types_in_words, words},
    with_spelling_kept,
};
use crate::{
    text::quoted,
    value::{allow_null, compile, type_of},
};

/// The keywords that mean something for one type only.
const KEYWORDS: [(&str, &[&str]); 4] = [
    ("string", &["format", "pattern", "minLength", "maxLength"]),
    ("number", &["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"]),
    ("array", &["items", "minItems", "maxItems", "uniqueItems"]),
    ("object", &["properties", "additionalProperties"]),
];
const BOUNDS: [(&str, &str); 6] = [
    ("minimum", "maximum"),
    ("minimum", "exclusiveMaximum"),
    ("exclusiveMinimum", "maximum"),
    ("exclusiveMinimum", "exclusiveMaximum"),
    ("minLength", "maxLength"),
    ("minItems", "maxItems"),
];

/// The schema that `parameter` declares, without askback's own keys.
pub(super) fn build(parameter: &Parameter, at: &Pointer, report: &mut Report) -> Value {
    let mut schema = match &parameter.r#type {
        Some(Types::One(name)) => json!({ "type": name }),
        Some(Types::Several(names)) if !names.is_empty() => {
            json!({ "type": names.iter().map(|name| json!(name)).collect::<IndexSet<_>>() })
        }
        _ => json!({}),
    };
    for (key, value) in json!(parameter.keywords).as_object().into_iter().flatten() {
        match value {
            Value::Null => {}
            Value::String(text) if key != "pattern" => schema[key] = text.trim().into(),
            _ => schema[key] = value.clone(),
        }
    }
    if let Some(examples) = schema.get_mut("examples").filter(|_| may_be_text(parameter)) {
        *examples = with_spelling_kept(examples, &at.join("examples"), report);
    }
    if let Some(items) = &parameter.items {
        schema["items"] = nested(items, &at.join("items"), report);
    }
    add_properties(&mut schema, parameter, at, report);
    super::files::add_to_schema(&mut schema, parameter, at, report);
    let rules_are_sound = infer_type(&mut schema, at, report) & check_rules(&mut schema, at, report);
    if let Some(entries) = &parameter.r#enum {
        let at = at.join("enum");
        // On a list, the options can only be meant for its items.
        let is_list = type_of(&schema) == Some("array");
        if is_list && schema["items"].is_null() {
            schema["items"] = json!({});
        }
        let target = if is_list { &mut schema["items"] } else { &mut schema };
        add_options(target, entries, &at, report);
    }
    if let (Some(true), Some(keywords)) = (parameter.nullable, schema.as_object_mut()) {
        allow_null(keywords);
    }
    if let Some(default) = parameter.default.as_ref().filter(|_| rules_are_sound)
        && let Some(default) = admit(default, &schema, "the default", &at.join("default"), report)
    {
        schema["default"] = default;
    }
    schema
}

fn may_be_text(parameter: &Parameter) -> bool {
    !matches!(parameter.r#type, Some(Types::One(Type::Integer | Type::Number)))
}

fn nested(parameter: &Parameter, at: &Pointer, report: &mut Report) -> Value {
    if parameter.name.is_some() {
        report.fault(&at.join("name"), "only an entry of `parameters` has a `name`").on_key().help("remove it");
    }
    build(parameter, at, report)
}

fn add_properties(schema: &mut Value, parameter: &Parameter, at: &Pointer, report: &mut Report) {
    let mut required = Vec::new();
    let mut properties = Map::new();
    let listed = if let Some(Required::Properties(names)) = &parameter.required { names.as_slice() } else { &[] };
    for (name, child) in parameter.properties.iter().flatten() {
        properties.insert(name.clone(), nested(child, &at.join("properties").join(name), report));
        if listed.contains(name) || matches!(child.required, Some(Required::Itself(true))) {
            required.push(name);
        }
    }
    for (index, name) in listed.iter().enumerate().filter(|(_, name)| !properties.contains_key(*name)) {
        let fault = report.fault(&at.join("required").join(index), format!("`{name}` is not one of its `properties`"));
        fault.suggest(name, properties.keys().map(String::as_str));
    }
    if parameter.properties.is_some() {
        schema["properties"] = properties.into();
    }
    if !required.is_empty() {
        schema["required"] = json!(required);
    }
}

/// Without a type, `minimum: 1` would let the text "0" through, so a rule implies the type that it is for.
fn infer_type(schema: &mut Value, at: &Pointer, report: &mut Report) -> bool {
    let mut agrees = true;
    for (name, keywords) in KEYWORDS {
        for keyword in keywords {
            if schema.get(keyword).is_none() || report.is_dropped(&at.join("type")) {
                continue;
            }
            if schema["type"].is_null() {
                schema["type"] = name.into();
            } else if !words(&schema["type"]).any(|given| given == name || (given, name) == ("integer", "number")) {
                let message = format!("`{keyword}` does not apply to {}", types_in_words(&[schema]));
                report.fault(&at.join(keyword), message).on_key().help(format!("it is for `type: {name}`"));
                agrees = false;
            }
        }
    }
    agrees
}

fn check_rules(schema: &mut Value, at: &Pointer, report: &mut Report) -> bool {
    let mut faulty = Vec::new();
    for (low, high) in BOUNDS {
        let is_open = low.starts_with("exclusive") || high.starts_with("exclusive");
        if schema[low].as_f64().zip(schema[high].as_f64()).is_some_and(|(a, b)| a > b || (is_open && a == b)) {
            let message = format!("no value fits both `{low}: {}` and `{high}: {}`", schema[low], schema[high]);
            report.fault(&at.join(low), message);
            faulty.push(low);
        }
    }
    if schema["multipleOf"].as_f64().is_some_and(|step| step <= 0.0) {
        report.fault(&at.join("multipleOf"), "`multipleOf` must be above 0");
        faulty.push("multipleOf");
    }
    if let Some(pattern) = schema["pattern"].as_str()
        && compile(&json!({ "pattern": pattern })).is_err()
    {
        // The validator gives no reason of its own.
        let said = regex::Regex::new(pattern).err().map(|error| error.to_string());
        let said = said.unwrap_or_else(|| "JSON Schema does not have this syntax".into());
        let reason = said.lines().last().unwrap_or_default().trim_start_matches("error: ");
        report.fault(&at.join("pattern"), format!("this is not a usable regular expression: {reason}"));
        faulty.push("pattern");
    }
    if let Some(format) = schema["format"].as_str().filter(|format| !FORMATS.contains(format)) {
        let fault = report.fault(&at.join("format"), format!("there is no format `{format}`"));
        let known = FORMATS.iter().copied();
        fault.suggest(format, known.clone()).help(format!("the formats are {}", quoted(known)));
    }
    if let Some(keywords) = schema.as_object_mut() {
        keywords.retain(|key, _| !faulty.contains(&key.as_str()));
    }
    faulty.is_empty()
}

/// Gives `schema` its `enum`, and a type if it has none.
pub(super) fn add_options(schema: &mut Value, entries: &[Entry], at: &Pointer, report: &mut Report) {
    if entries.is_empty() {
        report.fault(at, "there are no options, so no value would be allowed");
        return;
    }
    let place = |(index, entry): (usize, &Entry)| match entry {
        Entry::Bare(Bare(value)) => Some((value.clone(), at.join(index))),
        Entry::Labelled(Labelled { value: Some(value), .. }) => Some((value.clone(), at.join(index).join("value"))),
        Entry::Labelled(Labelled { label: Some(label), .. }) => {
            Some((label.trim().into(), at.join(index).join("label")))
        }
        Entry::Labelled(_) => {
            report.fault(&at.join(index).join("value"), "an option needs `value` or `label`");
            None
        }
    };
    let given: Vec<_> = entries.iter().enumerate().filter_map(place).collect();
    if schema["type"].is_null() {
        let all = |name: &&str| given.iter().all(|(value, _)| has_type(value, &json!({ "type": [name, "null"] })));
        let name = ["boolean", "integer", "number"].into_iter().find(all).unwrap_or("string");
        schema["type"] = name.into();
        let respelt = |(value, at): &&(Value, Pointer)| is_respelt(value, at, report);
        if let Some((value, at)) = given.iter().find(respelt).filter(|_| name != "string") {
            let message = format!("`{}` may be text, or the number {value}", report.spelling(at, value));
            report.fault(at, message).help("say which with `type: string` or `type: number`");
        }
    }
    if given.iter().any(|(value, _)| value.is_null())
        && let Some(keywords) = schema.as_object_mut()
    {
        allow_null(keywords);
    }
    let mut seen = std::collections::HashSet::new();
    let mut values = Vec::new();
    for (value, at) in given {
        match admit(&value, schema, "this option", &at, report) {
            Some(value) if seen.insert(value.to_string()) => values.push(value),
            Some(_) => drop(report.fault(&at, "this option is given twice")),
            None => {}
        }
    }
    if values.len() == entries.len() {
        schema["enum"] = values.into();
    }
}

/// Gives options the labels and descriptions that their entries declare.
pub(super) fn label(options: &mut [Choice], entries: &[Entry]) {
    let entries = entries.iter().filter(|entry| !matches!(entry, Entry::Bare(Bare(Value::Null))));
    for (option, entry) in options.iter_mut().zip(entries) {
        let Entry::Labelled(Labelled { label, description, .. }) = entry else { continue };
        if let Some(label) = label {
            label.trim().clone_into(&mut option.label);
        }
        option.description = description.as_deref().map(str::trim).filter(|text| !text.is_empty()).map(str::to_owned);
    }
}

/// A number that would not be written back as the file has it.
fn is_respelt(value: &Value, at: &Pointer, report: &Report) -> bool {
    value.as_number().is_some_and(|number| report.spelling(at, value) != number.to_string())
}

/// `value` in the schema's type, if it keeps the schema's rules.
pub(super) fn admit(value: &Value, schema: &Value, what: &str, at: &Pointer, report: &mut Report) -> Option<Value> {
    let Some(mut value) = reread(value, schema, at, report) else {
        report.fault(at, format!("{what} must be {}", types_in_words(&[schema])));
        return None;
    };
    // Where text is allowed, `1.10` stays as it is written. An untyped parameter is advertised as text.
    if has_type(&json!(""), schema) && is_respelt(&value, at, report) {
        value = report.spelling(at, &value).into();
    }
    for (name, part) in value.as_object_mut().into_iter().flatten() {
        *part = match schema["properties"].get(name).filter(|_| !part.is_null()) {
            Some(schema) => admit(part, schema, "this value", &at.join(name), report)?,
            None => with_spelling_kept(part, &at.join(name), report),
        };
    }
    for (index, item) in value.as_array_mut().into_iter().flatten().enumerate() {
        *item = admit(item, &schema["items"], "this item", &at.join(index), report)?;
    }
    let is_value = |option: &Value| *option == value || (value.is_number() && option.as_f64() == value.as_f64());
    if schema["enum"].as_array().is_some_and(|options| !options.iter().any(is_value)) {
        let fault = report.fault(at, format!("{what} is not one of the options"));
        fault.suggest(value.as_str().unwrap_or_default(), words(&schema["enum"]));
        return None;
    }
    // Building a validator is the dearest step of loading, and most values have no rule to break.
    let mut rules = KEYWORDS.iter().flat_map(|(_, keywords)| *keywords).filter(|keyword| schema.get(keyword).is_some());
    let is_empty_list = value.as_array().is_some_and(Vec::is_empty);
    if rules.any(|rule| !is_empty_list || *rule == "minItems")
        && let Ok(validator) = compile(schema)
        && let Err(error) = validator.validate(&value)
    {
        report.fault(at, format!("{what} breaks the parameter's own rules: {error}"));
        return None;
    }
    Some(value)
}
