//! What the calibrator is told of a call and of each value: numbers, each under a name.

use std::collections::BTreeMap;

use askback_core::toolset::DEFAULT_THRESHOLD;
use askback_reader::{Chance, Cue};
use serde::Serialize;

use super::{Findings, Leftovers, doubts, is_sure_without_reader};
use crate::english::Class;
use crate::parse::Candidate;
use crate::pointing::plain;
use crate::profile::Role;
use crate::tokens::{Token, overlap};
use crate::values::{self, Pick};

/// Chances nearer to 0 or 1 than this are not told apart.
const LEAST_CHANCE: f64 = 1e-4;

/// All that a reading's confidences are worked out from.
#[derive(Clone, Debug, Serialize)]
pub struct Evidence {
    /// That the tool is right, and that nothing was missed.
    pub call: Signs,
    /// That each value is right, by field name.
    pub values: BTreeMap<String, Signs>,
}

/// What speaks for and against one thing.
#[derive(Clone, Debug, Serialize)]
pub struct Signs {
    /// It is in doubt, whatever the numbers say.
    pub is_doubted: bool,
    /// Each is multiplied by the calibrator's weight of the same name.
    pub numbers: BTreeMap<&'static str, f64>,
}

impl Evidence {
    pub(super) fn new(findings: &Findings<'_>, leftovers: &Leftovers<'_>) -> Self {
        let name = |pick: &Pick| findings.pairing.profile.fields[pick.field].declared.name.clone();
        // The plain rules make other mistakes than the reader, so it counts for much where the two agree.
        let plain = values::pick(findings.pairing, &plain::point(findings.pairing));
        let values =
            findings.picks.iter().map(|pick| (name(pick), of_value(findings, leftovers, &plain, pick))).collect();
        let mut evidence = Self { call: of_call(findings, leftovers, &plain), values };
        let is_same = |(one, other): (&Pick, &Pick)| one.field == other.field && one.value == other.value;
        let agrees_on_all = plain.len() == findings.picks.len() && plain.iter().zip(findings.picks).all(is_same);
        let is_plain = agrees_on_all && is_sure_without_reader(findings.pairing, &plain);
        for signs in evidence.values.values_mut().chain([&mut evidence.call]) {
            signs.numbers.insert("plain_is_sure", f64::from(is_plain));
        }
        evidence
    }
}

fn of_call(findings: &Findings<'_>, leftovers: &Leftovers<'_>, plain: &[Pick]) -> Signs {
    let Findings { pairing, marks, picks, .. } = findings;
    let is_request = pairing.open.is_none();
    let is_left = |piece: &&Chance| leftovers.has(pairing.message, &piece.bytes);
    let empty = pairing.fields().filter(|(position, _)| picks.iter().all(|pick| pick.field != *position));
    // A missing value that is needed will be asked for anyway.
    let optional = empty.filter(|(_, field)| !pairing.needs(field));
    let none_missed: f64 = optional.clone().map(|(position, _)| marks.fields[position].not_stated).product();
    let claims = optional.clone().flat_map(|(position, _)| &marks.fields[position].claims);
    let cues = marks.cues.iter().filter(|(cue, _)| *cue != Cue::Pointer).map(|(_, piece)| piece);
    let has_place = |one: &&Candidate| optional.clone().any(|(position, field)| field.takes(position, one));
    let (placeable, others): (Vec<_>, Vec<_>) = leftovers.candidates.iter().copied().partition(has_place);
    let has_word = |test: fn(&Token) -> bool| f64::from(leftovers.words.iter().any(|token| test(token)));
    let is_missed = |one: &Pick| one.chance >= DEFAULT_THRESHOLD && leftovers.has(pairing.message, &one.bytes);
    let is_said = |stem: &&String| leftovers.tokens(pairing.message).any(|token| token.stems.contains(stem));
    let name_said =
        pairing.profile.name.iter().filter(is_said).count() as f64 / pairing.profile.name.len().max(1) as f64;
    let numbers = [
        ("is_reply", f64::from(!is_request)),
        ("tool", if is_request { log_odds(findings.tool_share) } else { 0.0 }),
        ("name_said", if is_request { name_said } else { 0.0 }),
        ("none_missed", log_odds(none_missed)),
        ("claim_outside_values", log_odds(likeliest(claims.filter(is_left)))),
        ("cue", log_odds(likeliest(cues.filter(is_left)))),
        ("unused_value_with_a_place", f64::from(!placeable.is_empty())),
        ("unused_value", f64::from(!others.is_empty())),
        ("unused_name", has_word(Token::is_name)),
        ("unused_denial", has_word(|token| token.class == Class::Negation)),
        ("unused_condition", has_word(|token| matches!(token.class, Class::Condition | Class::Hedge))),
        ("unused_words", (1.0 + leftovers.words.len() as f64).ln()),
        ("is_all_explained", f64::from(!doubts::without_reader(pairing, leftovers))),
        ("plain_finds_more", f64::from(plain.iter().any(is_missed))),
        ("values", (1.0 + picks.len() as f64).ln()),
    ];
    Signs { is_doubted: doubts::of_call(findings, leftovers), numbers: numbers.into() }
}

