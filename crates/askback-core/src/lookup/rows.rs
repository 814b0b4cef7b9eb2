//! Reads the rows out of one result of a lookup's tool.

use serde_json::Value;

use crate::{
    toolset::{Action, Lookup, Selector, Tool},
    value::{self, Choice},
};

/// A label is cut to this many characters, so that a question stays small.
const LONGEST_LABEL: usize = 200;

impl Lookup {
    pub(super) fn items_of(&self, result: &Value) -> Option<Vec<Value>> {
        let usual = || {
            [result, &result["data"], &result["items"], &result["results"], &result["result"]]
                .into_iter()
                .find(|p| p.is_array())
        };
        match self.items.as_ref().map_or_else(|| usual().cloned(), |items| items.select(result, "result"))? {
            Value::Array(items) => Some(items),
            _ => None,
        }
    }

    /// None if the item has no label, or no value that the field can take.
    pub(super) fn row_of(&self, item: &Value, lister: &Tool) -> Option<Choice> {
        let part = |selector: &Option<Selector>, usual: &[&str]| match selector {
            Some(selector) => selector.select(item, "item"),
            None if item.is_object() => usual.iter().map(|key| &item[key]).find(|part| !part.is_null()).cloned(),
            None => Some(item.clone()),
        };
        let records = if let Action::ListRecords(records) = &lister.action { Some(records) } else { None };
        let name = match records.and_then(|records| records.label()).filter(|_| self.label.is_none()) {
            Some(field) => at(item, &field.name)?.clone(),
            None => part(&self.label, &["name", "title", "label"])?,
        };
        let label: String =
            value::text(&name).split_whitespace().collect::<Vec<_>>().join(" ").chars().take(LONGEST_LABEL).collect();
        // A record's id means nothing to people, so only a parameter that is named for one gets it.
        let name_is_value = self.value.is_none() && (self.allows_new || (records.is_some() && !self.is_for_id));
        let value = if name_is_value { name } else { part(&self.value, &["id", "value"])? };
        let value = self.item.read(&[], &value).ok()?;
        (!label.is_empty() && !value.is_null()).then(|| Choice::new(value, label))
    }
}

impl Selector {
    pub(super) fn select(&self, whole: &Value, subject: &str) -> Option<Value> {
        let selected = match self {
            Self::Path(path) => at(whole, path)
                .or_else(|| match path.strip_prefix(subject)? {
                    "" => Some(whole),
                    rest => at(whole, rest.strip_prefix('.')?),
                })?
                .clone(),
            Self::Made(template, subject) => {
                template.evaluate_with(|name| if name == *subject { Some(whole) } else { whole.get(name) }).ok()?
            }
        };
        Some(selected).filter(|selected| !selected.is_null())
    }
}

/// The part under a key, or at a dotted path.
pub(super) fn at<'a>(whole: &'a Value, path: &str) -> Option<&'a Value> {
    let step = |part: &'a Value, key: &str| part.get(key).or_else(|| part.get(key.parse::<usize>().ok()?));
    whole.get(path).or_else(|| path.split('.').try_fold(whole, step))
}
