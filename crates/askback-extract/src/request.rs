//! Reads a message as a request: which tool, and with which values.

use std::sync::Arc;

use askback_core::reading::{Guess, Reading};
use askback_core::toolset::Tool;
use askback_reader::Marks;

use crate::english::stems_of;
use crate::index::Ranked;
use crate::judging::{self, DOUBTED, Findings, Judged};
use crate::message::Message;
use crate::pairing::Pairing;
use crate::profile::Profile;
use crate::tokens::Token;
use crate::values::Pick;
use crate::{Extractor, operations, pointing, values};

/// The log odds of "no tool". They are below even, since a wrong offer is only a question.
const NO_TOOL: f64 = -1.0;
/// The log odds that it adds to the reader's if the message is a plain order in the tool's own words.
const PLAIN_ORDER: f64 = 2.0;
/// Below this share of the chances, a tool isn't offered beside a better one.
const LEAST_RIVAL_SHARE: f64 = 0.05;
/// How many tools are named as the nearest, if none applies.
const MOST_NEAREST: usize = 3;

/// The likeliest tool, with its values.
pub fn read<'a>(extractor: &'a Extractor, message: &'a Message<'a>) -> Judged {
    let reader = extractor.reader.as_deref();
    // A bare number or date asks for nothing.
    let has_words = message.tokens.iter().any(|token| token.word.contains(char::is_alphabetic) && !token.is_numeric());
    let tools = if has_words { extractor.index.shortlist(message, reader) } else { Vec::new() };
    let no_tool = Judged {
        reading: Reading {
            nearest: tools.iter().take(MOST_NEAREST).map(|one| one.tool.name.clone()).collect(),
            ..Reading::default()
        },
        ..Judged::default()
    };
    let pair = |one: &Ranked<'a>| {
        let mut pairing = Pairing::new(message, Profile::new(one.tool, &[]), None);
        pairing.head_start = one.fit.unwrap_or(0.0);
        pairing
    };
    let pairings: Vec<_> = tools.iter().map(pair).collect();
    let (pairings, is_plain_order) = keep_plain_orders(pairings);
    let mut marked = pointing::point(&pairings, reader);
    for (_, marks) in marked.iter_mut().filter(|(place, _)| reader.is_some() && is_plain_order[*place]) {
        marks.tool += PLAIN_ORDER;
    }
    for (place, marks) in marked.iter_mut().filter(|(place, _)| pairings[*place].profile.tool.purpose.is_some()) {
        marks.tool = operations::log_odds(pairings[*place].head_start, marks.tool);
    }
    marked.sort_by(|one, other| other.1.tool.total_cmp(&one.1.tool));
    let Some((place, marks)) = marked.first().filter(|(_, marks)| marks.tool > NO_TOOL) else {
        return no_tool;
    };
    let (pairing, shares) = (&pairings[*place], shares(&marked));
    let picks = values::pick(pairing, marks);
    let mut judged = judging::judge(&Findings {
        pairing,
        marks,
        picks: &picks,
        tool_share: shares[0],
        is_learned: reader.is_some(),
    });
    // "Done" and "good morning" give the reader too little to go on, and it would pick some tool all the same.
    let telling_words = message.tokens.iter().filter(|token| !token.is_padding()).count();
    if telling_words <= 1 && !judged.names_tool && picks.is_empty() {
        return no_tool;
    }
    if is_told_apart_by_a_value(pairing, &picks, &extractor.index.tools) {
        judged.reading.confidence = judged.reading.confidence.min(DOUBTED);
    }
    let rivals = marked.iter().zip(shares).skip(1).filter(|(_, share)| *share >= LEAST_RIVAL_SHARE);
    let guess = |((place, _), confidence): (&(usize, _), f64)| Guess {
        tool: pairings[*place].profile.tool.name.clone(),
        confidence,
    };
    judged.reading.tools.extend(rivals.map(guess));
    judged
}

/// If the message is a plain order for some tool, drops those that share fewer of its words, which saves reading them.
///
/// It says of each that is kept whether the message is a plain order for it.
fn keep_plain_orders(pairings: Vec<Pairing<'_>>) -> (Vec<Pairing<'_>>, Vec<bool>) {
    let plainly = |pairing: &Pairing<'_>| {
        let marks = pointing::plain::point(pairing);
        (marks.tool, marks.tool > NO_TOOL && judging::is_sure_without_reader(pairing, &values::pick(pairing, &marks)))
    };
    let scored: Vec<(f64, bool)> = pairings.iter().map(plainly).collect();
    let least =
        scored.iter().filter(|(_, is_order)| *is_order).map(|(score, _)| *score).reduce(f64::min).unwrap_or(f64::MIN);
    let kept = pairings.into_iter().zip(scored);
    let kept = kept.filter(|(pairing, (score, _))| *score >= least || pairing.profile.tool.purpose.is_some());
    kept.map(|(pairing, (_, is_order))| (pairing, is_order)).unzip()
}

/// Whether all that sets the tool apart from one with the same fields is a word inside a name, as "paints" is in "for
/// Harbour Paints".
fn is_told_apart_by_a_value(chosen: &Pairing<'_>, picks: &[Pick], all: &[Arc<Tool>]) -> bool {
    let (message, profile) = (chosen.message, &chosen.profile);
    let leftovers = judging::Leftovers::new(chosen, picks);
    let is_only_in_a_name = |stem: &String| {
        let has_it = |token: &Token| token.stems.contains(stem);
        message.tokens.iter().any(|token| token.is_name() && has_it(token)) && !leftovers.tokens(message).any(has_it)
    };
    let (in_names, others): (Vec<_>, Vec<_>) = profile.name.iter().partition(|stem| is_only_in_a_name(stem));
    let is_rival = |other: &Arc<Tool>| {
        let name = stems_of(&other.name);
        let has_same_fields =
            other.fields.iter().map(|field| &field.name).eq(profile.tool.fields.iter().map(|field| &field.name));
        other.name != profile.tool.name && has_same_fields && others.iter().all(|stem| name.contains(stem))
    };
    // In `print_printing_invoice`, the "print" of the request is only the verb.
    let own_stems = stems_of(&profile.tool.name);
    let is_said_too_few_times = |stem: &String| {
        let times_said = message.tokens.iter().filter(|token| token.stems.contains(stem)).count();
        own_stems.iter().filter(|own| *own == stem).count() > times_said.max(1)
    };
    (!in_names.is_empty() || own_stems.iter().any(is_said_too_few_times)) && all.iter().any(is_rival)
}

/// Each tool's share of the chances, which "no tool" has a part of too.
pub fn shares(marked: &[(usize, Marks)]) -> Vec<f64> {
    let best = marked.iter().map(|(_, marks)| marks.tool).fold(NO_TOOL, f64::max);
    let odds = || marked.iter().map(|(_, marks)| (marks.tool - best).exp());
    let total = odds().sum::<f64>() + (NO_TOOL - best).exp();
    odds().map(|odds| odds / total).collect()
}
