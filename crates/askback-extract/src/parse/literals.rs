//! Lists and objects that are written out as JSON.

use askback_core::value::json;
use serde_json::Value;

use super::{Candidate, Shape};
use crate::pairing::Pairing;
use crate::profile::Role;

/// How many opening brackets are tried as the start of JSON.
const MAX_LITERALS: usize = 16;

/// JSON in the message, for each field that takes structured data.
pub fn all(pairing: &Pairing<'_>) -> Vec<Candidate> {
    let message = pairing.message;
    let mut found: Vec<Candidate> = Vec::new();
    for (position, field) in pairing.fields().filter(|(_, field)| field.role == Role::Json) {
        let mut covered = 0;
        for at in (0..message.tokens.len()).filter(|&at| message.is(at, "[ {")).take(MAX_LITERALS) {
            let start = message.tokens[at].bytes.start;
            let mut stream = serde_json::Deserializer::from_str(&message.text[start..]).into_iter::<Value>();
            let Some(Ok(value)) = stream.next().filter(|_| at >= covered) else { continue };
            let literal = &message.text[start..start + stream.byte_offset()];
            let value = json::parse(literal.as_bytes()).unwrap_or(value);
            covered = message.tokens.partition_point(|token| token.bytes.start < start + stream.byte_offset());
            if field.declared.list || value.is_object() {
                found.push(Candidate { field: Some(position), ..Candidate::new(at..covered, Shape::Quoted, value) });
            }
        }
    }
    found
}
