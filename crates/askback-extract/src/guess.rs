//! Proposes what no recogniser would: any short run of words, and options by their likeness to a word.

use std::collections::HashSet;

use serde_json::Value;

use crate::english::Class;
use crate::profile::Role;
use crate::recognise::{Candidate, Shape};
use crate::scene::Scene;
use crate::tokens::{Span, Token};

/// The most tokens in a guessed value.
const MAX_RUN_TOKENS: usize = 8;
/// The most runs that are tried. The shortest come first.
const MAX_RUNS: usize = 120;
/// The least likeness between a word and the option that it may stand for.
const MIN_LIKENESS: f64 = 0.3;

/// The guesses that add to `recognised`.
pub fn all(scene: &Scene<'_>, recognised: &[Candidate]) -> Vec<Candidate> {
    let mut found = synonyms(scene, recognised);
    if scene.fields().any(|(_, field)| field.role.is_worded()) {
        found.extend(runs(scene, recognised));
    }
    found
}

fn runs(scene: &Scene<'_>, recognised: &[Candidate]) -> Vec<Candidate> {
    let tokens = &scene.message.tokens;
    let is_worded = |one: &&Candidate| matches!(one.shape, Shape::Name | Shape::Phrase | Shape::Clause | Shape::Quoted);
    let known: HashSet<&Span> = recognised.iter().filter(is_worded).map(|one| &one.span).collect();
    let mut closed = scene.reserved.clone();
    for one in recognised.iter().filter(|one| matches!(one.shape, Shape::Quoted | Shape::Email | Shape::Url)) {
        closed[one.span.clone()].fill(true);
    }
    let mut dated = vec![false; tokens.len()];
    for one in recognised.iter().filter(|one| matches!(one.shape, Shape::Date | Shape::Time | Shape::Money)) {
        dated[one.span.clone()].fill(true);
    }
    let is_edge = |token: &Token| token.class == Class::Content || (token.is_name() && token.class != Class::Mark);
    let is_run = |span: &Span| {
        let words = &tokens[span.clone()];
        let is_named = words[words.len() - 1].capital;
        let has_reservation =
            |token: &Token| matches!(token.class, Class::Negation | Class::Condition | Class::Hedge) && !token.capital;
        let is_request = scene.message.verb.is_some_and(|(at, _)| at == span.start);
        let parts = |token: &Token| token.is_break() && (token.word != "," || !is_named);
        [span.start, span.end - 1].into_iter().all(|at| is_edge(&tokens[at]) && !dated[at])
            && !is_request
            && !words.iter().any(|token| parts(token) || has_reservation(token))
            && !closed[span.clone()].contains(&true)
            && !known.contains(span)
    };
    let lengths = 1..=MAX_RUN_TOKENS.min(tokens.len());
    let spans = lengths.flat_map(|length| (0..=tokens.len() - length).map(move |start| start..start + length));
    spans.filter(is_run).take(MAX_RUNS).map(|span| Candidate::verbatim(scene.message, span, Shape::Phrase)).collect()
}

/// For each closed field that the message doesn't mention outright, the option most like one of its words.
fn synonyms(scene: &Scene<'_>, recognised: &[Candidate]) -> Vec<Candidate> {
    let Some((sense, meanings)) = scene.meanings() else { return Vec::new() };
    let tokens = &scene.message.tokens;
    let words = || (0..tokens.len()).filter(|&at| tokens[at].class == Class::Content && !scene.reserved[at]);
    let unmentioned = scene.fields().filter(|(position, _)| recognised.iter().all(|one| one.field != Some(*position)));
    let likest = unmentioned.filter_map(|(position, field)| {
        let meaning = &meanings.fields[position];
        let options: Vec<_> = match field.role {
            Role::Choice => field.options.iter().map(|choice| choice.value.clone()).zip(&meaning.values).collect(),
            Role::Boolean => vec![(Value::Bool(true), &meaning.name)],
            _ => return None,
        };
        let pairs = options
            .iter()
            .flat_map(|(value, vector)| words().map(move |at| (sense.closest(at..at + 1, vector), at, value)));
        let (_, at, value) = pairs.filter(|pair| pair.0 >= MIN_LIKENESS).max_by(|a, b| a.0.total_cmp(&b.0))?;
        // Opposites are alike too, so an action never runs on likeness alone.
        let (field, ambiguous) = (Some(position), !scene.profile.harmless);
        Some(Candidate { field, ambiguous, inexact: true, ..Candidate::new(at..at + 1, Shape::Choice, value.clone()) })
    });
    likest.collect()
}
