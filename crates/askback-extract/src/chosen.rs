//! Reads a message as a request for a tool that is already chosen.

use askback_core::reading::{Guess, Reading};
use askback_core::toolset::Tool;
use askback_core::value;
use serde_json::{Map, Value};

use crate::account::Remainder;
use crate::assign::Assignment;
use crate::english::Class;
use crate::features::{self, fit};
use crate::index::Index;
use crate::profile::Profile;
use crate::request;
use crate::scene::{Message, Scene};
use crate::scorer::MODELS;
use crate::tokens::{self, Span};
use crate::verdict;

/// The most confidence in a call that the words speak against.
const CONTRADICTED: f64 = 0.1;
/// The confidence in another tool from which the words are taken to ask for that one.
const MIN_OTHER_TOOL: f64 = 0.9;
/// The most items of a given list that are looked for in the message.
const MAX_GIVEN_ITEMS: usize = 64;

/// The values that `message` has for `tool`, beside those that the caller has `given`.
pub fn read(index: &Index, message: &Message<'_>, tool: &Tool, given: &Map<String, Value>) -> Reading {
    let mut profile = Profile::new(tool);
    // Like a required field, a given one can't be lost in silence.
    profile.fields.iter_mut().for_each(|field| field.required |= given.contains_key(&field.name));
    let mut scene = Scene::new(message, &profile, None);
    let mut assignment = Assignment::new(&scene);
    for span in stating(&scene, &assignment, given) {
        scene.reserved[span].fill(true);
    }
    let candidates = &assignment.candidates;
    assignment.picks.retain(|pick| {
        let (field, one) = (&profile.fields[pick.field], &candidates[pick.candidate]);
        scene.reserved[one.span.clone()].contains(&false)
            || given.get(&field.name) == Some(&fit::value(message, field, one))
    });
    let remainder = Remainder::new(&scene, &assignment);
    let evidence = features::tool::describe(&scene, &assignment, &remainder, 1);
    let other = request::read(index, message);
    let is_other = |guess: &Guess| guess.tool != tool.name && guess.confidence >= MIN_OTHER_TOOL;
    let is_contradicted = features::tool::REFUSALS.iter().chain(&["asks_about_action"]).any(|name| evidence.has(name))
        || (other.is_explicit
            && !evidence.has("name_said")
            && !evidence.has("action_said")
            && other.reading.tools.first().is_some_and(is_other));
    // The trees would take the words that state a given value for a value that was missed.
    let confidence = if scene.reserved.contains(&true) {
        MODELS.call.confidence(&features::call::describe(&scene, &assignment, &remainder))
    } else {
        verdict::confidence(&scene, &assignment, &remainder, 1.0)
    };
    Reading {
        tools: vec![Guess { tool: tool.name.clone(), confidence: 1.0 }],
        confidence: if is_contradicted { confidence.min(CONTRADICTED) } else { confidence },
        values: assignment.values(&scene, 0.0),
        ..Reading::default()
    }
}

/// The spans that state a given value, word for word or in another form, as "tomorrow" states a date.
fn stating(scene: &Scene<'_>, assignment: &Assignment, given: &Map<String, Value>) -> Vec<Span> {
    let message = scene.message;
    let mut spans = Vec::new();
    for (position, field) in scene.profile.fields.iter().enumerate() {
        let Some(value) = given.get(&field.name) else { continue };
        let fitting = assignment.candidates.iter().filter(|one| fit::of(position, field, one).is_some());
        spans.extend(fitting.filter(|one| fit::value(message, field, one) == *value).map(|one| one.span.clone()));
        let items = value::items(value).iter().take(MAX_GIVEN_ITEMS);
        for text in items.filter_map(Value::as_str).filter(|text| text.len() <= message.text.len()) {
            let words = tokens::split(text);
            let is_at = |at: &usize| words.iter().enumerate().all(|(step, one)| message.word(at + step) == one.word);
            // A value such as "no" or "if" mustn't hide the same word of grammar.
            let has_content = words.iter().any(|one| one.class == Class::Content);
            spans.extend((0..message.tokens.len()).find(is_at).filter(|_| has_content).map(|at| at..at + words.len()));
        }
    }
    spans
}
