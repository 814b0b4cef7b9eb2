//! A compiled `choices`: the tool that lists a field's options, what to pass it, and where its result has the rows.

use indexmap::IndexMap;
use serde_json::Value;

use super::Field;
use crate::{
    template::{Scope, Template, TemplateError},
    value::{self, Arguments, Choice},
};

/// What a lookup's arguments call the name that is sought.
pub(crate) const TEXT: &str = "text";

/// How the options of one field are found.
#[derive(Clone, Debug)]
pub struct Lookup {
    /// The name of the read-only tool that lists them.
    pub tool: String,
    pub(crate) arguments: IndexMap<String, Argument>,
    pub(crate) items: Option<Selector>,
    pub(crate) label: Option<Selector>,
    pub(crate) value: Option<Selector>,
    pub(crate) next: Option<Selector>,
    pub(crate) cursor: Option<String>,
    /// A name that stands for no row is used as it is.
    pub allows_new: bool,
    /// The parameter is named for an id, as `vendor_id` is.
    pub(crate) is_for_id: bool,
    /// Set if an import made it: what a row is called. The field then takes an id as well as a name.
    pub(crate) imported_noun: Option<String>,
    /// The field as it was declared, which takes the value in place of a name.
    pub(crate) declared: Field,
    /// What one row's value must be.
    pub(crate) item: Field,
}

#[derive(Clone, Debug)]
pub(crate) enum Argument {
    Fixed(Value),
    Made(Template),
}

/// Picks a part of a result or of an item.
#[derive(Clone, Debug)]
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
}

impl Lookup {
    /// The row that `text` is the id of, if this takes ids. It is not looked for, since many lists leave things out.
    pub(crate) fn row_for_id(&self, text: &str, is_from_program: bool) -> Option<Choice> {
        /// With this many letters and digits, it is no name.
        const SHORTEST_OPAQUE_ID: usize = 16;
        let noun = self.imported_noun.as_ref()?;
        let id = text.trim().strip_prefix(noun.as_str()).filter(|rest| rest.starts_with(' ')).unwrap_or(text);
        let id = id.trim().trim_start_matches('#');
        let is_code = id.contains(|letter: char| letter.is_ascii_digit()) && !id.contains(char::is_whitespace);
        let is_id = id.bytes().all(|byte| byte.is_ascii_digit()) || is_from_program || id.len() >= SHORTEST_OPAQUE_ID;
        let value = (is_code && is_id && !reads_as_a_name(id)).then(|| self.item.read(&[], &id.into()).ok())??;
        Some(Choice::new(value, id))
    }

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
}

/// Whether it is made of words and numbers, as `Apollo11` and `redesign-2027` are. It may still be found as an id in the list.
fn reads_as_a_name(code: &str) -> bool {
    const SHORTEST_WORD: usize = 4;
    let words = || {
        code.split(|letter: char| !letter.is_alphanumeric())
            .map(|part| part.trim_end_matches(|last: char| last.is_ascii_digit()))
    };
    words().all(|word| word.chars().all(char::is_alphabetic) && word.chars().skip(1).all(char::is_lowercase))
        && words().any(|word| word.len() >= SHORTEST_WORD && !word.chars().all(|letter| letter.is_ascii_hexdigit()))
}
