//! Finds the words of a message that neither a value nor a move accounts for.

use crate::assign::Assignment;
use crate::english::{self, Class, Verb};
use crate::recognise::{Candidate, Shape};
use crate::scene::Scene;
use crate::tokens::Token;

/// What is left of a message once its values are taken out.
pub struct Remainder<'a> {
    /// The tokens outside every value, with their positions.
    pub tokens: Vec<(usize, &'a Token)>,
    /// How many things look like values but went to no field.
    pub values: usize,
}

impl<'a> Remainder<'a> {
    pub fn new(scene: &Scene<'a>, assignment: &Assignment) -> Self {
        let message = scene.message;
        let mut used = scene.reserved.clone();
        for one in assignment.picked() {
            // In "disable alerts", the verb is both the request and a value.
            let is_request = one.shape == Shape::Boolean
                && one.span.len() == 1
                && scene.open.is_none()
                && scene.is_asked_at(one.span.start);
            used[one.span.clone()].fill(!is_request);
            // These close a range here, and set no condition.
            if matches!(one.shape, Shape::Date | Shape::Time | Shape::DateTime)
                && message.is(one.span.start.wrapping_sub(1), "until till")
            {
                used[one.span.start - 1] = true;
            }
            if let Some(label) = apposition(scene, one) {
                used[label] = true;
            }
        }
        for (one, stance) in assignment.candidates.iter().zip(&assignment.stances) {
            // "Staging, not production" denies one value only to stress the other.
            let is_contrast = assignment
                .picked()
                .any(|other| other.shape == one.shape && other.field == one.field && other.value != one.value);
            let is_repeat = assignment.picked().any(|other| other.shape == one.shape && other.value == one.value);
            match (stance.denied, stance.replaced) {
                (_, Some(next)) => used[one.span.start..next].fill(true),
                (Some(start), _) if is_contrast && one.shape != Shape::Phrase => used[start..one.span.end].fill(true),
                (None, _)
                    if is_repeat
                        && !matches!(one.shape, Shape::Number | Shape::Money)
                        && message.tokens[one.span.start].verb.is_none() =>
                {
                    used[one.span.clone()].fill(true)
                }
                _ => {}
            }
        }
        let unused = assignment.candidates.iter().filter(|one| {
            let opens = one.span.len() == 1 && message.tokens[one.span.start].opens_sentence;
            let is_name =
                one.shape == Shape::Name && !opens && !message.tokens[one.span.clone()].iter().all(|t| scene.names(t));
            let is_option = one.shape == Shape::Choice && !one.inexact && !one.ambiguous;
            let is_label = one.shape == Shape::Identifier && scene.names(&message.tokens[one.span.start]);
            ((one.shape.is_distinct() && !is_label) || is_name || is_option) && !used[one.span.clone()].contains(&true)
        });
        let values = unused.count();
        Self { tokens: message.tokens.iter().enumerate().filter(|(at, _)| !used[*at]).collect(), values }
    }

    /// The words that carry meaning and that the tool's declaration doesn't have.
    pub fn strays(&self, scene: &Scene<'_>) -> usize {
        let is_stray = |token: &Token| {
            let is_cue = english::side_of(&token.word).is_some();
            token.class == Class::Content
                && token.verb.is_none()
                && !is_cue
                && !scene.knows(token)
                && !scene.is_kindred(token)
                && !scene.exemplifies(token)
                && !token.is_ordinary()
        };
        self.tokens.iter().filter(|(_, token)| is_stray(token)).count()
    }

    /// The tokens, without their positions.
    pub fn words(&self) -> impl Iterator<Item = &'a Token> {
        self.tokens.iter().map(|(_, token)| *token)
    }

    /// The verbs, each with its position and family.
    pub fn verbs(&self) -> impl Iterator<Item = (usize, &'a Token, Verb)> {
        self.tokens.iter().filter_map(|&(at, token)| Some((at, token, token.verb?)))
    }

    /// The verb of the request: the first, unless a later clause asks for the tool, as in "I can't make it, cancel".
    pub fn request_verb(&self, scene: &Scene<'_>) -> Option<(usize, &'a Token, Verb)> {
        let first = self.verbs().next()?;
        let clause_end = (first.0..scene.message.tokens.len()).find(|&at| scene.message.tokens[at].is_break());
        let is_later = |at: usize| clause_end.is_some_and(|end| at > end) && !scene.is_asked_at(first.0);
        self.verbs()
            .find(|&(at, token, _)| is_later(at) && (scene.profile.deed.is_named_by(token) || scene.is_asked_at(at)))
            .or(Some(first))
    }

    /// Whether a word of this class is left.
    pub fn has(&self, class: Class) -> bool {
        self.tokens.iter().any(|(_, token)| token.class == class)
    }
}

/// The noun that only says what sort of thing a code is: "on *flat* 3A". The verb's own object says more than that.
fn apposition(scene: &Scene<'_>, value: &Candidate) -> Option<usize> {
    let at = value.span.start.checked_sub(1).filter(|_| value.shape == Shape::Identifier)?;
    let noun = &scene.message.tokens[at];
    let is_plain = noun.class == Class::Content && noun.verb.is_none() && !noun.capital && !noun.is_numeric();
    let is_oblique = scene.message.is(at.wrapping_sub(1), "to on in for at into against");
    (is_plain && is_oblique && !scene.knows(noun)).then_some(at)
}
