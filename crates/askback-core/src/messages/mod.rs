//! Chooses the catalogue's message for everything that askback says of its own.
//!
//! The engine speaks in types, such as a notice, a problem or an ending. They become words here and nowhere else.
//! `Display` gives the English words, and `in_words` those of any language.

mod approvals;
mod conversation;
mod files;
mod notices;
mod outcomes;
mod outline;
mod phrasing;
mod questions;
mod records;
mod result_table;
mod rows;
mod values;

pub(crate) use approvals::parties;
pub(crate) use files::file_hint;
pub(crate) use questions::known_values;
pub(crate) use records::new_name_label;
pub(crate) use rows::{row_label, row_title};
use serde_json::Value;

use crate::{
    language::Language,
    value::{self, Choice},
};

/// A value as a person would say it. One that says nothing is named, since it will be sent all the same.
pub(crate) fn spoken(value: &Value, options: &[Choice], language: Language) -> String {
    match value {
        Value::Null => language.text("value-none"),
        blank if value::is_blank(blank) => language.text("value-empty"),
        Value::Bool(true) if options.is_empty() => language.text("value-yes"),
        Value::Bool(false) if options.is_empty() => language.text("value-no"),
        Value::Number(_) if options.is_empty() && language.has_decimal_comma() => value::text(value).replace('.', ","),
        other => value::shown(other, options),
    }
}

/// A field's title and its value, inside a sentence: `amount “5”`.
fn titled_value(title: &str, value: &str, language: Language) -> String {
    match language.is_english() {
        true => format!("{} {}", language.inline(title), language.quoted(value)),
        false => format!("{title} {}", language.quoted(value)),
    }
}

/// Two sentences as one text. The second may be absent.
fn followed_by(first: String, second: Option<String>) -> String {
    second.map_or_else(|| first.clone(), |second| format!("{first} {second}"))
}

/// At most so many characters of `text`, and a mark if there were more.
pub(crate) fn shortened(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}
