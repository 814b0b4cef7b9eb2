//! What a scripted model says in one turn, whatever the wire format.

use serde_json::{Value, json};

/// The text of a turn's thinking.
pub const THOUGHT: &str = "Let me ponder.";
/// Its signature, or its encrypted form. Gemini's are base64.
pub const SIGNATURE: &str = "c2lnbmVkIHRob3VnaHRz";

/// What a turn holds.
#[derive(Clone, Debug)]
pub struct Speech {
    pub text: String,
    /// Each tool's name and the text of its arguments.
    pub calls: Vec<(String, String)>,
    /// Whether it starts with [`THOUGHT`] and [`SIGNATURE`], as far as the format has them.
    pub thinks: bool,
    pub end: End,
}

/// How a turn ends. Only a stream can end in the last four ways.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    Whole,
    OutOfTokens,
    Refused,
    /// The server reports that it is overloaded, after status 200.
    Overloaded,
    /// It just stops.
    Cut,
    /// It has its closing event, but no finish reason.
    NoReason,
    Never,
}

impl Speech {
    pub(super) fn of(text: &str, end: End) -> Self {
        Self { text: text.into(), calls: Vec::new(), thinks: false, end }
    }

    pub(super) fn words(&self) -> impl Iterator<Item = &str> {
        self.text.split_inclusive(' ')
    }

    /// The finish reason, out of a format's words for text, calls, the limit of tokens and a refusal.
    pub(super) fn reason(&self, [text, calls, tokens, refusal]: [&'static str; 4]) -> Option<&'static str> {
        match self.end {
            End::Whole => Some(if self.calls.is_empty() { text } else { calls }),
            End::OutOfTokens => Some(tokens),
            End::Refused => Some(refusal),
            _ => None,
        }
    }

    pub(super) fn closes(&self) -> bool {
        !matches!(self.end, End::Cut | End::Never | End::Overloaded)
    }

    /// The event that reports an overload, if the turn ends in one.
    pub(super) fn overload(&self, event: Value) -> Option<Value> {
        (self.end == End::Overloaded).then_some(event)
    }
}

/// Arguments for a format that has them as an object, and so can't send broken ones.
pub(super) fn as_object(arguments: &str) -> Value {
    serde_json::from_str(arguments).unwrap_or(json!({}))
}
