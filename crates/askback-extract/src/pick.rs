//! Scores each candidate as the value of each field that could take it, and then beside its rivals.

use serde_json::Value;

use crate::features::{Features, fit, value};
use crate::profile::Role;
use crate::recognise::{Candidate, Shape};
use crate::scene::Scene;
use crate::scorer::{Claim, MODELS, Stage, chance};
use crate::stance::Stance;
use crate::tokens::{Token, overlap};

/// Below these log odds a candidate isn't worth showing to the user.
pub const MIN_LOGIT: f64 = -0.9;
/// Below these fitted log odds a candidate doesn't even count as a rival.
const MIN_RIVAL_LOGIT: f64 = -4.0;
/// A rival within these log odds makes a choice a guess.
const RIVAL_MARGIN: f64 = 0.75;
/// The most confidence that a doubted value can have.
const DOUBTED: f64 = 0.45;

/// A candidate as a field's value.
#[derive(Clone)]
pub struct Pick {
    /// The field's position.
    pub field: usize,
    /// The candidate's position.
    pub candidate: usize,
    pub features: Features,
    pub logit: f64,
}

impl Pick {
    /// The fitted chance that it is right.
    pub fn chance(&self) -> f64 {
        chance(self.logit)
    }

    /// That chance, held down by any doubt that no fit may overrule.
    pub fn confidence(&self) -> f64 {
        self.held_down(self.chance())
    }

    /// `chance`, or less if the value is in doubt.
    pub fn held_down(&self, chance: f64) -> f64 {
        if value::DOUBTS.iter().any(|doubt| self.features.has(doubt)) { chance * DOUBTED } else { chance }
    }

    /// Its field's name and its value.
    pub fn entry(&self, scene: &Scene<'_>, candidates: &[Candidate]) -> (String, Value) {
        let field = &scene.profile.fields[self.field];
        (field.name.clone(), fit::value(scene.message, field, &candidates[self.candidate]))
    }

    fn judged(self, scene: &Scene<'_>, stage: Stage, candidates: &[Candidate]) -> Self {
        let values = || vec![self.entry(scene, candidates)];
        let logit = scene.judge(&Claim { stage, prior: self.logit, features: &self.features, values: &values });
        Self { logit, ..self }
    }

    /// The same pick, judged again beside its rivals.
    pub fn weighed(
        &self,
        scene: &Scene<'_>,
        picks: &[Pick],
        pairs: &[Pick],
        candidates: &[Candidate],
        is_fitted: bool,
    ) -> Self {
        let own = &candidates[self.candidate];
        let lead = |is_rival: &dyn Fn(&Pick, &Candidate) -> bool| {
            let rival = pairs.iter().find(|pair| is_rival(pair, &candidates[pair.candidate]));
            self.logit - rival.map_or(MIN_RIVAL_LOGIT, |rival| rival.logit)
        };
        let differs = |pair: &Pick, one: &Candidate| pair.field == self.field && one.value != own.value;
        let mut pick = self.clone();
        let features = &mut pick.features;
        features.flag("contested", is_contested(self, picks, pairs, candidates));
        // In "restart the server", the tool's own word says what sort of thing is meant, and not which.
        let is_generic = own.shape == Shape::Phrase && features.has("tool_words") && scene.open.is_none();
        features.flag("ambiguous", is_generic);
        if !is_fitted {
            return pick;
        }
        // In "add a supplier for Dana", the one name may well be the one that the action needs.
        let lacks_words = scene
            .fields()
            .any(|(at, field)| field.primary && picks.iter().all(|other| other.field != at) && scene.open.is_none());
        let is_unlabelled = own.shape == Shape::Name && !features.has("label_before") && !features.has("required");
        // In "add a supplier called Oakline tomorrow", the last word may say when.
        let is_when = |one: &Candidate| {
            matches!(one.shape, Shape::Date | Shape::Time) && one.span.end == own.span.end && one.span != own.span
        };
        let ends_on_when = own.shape == Shape::Clause && candidates.iter().any(is_when);
        features.flag("ambiguous", (lacks_words && is_unlabelled || ends_on_when) && !scene.profile.harmless);
        features.amount("lead_over_bounds", lead(&|pair, one| differs(pair, one) && overlap(&one.span, &own.span)));
        features.amount("lead_over_words", lead(&|pair, one| differs(pair, one) && !overlap(&one.span, &own.span)));
        features
            .amount("lead_over_fields", lead(&|pair, one| pair.field != self.field && overlap(&one.span, &own.span)));
        pick.judged(scene, Stage::Pick, candidates)
    }
}

