//! Reads a message as a request for a tool that is already chosen.

use askback_core::reading::Reading;
use askback_core::toolset::Tool;
use askback_core::value;
use serde_json::{Map, Value};

use crate::english::Class;
use crate::judging::{self, Findings};
use crate::message::Message;
use crate::pairing::Pairing;
use crate::profile::Profile;
use crate::tokens::Span;
use crate::values::Pick;
use crate::{Extractor, pointing, request, values};

/// The log odds that a caller's choice of the tool adds to the reader's.
const CALLERS_CHOICE: f64 = 2.0;
/// The most items of a given list that are looked for in the message.
const MOST_GIVEN_ITEMS: usize = 64;

/// The values that `message` has for `tool`, beside those that the caller has `given`.
pub fn read(extractor: &Extractor, message: &Message<'_>, tool: &Tool, given: &Map<String, Value>) -> Reading {
    let reader = extractor.reader.as_deref();
    let mut pairings = [Pairing::new(message, Profile::new(tool, &[]), None)];
    let mut marked = pointing::point(&pairings, reader);
    marked[0].1.tool += CALLERS_CHOICE;
    let tool_share = if reader.is_some() { request::shares(&marked)[0] } else { 1.0 };
    let ([pairing], marks) = (&mut pairings, &marked[0].1);

    let mut picks = values::pick(pairing, marks);
    for span in stating(pairing, &picks, given) {
        pairing.is_accounted[span].fill(true);
    }
    // Words that state a given value are no value for another field. A field that was given keeps what the words say of it.
    picks.retain(|pick| {
        given.contains_key(&pairing.profile.fields[pick.field].declared.name)
            || pairing.is_accounted[message.span(&pick.bytes)].contains(&false)
    });
    let findings = Findings { pairing, marks, picks: &picks, tool_share, is_learned: reader.is_some() };
    let mut reading = judging::judge(&findings).reading;
    // The caller has chosen the tool, so any doubt about it is a doubt about the call.
    reading.tools[0].confidence = 1.0;
    reading
}

/// The spans that state a given value, word for word or in another form, as "tomorrow" states a date.
pub fn stating(pairing: &Pairing<'_>, picks: &[Pick], given: &Map<String, Value>) -> Vec<Span> {
    let message = pairing.message;
    let mut spans = Vec::new();
    for (position, field) in pairing.profile.fields.iter().enumerate() {
        let Some(value) = given.get(&field.declared.name) else { continue };
        if let Some(own) = picks.iter().find(|pick| pick.field == position && pick.value == *value) {
            spans.push(message.span(&own.bytes));
            continue;
        }
        for item in value::items(value).iter().take(MOST_GIVEN_ITEMS) {
            let parsed = pairing.candidates().find(|one| one.value == *item && field.takes(position, one));
            // A value such as "no" or "if" mustn't hide the same word of grammar.
            let has_content =
                |span: &Span| message.tokens[span.clone()].iter().any(|token| token.class == Class::Content);
            let as_typed = || item.as_str().and_then(|text| message.find(text)).filter(has_content);
            spans.extend(parsed.map(|one| one.span.clone()).or_else(as_typed));
        }
    }
    spans
}
