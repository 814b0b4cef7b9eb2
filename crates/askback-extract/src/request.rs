//! Reads a message as a request: which tool, and with which values.

use askback_core::reading::{Guess, Reading};

use crate::account::Remainder;
use crate::assign::Assignment;
use crate::features::{self, Features};
use crate::index::Index;
use crate::recognise::Shape;
use crate::scene::{Message, Scene};
use crate::scorer::{self, Claim, MODELS, Stage};
use crate::tokens::Token;
use crate::verdict;

/// Below these log odds a tool isn't offered at all.
const MIN_LOGIT: f64 = -0.5;
/// The log odds that the trees must add to offer a tool that the hand-set weights wouldn't.
const OVERRULING: f64 = 0.4;
/// Tools within these log odds of each other are tied.
const TIE: f64 = 0.3;
/// The least lead, in log odds, of a tool whose description the message opens with.
const QUOTED: f64 = 2.0;
/// Below this confidence a tool isn't offered beside a better one.
const MIN_RIVAL: f64 = 0.05;
/// The most confidence in a call whose tool the rules speak against.
const DISPUTED: f64 = 0.45;

/// A message read as a request.
#[derive(Default)]
pub struct Request {
    pub reading: Reading,
    /// It has the first tool's verb and names what it acts on, as no mere answer would.
    pub is_explicit: bool,
}

/// A message held against one tool.
pub struct Trial<'a> {
    scene: Scene<'a>,
    features: Features,
    logit: f64,
}

/// The likeliest tool, with its values.
pub fn read(index: &Index, message: &Message<'_>) -> Request {
    let trials = rank(index, message);
    let Some(Trial { scene, features, .. }) = trials.first() else { return Request::default() };
    let shares = scorer::shares(&trials.iter().map(|trial| trial.logit).collect::<Vec<_>>());
    let guesses = trials.iter().zip(&shares).filter(|(_, share)| **share >= MIN_RIVAL);
    let assignment = Assignment::new(scene);
    let remainder = Remainder::new(scene, &assignment);
    let judged = verdict::confidence(scene, &assignment, &remainder, shares[0]);
    let is_matched = trials[1..].iter().any(|rival| rival.features.get("name_share") >= features.get("name_share"));
    let is_disputed =
        features.has("asks_about_action") || (is_matched && is_named_by_a_value(scene, &assignment, &remainder));
    let confidence = if is_disputed { judged.min(DISPUTED) } else { judged };
    let reading = Reading {
        tools: guesses
            .map(|(trial, &confidence)| Guess { tool: trial.scene.profile.name.clone(), confidence })
            .collect(),
        confidence,
        values: assignment.values(scene, confidence),
        ..Reading::default()
    };
    let names_object =
        ["name_said", "action_said", "closed_values", "example_share"].iter().any(|name| features.has(name));
    // No list has every verb. A message that opens with the tool's name opens with its verb.
    let nouns = &scene.profile.nouns;
    let opening = message.tokens.iter().filter(|token| !token.is_padding()).take(nouns.len());
    let opens_with_name = nouns.len() > 1 && nouns.iter().all(|noun| opening.clone().any(|t| t.stems.contains(noun)));
    let is_explicit = (features.has("verb_agrees")
        || opens_with_name
        || features.has("looks_without_verb") && message.is(0, "what how who which where when"))
        && (names_object || features.has("subject_words") && features.has("values"));
    Request { reading, is_explicit }
}

/// Whether a word of the tool's name is said only within someone's name, as "paints" is in "for Harbour Paints".
fn is_named_by_a_value(scene: &Scene<'_>, assignment: &Assignment, remainder: &Remainder<'_>) -> bool {
    let picked = assignment.picks.iter().map(|pick| &assignment.candidates[pick.candidate]);
    let mut names =
        picked.filter(|one| one.shape == Shape::Name).flat_map(|one| &scene.message.tokens[one.span.clone()]);
    let is_unsaid = |stem: &String| !remainder.words().any(|token| token.stems.contains(stem));
    names.any(|token| token.stems.iter().any(|stem| scene.profile.nouns.contains(stem) && is_unsaid(stem)))
}

