//! `fixed` and `expose`: an imported tool with fewer parameters than its operation.

use serde_json::Value;

use super::{Field, Need, Tool};
use crate::declaration::{Narrowing, Pointer, Report, with_spelling_kept};

/// Takes out the fields that are fixed or not exposed. Conditions still see the fixed values.
pub(super) fn apply(tool: &mut Tool, declared: &Narrowing, at: &Pointer, report: &mut Report) {
    for (name, raw) in declared.fixed.iter().flatten() {
        let at = at.join("fixed").join(name);
        fix(tool, name, &with_spelling_kept(raw, &at, report), &at, report);
    }
    let Some(exposed) = &declared.expose else { return };
    let at = at.join("expose");
    let is_under =
        |field: &Field, name: &String| (1..=field.path.len()).any(|steps| field.path[..steps].join(".") == *name);
    for (index, name) in exposed.iter().enumerate() {
        if tool.fixed.iter().any(|(field, _)| field.name == *name) {
            report.fault(&at.join(index), format!("`{name}` is fixed, so it can't be exposed"));
        } else if !tool.fields.iter().any(|field| is_under(field, name)) {
            refuse_name(tool, name, &at.join(index), report);
        }
    }
    let is_hidden = |field: &&Field| !field.remember && !exposed.iter().any(|name| is_under(field, name));
    for field in tool.fields.iter().filter(is_hidden).cloned().collect::<Vec<_>>() {
        remove(tool, &field);
        match field.default.clone() {
            Some(default) if field.path.len() == 1 || field.need == Need::Required => tool.fixed.push((field, default)),
            _ if field.need == Need::Required => {
                let fault = report.fault(&at, format!("`{}` needs `{}`", tool.name, field.name)).on_key();
                fault.help("add it here, or give it a value in `fixed`");
            }
            _ => {}
        }
    }
    tool.open_schema = None;
}

fn fix(tool: &mut Tool, name: &str, raw: &Value, at: &Pointer, report: &mut Report) {
    let Some(field) = tool.field(name) else {
        let is_object = tool.fields.iter().any(|field| field.name.starts_with(&format!("{name}.")));
        return match raw.as_object().filter(|_| is_object) {
            Some(parts) => {
                parts.iter().for_each(|(key, part)| fix(tool, &format!("{name}.{key}"), part, &at.join(key), report))
            }
            None => refuse_name(tool, name, at, report),
        };
    };
    let field = field.lookup.as_ref().map_or(field, |lookup| &lookup.declared).clone();
    if field.sensitive || field.takes_files() {
        report
            .fault(at, "a secret or a file can't be fixed")
            .on_key()
            .help("a shared credential goes in the source's `headers`");
        return;
    }
    let raw = if raw.is_number() && field.takes_any_text() { report.spelling(at, raw).into() } else { raw.clone() };
    match field.read(&field.options, &raw) {
        Ok(value) => {
            remove(tool, &field);
            tool.fixed.push((field, value));
        }
        Err(invalid) => drop(report.fault(at, format!("`{name}` can't be fixed to this. {invalid}"))),
    }
}

fn refuse_name(tool: &Tool, name: &str, at: &Pointer, report: &mut Report) {
    let fault = report.fault(at, format!("`{name}` is not a parameter of `{}`", tool.name));
    fault.suggest(name, tool.fields.iter().map(|field| field.name.as_str()));
}

fn remove(tool: &mut Tool, field: &Field) {
    tool.fields.retain(|other| other.name != field.name);
    remove_from_schema(&mut tool.schema, &field.path);
}

/// An object goes with its last property.
fn remove_from_schema(object: &mut Value, path: &[String]) {
    let Some((name, rest)) = path.split_first() else { return };
    let Some(properties) = object.get_mut("properties").and_then(Value::as_object_mut) else { return };
    if let Some(inner) = properties.get_mut(name).filter(|_| !rest.is_empty()) {
        remove_from_schema(inner, rest);
        if inner["properties"].as_object().is_some_and(|left| !left.is_empty()) {
            return;
        }
    }
    properties.shift_remove(name);
    if let Some(required) = object.get_mut("required").and_then(Value::as_array_mut) {
        required.retain(|other| other != name);
    }
}
