//! What an extractor makes of a message: the engine's only view of the user's words.

use std::ops::Range;

use jiff::Timestamp;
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
    /// The bytes of each phrase that says something, and is in no value.
    pub unused: Vec<Range<usize>>,
    /// A field's name, and what its words could mean besides its value.
    pub other_readings: Vec<(String, Value)>,
    /// The fields whose values are from earlier in the conversation.
    pub remembered: Vec<String>,
    /// A field with a remembered id, and the name of the thing that it stands for.
    pub stands_for: Vec<(String, String)>,
    /// Set if the words point back to any of several things.
    pub could_mean: Option<Candidates>,
    /// The requests that the message goes on to make. The rest of the reading is about what comes before them.
    pub later: Vec<LaterRequest>,
    /// Something outside its own words, such as a condition on another request, may bear on it.
    pub needs_review: bool,
    /// If no tool applies, the names of those that come nearest.
    pub nearest: Vec<String>,
}

/// The things that could be meant for one field.
#[derive(Clone, Debug, PartialEq)]
pub struct Candidates {
    /// The field's name.
    pub field: String,
    /// What a person would call each.
    pub labels: Vec<String>,
    /// There are others too.
    pub has_more: bool,
}

/// A request that waits for those before it in the same message.
#[derive(Clone, Debug, PartialEq)]
pub struct LaterRequest {
    /// Its words, with the verb if they share one.
    pub text: String,
    /// When they were said, which is what "tomorrow" counts from.
    pub said_at: Timestamp,
    /// Something elsewhere in the message, such as a condition, may bear on it.
    pub needs_review: bool,
}

impl Reading {
    /// Whether it gives or withdraws any value.
    pub(crate) fn says_values(&self) -> bool {
        !self.values.is_empty() || !self.cleared.is_empty()
    }

    /// This reading of a request that has been put in other words, with what the `first` one knew of its message.
    #[must_use]
    pub fn in_place_of(self, first: Self) -> Self {
        Self { later: first.later, needs_review: first.needs_review, ..self }
    }

    /// Gives a field a value from earlier in the conversation.
    pub(crate) fn remember(&mut self, field: String, value: Value) {
        self.values.push(Found { field: field.clone(), value, confidence: 1.0, evidence: None });
        self.remembered.push(field);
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
