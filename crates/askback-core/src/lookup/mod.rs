//! Lookups: what a `choices` passes to its tool, and how rows are read from the result.

mod matching;
mod pages;

use indexmap::IndexMap;
use serde_json::Value;

pub use matching::{Finding, NoRow};
pub(crate) use matching::{find, fold, near};
pub use pages::{MOST_PAGES, Pager};

use crate::{
    template::{Scope, Template, TemplateError},
    toolset::Field,
    value::{self, Arguments, Choice},
};

/// What a lookup's arguments call the name that is sought.
pub(crate) const TEXT: &str = "text";
/// A label is cut to this many characters, so that a question stays small.
const LONGEST_LABEL: usize = 200;

/// How the options of one field are found.
#[derive(Debug)]
pub struct Lookup {
    /// The name of the read-only tool that lists them.
    pub tool: String,
    pub(crate) arguments: IndexMap<String, Argument>,
    pub(crate) items: Option<Selector>,
    pub(crate) label: Option<Selector>,
    pub(crate) value: Option<Selector>,
    pub(crate) next: Option<Selector>,
    pub(crate) cursor: Option<String>,
    /// The field as it was declared, which takes the value in place of a name.
    pub(crate) declared: Field,
    /// What one row's value must be.
    pub(crate) item: Field,
}

#[derive(Debug)]
pub(crate) enum Argument {
    Fixed(Value),
    Made(Template),
}

/// What a lookup found.
#[derive(Clone, Debug, Default)]
pub struct Rows {
    /// In the tool's order.
    pub rows: Vec<Choice>,
    /// Every page was read.
    pub is_complete: bool,
}

/// Picks a part of a result or of an item.
#[derive(Debug)]
pub(crate) enum Selector {
    Path(String),
    /// It sees the whole under this name, and each of its keys.
    Made(Template, &'static str),
}

impl Selector {
    pub fn new(source: &str, subject: &'static str, work: u64) -> Result<Self, TemplateError> {
        let source = source.trim();
        if source.contains("{{") || source.contains("{%") {
            Ok(Self::Made(Template::with_work_limit(source, work)?, subject))
        } else if source.chars().all(|letter| letter.is_alphanumeric() || "_-.@$:".contains(letter)) {
            Ok(Self::Path(source.to_owned()))
        } else {
            Ok(Self::Made(Template::with_work_limit(&format!("{{{{ {source} }}}}"), work)?, subject))
        }
    }

    fn select(&self, whole: &Value, subject: &str) -> Option<Value> {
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
fn at<'a>(whole: &'a Value, path: &str) -> Option<&'a Value> {
    let step = |part: &'a Value, key: &str| part.get(key).or_else(|| part.get(key.parse::<usize>().ok()?));
    whole.get(path).or_else(|| path.split('.').try_fold(whole, step))
}

impl Lookup {
    pub(crate) fn templates(&self) -> impl Iterator<Item = &Template> {
        self.arguments.values().filter_map(|argument| match argument {
            Argument::Made(template) => Some(template),
            Argument::Fixed(_) => None,
        })
    }

    /// What to pass the tool, given the call's arguments and the name that is sought, if one is.
    pub(crate) fn arguments_for(&self, mut scope: Scope, name: Option<&str>) -> Result<Arguments, TemplateError> {
        value::put(&mut scope, &self.declared.path, name.into());
        scope.insert(TEXT.into(), name.into());
        let made = |(key, argument): (&String, &Argument)| match argument {
            Argument::Fixed(fixed) => Ok((key.clone(), fixed.clone())),
            Argument::Made(template) => Ok((key.clone(), template.evaluate(&scope)?)),
        };
        self.arguments.iter().map(made).collect()
    }

    fn items_of(&self, result: &Value) -> Option<Vec<Value>> {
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
    fn row_of(&self, item: &Value) -> Option<Choice> {
        let part = |selector: &Option<Selector>, usual: &[&str]| match selector {
            Some(selector) => selector.select(item, "item"),
            None if item.is_object() => usual.iter().map(|key| &item[key]).find(|part| !part.is_null()).cloned(),
            None => Some(item.clone()),
        };
        let label = value::text(&part(&self.label, &["name", "title", "label"])?);
        let label: String =
            label.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(LONGEST_LABEL).collect();
        let value = self.item.read(&[], &part(&self.value, &["id", "value"])?).ok()?;
        (!label.is_empty() && !value.is_null()).then(|| Choice::new(value, label))
    }
}
