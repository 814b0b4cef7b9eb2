//! Judges each claimed value by the candidates that state it, and by what the built-in reading made of them.

use askback_core::reading::Found;
use askback_core::toolset::Tool;
use askback_core::value;
use serde_json::{Map, Value};

use super::wording::{is_well_bounded, states, verbatim};
use super::{Claimed, DISPUTES, MAX_CLAIMED, unsure, with_agreement};
use crate::assign::Assignment;
use crate::features::{self, fit};
use crate::profile::Role;
use crate::recognise::{Candidate, Shape};
use crate::scene::Scene;
use crate::scorer::MODELS;
use crate::stance::{self, Stance};
use crate::tokens::{Span, overlap};

/// The features by which the text says that some words are not this field's value.
const OBJECTIONS: &str = "denied replaced fragment other_label_beside side_disagrees preposition_disagrees \
    preposition_unexplained counts_something_else may_be_verb may_be_pronoun afterthought before_plural describes \
    tool_words cut_short mixed_case reads_as_sentence holds_other_value phrase_not_asked";

/// Where the text states a claimed value.
struct Support {
    value: Value,
    spans: Vec<Span>,
    /// By the text alone.
    confidence: f64,
    has_objection: bool,
}

/// What comes of the claims.
#[derive(Default)]
pub(super) struct Verdict {
    pub values: Vec<Found>,
    /// The claimed values that the text states, and where.
    pub stated: Vec<Found>,
    pub spans: Vec<Span>,
    /// The text states every claimed value, each in words of its own.
    pub is_credible: bool,
    /// The model and the built-in reading differ on something.
    pub is_disputed: bool,
}

/// The evidence that claims are judged on.
pub(super) struct Hearing<'a> {
    scene: &'a Scene<'a>,
    tool: &'a Tool,
    assignment: &'a Assignment,
    built_in: &'a [Found],
    /// The recognisers' candidates, and the spans that only the model proposed.
    candidates: Vec<Candidate>,
    stances: Vec<Stance>,
}

