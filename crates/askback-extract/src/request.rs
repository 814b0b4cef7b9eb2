//! Reads a message as a request: which tool, and with which values.

use askback_core::reading::{Guess, Reading};

use crate::account::Remainder;
use crate::assign::Assignment;
use crate::features::{self, Features};
use crate::index::Index;
use crate::scene::{Message, Scene};
use crate::scorer::{self, MODELS};

/// Below these log odds a tool isn't offered at all.
const MIN_LOGIT: f64 = -0.5;
/// Below this confidence a tool isn't offered beside a better one.
const MIN_RIVAL: f64 = 0.05;

/// A message read as a request.
#[derive(Default)]
pub struct Request {
    pub reading: Reading,
    /// It has the first tool's verb and names what it acts on, as no mere answer would.
    pub is_explicit: bool,
}

struct Trial<'a> {
    scene: Scene<'a>,
    assignment: Assignment,
    tool: Features,
    call: Features,
}

/// Tries each likely tool, since the values that a tool finds are evidence for it.
pub fn read(index: &Index, message: &Message<'_>) -> Request {
    let attempt = |profile| {
        let scene = Scene { message, profile, open: None, reserved: vec![false; message.tokens.len()] };
        let assignment = Assignment::new(&scene);
        let remainder = Remainder::new(&scene, &assignment);
        let tool = features::tool::describe(&scene, &assignment, &remainder, index.size());
        let call = features::call::describe(&scene, &assignment, &remainder);
        (MODELS.tool.logit(&tool), Trial { scene, assignment, tool, call })
    };
    let mut trials: Vec<_> =
        index.shortlist(message).into_iter().map(attempt).filter(|(logit, _)| *logit >= MIN_LOGIT).collect();
    trials.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (logits, trials): (Vec<f64>, Vec<Trial<'_>>) = trials.into_iter().unzip();
    let Some(best) = trials.first() else { return Request::default() };
    let shares = scorer::shares(&logits);
    let guesses = trials.iter().zip(&shares).filter(|(_, share)| **share >= MIN_RIVAL);
    let reading = Reading {
        tools: guesses
            .map(|(trial, &confidence)| Guess { tool: trial.scene.profile.name.clone(), confidence })
            .collect(),
        confidence: shares[0] * MODELS.call.confidence(&best.call),
        values: best.assignment.values(&best.scene),
        ..Reading::default()
    };
    let names_object = ["name_said", "closed_values", "example_share"].iter().any(|name| best.tool.has(name));
    // No list has every verb. A message that opens with the tool's name opens with its verb.
    let nouns = &best.scene.profile.nouns;
    let opening = message.tokens.iter().filter(|token| !token.is_padding()).take(nouns.len());
    let opens_with_name = nouns.len() > 1 && nouns.iter().all(|noun| opening.clone().any(|t| t.stems.contains(noun)));
    let is_explicit = (best.tool.has("verb_agrees")
        || opens_with_name
        || best.tool.has("looks_without_verb") && message.is(0, "what how who which where when"))
        && (names_object || best.tool.has("subject_words") && best.tool.has("values"));
    Request { reading, is_explicit }
}
