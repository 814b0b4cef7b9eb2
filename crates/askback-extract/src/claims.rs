//! Holds what a language model claims against the built-in reading.
//!
//! A claim has no confidence of its own. Where the two agree it raises the built-in one, and elsewhere the user is asked.

use std::sync::Arc;

use askback_core::reading::{Found, Guess, Reading};
use askback_core::toolset::{Ask, Field, Tool};
use askback_core::value;
use serde_json::{Map, Value};

use crate::judging::DOUBTED;
use crate::{Context, Extractor};

/// The log odds that a model's agreement adds.
const AGREEMENT: f64 = 2.0;
const MOST_CLAIMED: usize = 128;

/// What a model says that a message means.
#[derive(Clone, Debug, Default)]
pub struct Claim {
    /// The tool, if any applies.
    pub tool: Option<Arc<Tool>>,
    /// Values by field name, in any type. The items of a list may come one at a time.
    pub values: Vec<(String, Value)>,
}

impl Extractor {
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
            return Reading { confidence: own.confidence * DOUBTED, ..own };
        };
        let in_lower_case = text.to_lowercase();
        // A reply with no values is tried whole as the answer, and a model's inventions must not stand in its way.
        let is_said = |raw: &Value| !value::is_blank(raw) && in_lower_case.contains(&value::text(raw).to_lowercase());
        if context.open.is_some()
            && own.values.is_empty()
            && !claim.values.iter().take(MOST_CLAIMED).any(|(_, raw)| is_said(raw))
        {
            return own;
        }
        let nothing = Map::new();
        let known = context.open.map(|open| open.known).or(given).unwrap_or(&nothing);
        let own_share = own.tools.first().filter(|guess| guess.tool == tool.name).map(|guess| guess.confidence);
        let mut values = match own_share {
            Some(_) => own.values.clone(),
            None => self.read_for(text, context.now, tool, known).values,
        };

        let unsure = DOUBTED.min(tool.threshold / 2.0);
        let mut agrees = own_share.is_some();
        for field in tool.fields.iter().filter(|field| field.ask != Ask::Never) {
            let standing = known.get(&field.name);
            let claimed = claimed(field, claim);
            match (values.iter_mut().find(|found| found.field == field.name), claimed) {
                (Some(found), Some(claimed)) if is_same(field, &found.value, &claimed) => {}
                (Some(found), None) => agrees &= standing == Some(&found.value),
                (Some(found), Some(claimed)) => {
                    agrees = false;
                    // What the user plainly said is never replaced.
                    if found.confidence < tool.threshold
                        && value::items(&claimed).iter().all(is_said)
                        && let Ok(value) = field.read(&field.options, &claimed)
                    {
                        *found = Found { field: field.name.clone(), value, confidence: unsure, evidence: None };
                    }
                }
                // To repeat a known value or a default says nothing.
                (None, Some(claimed))
                    if !standing.or(field.default.as_ref()).is_some_and(|value| is_same(field, value, &claimed)) =>
                {
                    agrees = false;
                    let value =
                        field.read(&field.options, &claimed).ok().filter(|_| standing.is_none() || is_said(&claimed));
                    values.extend(value.map(|value| Found {
                        field: field.name.clone(),
                        value,
                        confidence: unsure,
                        evidence: None,
                    }));
                }
                (None, _) => {}
            }
        }
        // A model that makes up one field vouches for none.
        let vouches =
            agrees && claim.values.iter().all(|(name, raw)| tool.field(name).is_some() || value::is_blank(raw));
        let raised =
            |confidence: f64| if vouches && confidence > DOUBTED { with_agreement(confidence) } else { confidence };
        values.iter_mut().for_each(|found| found.confidence = raised(found.confidence));
        let mut tools = vec![Guess { tool: tool.name.clone(), confidence: own_share.map_or(unsure, raised) }];
        tools.extend(own.tools.into_iter().filter(|guess| guess.tool != tool.name));
        let confidence = if agrees { raised(own.confidence) } else { own.confidence.min(unsure) };
        Reading { tools, confidence, values, ..own }
    }
}

/// All that the model gives for `field`, as it gave it.
fn claimed(field: &Field, claim: &Claim) -> Option<Value> {
    let given =
        claim.values.iter().take(MOST_CLAIMED).filter(|(name, raw)| *name == field.name && !value::is_blank(raw));
    let mut given = given.map(|(_, raw)| raw).peekable();
    let first = (*given.peek()?).clone();
    Some(if field.list { given.flat_map(value::items).take(MOST_CLAIMED).cloned().collect() } else { first })
}

/// Whether `claimed` is `value` but for case, or for the way that a number, an option or a time is written.
fn is_same(field: &Field, value: &Value, claimed: &Value) -> bool {
    let plain = |one: &Value| {
        let text = value::text(one).trim().to_lowercase();
        let is_time = matches!(field.format.as_deref(), Some("time" | "date-time"));
        let to_the_minute = text.find(':').and_then(|colon| text.get(..colon + ":00".len())).filter(|_| is_time);
        to_the_minute.map_or_else(|| text.clone(), |start| start.replace(' ', "t"))
    };
    let is_alike = |claimed: &Value| value::items(value).iter().map(plain).eq(value::items(claimed).iter().map(plain));
    let is_same_number = |typed: &Value| typed.is_f64() && typed.as_f64() == value.as_f64();
    is_alike(claimed)
        || field.read(&field.options, claimed).is_ok_and(|typed| is_alike(&typed) || is_same_number(&typed))
}

fn with_agreement(confidence: f64) -> f64 {
    let odds = confidence * AGREEMENT.exp();
    odds / (odds + 1.0 - confidence)
}