fn of_value(findings: &Findings<'_>, leftovers: &Leftovers<'_>, plain: &[Pick], pick: &Pick) -> Signs {
    let pairing = findings.pairing;
    let (message, field) = (pairing.message, &pairing.profile.fields[pick.field]);
    let span = message.span(&pick.bytes);
    let words = &message.tokens[span.clone()];
    let (inside, outside): (Vec<_>, Vec<_>) =
        findings.marks.fields[pick.field].claims.iter().partition(|piece| overlap(&piece.bytes, &pick.bytes));
    let is_quoted = message.quotation_at(span.start).is_some_and(|one| one.span == span);
    let is_words = field.role.is_worded() && !is_quoted;
    let if_words = |number: f64| if is_words { number } else { 0.0 };
    let goes_on = |at: usize| {
        leftovers.is_left.get(at) == Some(&true)
            && message.tokens[at].class == Class::Content
            && !pairing.knows(&message.tokens[at])
    };
    let agreed = plain.iter().find(|one| one.field == pick.field && one.value == pick.value);
    let is_rival =
        |one: &&Pick| one.field == pick.field || (!field.role.is_picked() && overlap(&one.bytes, &pick.bytes));
    let is_marked = words.iter().all(|token| token.capital || token.is_numeric());
    let numbers = [
        ("chance", log_odds(pick.chance)),
        ("share", log_odds(pick.share)),
        ("weakest_claim", if_words(log_odds(inside.iter().map(|piece| piece.chance).fold(1.0, f64::min)))),
        ("claim_outside", if_words(log_odds(likeliest(outside.into_iter())))),
        ("is_words", f64::from(is_words)),
        ("length", if_words((words.len().max(1) as f64).ln())),
        ("is_marked", if_words(f64::from(is_marked))),
        ("has_digit", if_words(f64::from(words.iter().any(Token::is_numeric)))),
        (
            "is_id_without_digit",
            if_words(f64::from(field.role == Role::Identifier && !words.iter().any(Token::is_numeric))),
        ),
        ("has_tools_word", if_words(f64::from(words.iter().any(|token| pairing.names(token))))),
        ("words_go_on", if_words(f64::from(goes_on(span.end) || goes_on(span.start.wrapping_sub(1))))),
        ("plain_agrees", agreed.map_or(0.0, |one| one.chance)),
        (
            "plain_disagrees",
            if agreed.is_none() {
                plain.iter().filter(is_rival).map(|one| one.chance).fold(0.0, f64::max)
            } else {
                0.0
            },
        ),
        ("is_all_explained", f64::from(leftovers.words.is_empty())),
        ("is_picked", f64::from(field.role.is_picked())),
        ("is_boolean", f64::from(field.role == Role::Boolean)),
        ("is_inexact", f64::from(pick.is_inexact)),
        ("is_required", f64::from(field.is_required())),
        ("is_in_question", f64::from(pairing.is_in_question(field))),
        ("is_reply", f64::from(pairing.open.is_some())),
    ];
    Signs { is_doubted: doubts::of_value(pairing, pick), numbers: numbers.into() }
}

fn likeliest<'a>(pieces: impl Iterator<Item = &'a Chance>) -> f64 {
    pieces.map(|piece| piece.chance).fold(0.0, f64::max)
}

fn log_odds(chance: f64) -> f64 {
    let chance = chance.clamp(LEAST_CHANCE, 1.0 - LEAST_CHANCE);
    (chance / (1.0 - chance)).ln()
}
