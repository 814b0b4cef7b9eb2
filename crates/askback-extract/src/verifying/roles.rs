//! What a verified claim counts for, by whether its model leads or assists.

use askback_core::reading::{Act, Found, Guess, Reading};
use askback_core::toolset::Tool;

use super::values::Checked;
use super::verdict::{Claimant, Trial, Verdict};
use super::{Claim, Objection, Said, is_alike};
use crate::judging::DOUBTED;
use crate::profile::{Profile, Role};
use crate::{Context, Extractor, MAX_MESSAGE_BYTES, Open};

/// The confidence in what a leading model says, if nothing speaks against it.
const VERIFIED: f64 = 0.9;
/// The log odds that an assisting model's agreement adds.
const AGREEMENT: f64 = 2.0;

/// How far a model is relied on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ModelRole {
    /// Its verified reading runs, unless the built-in reader is sure of something else.
    Lead,
    /// It can only raise the confidence of what the built-in reader found too.
    Assist,
}

/// What the user must see of an agent's call before it runs.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Unsupported {
    /// The fields whose values the user's words don't bear out.
    pub fields: Vec<String>,
    /// The words may deny the call, or set a condition on it.
    pub is_call_in_doubt: bool,
}

impl Extractor {
    /// The reading of a message, given the extractor's `own` and a model's `claim`.
    ///
    /// A model can't say yes, no, skip or cancel for the user: the move in a reply stays the extractor's own.
    pub fn verify(&self, said: &Said<'_>, own: Reading, claim: &Claim, role: ModelRole) -> Reading {
        match (role, claim.tool.as_deref()) {
            _ if said.text.len() > MAX_MESSAGE_BYTES => own,
            (ModelRole::Lead, Some(tool)) => self.led(said, own, tool, claim),
            (ModelRole::Lead, None) => self.led_to_no_tool(said, own),
            (ModelRole::Assist, Some(tool)) if own.tools.first().is_some_and(|guess| guess.tool == tool.name) => {
                let said = Said { context: as_read(said.context, &own), ..*said };
                assisted(&self.verdict(&said, tool, claim, Claimant::Reader(&own)), tool, own)
            }
            (ModelRole::Assist, _) => own,
        }
    }

    /// Checks a call that an agent has made on the user's words. Only a leading one may pick an option by meaning.
    pub fn verify_call(&self, said: &Said<'_>, tool: &Tool, claim: &Claim, role: ModelRole) -> Unsupported {
        let verdict = self.verdict(said, tool, claim, Claimant::Agent);
        let is_unsupported = |checked: &&Checked| match checked.objection {
            // An agent quotes nothing, and the built-in reader can second it only in English.
            Some(Objection::Unquoted) => role == ModelRole::Assist || !verdict.has_unread_words,
            objection => objection.is_some(),
        };
        let fields =
            verdict.values.iter().filter(is_unsupported).map(|checked| tool.fields[checked.field].name.clone());
        Unsupported { fields: fields.collect(), is_call_in_doubt: verdict.objection.is_some() }
    }

    fn verdict(&self, said: &Said<'_>, tool: &Tool, claim: &Claim, claimant: Claimant<'_>) -> Verdict {
        Trial { extractor: self, said, tool, claim, claimant }.verdict()
    }

    fn led(&self, said: &Said<'_>, own: Reading, tool: &Tool, claim: &Claim) -> Reading {
        let Some(open) = said.context.open else { return self.verified(said, &own, tool, claim) };
        let is_same_tool = open.tool.name == tool.name;
        if is_same_tool && own.act != Some(Act::NewRequest) {
            let reply = self.verified(said, &own, open.tool, claim);
            // "No" and "yes" are answers only where they are the extractor's own, and its values go with its move.
            let is_move = own.act.is_some() && reply.values.is_empty();
            return if is_move { own } else { Reading { act: own.act, cleared: own.cleared, ..reply } };
        }
        let as_request = Said { context: Context { open: None, ..said.context }, ..*said };
        let request = self.verified(&as_request, &own, tool, claim);
        // Another request ends the open one, so a model that is in doubt doesn't get to make it.
        // The answer to a question for free text, such as a note, may read like any request.
        let may_be_the_answer = is_sure(&own, open.tool) || asks_for_prose(&open);
        match own.act == Some(Act::NewRequest) || (request.confidence >= VERIFIED && !may_be_the_answer) {
            true => Reading { act: Some(Act::NewRequest), ..request },
            false => Reading { confidence: own.confidence.min(unsure(open.tool)), ..own },
        }
    }

    /// What the built-in reader is sure of becomes a question. What it only guessed is dropped.
    fn led_to_no_tool(&self, said: &Said<'_>, own: Reading) -> Reading {
        let own_tool = own.tools.first().and_then(|guess| Some((guess, self.tool(&guess.tool)?)));
        let is_sure_of_tool =
            own_tool.is_some_and(|(guess, tool)| guess.confidence.min(own.confidence) >= tool.threshold);
        match said.context.open {
            Some(_) if own.values.is_empty() && own.act != Some(Act::NewRequest) => own,
            None if said.given.is_none() && !is_sure_of_tool => Reading { nearest: own.nearest, ..Reading::default() },
            _ => Reading { confidence: own.confidence * DOUBTED, ..own },
        }
    }

