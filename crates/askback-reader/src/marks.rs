//! What the reader makes of a message beside one tool.

use std::ops::Range;

/// Some bytes of the message, and the chance that something holds of them.
#[derive(Clone, Debug)]
pub struct Chance {
    /// Where they are.
    pub bytes: Range<usize>,
    /// From 0 to 1.
    pub chance: f64,
}

/// What a message says of one tool.
#[derive(Clone, Debug, Default)]
pub struct Marks {
    /// The log odds that the message asks for this tool. For a reply it means nothing.
    pub tool: f64,
    /// One for each field, in the order given.
    pub fields: Vec<FieldMarks>,
    /// The word pieces that may be part of a cue, in order.
    pub cues: Vec<(Cue, Chance)>,
    /// What was not read: the bytes that were to be skipped, and the middle of a long message.
    pub unread: Vec<Range<usize>>,
}

/// What a message says of one field. `not_stated`, `options` and `spans` add up to 1, or a little less.
#[derive(Clone, Debug, Default)]
pub struct FieldMarks {
    /// The chance that it gives no value.
    pub not_stated: f64,
    /// The chance of each option.
    pub options: Vec<f64>,
    /// The likeliest places of its value, best first. A field with options has none.
    pub spans: Vec<Chance>,
    /// For each word piece in order, the chance that it belongs to this field and to no other.
    pub claims: Vec<Chance>,
}

/// Words that bear on a request, and are not simply a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    /// "Don't", or "actually, never mind".
    Denial,
    /// "If legal agrees".
    Condition,
    /// "And tell the buyer".
    SecondRequest,
    /// "By 2 degrees", where a field wants the new value.
    Change,
    /// "Them", or "the same one".
    Pointer,
}

impl Cue {
    /// In the order of the training code's `Cue`.
    pub const ALL: [Self; 5] = [Self::Denial, Self::Condition, Self::SecondRequest, Self::Change, Self::Pointer];
}
