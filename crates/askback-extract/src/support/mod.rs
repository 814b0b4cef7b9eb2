//! Holds what a language model claims against the user's own words.
//!
//! A claim has no confidence of its own. It is one more piece of evidence for a value that the text states, and counts
//! only where nothing in the text speaks against it.

mod hearing;
mod wording;

use std::sync::Arc;

use askback_core::reading::{Found, Guess, Reading};
use askback_core::toolset::{Ask, Field, Tool};
use askback_core::value;
use jiff::ZonedDateTime;
use serde_json::{Map, Value};

use crate::account::Remainder;
use crate::assign::Assignment;
use crate::features;
use crate::profile::Profile;
use crate::scene::{Message, Scene};
use crate::scorer::MODELS;
use crate::{Context, Extractor, reply};
use hearing::Hearing;

/// The log odds that a model's agreement adds.
const AGREEMENT: f64 = 2.0;
/// The most confidence in what is unsupported or disputed. A tool with a still lower threshold gets half of that.
const UNSURE: f64 = 0.3;
/// From this confidence the built-in reading of some words stands against the model's.
const DISPUTES: f64 = 0.5;
const MAX_CLAIMED: usize = 128;
/// What a model says that a message means.
#[derive(Clone, Debug, Default)]
pub struct Claim {
    /// The tool, if any applies.
    pub tool: Option<Arc<Tool>>,
    /// Values by field name, in any type. The items of a list may come one at a time.
    pub values: Vec<(String, Value)>,
}

impl Extractor {
    /// The names of the few tools that `text` most likely asks for.
    pub fn likely_tools(&self, text: &str, now: &ZonedDateTime) -> Vec<String> {
        self.index.shortlist(&Message::new(text, now)).into_iter().map(|profile| profile.name.clone()).collect()
    }

    /// The reading of `text`, given the extractor's `own` and a model's `claim`. The move in a reply stays its own.
    ///
    /// `given` holds the caller's arguments, if the tool was chosen by a caller.
    pub fn check(
        &self,
        text: &str,
        context: &Context<'_>,
        given: Option<&Map<String, Value>>,
        own: Reading,
        claim: &Claim,
    ) -> Reading {
        let Some(tool) = claim.tool.as_deref() else {
            return Reading { confidence: own.confidence * UNSURE, ..own };
        };
        let (open, nothing) = (context.open.as_ref(), Map::new());
        let known = open.map(|open| open.known).or(given).unwrap_or(&nothing);
        let is_own_tool = own.tools.first().is_some_and(|guess| guess.tool == tool.name);
        let built_in =
            if is_own_tool { own.values.clone() } else { self.read_for(text, context.now, tool, known).values };

        let message = Message::new(text, context.now);
        let message = if open.is_some() { message.as_answer() } else { message };
        let profile = open.map_or_else(|| Profile::new(tool), reply::profile_of);
        let mut scene = Scene::new(&message, &profile, open);
        let mut assignment = Assignment::ruled(&scene);
        let claimed = by_field(tool, &scene, claim, known, &built_in);
        let keeps_to_tool = claim.values.iter().all(|(name, raw)| tool.field(name).is_some() || value::is_blank(raw));
        let verdict =
            Hearing::new(&scene, tool, &assignment, &built_in, &claimed).verdict(&claimed, known, keeps_to_tool);

        // A reply with no values is tried whole as the answer, and a model's inventions must not stand in its way.
        if open.is_some() && built_in.is_empty() && verdict.stated.is_empty() {
            return own;
        }
        let stated = |found: &Found| verdict.stated.iter().any(|other| is_same_find(found, other));
        let (accounted, misses) = if open.is_none() {
            let mut given = known.clone();
            given.extend(verdict.stated.iter().map(|found| (found.field.clone(), found.value.clone())));
            let rest = self.read_for(text, context.now, tool, &given);
            (rest.confidence, !rest.values.iter().all(|one| stated(one) || known.get(&one.field) == Some(&one.value)))
        } else if own.confidence >= tool.threshold
            && built_in.len() == verdict.stated.len()
            && built_in.iter().all(stated)
        {
            (own.confidence, false)
        } else {
            verdict.spans.iter().for_each(|span| scene.reserved[span.clone()].fill(true));
            assignment
                .picks
                .retain(|pick| !scene.reserved[assignment.candidates[pick.candidate].span.clone()].contains(&false));
            let remainder = Remainder::new(&scene, &assignment);
            (MODELS.call.confidence(&features::call::describe(&scene, &assignment, &remainder)), false)
        };
        let tools = guesses(tool, own.tools, verdict.is_credible);
        let most = if misses || verdict.is_disputed { unsure(tool) } else { 1.0 };
        Reading { confidence: (tools[0].confidence * accounted).min(most), tools, values: verdict.values, ..own }
    }
}

fn unsure(tool: &Tool) -> f64 {
    UNSURE.min(tool.threshold / 2.0)
}

fn is_same_find(one: &Found, other: &Found) -> bool {
    one.field == other.field && one.value == other.value
}

fn with_agreement(confidence: f64) -> f64 {
    let odds = confidence * AGREEMENT.exp();
    odds / (odds + 1.0 - confidence)
}

/// The model's tool first. It is sure only if the text, too, makes it likelier than all else together.
fn guesses(tool: &Tool, mut own: Vec<Guess>, is_credible: bool) -> Vec<Guess> {
    let confidence = match own.first().filter(|guess| guess.tool == tool.name) {
        Some(guess) if is_credible && guess.confidence > DISPUTES => with_agreement(guess.confidence),
        Some(guess) => guess.confidence,
        None => unsure(tool),
    };
    own.retain(|guess| guess.tool != tool.name);
    own.insert(0, Guess { tool: tool.name.clone(), confidence });
    own
}

/// All that a model claims for one field.
struct Claimed<'a> {
    field: &'a Field,
    position: usize,
    items: Vec<Value>,
}

/// The claims that say something. Repeating a known value or a default says nothing, unless the user did so.
fn by_field<'a>(
    tool: &'a Tool,
    scene: &Scene<'_>,
    claim: &Claim,
    known: &Map<String, Value>,
    built_in: &[Found],
) -> Vec<Claimed<'a>> {
    let claimed = scene.fields().filter_map(|(position, profile)| {
        let field = tool.field(&profile.name).filter(|field| field.ask != Ask::Never)?;
        let mut items: Vec<Value> = Vec::new();
        for (_, raw) in claim.values.iter().take(MAX_CLAIMED).filter(|(name, _)| *name == field.name) {
            let given = raw.as_array().filter(|_| field.list).map_or(std::slice::from_ref(raw), Vec::as_slice);
            for item in given.iter().take(MAX_CLAIMED).filter(|item| !value::is_blank(item)) {
                items.extend((!items.contains(item)).then(|| item.clone()));
            }
        }
        let one = Claimed { field, position, items };
        let standing = known.get(&field.name).or(field.default.as_ref());
        let is_echo = standing.is_some() && one.typed(scene).as_ref() == standing;
        let is_said = built_in.iter().any(|found| found.field == field.name);
        (!one.items.is_empty() && (is_said || !is_echo)).then_some(one)
    });
    claimed.collect()
}

impl Claimed<'_> {
    /// The claim in the field's own type, if it is valid.
    fn typed(&self, scene: &Scene<'_>) -> Option<Value> {
        let raw = if self.field.list { self.items.clone().into() } else { self.items.first()?.clone() };
        let shown = &scene.profile.fields[self.position].options;
        self.field.read(if self.field.options.is_empty() { shown } else { &self.field.options }, &raw).ok()
    }
}
