//! A tool's parameters as one JSON Schema and a list of fields, each with how it is asked for.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::{Ask, Field, Need, parameter_schema};
use crate::declaration::{Names, Parameter, Pointer, Report, Required, is_read};
use crate::template::Expression;

/// The schema of a tool's arguments.
pub(super) fn schema(parameters: &[Parameter], at: &Pointer, report: &mut Report) -> Value {
    let mut schema = json!({ "type": "object", "properties": {} });
    let mut required = Vec::new();
    for (index, parameter) in parameters.iter().enumerate() {
        let at = at.join(index);
        let own = parameter_schema::build(parameter, &at, report);
        match &parameter.name {
            None => drop(report.fault(&at.join("name"), "a parameter needs `name`")),
            Some(name) if schema["properties"].get(name).is_some() => {
                report.fault(&at.join("name"), format!("there is already a parameter called `{name}`"));
            }
            Some(name) => {
                check_name(name, &at.join("name"), report);
                schema["properties"][name] = own;
                required.extend(matches!(parameter.required, Some(Required::Itself(true))).then_some(name));
            }
        }
    }
    if !required.is_empty() {
        schema["required"] = json!(required);
    }
    schema
}

/// A dot would make a field's name look like a nested one's.
pub(super) fn check_name(name: &str, at: &Pointer, report: &mut Report) {
    if name.is_empty() || name.contains(|letter: char| letter == '.' || letter.is_whitespace() || letter.is_control()) {
        report.fault(at, format!("`{name}` can't be a parameter's name")).help("use a name with no dots or spaces");
    }
}

/// Gives `fields` what their declarations say beyond JSON Schema.
pub(super) fn describe(
    fields: &mut [Field],
    schema: &Value,
    parameters: &[Parameter],
    names: &Names,
    at: &Pointer,
    report: &mut Report,
) {
    let mut walk = Walk::new(fields, schema, names, report);
    for (index, parameter) in parameters.iter().enumerate() {
        if let Some(name) = &parameter.name {
            walk.visit(parameter, name, &Inherited::default(), &at.join(index));
        }
    }
    walk.check_cycles();
}

/// What an object passes on to its properties.
#[derive(Default)]
struct Inherited {
    ask: Option<Ask>,
    recommended: bool,
    when: Option<(Expression, Pointer)>,
    default: Value,
}

struct Walk<'a> {
    fields: &'a mut [Field],
    /// The tool's schema.
    schema: &'a Value,
    index: HashMap<String, usize>,
    names: &'a Names,
    report: &'a mut Report,
    /// Each field that has a `when`, and where that is declared.
    conditions: Vec<(usize, Pointer)>,
}

impl<'a> Walk<'a> {
    fn new(fields: &'a mut [Field], schema: &'a Value, names: &'a Names, report: &'a mut Report) -> Self {
        let index = fields.iter().enumerate().map(|(index, field)| (field.name.clone(), index)).collect();
        Self { fields, schema, index, names, report, conditions: Vec::new() }
    }

    fn visit(&mut self, parameter: &Parameter, name: &str, above: &Inherited, at: &Pointer) {
        let when_at = at.join("when");
        let when =
            parameter.when.as_ref().and_then(|source| self.names.with_user().expression(source, &when_at, self.report));
        let given = &above.default[name.rsplit('.').next().unwrap_or(name)];
        // There its default has been read in the types of its properties.
        let own_schema = name.split('.').fold(self.schema, |schema, step| &schema["properties"][step]);
        let own = Inherited {
            ask: parameter.ask.or(above.ask),
            recommended: parameter.recommended.unwrap_or(above.recommended),
            when: match (&above.when, when) {
                (Some((outer, _)), Some(inner)) => Some((outer.and(&inner), when_at)),
                (outer, inner) => inner.map(|inner| (inner, when_at)).or(outer.clone()),
            },
            default: if parameter.default.is_some() { own_schema["default"].clone() } else { given.clone() },
        };
        if let Some(&index) = self.index.get(name) {
            match parameter.items.as_deref().filter(|_| self.fields[index].has_rows()) {
                Some(items) => self.describe_columns(index, items, &at.join("items")),
                None => self.refuse_asking_within(parameter, at),
            }
            self.conditions.extend(own.when.as_ref().map(|(_, at)| (index, at.clone())));
            apply(&mut self.fields[index], parameter, own);
            self.fields[index].refers_to.clone_from(&parameter.refers_to);
            if let Some(declared) = &parameter.choices {
                super::choices::apply(&mut self.fields[index], declared, self.names, &at.join("choices"), self.report);
            }
            return;
        }
        if parameter.choices.is_some() {
            self.report.fault(&at.join("choices"), "an object has no `choices`").on_key().help("move it to a property");
        }
        if parameter.question.is_some() {
            let fault = self.report.fault(&at.join("question"), "an object is asked for one property at a time");
            fault.on_key().help("give each property its own `question`");
        }
        for (key, child) in parameter.properties.iter().flatten() {
            let at = at.join("properties").join(key);
            check_name(key, &at, self.report);
            self.visit(child, &format!("{name}.{key}"), &own, &at);
        }
    }

