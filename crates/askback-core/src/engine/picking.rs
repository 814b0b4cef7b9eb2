//! Takes a reply that is the answer as a whole, with nothing to extract: an option, or an answer in one's own words.

use serde_json::Value;

use super::{status::FieldStatus, values};
use crate::{
    call::{Call, ParameterState, Source},
    reading::{Act, Found, Words},
    text::{is_one_of, words_of},
    toolset::{Field, Tool},
    value::{self, Choice},
};

/// Words that only go with picking an option: "I'll take the second one, please".
const PICKING_WORDS: &str =
    "i d ll let s a the one option number please thanks take pick choose want like prefer go with for use and it is in";

/// Numbers in words, from one up.
const NUMBER_WORDS: &str = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen \
    seventeen eighteen nineteen twenty";

/// The number that a reply such as "number five, please" comes down to. "Option 5" can only be a place, so it has none.
pub(super) fn sole_number(options: &[Choice], text: &str) -> Option<String> {
    let mut words = words_of(&text.replace(['\'', '\u{2019}'], " "));
    if options.is_empty() || words.iter().any(|word| word == "option") || value::pick(options, text).is_some() {
        return None;
    }
    words.retain(|word| word == "one" || !is_one_of(word, PICKING_WORDS));
    // In "the 5 one", that word is no number.
    if words.len() > 1 {
        words.retain(|word| word != "one");
    }
    let [only] = &words[..] else { return None };
    let spelt_out = NUMBER_WORDS.split_whitespace().position(|word| word == only).map(|index| index + 1);
    spelt_out.or_else(|| only.parse().ok()).map(|number| number.to_string())
}

/// `own_answer` is the field that takes the user's own words beside `asked`, if there is one. False if the reply is
/// to be read like any other.
pub(super) fn merge(
    tool: &Tool,
    call: &mut Call,
    asked: &FieldStatus<'_>,
    own_answer: Option<&FieldStatus<'_>>,
    words: &Words,
) -> bool {
    let text = words.text.trim();
    let plain_pick = asked.field.picked(&asked.options, text).map(|option| (option, None));
    let pick = plain_pick.or_else(|| own_answer.and_then(|_| pick_with_note(tool, asked, words)));
    let is_move = matches!(words.reading.act, Some(Act::Cancel | Act::Skip)) || text.is_empty();
    // Whoever wrote a question of their own wants the user's own words, even "I don't know". A plain field doesn't.
    let takes_any_words = asked.field.elicited.is_some()
        && asked.field.takes_any_text()
        && asked.options.is_empty()
        && is_only_question(tool, asked.field);
    let (answer, own_words) = match pick {
        Some((option, note)) => (Some(option), note),
        None if is_move => return false,
        None if own_answer.is_some() => (None, Some(text)),
        None if takes_any_words => (Some(text.into()), None),
        None => return false,
    };
    set_or_pass_over(call, asked, answer);
    if let Some(own_answer) = own_answer {
        set_or_pass_over(call, own_answer, own_words.map(Value::from));
    }
    true
}

fn set_or_pass_over(call: &mut Call, field: &FieldStatus<'_>, answer: Option<Value>) {
    let name = &field.field.name;
    match (answer, call.state(name).known()) {
        (Some(raw), _) => values::set(call, field, &raw, Source::FollowUp, 1.0),
        (None, Some(earlier)) => call.set_state(name, ParameterState::Answered(earlier.clone())),
        (None, None) => call.set_state(name, ParameterState::Skipped),
    }
}

/// An option that the reply picks among other words. What it says besides is kept, as the user's own answer.
fn pick_with_note<'a>(tool: &Tool, asked: &FieldStatus<'_>, words: &'a Words) -> Option<(Value, Option<&'a str>)> {
    let Words { text, reading } = words;
    if let Some((option, note)) = asked.field.picked_with_note(&asked.options, text) {
        return Some((option, Some(note)));
    }
    let is_sure =
        |found: &&Found| found.field == asked.field.name && found.confidence.min(reading.confidence) >= tool.threshold;
    let found = reading.values.iter().find(is_sure)?;
    Some((found.value.clone(), says_more(text, found).then(|| text.trim())))
}

/// Whether `text` has words of substance outside those that state `found`.
pub(super) fn says_more(text: &str, found: &Found) -> bool {
    let Some(stated) = &found.evidence else { return true };
    let outside = [text.get(..stated.start), text.get(stated.end..)].map(Option::unwrap_or_default);
    let mut words = outside.iter().flat_map(|part| part.split(|letter: char| !letter.is_alphanumeric()));
    words.any(|word| !word.is_empty() && !PICKING_WORDS.split(' ').any(|other| word.eq_ignore_ascii_case(other)))
}

/// Whether `field` is all that the tool's own question asks (of its item), rather than one part of a form.
fn is_only_question(tool: &Tool, field: &Field) -> bool {
    let elicited = || tool.fields.iter().filter(|other| other.elicited.is_some() && other.item() == field.item());
    elicited().count() - elicited().filter_map(|other| tool.own_answer_beside(other)).count() == 1
}
