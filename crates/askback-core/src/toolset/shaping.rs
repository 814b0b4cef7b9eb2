//! The parts of a scripted question that follow from the caller's arguments: how often its fields are repeated, what
//! they are called and whether they take several options.

use std::sync::Arc;

use indexmap::IndexMap;
use serde_json::{Value, json};

use super::{Control, Elicited, Field};
use crate::{
    template::{Expression, Scope, Template, TemplateError},
    value,
};

/// The argument that holds a repeated question's answers: one mapping for each item.
pub(crate) const ANSWERS: &str = "answers";
/// What a repeated field's templates call the item that they are for.
pub(super) const ITEM: &str = "item";

/// How a tool's elicited fields are made for one call.
#[derive(Clone, Debug, Default)]
pub struct Shaping {
    /// The list parameter for whose items they are repeated.
    pub(crate) for_each: Option<String>,
    /// By field name.
    pub(super) titles: IndexMap<String, Template>,
    /// By field name: it takes several options if this holds.
    pub(super) multiple: IndexMap<String, Expression>,
}

impl Shaping {
    /// Whether the fields are the same in every call.
    pub(crate) fn is_fixed(&self) -> bool {
        self.for_each.is_none() && self.titles.is_empty() && self.multiple.is_empty()
    }

    /// Whether the fields can depend on this argument.
    pub(crate) fn may_read(&self, name: &str) -> bool {
        let mut reads = self.titles.values().map(Template::reads).chain(self.multiple.values().map(Expression::reads));
        self.for_each.is_some() || reads.any(|names| names.contains(name))
    }

    /// The fields of a call with these arguments, if they are not the declared ones.
    pub(crate) fn fields(&self, declared: &[Field], mut scope: Scope) -> Result<Option<Vec<Field>>, TemplateError> {
        let Some(list) = &self.for_each else {
            let any_holds = |any: bool, when: &Expression| Ok::<_, TemplateError>(any || when.holds(&scope)?);
            if !self.multiple.values().try_fold(!self.titles.is_empty(), any_holds)? {
                return Ok(None);
            }
            return declared.iter().map(|field| self.shape(field, &scope)).collect::<Result<_, _>>().map(Some);
        };
        let (repeated, others): (Vec<_>, Vec<_>) = declared.iter().partition(|field| field.elicited.is_some());
        let mut fields: Vec<Field> = others.into_iter().cloned().collect();
        let items = scope.get(list).and_then(Value::as_array).cloned().unwrap_or_default();
        for (index, item) in items.into_iter().enumerate() {
            scope.insert(ITEM.into(), item);
            for field in &repeated {
                fields.extend(for_item(self.shape(field, &scope)?, index, &scope)?);
            }
        }
        Ok(Some(fields))
    }

    fn shape(&self, declared: &Field, scope: &Scope) -> Result<Field, TemplateError> {
        let mut field = declared.clone();
        if let Some(title) = self.titles.get(&field.name) {
            field.title = title.render(scope)?.trim().to_owned();
            field.question = field.question.or_else(|| Some(field.title.clone()));
        }
        if self.multiple.get(&field.name).map_or(Ok(false), |when| when.holds(scope))? {
            field.schema = json!({"type": "array", "items": field.schema});
            (field.list, field.validator) = (true, Arc::default());
            field.default = field.default.map(|default| json!([default]));
            field.elicited = field.elicited.map(|elicited| Elicited { control: Control::MultiSelect, ..elicited });
        }
        Ok(field)
    }
}

/// One item's copy of a field, with its templates filled in. A choice among no options is left out.
fn for_item(mut field: Field, index: usize, scope: &Scope) -> Result<Option<Field>, TemplateError> {
    if let Some(Elicited { label, options, .. }) = &mut field.elicited {
        if let Some(label) = label {
            *label = Template::literal(&label.render(scope)?);
        }
        if let Some(options) = options {
            let made = options.evaluate(scope)?;
            if value::is_blank(&made) || value::options_from(made.clone()).is_some_and(|made| made.is_empty()) {
                return Ok(None);
            }
            *options = Template::literal(&made.to_string());
        }
    }
    field.path = vec![ANSWERS.into(), index.to_string(), field.name.clone()];
    field.name = format!("{}_{}", field.name, index + 1);
    Ok(Some(field))
}

impl Field {
    /// The place, from 0, of the item that a repeated field is for.
    pub(crate) fn item(&self) -> Option<usize> {
        self.elicited.as_ref().and(self.path.get(1))?.parse().ok()
    }
}
