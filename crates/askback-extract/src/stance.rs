//! How the speaker stands to each candidate: denying it, doubting it, or taking it back.

use crate::english::{self, Class, Verb};
use crate::features::fit::{self, Fit};
use crate::recognise::{Candidate, Shape};
use crate::scene::{Message, Scene};

/// How many tokens away a word of doubt still applies.
const HEDGE_REACH: usize = 4;
/// How many candidates ahead a correction is looked for.
const CORRECTION_REACH: usize = 12;
const CORRECTIONS: &str = "sorry|i mean|i meant|actually|no|wait|make that|make it|rather|or rather|oops|scratch that|correction|\
    er|erm|uh|um|whoops|my bad|better make it|better make that|change that|i should say";

/// The speaker's attitude to one candidate.
#[derive(Clone, Debug, Default)]
pub struct Stance {
    /// Where the words that deny it start: "*not* admin".
    pub denied: Option<usize>,
    /// Where the value that replaces it starts.
    pub replaced: Option<usize>,
    /// Where the value that it replaces starts. The words before that one say what both are for.
    pub replaces: Option<usize>,
    pub hedged: bool,
    /// It is one side of an "or".
    pub alternative: bool,
    /// It is part of a longer value, as 5 is of "March 5".
    pub fragment: bool,
}

/// The stance towards each of `candidates`, which are in order of position.
pub fn of(message: &Message<'_>, candidates: &[Candidate]) -> Vec<Stance> {
    // Of two readings of the same words, a date is the fuller.
    let size = |one: &Candidate| one.span.len() * 2 + usize::from(one.shape == Shape::Date);
    let mut longest = vec![0; message.tokens.len()];
    let is_whole = |one: &&Candidate| {
        let is_guess =
            one.shape == Shape::DateTime || one.value.is_array() || (one.shape == Shape::Time && one.ambiguous);
        (one.shape.is_distinct() || matches!(one.shape, Shape::Name | Shape::Choice))
            && !is_guess
            && one.shape != Shape::Address
    };
    for one in candidates.iter().filter(is_whole) {
        longest[one.span.clone()].iter_mut().for_each(|length| *length = size(one).max(*length));
    }
    let mut stances: Vec<Stance> = candidates
        .iter()
        .map(|one| Stance {
            denied: denial(message, one),
            hedged: is_hedged(message, one),
            alternative: message.is(one.span.end, "or") || message.back(one.span.start, 1) == "or",
            fragment: one.shape != Shape::Currency && longest[one.span.start] > size(one),
            ..Stance::default()
        })
        .collect();
    for (at, one) in candidates.iter().enumerate() {
        let Some(start) = correction(message, one.span.end) else { continue };
        let mut later = candidates.iter().enumerate().skip(at + 1).take(CORRECTION_REACH);
        let is_like = |other: &Candidate| {
            let is_amount = |shape| matches!(shape, Shape::Number | Shape::Money);
            (other.shape == one.shape || (is_amount(other.shape) && is_amount(one.shape))) && other.field == one.field
        };
        if let Some((next, _)) = later.find(|(_, other)| other.span.start == start && is_like(other)) {
            (stances[at].replaced, stances[at].alternative) = (Some(start), false);
            stances[next].replaces = stances[at].replaces.or(Some(one.span.start));
            stances[next].denied = None;
        }
    }
    stances
}

/// In "change it from 10 to 4", takes back the old value, where the tool has only one field for either.
pub fn supersede(scene: &Scene<'_>, candidates: &[Candidate], stances: &mut [Stance]) {
    if !scene.profile.deed.families.contains(&Verb::Change) {
        return;
    }
    let message = scene.message;
    for (at, old) in candidates.iter().enumerate() {
        if !message.is(old.span.start.wrapping_sub(1), "from") || !message.is(old.span.end, "to") {
            continue;
        }
        let is_new =
            |new: &Candidate| new.span.start == old.span.end + 1 && (new.shape, new.field) == (old.shape, old.field);
        let takers = scene.fields().filter(|(position, field)| fit::of(*position, field, old) >= Some(Fit::Good));
        let is_single =
            matches!(old.shape, Shape::Number | Shape::Money | Shape::Choice | Shape::Name) && takers.count() == 1;
        let new = candidates.iter().enumerate().skip(at + 1).take(CORRECTION_REACH).find(|(_, one)| is_new(one));
        if let Some((next, new)) = new.filter(|_| is_single) {
            stances[at].replaced = Some(new.span.start);
            stances[next].replaces = Some(old.span.start - 1);
        }
    }
}

/// Where the new value starts, if words of correction start at `at`.
fn correction(message: &Message<'_>, at: usize) -> Option<usize> {
    const MAX_MARKERS: usize = 4;
    let pause = |at| message.skip(at, ", . - — – ! …");
    let ends = std::iter::successors(Some(at), |&at| message.phrase(pause(at), CORRECTIONS));
    ends.skip(1).take(MAX_MARKERS).last().map(|end| message.skip(pause(end), "to for in on at"))
}

fn denial(message: &Message<'_>, candidate: &Candidate) -> Option<usize> {
    const REACH: usize = 5;
    const BETWEEN: &str = "a an the to in on at for as from with be of than want it use called named";
    if matches!(candidate.shape, Shape::Boolean | Shape::Whole) {
        return None;
    }
    let start = candidate.span.start;
    let at = (start.saturating_sub(REACH)..start).rev().find(|&at| !message.is(at, BETWEEN))?;
    let is_contrast = message.phrase(at, "instead of|rather than|other than|far from|apart from|aside from").is_some()
        || (message.is(at, "but") && message.is(at.wrapping_sub(1), "anything any all"));
    // A reply that opens with "no" turns down what was shown, and not what follows.
    let is_answer = at == 0 && message.is(at, "no nope nah");
    (is_contrast || (message.tokens[at].class == Class::Negation && !is_answer)).then_some(at)
}

fn is_hedged(message: &Message<'_>, candidate: &Candidate) -> bool {
    let span = &candidate.span;
    let mut around = (span.start.saturating_sub(HEDGE_REACH)..span.start).chain(span.end..span.end + HEDGE_REACH);
    let is_doubt = |at: usize| {
        message.tokens.get(at).is_some_and(|token| token.class == Class::Hedge)
            || message.phrase(at, "not sure|or so|not certain").is_some()
    };
    let is_rough = matches!(candidate.shape, Shape::Number | Shape::Money)
        && message.is(span.start.wrapping_sub(1), "about around ~ nearly almost");
    let is_likeness = message.back(span.start, 1) == "like"
        && span.start > 1
        && message.tokens[span.start - 2].class == Class::Content;
    let is_offset = candidate.shape == Shape::Date
        && english::unit_of(message.back(span.start, 2)).is_some()
        && message.is(span.start - 1, "from before after")
        && message.back(span.start, 4) != "for";
    let has_fraction = message.phrase(span.end, "and a half|and a quarter").is_some();
    // "Too late for lunch" and "nothing as big as a van" name what is not meant.
    let clause = message.tokens[..span.start].iter().rev().take(HEDGE_REACH).take_while(|token| !token.is_break());
    let is_ruled_out = clause.skip(1).any(|token| english::among(&token.word, "too nothing less") && !token.capital)
        && candidate.shape == Shape::Choice;
    is_ruled_out || is_rough || is_likeness || is_offset || has_fraction || around.any(is_doubt)
}
