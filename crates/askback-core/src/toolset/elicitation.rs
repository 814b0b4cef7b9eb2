//! `elicitation_config`: a question that is always put to the user, and the fields that only they may fill.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::shaping::{ANSWERS, ITEM};
use super::{Ask, Control, Elicited, Field, Kind, Need, Tool, parameter_schema, parameters};
use crate::declaration::{
    Condition, Elicitation, ElicitedField, Entry, Names, Options, Pointer, Report, Text, Type, is_read,
};
use crate::template::Template;

/// Adds the question's fields to the schema of the arguments, on top of the parameters of the same names.
pub(super) fn extend_schema(schema: &mut Value, config: &Elicitation, at: &Pointer, report: &mut Report) {
    if config.fields.as_ref().is_some_and(Vec::is_empty) {
        report.fault(&at.join("fields"), "a question needs at least one field");
    }
    let mut seen = Vec::new();
    for (name, declared, at) in fields(config, at) {
        if seen.contains(&name) {
            report.fault(&at.join("field_name"), format!("there is already a field called `{name}`"));
            continue;
        }
        seen.push(name);
        parameters::check_name(name, &at.join("field_name"), report);
        let own = &mut schema["properties"][name];
        *own = field_schema(own.take(), declared, &at, report);
        if let Some(is_required) = declared.required {
            let others = schema["required"].as_array().into_iter().flatten().filter(|other| *other != name);
            schema["required"] = others.cloned().chain(is_required.then(|| name.into())).collect();
        }
    }
    if let Some(keywords) = schema.as_object_mut() {
        keywords.retain(|_, value| *value != json!([]));
    }
}

/// Gives the tool its question, and marks the question's fields and the parameters that it reads.
pub(super) fn apply(tool: &mut Tool, config: &Elicitation, names: &Names, at: &Pointer, report: &mut Report) {
    let mut texts = Texts { names: names.clone(), read: Vec::new(), report };
    tool.question = config.message.as_ref().and_then(|text| texts.compile(text, at.join("message")));
    if let Some(list) = &config.for_each {
        texts.names = names.with(ITEM);
        texts.read.push(([list.clone()].into(), at.join("for_each")));
        tool.shaping.for_each = Some(list.clone());
    }
    for (name, declared, at) in fields(config, at) {
        let Some(index) = tool.fields.iter().position(|field| field.name == name) else { continue };
        let mut field = tool.fields.remove(index);
        let label = declared.description.as_ref().and_then(|text| texts.compile(text, at.join("description")));
        let options = match &declared.enum_values {
            Some(Options::Text(text @ Text::Jinja(_))) => texts.compile(text, at.join("enum_values")),
            _ => None,
        };
        let title = declared.title.as_ref().and_then(|text| texts.compile(text, at.join("title")));
        tool.shaping.titles.extend(title.map(|title| (name.to_owned(), title)));
        if let Some(source) = declared.multiple.as_ref().and_then(Condition::source) {
            let at = at.join("multiple");
            if field.list || (declared.enum_values.is_none() && field.options.is_empty()) {
                texts.report.fault(&at, "`multiple` is for a field that takes one of some options").on_key();
            } else if let Some(when) = texts.names.expression(source, &at, texts.report) {
                texts.read.push((when.paths().clone(), at));
                tool.shaping.multiple.insert(name.to_owned(), when);
            }
        }
        with_entries(declared, |entries| parameter_schema::label(&mut field.options, entries));
        let control = control(&field, declared, &at, texts.report);
        tool.fields.push(Field { ask: Ask::Always, elicited: Some(Elicited { control, label, options }), ..field });
    }
    for (paths, at) in &texts.read {
        for field in tool.fields.iter_mut().filter(|field| is_read(&field.name, paths)) {
            if field.elicited.is_some() {
                let message = format!("the question can't show `{}`, which is its answer", field.name);
                texts.report.fault(at, message).on(&field.name);
            }
            (field.ask, field.need) = (Ask::Never, Need::Required);
        }
    }
    if let Some(list) = &config.for_each {
        check_repeated(tool, list, names, &at.join("for_each"), report);
    }
}

/// Compiles a question's texts, and notes what each reads.
struct Texts<'a> {
    names: Names,
    read: Vec<(BTreeSet<String>, Pointer)>,
    report: &'a mut Report,
}

impl Texts<'_> {
    fn compile(&mut self, text: &Text, at: Pointer) -> Option<Template> {
        match text {
            Text::Literal(text) => Some(Template::literal(text.trim())),
            Text::Jinja(jinja) => {
                let at = at.join("template");
                let template = self.names.template(jinja.template.as_ref()?, &at, self.report)?;
                self.read.push((template.paths().clone(), at));
                Some(template)
            }
        }
    }
}

fn check_repeated(tool: &Tool, list: &str, names: &Names, at: &Pointer, report: &mut Report) {
    match tool.field(list) {
        None => names.check_field(list, at, report),
        Some(field) if field.path.len() > 1 || field.schema["maxItems"].is_null() => {
            report.fault(at, format!("`{list}` must be a list with `maxItems`, and not inside an object"));
        }
        Some(_) => {}
    }
    let repeated = || tool.fields.iter().filter(|field| field.elicited.is_some());
    let is_numbered = |name: &str| {
        let (stem, number) = name.rsplit_once('_').unwrap_or_default();
        number.parse::<usize>().is_ok() && repeated().any(|field| field.name == stem)
    };
    for field in tool.fields.iter().filter(|field| field.path[0] == ANSWERS || is_numbered(&field.name)) {
        report.fault(at, format!("`for_each` takes the name `{}`", field.path[0])).help("rename the parameter");
    }
    for field in repeated().filter(|field| field.sensitive || field.default.is_some()) {
        report.fault(at, format!("`{}` is repeated, so it can't be a secret or have a `default`", field.name));
    }
}