    /// The properties of a row are declared like parameters. Their templates see the row, and the tool's other values.
    fn describe_columns(&mut self, index: usize, items: &Parameter, at: &Pointer) {
        let Field { columns, schema, .. } = &mut self.fields[index];
        let names = self.names.with_columns(columns.iter().map(|column| column.name.clone()));
        let mut walk = Walk::new(columns, &schema["items"], &names, self.report);
        for (key, property) in items.properties.iter().flatten() {
            let at = at.join("properties").join(key);
            let unfit = [
                ("sensitive", property.sensitive == Some(true)),
                ("remember", property.remember.is_some()),
                ("refers_to", property.refers_to.is_some()),
            ];
            for (key, _) in unfit.iter().filter(|(_, is_given)| *is_given) {
                let fault = walk.report.fault(&at.join(key), format!("`{key}` can't be set for one column of a table"));
                fault.on_key().help("move it to the parameter");
            }
            walk.visit(property, key, &Inherited::default(), &at);
        }
        walk.check_cycles();
        // Whether such a cell is needed depends on its row, which the list's own schema can't say.
        for column in columns.iter().filter(|column| column.when.is_some()) {
            let Some((name, parent)) = column.path.split_last() else { continue };
            let object = parent.iter().fold(&mut schema["items"], |object, step| &mut object["properties"][step]);
            if let Some(Value::Array(required)) = object.get_mut("required") {
                required.retain(|other| other != name);
            }
        }
    }

    /// The items of a list and the parts of a free-form object are no fields, so these keys would do nothing.
    fn refuse_asking_within(&mut self, parameter: &Parameter, at: &Pointer) {
        let items = parameter.items.iter().map(|items| (&**items, at.join("items")));
        let properties =
            parameter.properties.iter().flatten().map(|(key, child)| (child, at.join("properties").join(key)));
        for (inner, at) in items.chain(properties) {
            let keys = [
                ("question", inner.question.is_some()),
                ("recommended", inner.recommended.is_some()),
                ("choices", inner.choices.is_some()),
                ("refers_to", inner.refers_to.is_some()),
                ("ask", inner.ask.is_some()),
                ("when", inner.when.is_some()),
                ("sensitive", inner.sensitive.is_some()),
                ("remember", inner.remember.is_some()),
            ];
            for (key, _) in keys.iter().filter(|(_, is_given)| *is_given) {
                let fault = self
                    .report
                    .fault(&at.join(key), format!("`{key}` does nothing inside a value that is asked for whole"));
                fault.on_key().help("move it to the parameter");
            }
            self.refuse_asking_within(inner, &at);
        }
    }

    /// Sets aside conditions that wait for no other until none is left, or only circles and what hangs on them.
    fn check_cycles(&mut self) {
        let reads = |from: usize, to: usize| {
            self.fields[from].when.as_ref().is_some_and(|when| is_read(&self.fields[to].name, when.paths()))
        };
        let open = &mut self.conditions;
        loop {
            let before: Vec<_> = open.iter().map(|(index, _)| *index).collect();
            open.retain(|(own, _)| {
                before.iter().any(|other| reads(*own, *other)) && before.iter().any(|other| reads(*other, *own))
            });
            if open.len() == before.len() {
                break;
            }
        }
        for (index, at) in open {
            let name = &self.fields[*index].name;
            let fault = self.report.fault(at, format!("whether `{name}` applies depends on `{name}` itself"));
            fault.help("a `when` can't read its own parameter, even by way of another's `when`");
        }
    }
}

fn apply(field: &mut Field, parameter: &Parameter, own: Inherited) {
    field.question = parameter.question.as_deref().map(|question| question.trim().to_owned());
    field.ask = own.ask.unwrap_or_default();
    field.ask_declared = own.ask.is_some();
    field.nullable = parameter.nullable.unwrap_or(field.nullable);
    field.when = own.when.map(|(when, _)| when);
    if own.recommended && field.need == Need::Optional {
        field.need = Need::Recommended;
    }
    field.default = field.default.take().or(Some(own.default).filter(|default| !default.is_null()));
    let entries = parameter.r#enum.as_ref().or(parameter.items.as_ref().and_then(|items| items.r#enum.as_ref()));
    parameter_schema::label(&mut field.options, entries.map_or(&[], Vec::as_slice));
}