/// Every pair that counts, best first. Ties go to the earlier words and the earlier field.
///
/// The trees judge if told how many of the candidates were `recognised`. The rest are guesses.
pub fn pairs(scene: &Scene<'_>, candidates: &[Candidate], stances: &[Stance], recognised: Option<usize>) -> Vec<Pick> {
    let tokens = &scene.message.tokens;
    let matters = |(token, reserved): (&Token, &bool)| {
        !reserved && !token.is_padding() && !scene.names(token) && token.verb.is_none()
    };
    let mut marks = tokens.iter().zip(&scene.reserved).map(matters);
    let gist = marks.clone().position(|mark| mark).unwrap_or(0)
        ..marks.rposition(|mark| mark).map_or(tokens.len(), |at| at + 1);
    let mut pairs = Vec::new();
    for (at, (candidate, stance)) in candidates.iter().zip(stances).enumerate() {
        if stance.denied.is_some() || stance.replaced.is_some() {
            continue;
        }
        for (field, mut features) in
            value::describe(scene, candidate, stance, &gist, recognised.map(|count| &candidates[..count]))
        {
            features.flag("guessed", recognised.is_some_and(|count| at >= count));
            let logit = MODELS.value.logit(&features);
            let pair = Pick { field, candidate: at, features, logit };
            let (pair, least) = match recognised {
                Some(_) => (pair.judged(scene, Stage::Pair, candidates), MIN_RIVAL_LOGIT),
                None => (pair, MIN_LOGIT),
            };
            // Whatever is said in answer to a request for free text is worth offering back.
            let is_text = candidate.shape == Shape::Whole && scene.profile.fields[field].role == Role::Prose;
            let pair =
                if is_text && logit >= MIN_LOGIT { Pick { logit: pair.logit.max(MIN_LOGIT), ..pair } } else { pair };
            if pair.logit >= least {
                pairs.push(pair);
            }
        }
    }
    pairs.sort_by(|a, b| b.logit.total_cmp(&a.logit));
    pairs
}

/// Whether another arrangement is nearly as likely: other words for this field, or another field for these words.
fn is_contested(pick: &Pick, picks: &[Pick], pairs: &[Pick], candidates: &[Candidate]) -> bool {
    let span = |pick: &Pick| &candidates[pick.candidate].span;
    let logit = |field, candidate| pairs.iter().find(|p| p.field == field && p.candidate == candidate).map(|p| p.logit);
    let is_swappable = |other: &Pick| {
        let swapped = logit(pick.field, other.candidate).zip(logit(other.field, pick.candidate));
        other.field != pick.field && swapped.is_some_and(|(a, b)| a + b > pick.logit + other.logit - RIVAL_MARGIN)
    };
    let is_rival = |pair: &Pick| {
        if pair.field == pick.field {
            let differs = candidates[pair.candidate].value != candidates[pick.candidate].value;
            differs && !picks.iter().any(|other| overlap(span(other), span(pair)))
        } else {
            span(pair) == span(pick) && picks.iter().all(|other| other.field != pair.field)
        }
    };
    pairs.iter().take_while(|pair| pair.logit > pick.logit - RIVAL_MARGIN).any(is_rival)
        || picks.iter().any(is_swappable)
}
