//! The parsers: they find numbers, money, dates, times, addresses, quotations and options, and give their values.

mod calendar;
mod clock;
mod literals;
mod measures;
mod numbers;
mod numerals;
mod options;
mod patterns;
mod periods;
mod picture;
mod tense;
mod zones;

use serde_json::Value;

use crate::message::Message;
use crate::pairing::Pairing;
use crate::tokens::Span;

pub use picture::Picture;

/// A span that might be a value.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub span: Span,
    pub shape: Shape,
    /// An array if the span is a list of `shape`.
    pub value: Value,
    /// The position of the one field that it was proposed for.
    pub field: Option<usize>,
    /// It can be read another way, as 03/04 can.
    pub ambiguous: bool,
    /// It was reached through a typo, an abbreviation or a part.
    pub inexact: bool,
    /// What a number measures, and in which unit.
    pub unit: Option<(&'static str, &'static str)>,
}

/// What a span looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Number,
    Money,
    Currency,
    Date,
    Time,
    DateTime,
    Email,
    Phone,
    Url,
    Version,
    Path,
    Identifier,
    Quoted,
    Choice,
    Boolean,
}

impl Candidate {
    pub fn new(span: Span, shape: Shape, value: impl Into<Value>) -> Self {
        Self { span, shape, value: value.into(), field: None, ambiguous: false, inexact: false, unit: None }
    }

    /// The candidate whose value is its own text.
    pub fn verbatim(message: &Message<'_>, span: Span, shape: Shape) -> Self {
        Self::new(span.clone(), shape, message.slice(&span))
    }

    fn doubted(self, ambiguous: bool) -> Self {
        Self { ambiguous, ..self }
    }
}

/// The candidates that need no tool to be seen.
pub fn typed(message: &Message<'_>) -> Vec<Candidate> {
    let mut found = patterns::quoted(message);
    let parsers = [calendar::date, clock::time, clock::moment, patterns::phone, patterns::single, numbers::amount];
    for parse in parsers {
        found.extend(scan(message, |at| parse(message, at)));
    }
    found.extend(scan(message, |at| numbers::currency(message, at)));
    calendar::settle_ranges(message, &mut found);
    clock::move_dates_with_their_times(&mut found);
    found.sort_by_key(|one| one.span.start);
    found
}

/// The candidates that only a tool's fields call for.
pub fn for_tool(pairing: &Pairing<'_>) -> Vec<Candidate> {
    let parsers = [options::all, measures::all, periods::all, literals::all, clock::bare_hours];
    parsers.iter().flat_map(|parse| parse(pairing)).collect()
}

/// Whether a time zone is named from the token at `at`.
pub fn is_zone_at(message: &Message<'_>, at: usize) -> bool {
    at < message.tokens.len() && zones::read(message, at).is_some()
}

/// Tries `parse` at each position that no earlier match covers.
fn scan(message: &Message<'_>, parse: impl Fn(usize) -> Option<Candidate>) -> Vec<Candidate> {
    let mut found: Vec<Candidate> = Vec::new();
    for at in 0..message.tokens.len() {
        if found.last().is_none_or(|last| last.span.end <= at) {
            found.extend(parse(at));
        }
    }
    found
}
