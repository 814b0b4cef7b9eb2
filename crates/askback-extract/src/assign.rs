//! Gives each field at most one candidate, and each word to at most one field.

use askback_core::reading::Found;
use serde_json::Value;

use crate::features::{Features, fit, value};
use crate::guess;
use crate::recognise::{self, Candidate, Shape};
use crate::scene::Scene;
use crate::scorer::{Claim, MODELS, Stage, chance};
use crate::stance::{self, Stance};
use crate::tokens::{Span, Token};

/// Below these log odds a candidate isn't worth showing to the user.
const MIN_LOGIT: f64 = -0.9;
/// The same for a required field, which would be asked for anyway.
const MIN_REQUIRED_LOGIT: f64 = -1.6;
/// Below these log odds a candidate doesn't even count as a rival.
const MIN_RIVAL_LOGIT: f64 = -4.0;
/// A rival within these log odds makes a choice a guess.
const RIVAL_MARGIN: f64 = 0.75;
/// The most confidence that a doubted value can have.
const DOUBTED: f64 = 0.45;

/// The candidates of a message, and those that became values.
pub struct Assignment {
    pub candidates: Vec<Candidate>,
    pub stances: Vec<Stance>,
    pub picks: Vec<Pick>,
    /// The chance that some empty field has its value among the words that are left.
    pub passed_over: f64,
}

/// A candidate as a field's value.
#[derive(Clone)]
pub struct Pick {
    /// The field's position.
    pub field: usize,
    /// The candidate's position.
    pub candidate: usize,
    pub features: Features,
    logit: f64,
}

impl Assignment {
    /// Assigns what the recognisers propose, and guesses too.
    pub fn new(scene: &Scene<'_>) -> Self {
        let recognised = recognise::all(scene);
        let guesses = if scene.is_familiar() { guess::all(scene, &recognised) } else { Vec::new() };
        Self::among(scene, recognised, guesses)
    }

    /// Assigns only what the recognisers propose, which is quicker.
    pub fn without_guesses(scene: &Scene<'_>) -> Self {
        Self::among(scene, recognise::all(scene), Vec::new())
    }

    fn among(scene: &Scene<'_>, mut candidates: Vec<Candidate>, guesses: Vec<Candidate>) -> Self {
        let recognised = candidates.len();
        let mut stances = stance::of(scene.message, &candidates);
        stances.extend(
            guesses.iter().map(|guess| stance_on_guess(scene, guess, &candidates, &stances)).collect::<Vec<_>>(),
        );
        candidates.extend(guesses);
        let pairs = pairs(scene, &candidates, &stances, recognised);
        let (chosen, passed_over) = choose(scene, &pairs, &candidates);
        let mut picks: Vec<Pick> =
            chosen.iter().map(|pick| pick.weighed(scene, &chosen, &pairs, &candidates)).collect();
        picks.sort_by_key(|pick| pick.field);
        // A guess that wasn't picked is no sign that anything was missed.
        let (guesses, guessed_stances) = (candidates.split_off(recognised), stances.split_off(recognised));
        for pick in picks.iter_mut().filter(|pick| pick.candidate >= recognised) {
            candidates.push(guesses[pick.candidate - recognised].clone());
            stances.push(guessed_stances[pick.candidate - recognised].clone());
            pick.candidate = candidates.len() - 1;
        }
        Self { candidates, stances, picks, passed_over }
    }

    /// The values, in the order of their fields.
    pub fn values(&self, scene: &Scene<'_>) -> Vec<Found> {
        let found = |pick: &Pick| {
            let (field, candidate) = (&scene.profile.fields[pick.field], &self.candidates[pick.candidate]);
            Found {
                field: field.name.clone(),
                value: fit::value(scene.message, field, candidate),
                confidence: pick.confidence(),
                evidence: Some(scene.message.bytes(&candidate.span)),
            }
        };
        self.picks.iter().map(found).collect()
    }

    /// Whether the field at `position` got a value.
    pub fn fills(&self, position: usize) -> bool {
        self.picks.iter().any(|pick| pick.field == position)
    }
}

impl Pick {
    /// The fitted chance that it is right.
    pub fn chance(&self) -> f64 {
        chance(self.logit)
    }

