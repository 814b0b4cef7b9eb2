//! The languages that askback speaks. Each is one Fluent catalogue in this crate's `languages` folder.

use std::{
    fmt::{self, Debug, Display, Formatter},
    str::FromStr,
    sync::OnceLock,
};

use fluent_bundle::{FluentArgs, FluentResource, FluentValue, concurrent::FluentBundle};
use serde::{Serialize, Serializer};

use crate::text::lower_first;

/// Each language's code and catalogue, with English first.
const CATALOGUES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/catalogues.rs"));
/// A catalogue is parsed when it is first used.
static PARSED: [OnceLock<FluentBundle<FluentResource>>; CATALOGUES.len()] =
    [const { OnceLock::new() }; CATALOGUES.len()];
/// The variable that is a number, so that a message can choose its plural form by it.
const COUNT: &str = "count";

/// A language for askback's own sentences. The default is English.
///
/// ```
/// use askback_core::language::Language;
///
/// let sentence = Language::ENGLISH.say("outcome-done", [("title", &"Create vendor")]);
/// assert_eq!(sentence, "Create vendor: done.");
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Language(usize);

/// A code that names none of askback's languages.
#[derive(Debug, thiserror::Error)]
#[error("{0:?} is not one of askback's languages, which are {codes}", codes = Language::codes().join(", "))]
pub struct UnknownLanguage(String);

impl Language {
    /// The language whose messages stand in for any that another lacks.
    pub const ENGLISH: Self = Self(0);

    /// Every language, with English first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..CATALOGUES.len()).map(Self)
    }

    /// The code of every language.
    pub fn codes() -> Vec<&'static str> {
        Self::all().map(Self::code).collect()
    }

    /// Its code, such as `de`.
    pub fn code(self) -> &'static str {
        CATALOGUES[self.0].0
    }

    /// Its catalogue, as Fluent text.
    pub fn catalogue(self) -> &'static str {
        CATALOGUES[self.0].1
    }

    /// Whether it is English.
    pub fn is_english(self) -> bool {
        self == Self::ENGLISH
    }

    /// The most wanted language of an `Accept-Language` header that askback speaks.
    pub fn accepted_in(header: &str) -> Option<Self> {
        let weighed = header.split(',').filter_map(|item| {
            let (tag, weight) = item.split_once(';').unwrap_or((item, "q=1"));
            let weight: f32 = weight.trim().strip_prefix("q=")?.parse().ok().filter(|weight| *weight > 0.0)?;
            Some((tag.parse::<Self>().ok()?, weight))
        });
        weighed.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|(language, _)| language)
    }

    /// The message with this id, with its variables filled in. One named `count` also chooses plural forms.
    pub fn say<const N: usize>(self, id: &str, variables: [(&str, &dyn Display); N]) -> String {
        self.or_english(id, &variables)
    }

    /// The message with this id, which has no variables.
    pub fn text(self, id: &str) -> String {
        self.or_english(id, &[])
    }

    /// The entries of a message that is a list with commas, such as `words-yes`. English does not stand in for it.
    pub fn words(self, id: &str) -> Vec<String> {
        let list = self.format(id, &[]).unwrap_or_default();
        list.split(',').map(str::trim).filter(|entry| !entry.is_empty()).map(str::to_owned).collect()
    }

    /// "a, b and c".
    pub fn and_list(self, items: &[String]) -> String {
        self.list("list-and", items)
    }

    /// "a, b or c".
    pub fn or_list(self, items: &[String]) -> String {
        self.list("list-or", items)
    }

    /// `text` in this language's quotation marks.
    pub fn quoted(self, text: &str) -> String {
        self.say("quoted", [("text", &text)])
    }

    /// A title as it reads inside a sentence. English drops its capital. Other languages quote it, so that the
    /// sentence need not know its gender or case.
    pub fn inline(self, title: &str) -> String {
        if self.is_english() { lower_first(title) } else { self.quoted(title) }
    }

    /// Whether it writes one and a half as `1,5`.
    pub fn has_decimal_comma(self) -> bool {
        !self.is_english() && self.text("decimal-mark") == ","
    }

    fn list(self, id: &str, items: &[String]) -> String {
        match items {
            [] => String::new(),
            [only] => only.clone(),
            [most @ .., last] => self.say(id, [("most", &most.join(", ")), ("last", last)]),
        }
    }

    fn or_english(self, id: &str, variables: &[(&str, &dyn Display)]) -> String {
        let message = self.format(id, variables).or_else(|| Self::ENGLISH.format(id, variables));
        debug_assert!(message.is_some(), "`{id}` is not in the catalogue, or lacks a variable");
        message.unwrap_or_else(|| id.to_owned())
    }

    fn format(self, id: &str, variables: &[(&str, &dyn Display)]) -> Option<String> {
        let bundle = PARSED[self.0].get_or_init(|| self.parse());
        let pattern = bundle.get_message(id)?.value()?;
        let mut arguments = FluentArgs::with_capacity(variables.len());
        for (name, value) in variables {
            let text = value.to_string();
            match text.parse::<u32>() {
                Ok(number) if *name == COUNT => arguments.set(*name, number),
                _ => arguments.set(*name, FluentValue::from(text)),
            }
        }
        let mut errors = Vec::new();
        let message = bundle.format_pattern(pattern, Some(&arguments), &mut errors);
        errors.is_empty().then(|| message.into_owned())
    }

    /// A message that doesn't parse is left out, and a test reports it.
    fn parse(self) -> FluentBundle<FluentResource> {
        let resource = FluentResource::try_new(self.catalogue().to_owned()).unwrap_or_else(|(readable, _)| readable);
        let mut bundle = FluentBundle::new_concurrent(vec![self.code().parse().unwrap_or_default()]);
        // Isolation marks are invisible, and would end up in terminals and in what programs compare.
        bundle.set_use_isolating(false);
        bundle.add_resource_overriding(resource);
        bundle
    }
}

/// A region makes no difference: `de-CH` is `de`.
impl FromStr for Language {
    type Err = UnknownLanguage;

    fn from_str(tag: &str) -> Result<Self, UnknownLanguage> {
        let code = tag.trim().split(['-', '_']).next().unwrap_or_default();
        let found = Self::all().find(|language| language.code().eq_ignore_ascii_case(code));
        found.ok_or_else(|| UnknownLanguage(tag.to_owned()))
    }
}

impl Display for Language {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str(self.code())
    }
}

impl Debug for Language {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str(self.code())
    }
}

impl Serialize for Language {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.code())
    }
}
