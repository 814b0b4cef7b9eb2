//! The message catalogue: every sentence that askback says of its own.
//!
//! The engine speaks in types, such as a notice, a problem or an ending. They become words here and nowhere else.

mod conversation;
mod notices;
mod outcomes;
mod outline;
mod phrasing;
mod questions;
mod records;
mod values;

pub(crate) use records::new_name_label;
use serde_json::Value;

use crate::value::{self, Choice};

/// The title of the one field in a question about which tool is meant.
pub(crate) const TOOL_CHOICE_TITLE: &str = "Action";
/// The help beside the field that takes a name when none of the offered rows is right.
pub(crate) const OTHER_NAME_HELP: &str = "If it is none of these";

/// That field's title.
pub(crate) fn other_name_title(title: &str) -> String {
    format!("{title}: another name")
}

/// A value as a person would say it. One that says nothing is named, since it will be sent all the same.
pub(crate) fn spoken(value: &Value, options: &[Choice]) -> String {
    match value {
        Value::Null => "(none)".into(),
        blank if value::is_blank(blank) => "(empty)".into(),
        other => value::shown(other, options),
    }
}

fn quoted(text: &str) -> String {
    format!("\u{201c}{text}\u{201d}")
}