fn fields<'a>(config: &'a Elicitation, at: &Pointer) -> impl Iterator<Item = (&'a str, &'a ElicitedField, Pointer)> {
    let at = at.join("fields");
    let declared = config.fields.iter().flatten().enumerate();
    declared.filter_map(move |(index, field)| Some((field.field_name.as_deref()?, field, at.join(index))))
}

/// Uses the fixed options: a list, or literal text that holds a JSON list.
fn with_entries(declared: &ElicitedField, with: impl FnOnce(&[Entry])) -> Option<()> {
    match declared.enum_values.as_ref()? {
        Options::List(entries) => with(entries),
        Options::Text(Text::Literal(text)) => with(&serde_json::from_str::<Vec<Entry>>(text).ok()?),
        Options::Text(Text::Jinja(_)) => {}
    }
    Some(())
}

fn field_schema(parameter: Value, declared: &ElicitedField, at: &Pointer, report: &mut Report) -> Value {
    let mut schema = if parameter.is_null() { json!({}) } else { parameter };
    if declared.field_type == Some(Type::File) || crate::file::holds_files(&schema) {
        let fault = report.fault(&at.join("field_name"), "a tool's own question can't ask for a file");
        fault.help("declare it under `parameters` alone, with `type: file`");
        return schema;
    }
    let control = declared.control_type;
    let is_list = control == Some(Control::MultiSelect) || declared.field_type == Some(Type::Array);
    let item_type = declared.field_type.filter(|name| *name != Type::Array);
    let mut set_type = |schema: &mut Value, name: Type| {
        if schema["type"].is_null() {
            schema["type"] = json!(name);
        } else if schema["type"] != json!(name) && (name != Type::Number || schema["type"] != "integer") {
            let message = format!("the field's type is {}, but its parameter's is {}", json!(name), schema["type"]);
            report.fault(&at.join("field_type"), message.replace('"', "`"));
        }
    };
    if is_list {
        set_type(&mut schema, Type::Array);
    }
    let item = if schema["type"] == "array" { &mut schema["items"] } else { &mut schema };
    match (item_type, control) {
        (Some(name), _) => set_type(item, name),
        (None, _) if !item["type"].is_null() => {}
        (None, Some(Control::BooleanField)) => set_type(item, Type::Boolean),
        (None, Some(Control::NumberField)) => set_type(item, Type::Number),
        (None, _) => set_type(item, Type::String),
    }
    match control {
        Some(Control::DatePicker) if item["format"].is_null() => item["format"] = "date".into(),
        Some(Control::PasswordField) if item["format"].is_null() && item["type"] == "string" => {
            item["format"] = "password".into()
        }
        Some(Control::TextArea) if item["format"].is_null() => item["format"] = "multiline".into(),
        _ => {}
    }
    let options_at = at.join("enum_values");
    let added = with_entries(declared, |entries| parameter_schema::add_options(item, entries, &options_at, report));
    if declared.enum_values.is_some() && added.is_none() {
        let fault = report.fault(&options_at, "plain text here must be a JSON list");
        fault.help("write a list, or `{template: ...}` for Jinja");
    }
    if item["type"] == "object" {
        report.fault(&at.join("field_name"), "no control can take an object").help("give each property its own field");
    }
    schema
}

/// The declared control if it suits the field, or the one that does.
fn control(field: &Field, declared: &ElicitedField, at: &Pointer, report: &mut Report) -> Control {
    if field.sensitive {
        return Control::PasswordField;
    }
    let has_options = declared.enum_values.is_some() || !field.options.is_empty();
    let suited = match field.kind {
        _ if has_options && field.list => Control::MultiSelect,
        _ if has_options => Control::RadioButton,
        Kind::Boolean => Control::BooleanField,
        Kind::Integer | Kind::Number => Control::NumberField,
        _ if field.format.as_deref() == Some("date") => Control::DatePicker,
        _ => Control::TextField,
    };
    let control = declared.control_type.filter(|control| *control != Control::PasswordField).unwrap_or(suited);
    let problem = match control {
        Control::RadioButton | Control::ComboBox | Control::MultiSelect if !has_options => "needs `enum_values`",
        Control::RadioButton | Control::ComboBox if field.list => "takes one option, not a list",
        Control::RadioButton | Control::ComboBox | Control::MultiSelect => return control,
        _ if declared.enum_values.is_some() => "shows no `enum_values`",
        Control::BooleanField if field.kind != Kind::Boolean => "needs `field_type: boolean`",
        Control::NumberField if !matches!(field.kind, Kind::Integer | Kind::Number) => "needs `field_type: number`",
        Control::DatePicker | Control::TextArea if field.kind != Kind::Text => "needs `field_type: string`",
        _ => return control,
    };
    if !report.is_dropped(&at.join("enum_values")) && !report.is_dropped(&at.join("field_type")) {
        report.fault(&at.join("control_type"), format!("this control {problem}"));
    }
    control
}
