//! Gives each field at most one candidate, and each word to at most one field.

use askback_core::reading::Found;
use askback_core::toolset::DEFAULT_THRESHOLD;

use crate::account::Remainder;
use crate::features::{Features, call, fit};
use crate::guess;
use crate::pick::{self, MIN_LOGIT, Pick};
use crate::recognise::{self, Candidate, Shape};
use crate::scene::Scene;
use crate::scorer::MODELS;
use crate::stance::{self, Stance};
use crate::tokens::overlap;

/// The least log odds for a required field's value, which would be asked for anyway.
const MIN_REQUIRED_LOGIT: f64 = -1.6;
/// The least log odds for any value once the user must be asked anyway.
const MIN_LOGIT_IN_DOUBT: f64 = -2.8;
/// From this chance that a value was passed over, the user will be asked.
const MAX_PASSED_OVER: f64 = 0.25;
/// The least log odds, by the hand-set weights, of a call that leaves nothing unexplained.
const MIN_PLAIN_LOGIT: f64 = 2.4;

/// The candidates of a message, and those that became values.
pub struct Assignment {
    pub candidates: Vec<Candidate>,
    pub stances: Vec<Stance>,
    pub picks: Vec<Pick>,
    /// The chance that some empty field has its value among the words that are left.
    pub passed_over: f64,
    /// The hand-set weights are sure of each value and explain every word, so their picks stand.
    pub is_plain: bool,
    /// The chance that the trees give to the least likely of the values.
    pub second_opinion: f64,
    /// All that they saw in that value.
    pub weakest: Features,
}

impl Assignment {
    /// Assigns by the hand-set weights where they leave no doubt, and else by the trees.
    pub fn new(scene: &Scene<'_>) -> Self {
        if !scene.is_familiar() {
            return Self::ruled(scene);
        }
        let fitted = Self::fitted(scene);
        if scene.open.is_some() || !scene.profile.harmless {
            let ruled = Self::ruled(scene);
            let explains = || MODELS.call.logit(&call::describe(scene, &ruled, &Remainder::new(scene, &ruled)));
            if ruled.picks.iter().all(|pick| pick.confidence() >= DEFAULT_THRESHOLD) && explains() >= MIN_PLAIN_LOGIT {
                let opinion = |own: &Pick| {
                    let entry = own.entry(scene, &ruled.candidates);
                    fitted.picks.iter().find(|pick| pick.entry(scene, &fitted.candidates) == entry)
                };
                let shared: Option<Vec<&Pick>> = ruled.picks.iter().map(opinion).collect();
                let (second_opinion, weakest) = shared.map(weakest).unwrap_or_default();
                return Self { is_plain: true, second_opinion, weakest, ..ruled };
            }
        }
        fitted
    }

    /// Assigns by the trees, from what the recognisers propose and from guesses.
    pub fn fitted(scene: &Scene<'_>) -> Self {
        let recognised = recognise::all(scene);
        let guesses = guess::all(scene, &recognised);
        Self::among(scene, recognised, Some(guesses))
    }

    /// Assigns by the hand-set weights, and only what the recognisers propose. It is much quicker.
    pub fn ruled(scene: &Scene<'_>) -> Self {
        Self::among(scene, recognise::all(scene), None)
    }

    /// With `guesses`, the trees judge. Without, the hand-set weights do.
    fn among(scene: &Scene<'_>, mut candidates: Vec<Candidate>, guesses: Option<Vec<Candidate>>) -> Self {
        let (recognised, is_fitted) = (candidates.len(), guesses.is_some());
        let mut stances = stance::of(scene.message, &candidates);
        stance::supersede(scene, &candidates, &mut stances);
        for guess in guesses.into_iter().flatten() {
            stances.push(stance_on_guess(scene, &guess, &candidates[..recognised], &stances));
            candidates.push(guess);
        }
        let pairs = pick::pairs(scene, &candidates, &stances, is_fitted.then_some(recognised));
        let (mut chosen, mut passed_over) = choose(scene, &pairs, &candidates, MIN_LOGIT);
        if is_fitted && (passed_over > MAX_PASSED_OVER || chosen.iter().any(|pick| pick.logit < 0.0)) {
            (chosen, passed_over) = choose(scene, &pairs, &candidates, MIN_LOGIT_IN_DOUBT);
        }
        let weighed = |pick: &Pick| pick.weighed(scene, &chosen, &pairs, &candidates, is_fitted);
        let mut picks: Vec<Pick> = chosen.iter().map(weighed).collect();
        picks.sort_by_key(|pick| pick.field);
        // A guess that wasn't picked is no sign that anything was missed.
        let (guesses, guessed_stances) = (candidates.split_off(recognised), stances.split_off(recognised));
        for pick in picks.iter_mut().filter(|pick| pick.candidate >= recognised) {
            candidates.push(guesses[pick.candidate - recognised].clone());
            stances.push(guessed_stances[pick.candidate - recognised].clone());
            pick.candidate = candidates.len() - 1;
        }
        let (second_opinion, weakest) = weakest(&picks);
        Self { candidates, stances, picks, passed_over, is_plain: false, second_opinion, weakest }
    }

    /// The values, in the order of their fields. A likely one is no less likely than the whole `call`.
    pub fn values(&self, scene: &Scene<'_>, call: f64) -> Vec<Found> {
        let least = if scene.is_familiar() { call } else { 0.0 };
        let found = |pick: &Pick| {
            let (field, candidate) = (&scene.profile.fields[pick.field], &self.candidates[pick.candidate]);
            Found {
                field: field.name.clone(),
                value: fit::value(scene.message, field, candidate),
                confidence: pick.held_down(if pick.logit > 0.0 { pick.chance().max(least) } else { pick.chance() }),
                evidence: Some(scene.message.bytes(&candidate.span)),
            }
        };
        self.picks.iter().map(found).collect()
    }

    /// The candidates that became values.
    pub fn picked(&self) -> impl Iterator<Item = &Candidate> {
        self.picks.iter().map(|pick| &self.candidates[pick.candidate])
    }

    /// Whether the field at `position` got a value.
    pub fn fills(&self, position: usize) -> bool {
        self.picks.iter().any(|pick| pick.field == position)
    }
}

/// The chance and the features of the least likely of `picks`.
fn weakest<'a>(picks: impl IntoIterator<Item = &'a Pick>) -> (f64, Features) {
    let weakest = picks.into_iter().min_by(|a, b| a.logit.total_cmp(&b.logit));
    weakest.map_or((1.0, Features::default()), |pick| (pick.chance(), pick.features.clone()))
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
fn choose(scene: &Scene<'_>, pairs: &[Pick], candidates: &[Candidate], least: f64) -> (Vec<Pick>, f64) {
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
        let is_needed = scene.open.is_none() && scene.profile.fields[pair.field].required;
        if pair.logit < if is_needed { least.min(MIN_REQUIRED_LOGIT) } else { least } {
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
