//! What the built-in reader holds against a claim. It objects only where it is sure.
//!
//! It knows only English. In the gloss of another language it can still tell which name or number goes where.

use std::ops::Range;

use askback_core::reading::Reading;
use askback_core::toolset::DEFAULT_THRESHOLD;
use askback_reader::{Chance, Cue, Marks};

use super::values::Checked;
use super::{Objection, is_alike, verbs};
use crate::english::{Class, Verb, words_of};
use crate::judging::{self, Findings, Leftovers, doubts};
use crate::pairing::Pairing;
use crate::parse::{Candidate, Shape};
use crate::profile::Profile;
use crate::tokens::{Token, overlap};
use crate::values::{self, Pick};
use crate::{Extractor, pointing};

/// From where the reader counts as sure. These were set on domains that it never saw.
struct Sure {
    /// Its share of the chances for a value that the claim lacks.
    of_a_missed_value: f64,
    /// Its chance that a field has no value, with a number or a date in sight that would fit.
    of_no_value: f64,
    /// The log odds by which two values suit each other's fields better than their own.
    of_a_swap: f64,
    /// The log odds by which another tool suits the message better.
    of_another_tool: f64,
}

const IN_ENGLISH: Sure = Sure { of_a_missed_value: 0.8, of_no_value: 0.6, of_a_swap: 3.0, of_another_tool: 3.5 };
const IN_A_GLOSS: Sure = Sure { of_a_missed_value: 0.6, of_no_value: 0.95, of_a_swap: 2.0, of_another_tool: 4.0 };
/// The confidence from which its own value contradicts a claimed one, and the share from which it seconds an option.
const SURE_OF_A_VALUE: f64 = 0.85;
/// The chance from which it has seen a cue, and one inside a value.
const SURE_OF_A_CUE: f64 = 0.6;
const SURE_OF_A_CUE_IN_A_VALUE: f64 = 0.8;
/// Below these log odds, the message doesn't ask for the tool at all.
const SURE_OF_NO_REQUEST: f64 = -5.0;
/// Words with less than this chance of belonging to a field have nothing to do with it.
const UNRELATED: f64 = 0.05;
/// Keeps the logarithm of a chance finite.
const LEAST_CHANCE: f64 = 0.01;

/// The built-in reader's own view of a message, beside the claimed tool.
pub struct SecondOpinion<'a> {
    extractor: &'a Extractor,
    pairing: &'a Pairing<'a>,
    marks: Marks,
    /// Its values, each with its confidence.
    picks: Vec<(Pick, f64)>,
    /// The marks are the learned reader's. The plain rules give no chances worth weighing.
    is_learned: bool,
    is_english: bool,
    sure: &'static Sure,
}

impl<'a> SecondOpinion<'a> {
    pub fn new(extractor: &'a Extractor, pairing: &'a Pairing<'a>) -> Self {
        let (marks, is_learned) = (marks_of(extractor, pairing), extractor.reader.is_some());
        let picks = values::pick(pairing, &marks);
        let judged = judging::judge(&Findings { pairing, marks: &marks, picks: &picks, tool_share: 1.0, is_learned });
        // The plain rules are sure of a value only if they can explain the whole message.
        let at_most = if is_learned { 1.0 } else { judged.reading.confidence };
        let confidences = judged.reading.values.iter().map(|found| found.confidence.min(at_most));
        let is_english = pairing.message.language.is_none();
        let sure = if is_english { &IN_ENGLISH } else { &IN_A_GLOSS };
        Self {
            extractor,
            pairing,
            marks,
            picks: picks.into_iter().zip(confidences).collect(),
            is_learned,
            is_english,
            sure,
        }
    }

    /// Whether it is sure that `checked`, which is one of `all`, is not its field's value.
    pub fn contradicts(&self, checked: &Checked, all: &[Checked]) -> bool {
        all.iter().any(|other| self.would_swap(checked, other))
            || (self.is_english && (self.has_other_value(checked) || self.sees_no_option(checked)))
    }

