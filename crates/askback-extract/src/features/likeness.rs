//! The evidence of the embedding model: how much words are like a field, a tool or a sort of thing.

use super::Features;
use crate::account::Remainder;
use crate::embedder::Vector;
use crate::english::Class;
use crate::meaning::{Meanings, Sense};
use crate::recognise::Candidate;
use crate::scene::Scene;
use crate::scorer::chance;
use crate::tokens::Span;

/// How many tokens to either side are a candidate's surroundings.
const REACH: usize = 3;
/// How sharply a candidate is given to the sort of thing that it is most like.
const SORT_SHARPNESS: f64 = 15.0;

/// One candidate against each of a tool's fields.
pub struct Likeness<'a> {
    sense: &'a Sense<'a>,
    meanings: &'a Meanings,
    candidate: &'a Candidate,
    own: Vector,
    /// For each field: the likeness of the candidate, of the words before it and of those after it.
    fields: Vec<[f64; 3]>,
    /// The candidate's share in each sort of thing.
    sorts: Vec<f64>,
}

impl<'a> Likeness<'a> {
    /// Compares `candidate`, and adds the features that are the same for every field.
    pub fn new(scene: &'a Scene<'a>, candidate: &'a Candidate, features: &mut Features) -> Option<Self> {
        let (sense, meanings) = scene.meanings()?;
        let span = &candidate.span;
        let own = sense.over(span.clone());
        let words = || span.clone().filter_map(|at| sense.word(at));
        let inner = (span.start + 1..span.end).map(|at| sense.bond(at)).fold(1.0, f64::min);
        features.amount("bond_before", sense.bond(span.start));
        features.amount("bond_after", sense.bond(span.end));
        features.amount("bond_inside", inner);
        features.amount("bond_margin", inner - sense.bond(span.start).max(sense.bond(span.end)));
        features.amount("rarest", words().map(|word| word.rank).max().unwrap_or(0).into());
        features.amount("pieces_a_word", words().map(|word| word.pieces).sum::<usize>() as f64 / span.len() as f64);
        let edges = [span.start.wrapping_sub(1), span.start, span.end - 1, span.end];
        for (name, at) in ["weight_before", "weight_first", "weight_last", "weight_after"].into_iter().zip(edges) {
            features.amount(name, sense.word(at).map_or(0.0, |word| word.weight.into()));
        }
        features.amount("like_message", own.likeness(&sense.encoding.whole));
        features.amount("like_tool", own.likeness(&meanings.description));
        of_bounds(scene, sense, span, features);
        let mut sorts = Vec::new();
        for (name, members) in &meanings.sorts {
            features.amount(name, own.likeness(members));
            sorts.push((own.likeness(members) * SORT_SHARPNESS).exp());
        }
        let total: f64 = sorts.iter().sum();
        sorts.iter_mut().for_each(|share| *share /= total);
        let sides = [sense.over(span.start.saturating_sub(REACH)..span.start), sense.over(span.end..span.end + REACH)];
        let fields = meanings.fields.iter().map(|field| [&own, &sides[0], &sides[1]].map(|v| v.likeness(&field.whole)));
        Some(Self { sense, meanings, candidate, fields: fields.collect(), own, sorts })
    }

    /// Adds the features for the field at `position`, against the other fields that could take the candidate.
    pub fn describe(&self, position: usize, takers: &[usize], features: &mut Features) {
        const NAMES: [(&str, &str); 3] = [
            ("like_field", "like_field_lead"),
            ("before_like_field", "before_like_field_lead"),
            ("after_like_field", "after_like_field_lead"),
        ];
        let (field, span) = (&self.meanings.fields[position], &self.candidate.span);
        let lead = |measure: &dyn Fn(usize) -> f64| {
            let best = takers.iter().filter(|at| **at != position).map(|at| measure(*at)).reduce(f64::max);
            best.map_or(1.0, |best| measure(position) - best)
        };
        for (side, (name, lead_name)) in NAMES.into_iter().enumerate() {
            features.amount(name, self.fields[position][side]);
            features.amount(lead_name, lead(&|at| self.fields[at][side]));
        }
        let sort = |at: usize| self.sorts.iter().zip(&self.meanings.fields[at].sorts).map(|(a, b)| a * b).sum::<f64>();
        features.amount("sort_agrees", sort(position));
        features.amount("sort_lead", lead(&sort));
        features.amount("like_label", self.own.likeness(&field.name));
        features.amount("like_values", self.own.closest(&field.values));
        features.amount("stands_out", self.fields[position][0] - self.sense.encoding.whole.likeness(&field.whole));
        features.amount("label_like_before", self.sense.closest(span.start.saturating_sub(2)..span.start, &field.name));
        features.amount("label_like_after", self.sense.closest(span.end..span.end + 1, &field.name));
    }
}

