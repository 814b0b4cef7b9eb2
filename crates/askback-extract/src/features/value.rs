//! The evidence that a candidate is a field's value.

use super::cues::Cues;
use super::fit::{self, Fit};
use super::likeness::Likeness;
use super::{Features, outline};
use crate::english::{self, Class, among};
use crate::profile::{FieldProfile, Role};
use crate::recognise::{Candidate, Shape};
use crate::scene::Scene;
use crate::stance::Stance;
use crate::tokens::{Span, Token};
use crate::vagueness;

/// Features that no amount of other evidence outweighs: the user must be asked.
pub const DOUBTS: &[&str] = &[
    "ambiguous",
    "hedged",
    "alternative",
    "contested",
    "foreign",
    "unit_disagrees",
    "unit_unknown",
    "only_a_bound",
    "vague",
];

/// How far into a reply its parts are matched to the fields by order alone.
const MAX_ORDERED_TOKENS: usize = 40;

/// One candidate in its surroundings.
pub(super) struct Subject<'a> {
    pub scene: &'a Scene<'a>,
    pub candidate: &'a Candidate,
    stance: &'a Stance,
    pub cues: Cues<'a>,
    pub words: &'a [Token],
}

/// The features of `candidate` for each field that could take it, by the field's position.
///
/// `gist` spans the tokens of the message that aren't padding.
/// Given the `others` that recognisers proposed, it adds the features that only the trees read.
pub fn describe(
    scene: &Scene<'_>,
    candidate: &Candidate,
    stance: &Stance,
    gist: &Span,
    others: Option<&[Candidate]>,
) -> Vec<(usize, Features)> {
    let fits: Vec<_> = scene.fields().filter_map(|(at, f)| Some((at, f, fit::of(at, f, candidate)?))).collect();
    if fits.is_empty() {
        return Vec::new();
    }
    let mut shared = Features::default();
    let likeness = others.and_then(|others| {
        outline::of_span(scene, candidate, others, &mut shared);
        Likeness::new(scene, candidate, &mut shared)
    });
    let takers: Vec<usize> = fits.iter().map(|(at, ..)| *at).collect();
    let span = &candidate.span;
    let cues = Cues::around(scene.message, &(stance.replaces.unwrap_or(span.start)..span.end));
    let subject = Subject { scene, candidate, stance, cues, words: &scene.message.tokens[span.clone()] };
    let is_all = stance.replaces.unwrap_or(span.start) <= gist.start && span.end >= gist.end;
    let describe = |&(at, field, fit): &(usize, &FieldProfile, Fit)| {
        let mut features = shared.clone();
        let name = match fit {
            Fit::Exact => "fit_exact",
            Fit::Good => "fit_good",
            Fit::Loose => "fit_loose",
            Fit::Poor => "fit_poor",
        };
        features.flag(name, true);
        features.flag("only_taker", fits.iter().all(|other| other.0 == at || other.2 < fit));
        features.flag("required", field.required);
        subject.labels(field, &mut features);
        subject.grammar(field, &mut features);
        subject.quantity(field, &mut features);
        subject.wording(field, &mut features);
        subject.attitude(&mut features);
        features.flag("vague", vagueness::is_vague(scene, field, candidate));
        subject.dialogue(field, is_all, &mut features);
        if others.is_some() {
            subject.outline(at, field, &mut features);
        }
        if let Some(likeness) = &likeness {
            likeness.describe(at, &takers, &mut features);
        }
        (at, features)
    };
    fits.iter()
        .filter(|(_, field, _)| candidate.shape != Shape::Whole || scene.asked(field).is_some())
        .map(describe)
        .collect()
}

