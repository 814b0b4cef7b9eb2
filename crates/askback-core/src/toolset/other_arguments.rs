//! Arguments that a tool's schema allows without naming them. They are held together, and only a caller can give them.

use std::sync::Arc;

use serde_json::{Value, json};

use super::{Ask, Field, Tool, is_secret_name};
use crate::value::{Arguments, OTHER_ARGUMENTS};

/// Keywords by which a schema allows properties beside its own.
const OPENERS: [&str; 7] = ["oneOf", "anyOf", "allOf", "patternProperties", "if", "dependentSchemas", "$ref"];

impl Tool {
    /// Lets callers pass what `schema` allows beside the fields. It takes effect in [`Self::add_own_fields`].
    pub(crate) fn take_other_arguments(&mut self, schema: Value) {
        self.open_schema = Some(Arc::new(schema));
    }

    /// Adds the fields that askback needs and no schema has. It is done once the others are final.
    pub(super) fn add_own_fields(&mut self) {
        if self.open_schema.is_some() {
            let field =
                Field::new(vec![OTHER_ARGUMENTS.into()], &json!({ "type": "object", "title": "Other arguments" }));
            self.fields.push(Field { ask: Ask::Never, is_folded: true, ..field });
        }
        self.add_account_field();
    }

    /// Whether a caller may pass a value at `path`, which no field has.
    ///
    /// A schema that says nothing of other keys allows them, but there a name that `resembles_a_field` is more likely a slip.
    pub(crate) fn takes_other_argument(&self, path: &[String], resembles_a_field: bool) -> bool {
        let (Some(schema), Some((name, parent))) = (&self.open_schema, path.split_last()) else { return false };
        let object = parent.iter().fold(&**schema, |object, step| &object["properties"][step]);
        let is_open = match &object["additionalProperties"] {
            _ if OPENERS.iter().any(|keyword| object.get(keyword).is_some()) => true,
            Value::Null => !object.is_null() && !resembles_a_field,
            others => *others != false,
        };
        let is_fixed = self.fixed.iter().any(|(field, _)| field.path.starts_with(path));
        is_open && !is_fixed && !is_secret_name(name) && name != OTHER_ARGUMENTS
    }

    /// `arguments` with the other arguments among the rest, as the caller passed them.
    pub fn with_others_in_place(&self, mut arguments: Arguments) -> Arguments {
        if let Some(Value::Object(others)) = arguments.shift_remove(OTHER_ARGUMENTS) {
            add_absent(&mut arguments, others);
        }
        arguments
    }
}

fn add_absent(arguments: &mut Arguments, others: Arguments) {
    for (name, other) in others {
        match (arguments.get_mut(&name), other) {
            (Some(Value::Object(inner)), Value::Object(other)) => add_absent(inner, other),
            (Some(_), _) => {}
            (None, other) => drop(arguments.insert(name, other)),
        }
    }
}