/// Adds how much the words of a span, and those beside it, read as parts of a value.
fn of_bounds(scene: &Scene<'_>, sense: &Sense<'_>, span: &Span, features: &mut Features) {
    const NO_WORD: f64 = -9.0;
    let probes = scene.message.scorer.probes();
    let value = |at: usize| sense.word(at).map_or(NO_WORD, |word| probes.value.logit(&word.vector));
    let opening = |at: usize| sense.word(at).map_or(NO_WORD, |word| probes.opening.logit(&word.vector));
    let (before, after) = (value(span.start.wrapping_sub(1)), value(span.end));
    let least = span.clone().map(value).fold(f64::MAX, f64::min);
    features.amount("value_least", least);
    features.amount("value_mean", span.clone().map(value).sum::<f64>() / span.len() as f64);
    features.amount("value_before", before);
    features.amount("value_after", after);
    features.amount("value_margin", least - before.max(after));
    features.amount("opening_first", opening(span.start));
    features.amount("opening_inside", (span.start + 1..span.end).map(opening).fold(NO_WORD, f64::max));
    features.amount("opening_after", opening(span.end));
    features.amount("idle", probes.idle.logit(&sense.encoding.whole));
}

/// Adds how much the message is like the tool.
pub fn of_tool(scene: &Scene<'_>, remainder: &Remainder<'_>, features: &mut Features) {
    let Some((sense, meanings)) = scene.meanings() else { return };
    let whole = &sense.encoding.whole;
    let request = sense.over(remainder.tokens.iter().map(|(at, _)| *at));
    features.amount("like_description", whole.likeness(&meanings.description).max(whole.closest(&meanings.examples)));
    features.amount("like_name", whole.likeness(&meanings.name));
    features.amount("idle", scene.message.scorer.probes().idle.logit(whole));
    features.amount("request_like_description", request.likeness(&meanings.description));
    features.amount("request_like_name", request.likeness(&meanings.name));
    features.amount("word_like_name", sense.closest(0..scene.message.tokens.len(), &meanings.name));
    features.amount("like_fields", whole.closest(meanings.fields.iter().map(|field| &field.whole)));
    let verbs = remainder.verbs().map(|(at, ..)| sense.closest(at..at + 1, &meanings.name));
    features.amount("verb_like_name", verbs.fold(0.0, f64::max));
}

/// Adds how much the words outside every value are like the fields at the `empty` positions.
pub fn of_leftovers(scene: &Scene<'_>, remainder: &Remainder<'_>, empty: &[usize], features: &mut Features) {
    let Some((sense, meanings)) = scene.meanings() else { return };
    let left = remainder.tokens.iter().filter(|(_, token)| token.class == Class::Content && !scene.names(token));
    let words: Vec<_> = left.filter_map(|(at, _)| sense.word(*at)).collect();
    let likest = |other: &Vector| other.closest(words.iter().map(|word| &word.vector));
    let fields = || empty.iter().map(|at| &meanings.fields[*at]);
    features.amount("left_like_field", fields().map(|field| likest(&field.whole)).fold(0.0, f64::max));
    features.amount("left_like_value", fields().flat_map(|field| &field.values).map(likest).fold(0.0, f64::max));
    let probes = scene.message.scorer.probes();
    let missed = || words.iter().map(|word| chance(probes.value.logit(&word.vector)));
    features.amount("left_value_most", missed().fold(0.0, f64::max));
    features.amount("left_value_sum", missed().sum());
    features.amount("idle", probes.idle.logit(&sense.encoding.whole));
    features.amount("left_rarest", words.iter().map(|word| word.rank).max().unwrap_or(0).into());
    features.amount("left_weight", words.iter().map(|word| word.weight).fold(0.0, f32::max).into());
}
