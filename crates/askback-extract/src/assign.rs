//! Gives each field at most one candidate, and each word to at most one field.

use askback_core::reading::Found;

use crate::features::{Features, fit, value};
use crate::recognise::{self, Candidate, Shape};
use crate::scene::Scene;
use crate::scorer::MODELS;
use crate::stance::{self, Stance};
use crate::tokens::{Span, Token};

/// Below these log odds a candidate isn't worth showing to the user.
const MIN_LOGIT: f64 = -0.9;
/// A rival within these log odds makes a choice a guess.
const RIVAL_MARGIN: f64 = 0.75;
/// The most confidence that a doubted value can have.
const DOUBTED: f64 = 0.45;

/// The candidates of a message, and those that became values.
pub struct Assignment {
    pub candidates: Vec<Candidate>,
    pub stances: Vec<Stance>,
    pub picks: Vec<Pick>,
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
    /// Takes the likeliest pairs first.
    pub fn new(scene: &Scene<'_>) -> Self {
        let candidates = recognise::all(scene);
        let stances = stance::of(scene.message, &candidates);
        let pairs = pairs(scene, &candidates, &stances);
        let mut filled = vec![false; scene.profile.fields.len()];
        let mut taken = vec![false; scene.message.tokens.len()];
        let mut picks: Vec<Pick> = Vec::new();
        for pair in &pairs {
            let Candidate { span, shape, .. } = &candidates[pair.candidate];
            // "$5" is both an amount and a currency.
            let shares = *shape == Shape::Currency;
            let is_used = |pick: &Pick| candidates[pick.candidate].span == *span;
            let is_free = if shares { !picks.iter().any(is_used) } else { !taken[span.clone()].contains(&true) };
            if !filled[pair.field] && is_free {
                filled[pair.field] = true;
                if !shares {
                    taken[span.clone()].fill(true);
                }
                picks.push(pair.clone());
            }
        }
        let contested: Vec<bool> = picks.iter().map(|pick| is_contested(pick, &picks, &pairs, &candidates)).collect();
        picks.iter_mut().zip(contested).for_each(|(pick, contested)| pick.features.flag("contested", contested));
        picks.sort_by_key(|pick| pick.field);
        Self { candidates, stances, picks }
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
    pub fn confidence(&self) -> f64 {
        let confidence = MODELS.value.confidence(&self.features);
        if value::DOUBTS.iter().any(|doubt| self.features.has(doubt)) { confidence * DOUBTED } else { confidence }
    }
}

/// Every pair worth showing, best first. Ties go to the earlier words and the earlier field.
fn pairs(scene: &Scene<'_>, candidates: &[Candidate], stances: &[Stance]) -> Vec<Pick> {
    let tokens = &scene.message.tokens;
    let matters = |(token, reserved): (&Token, &bool)| {
        !reserved && !token.is_padding() && !scene.names(token) && token.verb.is_none()
    };
    let mut marks = tokens.iter().zip(&scene.reserved).map(matters);
    let gist = marks.clone().position(|mark| mark).unwrap_or(0)
        ..marks.rposition(|mark| mark).map_or(tokens.len(), |at| at + 1);
    let mut pairs = Vec::new();
    for (at, (candidate, stance)) in candidates.iter().zip(stances).enumerate() {
        for (field, features) in value::describe(scene, candidate, stance, &gist) {
            let logit = MODELS.value.logit(&features);
            if logit >= MIN_LOGIT {
                pairs.push(Pick { field, candidate: at, features, logit });
            }
        }
    }
    pairs.sort_by(|a, b| b.logit.total_cmp(&a.logit));
    pairs
}

/// Whether another arrangement is nearly as likely: other words for this field, or another field for these words.
fn is_contested(pick: &Pick, picks: &[Pick], pairs: &[Pick], candidates: &[Candidate]) -> bool {
    let span = |pick: &Pick| &candidates[pick.candidate].span;
    let overlap = |a: &Span, b: &Span| a.start < b.end && b.start < a.end;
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