    /// Whether it is sure that the field has another value, or that the claimed words are another field's.
    fn has_other_value(&self, checked: &Checked) -> bool {
        let fields = &self.pairing.profile.fields;
        let role = fields[checked.field].role;
        let mut sure = self.picks.iter().filter(|(_, confidence)| *confidence >= SURE_OF_A_VALUE);
        sure.any(|(own, _)| {
            let has_same_words = checked.has_any_of(&own.bytes) && !role.is_picked();
            let is_in_only_one = |token: &Token| {
                !token.is_padding() && overlap(&own.bytes, &token.bytes) != checked.has_any_of(&token.bytes)
            };
            if own.field != checked.field {
                has_same_words && !fields[own.field].role.is_picked()
            } else if has_same_words {
                // The same words may give either of two days, and an article is no difference.
                role.is_worded() && self.pairing.message.tokens.iter().any(is_in_only_one)
            } else {
                !self.has_same_value(own, checked)
            }
        })
    }

    /// Whether two values would suit each other's fields far better than their own.
    fn would_swap(&self, one: &Checked, other: &Checked) -> bool {
        let fit = |field: usize, words: &Checked| {
            let chances: Vec<_> = self.claims_on(field, words).collect();
            (LEAST_CHANCE + chances.iter().sum::<f64>() / chances.len().max(1) as f64).ln()
        };
        let [first, second] = [one, other].map(|checked| self.pairing.profile.fields[checked.field].role);
        let are_alike = first == second
            || (first.is_worded() && second.is_worded())
            || (self.is_english && !first.is_picked() && !second.is_picked());
        let gain = || fit(one.field, other) + fit(other.field, one) - fit(one.field, one) - fit(other.field, other);
        are_alike && gain() >= self.sure.of_a_swap
    }

    /// Whether an option is said to be meant by words in which it sees nothing of the field.
    fn sees_no_option(&self, checked: &Checked) -> bool {
        self.is_learned
            && checked.picks.iter().any(|pick| pick.is_inexact)
            && self.marks.fields[checked.field].not_stated >= 0.5
            && self.claims_on(checked.field, checked).all(|chance| chance < UNRELATED)
    }

    /// For each piece of a value's words, the chance that it belongs to the field at `position`.
    fn claims_on(&self, position: usize, words: &Checked) -> impl Iterator<Item = f64> {
        let claims = self.marks.fields[position].claims.iter();
        claims.filter(|piece| words.has_any_of(&piece.bytes)).map(|piece| piece.chance)
    }

    /// Whether it is sure of the same option, for which no words were quoted.
    pub fn seconds(&self, checked: &Checked) -> bool {
        self.picks.iter().any(|(own, _)| own.share >= SURE_OF_A_VALUE && self.has_same_value(own, checked))
    }

    fn has_same_value(&self, own: &Pick, checked: &Checked) -> bool {
        let field = self.pairing.profile.fields[checked.field].declared;
        own.field == checked.field && checked.value.as_ref().is_some_and(|value| is_alike(field, &own.value, value))
    }

    /// Whether it is sure that the field at `position` has no value, for all that `candidate` would fit it.
    pub fn sees_an_aside(&self, position: usize, candidate: &Candidate) -> bool {
        let is_common_in_asides =
            matches!(candidate.shape, Shape::Number | Shape::Date | Shape::Time | Shape::Identifier);
        self.is_learned && is_common_in_asides && self.marks.fields[position].not_stated >= self.sure.of_no_value
    }

    /// Its values for the fields that the claim leaves empty, in words that the claim leaves unused.
    pub fn missed(&self, all: &[Checked]) -> Vec<Checked> {
        let is_missed = |(own, confidence): &&(Pick, f64)| {
            let field = &self.pairing.profile.fields[own.field];
            let is_sure = match self.is_learned {
                true => own.share >= self.sure.of_a_missed_value,
                false => *confidence >= DEFAULT_THRESHOLD,
            };
            let is_news = self.pairing.known(field).or(field.declared.default.as_ref()) != Some(&own.value);
            let is_given = self.pairing.is_accounted[self.pairing.message.span(&own.bytes)].contains(&true);
            let is_used = |checked: &Checked| {
                checked.field == own.field || (checked.has_any_of(&own.bytes) && !field.role.is_picked())
            };
            is_sure && is_news && !is_given && !all.iter().any(is_used)
        };
        self.picks.iter().filter(is_missed).map(|(own, _)| Checked::missed(own)).collect()
    }