impl<'a> Hearing<'a> {
    pub(super) fn new(
        scene: &'a Scene<'a>,
        tool: &'a Tool,
        assignment: &'a Assignment,
        built_in: &'a [Found],
        claimed: &[Claimed<'_>],
    ) -> Self {
        let mut candidates = assignment.candidates.clone();
        for one in claimed {
            let role = scene.profile.fields[one.position].role;
            let texts = one.items.iter().take(MAX_CLAIMED).filter_map(Value::as_str).filter(|_| role.is_worded());
            let is_new = |new: &Candidate| {
                let is_marked = |old: &Candidate| old.shape.is_distinct() || old.shape == new.shape;
                !assignment.candidates.iter().any(|old| is_marked(old) && old.value == new.value)
            };
            candidates.extend(texts.flat_map(|text| verbatim(scene.message, text, role)).filter(is_new));
        }
        candidates.sort_by_key(|one| one.span.start);
        Self { scene, tool, assignment, built_in, stances: stance::of(scene.message, &candidates), candidates }
    }

    pub(super) fn verdict(&self, claimed: &[Claimed<'_>], known: &Map<String, Value>, keeps_to_tool: bool) -> Verdict {
        let (message, unsure) = (self.scene.message, unsure(self.tool));
        let supports: Vec<_> = claimed.iter().map(|one| self.support(one)).collect();
        let spans: Vec<Span> = supports.iter().flatten().flat_map(|one| one.spans.clone()).collect();
        // "$5" is both an amount and a currency.
        let is_currency = |one: &Claimed<'_>| {
            self.scene.profile.fields[one.position].role == Role::Currency || one.field.name.contains("currency")
        };
        let exclusive = claimed.iter().zip(&supports).filter(|(one, _)| !is_currency(one));
        let exclusive: Vec<_> =
            exclusive.filter_map(|(_, support)| support.as_ref()).flat_map(|one| &one.spans).collect();
        let is_shared = |span: &Span| exclusive.iter().filter(|other| overlap(span, other)).count() > 1;
        // A model that makes up one value or field vouches for none.
        let is_credible =
            keeps_to_tool && supports.iter().all(Option::is_some) && !exclusive.iter().any(|span| is_shared(span));
        let mut verdict = Verdict { is_credible, spans, ..Verdict::default() };

        for (one, support) in claimed.iter().zip(supports) {
            let field = one.field.name.clone();
            let own = self.built_in.iter().find(|found| found.field == field);
            let Some(support) = support else {
                // What the user did say is never replaced by what they didn't.
                verdict.is_disputed = true;
                let value = one.typed(self.scene).filter(|_| own.is_none() && !known.contains_key(&field));
                verdict.values.extend(value.map(|value| Found { field, value, confidence: unsure, evidence: None }));
                continue;
            };
            let bytes = || support.spans.iter().map(|span| message.bytes(span));
            let evidence = bytes().reduce(|all, next| all.start.min(next.start)..all.end.max(next.end));
            let mut found = Found { field, value: support.value, confidence: support.confidence, evidence };
            let agreed = own.filter(|own| own.value == found.value).map(|own| own.confidence);
            let is_outweighed = self.built_in.iter().any(|other| {
                let is_inside =
                    other.evidence.as_ref().is_some_and(|theirs| bytes().any(|ours| overlap(&ours, theirs)));
                // "Salt" is no rival to "salt and pepper", which explains more.
                let is_part = other.evidence.as_ref().is_some_and(|theirs| {
                    bytes().any(|ours| ours.start <= theirs.start && theirs.end <= ours.end && ours != *theirs)
                });
                let is_rival = match other.field == found.field {
                    true => !is_part || support.has_objection || !is_credible,
                    false => is_inside && !is_currency(one),
                };
                is_rival && other.confidence >= self.tool.threshold
            });
            found.confidence = match agreed {
                Some(own) if support.has_objection || !is_credible => own,
                Some(own) => with_agreement(own),
                None if support.has_objection || is_outweighed || !is_credible => support.confidence.min(unsure),
                None => with_agreement(support.confidence),
            };
            if agreed.is_some() || !is_outweighed {
                verdict.values.push(found.clone());
            }
            verdict.is_disputed |= agreed.is_none() && is_outweighed;
            verdict.stated.push(found);
        }
        self.add_missed(&mut verdict, known);
        verdict
    }

    /// Keeps what the built-in reading found and the model didn't, for the user to see.
    fn add_missed(&self, verdict: &mut Verdict, known: &Map<String, Value>) {
        for own in self.built_in {
            let is_explained = own.confidence < self.tool.threshold
                && own.evidence.as_ref().is_some_and(|theirs| {
                    verdict.spans.iter().any(|span| overlap(&self.scene.message.bytes(span), theirs))
                });
            if !is_explained && verdict.values.iter().all(|found| found.field != own.field) {
                verdict.is_disputed |= known.get(&own.field) != Some(&own.value);
                verdict.values.push(own.clone());
            }
        }
    }

    /// The text's support for a whole claim: as one value, or for a list, item by item.
    fn support(&self, claimed: &Claimed<'_>) -> Option<Support> {
        let whole = self.locate(claimed, &claimed.items);
        if whole.is_some() || !claimed.field.list {
            return whole;
        }
        let mut all = Support { value: Value::Null, spans: Vec::new(), confidence: 1.0, has_objection: false };
        let mut items = Vec::new();
        for item in claimed.items.chunks(1) {
            let one = self.locate(claimed, item)?;
            items.extend(one.value.as_array()?.iter().cloned());
            all.spans.extend(one.spans);
            all.confidence = all.confidence.min(one.confidence);
            all.has_objection |= one.has_objection;
        }
        Some(Support { value: items.into(), ..all })
    }

    /// The best candidate that states exactly `items`. Its value is the user's wording, and not the model's.
    fn locate(&self, claimed: &Claimed<'_>, items: &[Value]) -> Option<Support> {
        let (scene, position) = (self.scene, claimed.position);
        let field = &scene.profile.fields[position];
        let typed = Claimed { items: items.to_vec(), ..*claimed }.typed(scene);
        let support = |(candidate, stance): (&Candidate, &Stance)| {
            fit::of(position, field, candidate)?;
            let value = fit::value(scene.message, field, candidate);
            let said = value::items(&value);
            let is_same = |(said, item)| states(candidate.shape, said, item);
            if typed.as_ref() != Some(&value) && (said.len() != items.len() || !said.iter().zip(items).all(is_same)) {
                return None;
            }
            let described = features::value::describe(scene, candidate, stance, &(0..scene.message.tokens.len()), None);
            let (_, features) = described.into_iter().find(|(at, _)| *at == position)?;
            let mut objections = features::value::DOUBTS.iter().copied().chain(OBJECTIONS.split_whitespace());
            let has_objection = objections.any(|name| features.has(name))
                || self.is_otherwise_read(position, candidate)
                || !is_well_bounded(scene, candidate, field.role)
                || self.runs_on(position, candidate);
            let spans = vec![candidate.span.clone()];
            Some(Support { value, spans, confidence: MODELS.value.confidence(&features), has_objection })
        };
        let rank = |one: &Support| one.confidence - f64::from(one.has_objection);
        let supports = self.candidates.iter().zip(&self.stances).filter_map(support);
        supports.max_by(|one, other| rank(one).total_cmp(&rank(other)))
    }

    /// Whether only the model takes several words in lower case for one name. Nothing shows where such a name ends.
    fn runs_on(&self, position: usize, candidate: &Candidate) -> bool {
        const MAX_PLAIN_WORDS: usize = 2;
        let (field, words) = (&self.scene.profile.fields[position], &self.scene.message.tokens[candidate.span.clone()]);
        let is_unmarked = matches!(candidate.shape, Shape::Phrase | Shape::Clause | Shape::Title | Shape::Whole);
        let is_own = self.built_in.iter().any(|found| found.field == field.name && found.value == candidate.value);
        let plain = words.split(|token| token.capital || token.is_padding()).map(<[_]>::len).max().unwrap_or(0);
        is_unmarked && !is_own && field.role != Role::Prose && plain > MAX_PLAIN_WORDS
    }

    /// Whether the same words may as well go elsewhere, or the field as well take others.
    fn is_otherwise_read(&self, position: usize, candidate: &Candidate) -> bool {
        self.assignment.picks.iter().any(|pick| {
            let picked = &self.assignment.candidates[pick.candidate];
            let is_contested = pick.features.has("contested");
            let is_elsewhere =
                pick.field != position && picked.shape != Shape::Currency && pick.confidence() >= DISPUTES;
            if picked.span == candidate.span {
                is_contested || is_elsewhere
            } else {
                pick.field == position && !overlap(&picked.span, &candidate.span)
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_objection_is_a_feature_that_the_scorer_knows() {
        let weights: Value = serde_json::from_str(include_str!("../weights.json")).unwrap();
        for name in OBJECTIONS.split_whitespace().chain(["contested"]) {
            assert!(weights["value"]["weights"].get(name).is_some(), "`{name}` is no longer a feature");
        }
    }
}
