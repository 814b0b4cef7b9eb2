//! What a source's `overrides` change in an imported tool.

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Field, Prominence, Purpose, Tool, compile, elicitation, parameter_schema};
use crate::declaration::{self, Narrowing, Parameter, Pointer, Report, Required};

/// `raw` has the shape of a tool's declaration.
pub(super) fn apply(tool: &mut Tool, mut raw: Value, at: &Pointer, report: &mut Report) {
    let narrowing = Narrowing::deserialize(&raw).unwrap_or_default();
    if let Some(keys) = raw.as_object_mut() {
        keys.retain(|key, _| !["from", "fixed", "expose"].contains(&key.as_str()));
    }
    let as_declared = Field::flatten(&tool.schema);
    let mut paths = Vec::new();
    let parameters = raw.get_mut("parameters").and_then(Value::as_array_mut);
    for (index, parameter) in parameters.into_iter().flatten().enumerate() {
        let at = at.join("parameters").join(index);
        let name = parameter["name"].as_str().unwrap_or_default();
        let path = tool.fields.iter().find_map(|field| {
            (1..=field.path.len()).map(|steps| &field.path[..steps]).find(|path| path.join(".") == name)
        });
        match path {
            Some(path) => inherit_types(parameter, node(&mut tool.schema, path), &at, report),
            None => {
                let fault = report.fault(&at.join("name"), format!("`{name}` is not a parameter of `{}`", tool.name));
                fault.suggest(name, tool.fields.iter().map(|field| field.name.as_str()));
            }
        }
        paths.push(path.map(<[String]>::to_vec));
    }
    let Ok(declared) = declaration::Tool::deserialize(&raw).map_err(|error| report.fault(at, error.to_string())) else {
        return;
    };
    for (index, (parameter, path)) in declared.parameters.iter().flatten().zip(&paths).enumerate() {
        if let Some(path) = path {
            reshape(&mut tool.schema, path, parameter, &at.join("parameters").join(index), report);
        }
    }
    if let Some(config) = &declared.elicitation_config {
        elicitation::extend_schema(&mut tool.schema, config, &at.join("elicitation_config"), report);
    }
    let imported = std::mem::replace(&mut tool.fields, Field::flatten(&tool.schema));
    for field in &mut tool.fields {
        let Some(before) = imported.iter().find(|before| before.path == field.path) else { continue };
        // An importer may know more of a field than its schema says.
        if as_declared.iter().any(|own| own.path == field.path && own.need == field.need) {
            field.need = before.need;
        }
        if before.schema == field.schema {
            *field = Field { need: field.need, ..before.clone() };
        } else {
            if field.default.is_none() && field.options == before.options {
                field.default.clone_from(&before.default);
            }
            field.sensitive |= before.sensitive;
            field.nullable |= before.nullable;
            field.remember = before.remember;
            field.title.clone_from(&before.title);
        }
    }
    // A parameter that an override speaks of is meant for people.
    for field in &mut tool.fields {
        field.is_folded &= !paths.contains(&Some(field.path.clone()))
            && !narrowing.expose.iter().flatten().any(|name| *name == field.name);
    }
    compile::refine(tool, &declared, at, report);
    super::narrowing::apply(tool, &narrowing, at, report);
    if let Some(purpose) = &mut tool.purpose {
        if declared.title.is_some() {
            purpose.name = Purpose::name_from(&tool.title);
        }
        if declared.description.is_some() {
            purpose.summary.clone_from(&tool.description);
        }
        if declared.title.is_some() || declared.description.is_some() || declared.examples.is_some() {
            purpose.prominence = Prominence::Chosen;
        }
        purpose.listers.retain(|lister| !paths.iter().flatten().any(|path| path[0] == lister.field));
    }
    super::files::refuse_for_mcp_server(tool, at, report);
    if tool.host().is_none() && tool.fields.iter().any(|field| field.remember) {
        report.fault(at, "`remember` keeps a secret for a request's host, and this tool has none");
    }
}

/// The schema at a field's path, or at the start of one.
fn node<'a>(schema: &'a mut Value, path: &[String]) -> &'a mut Value {
    path.iter().fold(schema, |schema, step| &mut schema["properties"][step])
}

/// An override seldom repeats the type, which its options and its default are read by.
fn inherit_types(parameter: &mut Value, imported: &Value, at: &Pointer, report: &mut Report) {
    if let (Some(rules), Some(declared)) = (imported.get(crate::file::KEYWORD), parameter.as_object_mut()) {
        declared.entry("type").or_insert("file".into());
        declared.entry("accept").or_insert(rules["accept"].clone());
    }
    if parameter.get("type").is_none() && declaration::Types::deserialize(&imported["type"]).is_ok() {
        parameter["type"] = imported["type"].clone();
    }
    if imported["items"].is_object() && (parameter.get("items").is_some() || parameter.get("enum").is_some()) {
        inherit_types(&mut parameter["items"], &imported["items"], &at.join("items"), report);
    }
    for (name, part) in parameter.get_mut("properties").and_then(Value::as_object_mut).into_iter().flatten() {
        let at = at.join("properties").join(name);
        match imported["properties"].get(name) {
            Some(imported) => inherit_types(part, imported, &at, report),
            None => {
                let known = imported["properties"].as_object().into_iter().flatten().map(|(name, _)| name.as_str());
                report.fault(&at, format!("it has no property `{name}`")).on_key().suggest(name, known);
            }
        }
    }
}

fn reshape(schema: &mut Value, path: &[String], parameter: &Parameter, at: &Pointer, report: &mut Report) {
    let Some((name, parent)) = path.split_last() else { return };
    let own = node(schema, path);
    merge(own, parameter_schema::build(parameter, at, report));
    if let Some(default) = &parameter.default {
        parameter_schema::admit(default, own, "the default", &at.join("default"), report);
    }
    set_required(node(schema, parent), name, parameter);
}

fn set_required(object: &mut Value, name: &str, parameter: &Parameter) {
    if let Some(Required::Itself(is_required)) = parameter.required {
        let mut names = object["required"].as_array().cloned().unwrap_or_default();
        names.retain(|other| other != name);
        names.extend(is_required.then(|| json!(name)));
        object["required"] = names.into();
    }
    for (key, part) in parameter.properties.iter().flatten() {
        set_required(&mut object["properties"][name], key, part);
    }
}

fn merge(imported: &mut Value, declared: Value) {
    let (Value::Object(entries), Value::Object(declared)) = (&mut *imported, &declared) else {
        *imported = declared;
        return;
    };
    for (key, value) in declared {
        match (key.as_str(), entries.entry(key).or_insert(Value::Null), value) {
            ("required", Value::Array(names), Value::Array(more)) => {
                names.retain(|name| !more.contains(name));
                names.extend(more.iter().cloned());
            }
            (_, own, _) => merge(own, value.clone()),
        }
    }
}
