//! The evidence in a number's unit, size and neighbours.

use askback_core::toolset::Kind;

use super::Features;
use super::value::Subject;
use crate::english::{self, Class};
use crate::profile::{FieldProfile, Role};
use crate::recognise::Shape;
use crate::tokens::Token;

/// Words that count things several at a time.
const BATCHES: &str =
    "dozen dozens pair pairs pack packs box boxes case cases crate crates pallet pallets sets batches";

impl Subject<'_> {
    /// Adds the features that only a number has. It reads those of the labels, which come first.
    pub(super) fn quantity(&self, field: &FieldProfile, features: &mut Features) {
        if !matches!(self.candidate.shape, Shape::Number | Shape::Money) {
            return;
        }
        match (field.unit, self.candidate.unit) {
            (Some(own), Some(said)) => features.flag(if own == said { "unit_agrees" } else { "unit_disagrees" }, true),
            // With no unit declared, "2 minutes" may be wanted as 120, and 5% as 0.05.
            (None, Some((_, unit))) => {
                let is_whole_percent =
                    unit == "percent" && (field.kind == Kind::Integer || field.bounds.1.is_some_and(|most| most > 1.0));
                features.flag(
                    "unit_unknown",
                    !is_whole_percent && !self.scene.profile.vocabulary.contains(&english::stem(unit)),
                )
            }
            _ => {}
        }
        // In "90 driven teeth", the words after the number name another field better than this one.
        let is_named_after =
            |other: &FieldProfile| other.role == field.role && self.naming(other, &self.cues.after) >= 1.0;
        let is_misnamed =
            features.has("label_after") && features.get("label_after") < 1.0 && !features.has("label_before");
        features.flag("ambiguous", is_misnamed && self.scene.fields().any(|(_, other)| is_named_after(other)));
        let is_explained = features.has("label_after") || features.has("label_before") || features.has("hint_beside");
        let counts = self.cues.after.first().is_some_and(|next| next.class == Class::Content);
        features.flag("counts_something_else", counts && !is_explained && self.candidate.span.len() == 1);
        let is_strange = |next: &&Token| {
            !self.scene.knows(next)
                && !self.scene.is_kindred(next)
                && !next.is_ordinary()
                && !next.capital
                && next.verb.is_none()
                && english::side_of(&next.word).is_none()
        };
        let is_batch = self.cues.after.first().is_some_and(|next| english::among(&next.word, BATCHES));
        let is_counted = (field.label.contains(&english::stem("number")) && !is_batch)
            || field.role == Role::Choice
            || features.has("label_before");
        features.flag(
            "unit_unknown",
            counts
                && !is_counted
                && self.candidate.shape == Shape::Number
                && self.candidate.unit.is_none()
                && self.cues.after.first().is_some_and(is_strange),
        );
        let start = self.candidate.span.start;
        let message = self.scene.message;
        let is_bound = message.is(start.wrapping_sub(1), "than least most under over above below")
            || message.phrase(start.wrapping_sub(2), "up to").is_some();
        let takes_bound = field.side.is_some()
            || ["limit", "maximum", "minimum", "budget"]
                .iter()
                .map(|word| english::stem(word))
                .any(|stem| field.label.contains(&stem) || field.hints.contains(&stem));
        features.flag("only_a_bound", is_bound && !takes_bound);
        features
            .flag("may_be_pronoun", self.words[0].word == "one" && self.words.len() == 1 && !counts && !is_explained);
        if let Some(number) = self.candidate.value.as_f64() {
            let (least, most) = field.bounds;
            let is_outside = least.is_some_and(|least| number < least) || most.is_some_and(|most| number > most);
            features.flag("out_of_bounds", is_outside || (field.kind == Kind::Integer && number.fract() != 0.0));
        }
    }
}