/// The tools worth offering, best first. Each is tried, since the values that a tool finds are evidence for it.
pub fn rank<'a>(index: &'a Index, message: &'a Message<'a>) -> Vec<Trial<'a>> {
    let attempt = |profile| {
        let scene = Scene::new(message, profile, None);
        let assignment = Assignment::ruled(&scene);
        let remainder = Remainder::new(&scene, &assignment);
        let mut features = features::tool::describe(&scene, &assignment, &remainder, index.size());
        let logit = MODELS.tool.logit(&features);
        features.amount("by_rules", logit);
        features::rivalry::outline(&scene, &assignment, &remainder, &mut features);
        Trial { scene, features, logit }
    };
    let mut trials: Vec<_> = index.shortlist(message).into_iter().map(attempt).collect();
    features::rivalry::compare(&mut trials.iter_mut().map(|trial| &mut trial.features).collect::<Vec<_>>());
    trials.retain(|trial| !is_ruled_out(&trial.features));
    for trial in &mut trials {
        let claim = Claim { stage: Stage::Tool, prior: trial.logit, features: &trial.features, values: &Vec::new };
        let overruled = if trial.logit < MIN_LOGIT { OVERRULING } else { 0.0 };
        // A request that lacks its values is still a request: they can be asked for.
        let is_outright = ["verb_means_it", "requested"].iter().all(|name| trial.features.has(name))
            && trial.features.get("name_share") >= 1.0
            && trial.features.get("by_rules_lead") > 0.0;
        trial.logit = (trial.scene.judge(&claim) - overruled).max(if is_outright { 0.0 } else { f64::MIN });
    }
    trials.sort_by(|a, b| b.logit.total_cmp(&a.logit));
    keep_ties(&mut trials);
    prefer_quoted(&mut trials, &message.tokens);
    trials.retain(|trial| trial.logit >= MIN_LOGIT);
    trials
}

/// Whoever asks in the very words that describe one tool means that tool, whatever its verb suggests elsewhere.
fn prefer_quoted(trials: &mut [Trial<'_>], tokens: &[Token]) {
    let length = |trial: &Trial<'_>| trial.scene.profile.quoted_by(tokens);
    let longest = trials.iter().map(length).max().unwrap_or(0);
    let (quoted, others): (Vec<_>, Vec<_>) =
        trials.iter_mut().partition(|trial| longest > 0 && length(trial) == longest);
    let to_beat = others.iter().map(|trial| trial.logit).fold(MIN_LOGIT, f64::max);
    if let Ok([only]) = <[_; 1]>::try_from(quoted) {
        only.logit = only.logit.max(to_beat + QUOTED);
        trials.sort_by(|a, b| b.logit.total_cmp(&a.logit));
    }
}

/// Where the words fit another tool as well as the best, meaning may put them in order but can't decide on an action.
fn keep_ties(trials: &mut [Trial<'_>]) {
    let Some((best, rivals)) = trials.split_first_mut().filter(|(best, _)| !best.scene.profile.harmless) else {
        return;
    };
    let least = (best.features.get("by_rules") - TIE).max(MIN_LOGIT);
    for rival in rivals.iter_mut().filter(|rival| rival.features.get("by_rules") >= least) {
        rival.logit = rival.logit.max(best.logit - TIE);
    }
    rivals.sort_by(|a, b| b.logit.total_cmp(&a.logit));
}

/// Whether the words forbid the tool, ask for its opposite, or only ask about it.
fn is_ruled_out(features: &Features) -> bool {
    let is_mentioned = features.has("opens_as_question") && features.has("verb_agrees");
    let only_asks = features.has("asks_about_action")
        && (is_mentioned || features.has("verb_differs") && features.has("name_said"));
    only_asks || features::tool::REFUSALS.iter().any(|name| features.has(name))
}