impl Subject<'_> {
    /// How strongly `tokens` name `field`: a word that several fields share counts for less.
    pub(super) fn naming(&self, field: &FieldProfile, tokens: &[&Token]) -> f64 {
        let sharers = |stem| self.scene.profile.fields.iter().filter(|other| other.label.contains(stem)).count();
        let said = field.label.iter().filter(|stem| tokens.iter().any(|token| token.stems.contains(stem)));
        let (count, strength) = said.fold((0, 0.0), |(count, sum), stem| (count + 1, sum + 1.0 / sharers(stem) as f64));
        if count > 0 && count == field.label.len() { 1.0 } else { strength.min(1.0) }
    }

    fn labels(&self, field: &FieldProfile, features: &mut Features) {
        let cues = &self.cues;
        let hints =
            |tokens: &[&Token]| tokens.iter().any(|token| token.stems.iter().any(|stem| field.hints.contains(stem)));
        let beside = |field| self.naming(field, &cues.before).max(self.naming(field, &cues.after));
        let (before, after) = (self.naming(field, &cues.before), self.naming(field, &cues.after));
        let is_hinted = hints(&cues.before) || hints(&cues.after);
        features.amount("label_before", before);
        features.amount("label_after", after * (1.0 - before));
        features.amount("assigned_by_sign", if cues.signed { before } else { 0.0 });
        features.amount("label_near", (self.naming(field, &cues.near) - beside(field)).max(0.0));
        features.flag("hint_beside", is_hinted);
        features.flag("hint_near", !is_hinted && hints(&cues.near));
        let rivals = self.scene.fields().filter(|(at, other)| {
            fit::of(*at, other, self.candidate).is_some()
                || self.candidate.shape == Shape::Number && other.role == Role::Choice
        });
        let strongest = rivals.map(|(_, other)| beside(other)).fold(0.0, f64::max);
        features.amount("other_label_beside", (strongest - beside(field)).max(0.0));
    }

    fn grammar(&self, field: &FieldProfile, features: &mut Features) {
        let (cues, profile) = (&self.cues, self.scene.profile);
        let preposition = cues.preposition;
        let is_stay = profile.is_stay && matches!(field.role, Role::Date | Role::DateTime);
        if let (Some(own), Some(said)) = (field.side, cues.side_of_stay.filter(|_| is_stay).or(cues.side)) {
            features.flag(if own == said { "side_agrees" } else { "side_disagrees" }, true);
        }
        if !field.role.is_worded() || self.candidate.shape == Shape::Whole {
            return;
        }
        let agrees = match field.role {
            Role::Place => among(preposition, "in at near around from to"),
            Role::Person => among(preposition, "to by for with"),
            Role::Prose => among(preposition, if field.name.contains("reason") { "because for" } else { "about" }),
            _ => false,
        };
        let is_declared = !preposition.is_empty()
            && (field.last_word == preposition
                || english::words_of(&field.name).iter().any(|word| word == preposition));
        let has_place = profile.fields.iter().any(|other| other.role == Role::Place);
        let disagrees = match field.role {
            Role::Place => among(preposition, "with by") || cues.introduced,
            _ => has_place && among(preposition, "in near around"),
        };
        features.flag("preposition_agrees", agrees || is_declared);
        features.flag("preposition_disagrees", disagrees && !is_declared);
        let is_name = matches!(field.role, Role::Name | Role::Person) || field.name.contains("title");
        features.flag("introduced_as_name", cues.introduced && (field.primary || is_name) && field.role != Role::Place);
        let leader = cues.before.first().filter(|_| preposition.is_empty() && !cues.introduced);
        let is_object = leader.is_some_and(|token| {
            token.verb.is_some_and(|verb| profile.deed.families.contains(&verb))
                || profile.deed.is_asked_by(token)
                || token.stems.iter().any(|s| profile.subject.contains(s))
        });
        features.flag("primary", field.primary);
        // "A supplier at Leeds" says where, though the tool's noun comes just before.
        let follows_noun =
            cues.before.first().is_some_and(|token| token.stems.iter().any(|stem| profile.nouns.contains(stem)));
        features.flag(
            "ambiguous",
            field.role == Role::Name
                && features.has("label_before")
                && follows_noun
                && self.scene.open.is_none()
                && among(preposition, "at to"),
        );
        features.flag(
            "preposition_unexplained",
            field.role == Role::Name && among(preposition, "for by from about") && !is_declared && !profile.harmless,
        );
        let may_be_verb =
            self.candidate.shape == Shape::Phrase && self.scene.message.back(self.candidate.span.start, 1) == "to";
        features.flag("may_be_verb", may_be_verb);
        // In "add a supplier overseas" the request is whole before the last word.
        let follows_indefinite =
            (2..=3).any(|steps| self.scene.message.is(self.candidate.span.start.wrapping_sub(steps), "a an"));
        features.flag(
            "afterthought",
            self.candidate.shape == Shape::Phrase && is_object && follows_indefinite && !cues.signed,
        );
        features.flag(
            "before_plural",
            !field.list
                && features.has("label_after")
                && cues.after.first().is_some_and(|next| next.word.ends_with('s') && !next.word.ends_with("ss")),
        );
        features
            .flag("object_of_request", field.primary && is_object && field.role != Role::Place && self.ends_cleanly());
    }

    /// Whether it stands as a noun of its own, and doesn't describe the next one as in "a *preferred* supplier".
    fn ends_cleanly(&self) -> bool {
        let message = self.scene.message;
        let span = &self.candidate.span;
        let is_indefinite = message.is(span.start.wrapping_sub(1), "a an some new");
        let is_phrase = self.candidate.shape == Shape::Phrase;

        let describes = message.tokens.get(span.end).is_some_and(|next| {
            is_phrase && next.class == Class::Content && !next.is_numeric() && !self.scene.names(next)
        });
        !is_indefinite && !describes
    }

    /// Whether it is a number that the value is to be worked out from: "half of *5000*", "*200* times 3".
    fn is_operand(&self) -> bool {
        const BEFORE: &str = "half of|third of|quarter of|tenth of|thirds of|quarters of|percent of|% of|twice|double|\
            triple|times|plus|minus|divided by|multiplied by";
        const AFTER: &str = "times|plus|minus|less|divided by|multiplied by";
        let (message, span) = (self.scene.message, &self.candidate.span);
        let leads_up = |at: usize| message.phrase(at, BEFORE) == Some(span.start);
        let has_second_operand = |end: usize| message.tokens.get(end).is_some_and(|next| next.is_numeric());
        self.candidate.value.is_number()
            && ((span.start.saturating_sub(2)..span.start).any(leads_up)
                || message.phrase(span.end, AFTER).is_some_and(has_second_operand))
    }

    /// Whether an unquoted name takes in a negation, which more likely opens the next sentence: "Acme *Don't* do it".
    fn runs_into_refusal(&self) -> bool {
        let is_name = matches!(self.candidate.shape, Shape::Name | Shape::Phrase);
        is_name && self.words.iter().skip(1).any(|token| token.class == Class::Negation && token.word != "no")
    }

    fn attitude(&self, features: &mut Features) {
        let (candidate, stance) = (self.candidate, self.stance);
        features.flag("ambiguous", candidate.ambiguous || self.is_operand() || self.runs_into_refusal());
        features.flag("inexact", candidate.inexact);
        features.flag("fragment", stance.fragment && candidate.shape != Shape::Whole);
        features.flag("denied", stance.denied.is_some());
        features.flag("replaced", stance.replaced.is_some());
        features.flag("hedged", stance.hedged);
        features.flag("alternative", stance.alternative);
    }

    fn dialogue(&self, field: &FieldProfile, is_all: bool, features: &mut Features) {
        let Some(open) = self.scene.open else { return };
        match self.scene.asked(field) {
            Some(place) => {
                features.flag("asked", true);
                features.flag("all_of_reply", is_all);
                let earlier = self.scene.message.tokens[..self.candidate.span.start].iter();
                let is_short = self.candidate.span.start < MAX_ORDERED_TOKENS;
                let is_in_order = is_short && earlier.filter(|t| among(&t.word, ", ; / \n")).count() == place;
                features.flag("asked_in_order", open.asked.len() > 1 && is_in_order && self.cues.near.is_empty());
            }
            None if open.asked.is_empty() => features.flag("corrects_known", open.known.contains_key(&field.name)),
            None => {
                features.flag("not_asked", true);
                features.flag("already_known", open.known.contains_key(&field.name));
                features.flag("phrase_not_asked", self.candidate.shape == Shape::Phrase);
            }
        }
    }
}
