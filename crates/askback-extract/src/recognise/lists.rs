//! Lists: candidates of one shape, joined by commas and "and", and lists or objects written out as JSON.

use std::collections::HashMap;

use askback_core::value::json;
use serde_json::Value;

use super::{Candidate, Shape, numbers::is_unclear_item};
use crate::profile::Role;
use crate::scene::{Message, Scene};

/// How many opening brackets are tried as the start of JSON.
const MAX_LITERALS: usize = 16;

/// The lists that `items`, in order of position, form.
pub fn all(message: &Message<'_>, items: &[Candidate]) -> Vec<Candidate> {
    let plain =
        items.iter().filter(|item| !matches!(item.shape, Shape::Whole | Shape::Clause | Shape::Address | Shape::Title));
    let mut found = runs(message, plain.clone().cloned());
    // Words make one list whether or not each has a capital, a digit or quotation marks.
    let worded =
        plain.filter(|item| matches!(item.shape, Shape::Name | Shape::Phrase | Shape::Quoted | Shape::Identifier));
    let mixed = runs(message, worded.map(|item| Candidate { shape: Shape::Name, ..item.clone() }));
    let mut longest = vec![0; message.tokens.len()];
    for list in &found {
        longest[list.span.start] = list.span.len().max(longest[list.span.start]);
    }
    found.extend(mixed.into_iter().filter(|list| list.span.len() > longest[list.span.start]));
    found
}

fn runs(message: &Message<'_>, items: impl Iterator<Item = Candidate>) -> Vec<Candidate> {
    let mut lists: Vec<(Candidate, Vec<Value>)> = Vec::new();
    let mut latest: HashMap<(Shape, Option<usize>), usize> = HashMap::new();
    for item in items {
        let follows = |list: &Candidate| {
            let joint = message.skip(list.span.end, ", and & ; plus +");
            joint > list.span.end && (joint..=message.skip(joint, "the a an also")).contains(&item.span.start)
        };
        let is_unclear = item.shape == Shape::Number && is_unclear_item(message.word(item.span.start));
        match latest.get(&(item.shape, item.field)).map(|&at| &mut lists[at]) {
            Some((list, _)) if item.span.start < list.span.end => {}
            Some((list, values)) if follows(list) => {
                list.span.end = item.span.end;
                list.ambiguous |= is_unclear || (item.ambiguous && item.shape != Shape::Number);
                list.inexact |= item.inexact;
                values.push(item.value);
            }
            _ => {
                latest.insert((item.shape, item.field), lists.len());
                let first = item.value.clone();
                // "[1,2]" holds no decimal comma.
                let doubt = item.ambiguous && !(item.shape == Shape::Number && message.back(item.span.start, 1) == "[");
                lists.push((item.doubted(doubt || is_unclear), vec![first]));
            }
        }
    }
    let several = lists.into_iter().filter(|(_, values)| values.len() > 1);
    several.map(|(list, values)| Candidate { value: values.into(), ..list }).collect()
}

/// JSON in the message, for each field that takes structured data.
pub fn literals(scene: &Scene<'_>) -> Vec<Candidate> {
    let message = scene.message;
    let mut found: Vec<Candidate> = Vec::new();
    for (position, field) in scene.fields().filter(|(_, field)| field.role == Role::Json) {
        let mut covered = 0;
        for at in (0..message.tokens.len()).filter(|&at| message.is(at, "[ {")).take(MAX_LITERALS) {
            let start = message.tokens[at].bytes.start;
            let mut stream = serde_json::Deserializer::from_str(&message.text[start..]).into_iter::<Value>();
            let Some(Ok(value)) = stream.next().filter(|_| at >= covered) else { continue };
            let literal = &message.text[start..start + stream.byte_offset()];
            let value = json::parse(literal.as_bytes()).unwrap_or(value);
            covered = message.tokens.partition_point(|token| token.bytes.start < start + stream.byte_offset());
            if field.list || value.is_object() {
                found.push(Candidate { field: Some(position), ..Candidate::new(at..covered, Shape::Quoted, value) });
            }
        }
    }
    found
}
