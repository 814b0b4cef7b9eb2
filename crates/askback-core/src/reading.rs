//! What an extractor makes of a message: the engine's only view of the user's words.

use std::ops::Range;

use serde_json::Value;

/// What the user said, and what an extractor made of it.
#[derive(Clone, Debug)]
pub struct Words {
    /// The message as it was written.
    pub text: String,
    /// What it says.
    pub reading: Reading,
}

/// What one message says.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reading {
    /// The tools that the message may mean, best first. Empty when none applies.
    ///
    /// `values` belong to the first. For a reply that is the tool in question, unless the user changed the subject.
    pub tools: Vec<Guess>,
    /// That the first tool is right, and that nothing the user said was missed. From 0 to 1.
    pub confidence: f64,
    /// At most one for each field.
    pub values: Vec<Found>,
    /// Fields whose value the user withdrew ("no email after all").
    pub cleared: Vec<String>,
    /// What a reply does besides giving values.
    pub act: Option<Act>,
}

impl Reading {
    /// Whether it gives or withdraws any value.
    pub(crate) fn says_values(&self) -> bool {
        !self.values.is_empty() || !self.cleared.is_empty()
    }
}

/// A tool that a message may mean.
#[derive(Clone, Debug, PartialEq)]
pub struct Guess {
    /// The tool's name.
    pub tool: String,
    /// That this tool is the one meant, whatever its values. From 0 to 1.
    pub confidence: f64,
}

/// A value found in a message.
#[derive(Clone, Debug, PartialEq)]
pub struct Found {
    /// The field's name.
    pub field: String,
    /// The value in the field's own type: a number for a number, `2027-03-01` for a date, the option for an enum.
    pub value: Value,
    /// That the user meant this value for this field. From 0 to 1.
    pub confidence: f64,
    /// The bytes of the message that state it.
    pub evidence: Option<Range<usize>>,
}

/// A move in the conversation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Act {
    /// "Yes", "that's right", "go ahead", with no condition attached.
    Yes,
    /// "No", "that's wrong".
    No,
    /// "Skip", "none", "leave it blank".
    Skip,
    /// "I don't know".
    DontKnow,
    /// "Why do you need that?", "what do you mean?".
    Why,
    /// "Cancel", "never mind", "stop".
    Cancel,
    /// Another request in place of an answer, even of the same tool.
    NewRequest,
}
