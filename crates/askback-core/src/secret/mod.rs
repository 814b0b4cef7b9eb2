//! Secrets: values that go from the page to a request, and nowhere else.

mod alone;
mod blanking;
mod escapes;
mod scrubber;
mod spellings;

use std::fmt;

use indexmap::IndexMap;
use serde_json::Value;

use crate::{
    toolset::{Field, Tool},
    value,
    value::Arguments,
};

pub use blanking::Blanker;
pub use scrubber::Scrubber;

/// What stands where a secret was.
const HIDDEN: &str = "[hidden]";

/// What was sent from the page. It may hold secrets, so it can't be printed or serialised.
#[derive(Clone)]
pub struct PageContent(pub(crate) Arguments);

/// Sensitive fields' values, by field name. They can't be printed or serialised.
#[derive(Clone, Default)]
pub struct Secrets(IndexMap<String, Value>);

impl fmt::Debug for PageContent {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(HIDDEN)
    }
}

impl From<Arguments> for PageContent {
    fn from(content: Arguments) -> Self {
        Self(content)
    }
}

impl PageContent {
    /// Its valid secrets.
    pub fn secrets(&self, tool: &Tool) -> Secrets {
        let fields = tool.fields.iter().filter(|field| field.sensitive);
        Secrets(fields.filter_map(|field| Some((field.name.clone(), self.read(field)?.ok()?))).collect())
    }

    /// None if the field was left blank.
    pub(crate) fn read(&self, field: &Field) -> Option<Result<Value, value::Invalid>> {
        let raw = self.0.get(&field.name).filter(|raw| !value::is_blank(raw) && !field.is_account())?;
        // Copying a token often takes a space along. A key with several lines may need its last line break.
        let one_line = raw.as_str().map(str::trim).filter(|text| !text.contains('\n')).map(Value::from);
        Some(field.read(&[], one_line.as_ref().unwrap_or(raw)))
    }
}

impl Secrets {
    /// Adds a secret, unless that field has one.
    pub fn add(&mut self, field: &str, secret: Value) {
        self.0.entry(field.to_owned()).or_insert(secret);
    }

    /// The secret of the field with this name.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.0.get(name)
    }

    /// The names of the fields that have a secret.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// Each field's name and secret, for the few places that may see them.
    pub fn expose(&self) -> impl Iterator<Item = (&String, &Value)> {
        self.0.iter()
    }

    /// `arguments` with the secrets in their places, for a request.
    pub fn added_to(&self, tool: &Tool, arguments: &Arguments, user: &crate::user::User) -> Arguments {
        let (mut all, scope) = (arguments.clone(), tool.scope(arguments, user));
        for field in &tool.fields {
            if let Some(secret) = self.0.get(&field.name).filter(|_| !field.is_account() && field.applies_to(&scope)) {
                value::put(&mut all, &field.path, secret.clone());
            }
        }
        all
    }

    /// Hides these secrets.
    pub fn scrubber(&self) -> Scrubber {
        fn add(scrubber: &mut Scrubber, secret: &Value) {
            match secret {
                Value::Array(items) => items.iter().for_each(|item| add(scrubber, item)),
                Value::Object(members) => members.values().for_each(|member| add(scrubber, member)),
                Value::Null | Value::Bool(_) => {}
                other => scrubber.hide(&value::text(other)),
            }
        }
        let mut scrubber = Scrubber::default();
        self.0.values().for_each(|secret| add(&mut scrubber, secret));
        scrubber
    }
}
