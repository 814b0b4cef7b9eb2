//! `computed`: values that follow from a tool's arguments, such as the total of its rows.

use std::borrow::Cow;

use indexmap::IndexMap;
use serde_json::Value;

use super::{Need, Tool};
use crate::{
    declaration::{Names, Pointer, Report, is_read},
    template::{Expression, Scope, Template, TemplateError},
    text::title_from,
    value::{self, Arguments},
};

/// A sum of prices is right to this many digits. The rest is noise from binary fractions, as in 0.1 + 0.2.
const SIGNIFICANT_DIGITS: usize = 14;

/// One value that is worked out, and never asked for.
#[derive(Clone, Debug)]
pub struct Computed {
    /// What conditions and templates call it.
    pub name: String,
    /// Its name for people.
    pub title: String,
    formula: Template,
    /// The same formula, which can tell whether its value rests on one that is absent.
    expression: Expression,
}

/// Gives `tool` its computed values, and returns `names` with theirs. Each may read those before it.
pub(super) fn compile(
    tool: &mut Tool,
    declared: &IndexMap<String, String>,
    mut names: Names,
    at: &Pointer,
    report: &mut Report,
) -> Names {
    for (name, source) in declared {
        let at = at.join(name);
        let is_word =
            !name.starts_with(char::is_numeric) && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        if name.is_empty() || !is_word || ["result", "user"].contains(&name.as_str()) {
            let fault = report.fault(&at, format!("`{name}` can't be the name of a computed value")).on_key();
            fault.help("use letters, digits and `_`, and neither `result` nor `user`");
        } else if tool.fields.iter().any(|field| field.path[0] == *name) {
            report.fault(&at, format!("there is already a parameter called `{name}`")).on_key();
        } else if let Some(expression) = names.expression(source, &at, report) {
            let formula = Template::with_work_limit(&format!("{{{{ {source} }}}}"), report.options.template_work).ok();
            tool.computed.extend(formula.map(|formula| Computed {
                name: name.clone(),
                title: title_from(name),
                formula,
                expression,
            }));
        }
        names = names.with_computed(name);
    }
    names
}

impl Tool {
    /// Adds each computed value that can be worked out to `arguments`.
    pub(crate) fn add_computed(&self, arguments: &mut Arguments) -> Result<(), TemplateError> {
        for Computed { name, formula, .. } in &self.computed {
            let mut read = self.fields.iter().filter(|field| is_read(&field.name, formula.paths()));
            // The sum of rows that aren't there yet is not 0.
            if read.any(|field| field.need == Need::Required && value::at(arguments, &field.path).is_none()) {
                continue;
            }
            match formula.evaluate(arguments)? {
                Value::Null => {}
                result => drop(arguments.insert(name.clone(), without_noise(result))),
            }
        }
        Ok(())
    }

    /// Whether a `confirm` or `approval` condition holds, or can't be decided.
    ///
    /// A computed value that rests on an absent one decides nothing, just as its formula wouldn't in its place.
    pub(crate) fn may_need(&self, condition: &Expression, scope: &Scope) -> bool {
        let mut certain = Cow::Borrowed(scope);
        let mut undecided = Vec::new();
        for Computed { name, expression, .. } in &self.computed {
            if expression.verdict_without(&undecided, &certain).is_none() {
                certain.to_mut().shift_remove(name);
                undecided.push(name.as_str());
            }
        }
        condition.verdict_without(&undecided, &certain) != Some(false)
    }

    /// `arguments` less the computed values, for an action that has no template to place them with.
    pub fn without_computed(&self, mut arguments: Arguments) -> Arguments {
        arguments.retain(|name, _| self.computed.iter().all(|computed| computed.name != *name));
        arguments
    }
}

fn without_noise(result: Value) -> Value {
    let Some(float) = result.as_f64().filter(|_| result.is_f64()) else { return result };
    let rounded: f64 = format!("{float:.*e}", SIGNIFICANT_DIGITS - 1).parse().unwrap_or(float);
    // As text, a whole number has no point.
    serde_json::from_str(&rounded.to_string()).unwrap_or(result)
}