    fn verified(&self, said: &Said<'_>, own: &Reading, tool: &Tool, claim: &Claim) -> Reading {
        let verdict = self.verdict(said, tool, claim, Claimant::Reader(own));
        let is_own_tool = own.tools.first().is_some_and(|guess| guess.tool == tool.name);
        let own_value = |name: &str| own.values.iter().find(|found| is_own_tool && found.field == name);
        let found = |checked: &Checked| {
            let field = &tool.fields[checked.field];
            let value = checked.value.clone().filter(|_| checked.objection != Some(Objection::NotSaid));
            let Some(value) = value else {
                return own_value(&field.name).map(|own| Found { confidence: unsure(tool), ..own.clone() });
            };
            let as_sure_as_own =
                own_value(&field.name).filter(|own| own.value == value).map_or(0.0, |own| own.confidence);
            let confidence = match checked.objection {
                None => VERIFIED.max(as_sure_as_own),
                Some(Objection::FromEarlier) if tool.read_only => VERIFIED,
                Some(_) => unsure(tool),
            };
            let (starts, ends) =
                (checked.picks.iter().map(|pick| pick.bytes.start), checked.picks.iter().map(|pick| pick.bytes.end));
            let evidence = starts.min().zip(ends.max()).map(|(start, end)| start..end);
            Some(Found { field: field.name.clone(), value, confidence, evidence })
        };
        let values: Vec<_> = verdict.values.iter().filter_map(found).collect();
        // A model that has made one value up vouches for nothing.
        let is_sound = verdict.objection.is_none() && values.len() == verdict.values.len();
        let as_sure_as_own = if is_own_tool { own.confidence } else { 0.0 };
        let confidence = if is_sound { VERIFIED.max(as_sure_as_own) } else { unsure(tool) };

        let is_contested = verdict.objection == Some(Objection::AnotherTool);
        let in_tool = match said.given {
            Some(_) => 1.0,
            None if is_contested => unsure(tool),
            None => VERIFIED.max(confidence),
        };
        let rival =
            own.tools.first().filter(|_| is_contested).map(|guess| Guess { confidence: DOUBTED, ..guess.clone() });
        let tools = [Guess { tool: tool.name.clone(), confidence: in_tool }].into_iter().chain(rival).collect();
        let from_earlier = verdict.values.iter().filter(|checked| checked.objection == Some(Objection::FromEarlier));
        let remembered = from_earlier.map(|checked| tool.fields[checked.field].name.clone()).collect();
        let is_same = |name: &String| {
            own_value(name)
                .is_some_and(|own| values.iter().any(|found| found.field == *name && found.value == own.value))
        };
        let other_readings = own.other_readings.iter().filter(|(name, _)| is_same(name)).cloned().collect();
        Reading { tools, confidence, values, remembered, other_readings, unused: verdict.unused, ..Reading::default() }
    }
}

/// The extractor's own reading, and a surer one if the model found just the same.
fn assisted(verdict: &Verdict, tool: &Tool, mut own: Reading) -> Reading {
    let is_found_too = |checked: &Checked| {
        let field = &tool.fields[checked.field];
        let found = own.values.iter().find(|found| found.field == field.name);
        found.zip(checked.value.as_ref()).is_some_and(|(found, value)| is_alike(field, &found.value, value))
    };
    let agrees = verdict.objection.is_none()
        && verdict.values.len() == own.values.len()
        && verdict.values.iter().all(|checked| checked.objection.is_none() && is_found_too(checked));
    if agrees {
        let of_values = own.values.iter_mut().map(|found| &mut found.confidence);
        for confidence in
            of_values.chain([&mut own.confidence, &mut own.tools[0].confidence]).filter(|one| **one > DOUBTED)
        {
            let odds = *confidence * AGREEMENT.exp();
            *confidence = odds / (odds + 1.0 - *confidence);
        }
    }
    own
}

/// A reply that the extractor took for another request answers no question.
fn as_read<'a>(context: Context<'a>, own: &Reading) -> Context<'a> {
    Context { open: context.open.filter(|_| own.act != Some(Act::NewRequest)), ..context }
}

fn asks_for_prose(open: &Open<'_>) -> bool {
    let is_asked = |name: &str| open.asked.iter().any(|asked| asked.field == name);
    Profile::new(open.tool, open.asked)
        .fields
        .iter()
        .any(|field| field.role == Role::Prose && is_asked(&field.declared.name))
}

fn is_sure(reading: &Reading, tool: &Tool) -> bool {
    let has_sure_value = reading.values.iter().any(|found| found.confidence >= tool.threshold);
    reading.confidence >= tool.threshold && (has_sure_value || reading.act.is_some())
}

/// A confidence with which `tool` asks, however low its threshold is.
fn unsure(tool: &Tool) -> f64 {
    DOUBTED.min(tool.threshold / 2.0)
}
