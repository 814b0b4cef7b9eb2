//! What the reader is told of a tool.

use serde::Deserialize;

/// A tool, as words.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct ToolText {
    /// Its name, in any style.
    pub name: String,
    /// What it does. May be empty.
    pub description: String,
    /// Of the requests that its author gave as examples, the one most like the message. May be empty.
    pub example: String,
    /// The message answers a question about it.
    pub is_reply: bool,
    /// What else speaks for it, in log odds. It only helps to choose the tools that are read to the end.
    #[serde(default)]
    pub head_start: f32,
    /// Their order makes no difference.
    pub fields: Vec<FieldText>,
}

/// A field, as words.
#[derive(Clone, Debug, Deserialize)]
pub struct FieldText {
    /// Its name, in any style.
    pub name: String,
    /// What it holds. May be empty.
    pub description: String,
    /// The sort of value that it takes.
    pub kind: FieldKind,
    /// The tool can't run without it.
    pub is_required: bool,
    /// The question asked for it, or flagged it in a review.
    pub is_asked: bool,
    /// The value that it has so far.
    pub known: Option<String>,
    /// What the reader picks from. For a boolean, "yes" and "no".
    pub options: Vec<String>,
}

/// What a field holds. The order is that of `Kind` in the training code.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it all")]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum FieldKind {
    Text,
    Integer,
    Number,
    Boolean,
    Date,
    Time,
    DateTime,
    Email,
    Url,
    TextList,
    IntegerList,
    Option,
}
