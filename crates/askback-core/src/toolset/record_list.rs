//! `type: list_records`: which of a user's records a tool lists, and the result that they make.

use serde_json::{Value, json};

use super::{Action, Field, Need, Tool, Toolset, Translations};
use crate::{
    declaration::{self, Pointer, Report},
    text::quoted,
    value::{self, Arguments},
};

/// What a `list_records` tool lists.
#[derive(Clone, Debug)]
pub struct RecordList {
    /// The name of the `record` tool that saves them.
    pub of: String,
    /// That tool's fields.
    pub(crate) fields: Vec<Field>,
    /// That tool's translations, which have the words for those fields.
    pub(crate) translations: Translations,
}

impl RecordList {
    /// The most records in the result of a call.
    pub const MOST_SHOWN: usize = 50;

    /// The field that people call a record by: the first required text, or else the first text.
    pub(crate) fn label(&self) -> Option<&Field> {
        let mut texts = self.fields.iter().filter(|field| field.takes_any_text() && !field.list && !field.sensitive);
        texts.clone().find(|field| field.need == Need::Required).or_else(|| texts.next())
    }

    /// Whether a call of `tool` with these `arguments` lists the record that has the values `saved`.
    pub fn includes(tool: &Tool, arguments: &Arguments, saved: &Arguments) -> bool {
        tool.fields.iter().all(|field| {
            let Some(sought) = value::at(arguments, &field.path).filter(|sought| !value::is_blank(sought)) else {
                return true;
            };
            let held = value::at(saved, &field.path).map(value::items).unwrap_or_default();
            value::items(sought).iter().any(|sought| held.iter().any(|held| is_match(field, sought, held)))
        })
    }

    /// A record as an item of the result. A saved value that is called `id` takes the place of the record's own.
    pub fn item(id: String, saved: Arguments) -> Value {
        let mut item = Arguments::from_iter([("id".to_owned(), id.into())]);
        item.extend(saved);
        item.into()
    }

    /// The result of a call. `has_more` says that older records may have been left out.
    pub fn result(items: Vec<Value>, has_more: bool) -> Value {
        let mut result = json!({"items": [], "has_more": has_more});
        result["items"] = items.into();
        result
    }
}

/// Free text is found by any part of it, in any case. Other values must be equal.
fn is_match(field: &Field, sought: &Value, held: &Value) -> bool {
    match (sought, held) {
        (Value::String(sought), Value::String(held)) if field.options.is_empty() => {
            held.to_lowercase().contains(&sought.trim().to_lowercase())
        }
        _ => value::text(sought) == value::text(held),
    }
}

/// Gives each `list_records` tool of a file the fields of the tool that its `of` names.
pub(super) fn link(toolset: &mut Toolset, declared: &[declaration::Tool], at: &Pointer, report: &mut Report) {
    for (index, declared) in declared.iter().enumerate() {
        let Some((name, of)) = declared.name.as_ref().zip(declared.of.as_ref()) else { continue };
        if declared.r#type != Some(declaration::ToolType::ListRecords) {
            continue;
        }
        let at = at.join(index);
        let Some(fields) = saved_fields(toolset, of, &at.join("of"), report) else { continue };
        let saved_names = || fields.iter().map(|field| field.path[0].as_str());
        for (index, parameter) in declared.parameters.iter().flatten().enumerate() {
            if let Some(name) = parameter.name.as_ref().filter(|name| !saved_names().any(|saved| saved == *name)) {
                let message = format!("`{name}` can't narrow the list, since it is not a parameter of `{of}`");
                let fault = report.fault(&at.join("parameters").join(index).join("name"), message);
                fault.suggest(name, saved_names()).help(format!("its parameters are {}", quoted(saved_names())));
            }
        }
        let translations = toolset.tools[of].translations.clone();
        if let Some(tool) = toolset.tools.get_mut(name) {
            std::sync::Arc::make_mut(tool).action =
                Action::ListRecords(RecordList { of: of.clone(), fields, translations });
        }
    }
}

fn saved_fields(toolset: &Toolset, of: &str, at: &Pointer, report: &mut Report) -> Option<Vec<Field>> {
    let saves = |tool: &Tool| matches!(tool.action, Action::Record);
    let message = match toolset.tools.get(of) {
        Some(tool) if saves(tool) => return Some(tool.fields.clone()),
        Some(_) => format!("`{of}` is not a `record` tool, so it has no records to list"),
        None => format!("there is no tool called `{of}` in this file"),
    };
    let savers = || toolset.tools.values().filter(|tool| saves(tool)).map(|tool| tool.name.as_str());
    let fault = report.fault(at, message).suggest(of, savers());
    if savers().next().is_some() {
        fault.help(format!("the `record` tools are {}", quoted(savers())));
    }
    None
}