    /// That chance, held down by any doubt that no fit may overrule.
    pub fn confidence(&self) -> f64 {
        if value::DOUBTS.iter().any(|doubt| self.features.has(doubt)) { self.chance() * DOUBTED } else { self.chance() }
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
    fn weighed(&self, scene: &Scene<'_>, picks: &[Pick], pairs: &[Pick], candidates: &[Candidate]) -> Self {
        let own = &candidates[self.candidate];
        let lead = |is_rival: &dyn Fn(&Pick, &Candidate) -> bool| {
            let rival = pairs.iter().find(|pair| is_rival(pair, &candidates[pair.candidate]));
            self.logit - rival.map_or(MIN_RIVAL_LOGIT, |rival| rival.logit)
        };
        let differs = |pair: &Pick, one: &Candidate| pair.field == self.field && one.value != own.value;
        let mut pick = self.clone();
        let features = &mut pick.features;
        features.flag("contested", is_contested(self, picks, pairs, candidates));
        features.amount("lead_over_bounds", lead(&|pair, one| differs(pair, one) && overlap(&one.span, &own.span)));
        features.amount("lead_over_words", lead(&|pair, one| differs(pair, one) && !overlap(&one.span, &own.span)));
        features
            .amount("lead_over_fields", lead(&|pair, one| pair.field != self.field && overlap(&one.span, &own.span)));
        pick.judged(scene, Stage::Pick, candidates)
    }
}

fn overlap(a: &Span, b: &Span) -> bool {
    a.start < b.end && b.start < a.end
}

/// A guess is denied, taken back or doubted along with any recognised words that it shares.
fn stance_on_guess(scene: &Scene<'_>, guess: &Candidate, recognised: &[Candidate], stances: &[Stance]) -> Stance {
    let own = stance::of(scene.message, std::slice::from_ref(guess)).pop().unwrap_or_default();
    let shared = recognised.iter().zip(stances).filter(|(one, _)| overlap(&one.span, &guess.span));
    shared.fold(own, |own, (_, other)| Stance {
        denied: own.denied.or(other.denied),
        replaced: own.replaced.or(other.replaced),
        hedged: own.hedged || other.hedged,
        alternative: own.alternative || other.alternative,
        ..own
    })
}

/// Takes the likeliest pairs first. Also gives the chance that one which fell short was right after all.
fn choose(scene: &Scene<'_>, pairs: &[Pick], candidates: &[Candidate]) -> (Vec<Pick>, f64) {
    let mut filled = vec![false; scene.profile.fields.len()];
    let mut taken = vec![false; scene.message.tokens.len()];
    let (mut picks, mut none_missed) = (Vec::new(), 1.0);
    for pair in pairs {
        let Candidate { span, shape, .. } = &candidates[pair.candidate];
        // "$5" is both an amount and a currency.
        let shares = *shape == Shape::Currency;
        let is_used = |pick: &Pick| candidates[pick.candidate].span == *span;
        let is_free = if shares { !picks.iter().any(is_used) } else { !taken[span.clone()].contains(&true) };
        if filled[pair.field] || !is_free {
            continue;
        }
        filled[pair.field] = true;
        let is_needed = scene.is_familiar() && scene.open.is_none() && scene.profile.fields[pair.field].required;
        if pair.logit < if is_needed { MIN_REQUIRED_LOGIT } else { MIN_LOGIT } {
            none_missed *= 1.0 - pair.chance();
            continue;
        }
        if !shares {
            taken[span.clone()].fill(true);
        }
        picks.push(pair.clone());
    }
    (picks, 1.0 - none_missed)
}

/// Every pair that counts, best first. Ties go to the earlier words and the earlier field.
///
/// The candidates after the first `recognised` are guesses.
fn pairs(scene: &Scene<'_>, candidates: &[Candidate], stances: &[Stance], recognised: usize) -> Vec<Pick> {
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
        for (field, mut features) in value::describe(scene, candidate, stance, &gist, &candidates[..recognised]) {
            features.flag("guessed", at >= recognised);
            let logit = MODELS.value.logit(&features);
            let pair = Pick { field, candidate: at, features, logit }.judged(scene, Stage::Pair, candidates);
            if pair.logit >= if scene.is_familiar() { MIN_RIVAL_LOGIT } else { MIN_LOGIT } {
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