    /// A denial, a condition, a second request or a change that it sees.
    pub fn cues(&self, picks: &[Pick]) -> Vec<Objection> {
        let (pairing, message) = (self.pairing, self.pairing.message);
        let objection = |(cue, Chance { bytes, chance }): &(Cue, Chance)| {
            let value = picks.iter().find(|pick| overlap(&pick.bytes, bytes));
            // "Don't notify them" may itself be the value of a switch.
            let is_explained = value.is_some_and(|pick| pairing.profile.fields[pick.field].role.is_picked())
                || self.is_given_or_quoted(bytes);
            let least = if value.is_some() { SURE_OF_A_CUE_IN_A_VALUE } else { SURE_OF_A_CUE };
            match cue {
                _ if *chance < least || is_explained || message.language.is_some() => None,
                Cue::Denial => Some(Objection::Denial),
                Cue::Condition => Some(Objection::Condition),
                Cue::SecondRequest => Some(Objection::SecondRequest),
                Cue::Change | Cue::Pointer => value.map(|_| Objection::Qualified),
            }
        };
        self.marks.cues.iter().filter_map(objection).collect()
    }

    fn is_given_or_quoted(&self, bytes: &Range<usize>) -> bool {
        let message = self.pairing.message;
        message.span(bytes).all(|at| self.pairing.is_accounted[at] || message.quotation_at(at).is_some())
    }

    /// Whether the message only reports something, or asks for the tool's opposite.
    pub fn sees_the_reverse(&self, picks: &[Pick]) -> bool {
        let (pairing, message) = (self.pairing, self.pairing.message);
        let only_asks = message.is_question() && message.is(0, "is are was were");
        // Without the learned reader, little else would tell "delete the vendor" from "create the vendor".
        let is_no_creation = !self.is_learned
            && words_of(&pairing.profile.tool.name).first().is_some_and(|verb| verb == "create")
            && (only_asks || matches!(message.verb(), Some(Verb::Remove | Verb::Cancel | Verb::Look)));
        let leftovers = Leftovers::new(pairing, picks);
        match self.is_english {
            true => is_no_creation || doubts::reverses_the_tool(pairing, &leftovers),
            false => verbs::ask_for_something_else(pairing, &leftovers),
        }
    }

    /// Whether it is sure that the message asks for nothing like the tool.
    pub fn sees_no_request(&self) -> bool {
        // A few words with no English among them may be in any language.
        let is_english =
            |token: &Token| (token.class == Class::Function && token.word.len() > 2) || self.pairing.knows(token);
        self.is_learned
            && self.is_english
            && self.marks.tool < SURE_OF_NO_REQUEST
            && self.pairing.message.tokens.iter().any(is_english)
    }

    /// Whether the tool of its `own` reading suits the message far better than the claimed one.
    ///
    /// The two are set side by side, since in a large catalogue it may never have looked at the claimed one.
    pub fn prefers(&self, own: &Reading) -> bool {
        let guess = own.tools.first().filter(|guess| guess.tool != self.pairing.profile.tool.name);
        let Some((guess, tool)) = guess.and_then(|guess| Some((guess, self.extractor.tool(&guess.tool)?))) else {
            return false;
        };
        if !self.is_learned {
            return guess.confidence.min(own.confidence) >= tool.threshold;
        }
        let rival = Pairing::new(self.pairing.message, Profile::new(tool, &[]), None);
        marks_of(self.extractor, &rival).tool - self.marks.tool >= self.sure.of_another_tool
    }
}

fn marks_of(extractor: &Extractor, pairing: &Pairing<'_>) -> Marks {
    pointing::point(std::slice::from_ref(pairing), extractor.reader.as_deref()).remove(0).1
}
