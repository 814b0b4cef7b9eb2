//! Proposes every span that might be a value. Recognisers are generous: caution belongs to the scorer.

mod calendar;
mod clock;
mod layout;
mod lists;
mod measures;
mod numbers;
mod numerals;
mod options;
mod patterns;
mod periods;
mod phrases;
mod places;
mod prose;
mod tense;
mod titles;
mod zones;

use serde_json::Value;

use crate::profile::Role;
use crate::scene::{Message, Scene};
use crate::tokens::Span;

pub use layout::Layout;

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
    /// Capitalised words.
    Name,
    /// A longer reading of a name or a phrase, with the small words inside it.
    Title,
    /// A street address, or a place and its region.
    Address,
    /// Words that the tool's declaration doesn't explain.
    Phrase,
    /// What follows a label or "called", to the end of its clause.
    Clause,
    /// All of a reply.
    Whole,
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

impl Shape {
    /// Whether its form alone marks it out, so that a part of it is no value.
    pub fn is_distinct(self) -> bool {
        !matches!(
            self,
            Self::Name | Self::Title | Self::Phrase | Self::Clause | Self::Whole | Self::Choice | Self::Boolean
        )
    }
}

/// The candidates that need no tool to be seen.
pub fn typed(message: &Message<'_>) -> Vec<Candidate> {
    let mut found = patterns::quoted(message);
    let recognisers = [calendar::date, clock::time, clock::moment, patterns::phone, patterns::single, numbers::amount];
    for recognise in recognisers {
        found.extend(scan(message, |at| recognise(message, at)));
    }
    found.extend(scan(message, |at| numbers::currency(message, at)));
    calendar::settle_ranges(message, &mut found);
    clock::move_dates_with_their_times(&mut found);
    found
}

/// All the candidates for one tool, in order of position.
pub fn all(scene: &Scene<'_>) -> Vec<Candidate> {
    let mut found = scene.message.typed.clone();
    let worded = phrases::all(scene);
    // A house number or a postcode counts nothing.
    let mut in_address = vec![false; scene.message.tokens.len()];
    worded.iter().filter(|one| one.shape == Shape::Address).for_each(|one| in_address[one.span.clone()].fill(true));
    found.retain(|one| !(matches!(one.shape, Shape::Number | Shape::Identifier) && in_address[one.span.start]));
    found.extend(worded);
    // Only a field for a code makes one of "BA 117". To any other tool it is a name and a number.
    if scene.fields().any(|(_, field)| field.role == Role::Identifier) {
        let is_label = |at: usize| scene.knows(&scene.message.tokens[at]);
        found.extend(scan(scene.message, |at| patterns::spaced_code(scene.message, at).filter(|_| !is_label(at))));
    }
    found.extend(options::all(scene));
    found.extend(measures::all(scene));
    found.extend(periods::all(scene));
    found.extend(lists::literals(scene));
    if scene.open.is_some() {
        found.extend(clock::bare_hours(scene));
    }
    found.retain(|one| {
        matches!(one.shape, Shape::Whole | Shape::Quoted | Shape::Choice | Shape::Boolean)
            || !scene.reserved[one.span.clone()].contains(&true)
    });
    found.iter_mut().for_each(|one| patterns::take_in_quotes(scene.message, one));
    found.sort_by_key(|one| one.span.start);
    if scene.fields().any(|(_, field)| field.list) {
        found.extend(lists::all(scene.message, &found));
        found.sort_by_key(|one| one.span.start);
    }
    found
}

/// Tries `recognise` at each position that no earlier match covers.
fn scan(message: &Message<'_>, recognise: impl Fn(usize) -> Option<Candidate>) -> Vec<Candidate> {
    let mut found: Vec<Candidate> = Vec::new();
    for at in 0..message.tokens.len() {
        if found.last().is_none_or(|last| last.span.end <= at) {
            found.extend(recognise(at));
        }
    }
    found
}
