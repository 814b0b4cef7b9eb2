//! Merges what the user said in words: the request, answers, corrections and the other moves of a conversation.

use serde_json::Value;

use super::{Client, Merged, Survey, Words, form::take, offers, survey::Slot};
use crate::{
    call::{Call, Source},
    question::{Channel, Entry, Question, State, Topic, explanation, lower_first},
    reading::{Act, Found, Reading},
    toolset::{Ask, Field, Kind, Tool},
    value,
};

/// A reading with less confidence than this is too weak to cast doubt on a caller's argument.
const CONTRADICTS: f64 = 0.5;
/// Formats that no stray remark fits. Any other may be unchecked, or as loose as `hostname`.
const STRICT_FORMATS: &[&str] = &["email", "phone", "date", "time", "date-time", "uri", "uuid", "ipv4", "ipv6"];
/// Words that only go with picking an option: "I'll take the second one, please".
const PICKING_WORDS: &str =
    "i d ll let s a the one option number please thanks take pick choose want like prefer go with for use and";

pub(super) fn merge_request(tool: &Tool, call: &mut Call, words: Words) -> Result<Merged, String> {
    let reading = words.reading;
    call.confidence = reading.confidence;
    take_found(tool, call, &reading, Source::Message)?;
    Ok(Merged::Taken)
}

pub(super) fn merge_reply(
    tool: &Tool,
    call: &mut Call,
    seen: &Question,
    words: Words,
    client: Client,
) -> Result<Merged, String> {
    let Words { text, mut reading } = words;
    // Whatever is typed now may be the secret, and must not end up in some other field.
    if seen.topic == Topic::Secret {
        reading.values.clear();
    }
    let survey = Survey::of(tool, call)?;
    let focus = seen.focus().and_then(|entry| Some((entry, survey.slot(&entry.name)?)));
    if let Some((entry, slot)) = focus {
        if slot.field.lookup.is_some()
            && let Some(merged) = offers::merge_reply(tool, call, slot, &text, &reading)
        {
            return Ok(merged);
        }
        let own_answer = seen.own_answer_beside(entry).and_then(|entry| survey.slot(&entry.name));
        if take_whole(tool, call, slot, own_answer, &text, &reading) {
            return Ok(Merged::Taken);
        }
    }
    let says_values = !reading.values.is_empty() || !reading.cleared.is_empty();
    match (reading.act, focus) {
        (Some(Act::Cancel), _) => return Ok(Merged::cancelled()),
        (Some(Act::NewRequest), _) => {
            return Ok(Merged::Note("That sounds like another request. Say \"cancel\" to drop this one first.".into()));
        }
        (Some(Act::Why), _) if !says_values => {
            return Ok(Merged::aside(explanation(tool, focus.map(|(_, slot)| slot.field))));
        }
        (Some(Act::Yes), None) if reading.confidence >= tool.threshold => {
            let is_unchanged = confirm(call, seen);
            if is_unchanged && seen.approval && seen.channel != Channel::Page && !client.relayed {
                call.approved = Some(survey.arguments.clone());
            }
        }
        (Some(Act::No), None) if !says_values => return Ok(reject(call, seen)),
        (Some(Act::Skip | Act::DontKnow | Act::No), Some((entry, _))) if !is_answered(&reading, entry) => {
            let is_skipped = skip(tool, call, seen, entry);
            if !is_skipped && !says_values {
                let title =
                    if seen.scripted { "an answer".into() } else { format!("the {}", lower_first(&entry.title)) };
                return Ok(Merged::needs(&title));
            }
            // The reply may say more than "skip".
            call.confidence = call.confidence.min(reading.confidence);
        }
        (None, Some((entry, slot))) if !says_values => return Ok(take_unread(call, entry, slot, &text)),
        _ if !says_values => return Ok(Merged::Note("Sorry, I didn't get that.".into())),
        _ => {}
    }
    if says_values {
        call.confidence = call.confidence.min(reading.confidence);
        take_found(tool, call, &reading, Source::FollowUp)?;
    }
    Ok(Merged::Taken)
}

fn is_answered(reading: &Reading, entry: &Entry) -> bool {
    reading.values.iter().any(|found| found.field == entry.name)
}

/// Takes a reply that is the answer as a whole, with nothing to extract: an option, or an answer in one's own words.
fn take_whole(
    tool: &Tool,
    call: &mut Call,
    slot: &Slot<'_>,
    own_answer: Option<&Slot<'_>>,
    text: &str,
    reading: &Reading,
) -> bool {
    let field = slot.field;
    let typed = Value::String(text.trim().to_owned());
    let picked = field.picked(&slot.options, text).map(|option| (option, None));
    let is_sure =
        |found: &&Found| found.field == field.name && found.confidence.min(reading.confidence) >= tool.threshold;
    // Whatever the reply says besides the option is kept, as the user's own answer.
    let with_note = || {
        let split = field.picked_with_note(&slot.options, text).map(|(option, note)| (option, Some(note)));
        let read = |found: &Found| (found.value.clone(), says_more(text, found).then(|| text.trim()));
        split.or_else(|| reading.values.iter().find(is_sure).map(read))
    };
    let is_free = |slot: &Slot<'_>| slot.field.takes_any_text() && slot.options.is_empty();
    let is_move = matches!(reading.act, Some(Act::Cancel | Act::Skip)) || value::is_blank(&typed);
    // Whoever scripted a question wants the user's own words, even "I don't know". A plain field takes no such thing.
    let (target, raw) = match (picked.or_else(|| own_answer.and_then(|_| with_note())), own_answer) {
        (Some((option, note)), _) => {
            if let Some((own_answer, note)) = own_answer.zip(note) {
                take(call, own_answer, &note.into(), Source::FollowUp, 1.0);
            }
            (slot, option)
        }
        _ if is_move => return false,
        (None, Some(own_answer)) => (own_answer, typed),
        (None, None) if field.elicited.is_some() && is_free(slot) && is_only_question(tool, field) => (slot, typed),
        (None, None) => return false,
    };
    take(call, target, &raw, Source::FollowUp, 1.0);
    call.settled.extend([Some(slot), own_answer].into_iter().flatten().map(|slot| slot.field.name.clone()));
    if target.field.name != field.name {
        call.reopened.shift_remove(&field.name);
    }
    true
}

/// Whether `text` has words of substance outside those that state `found`.
pub(super) fn says_more(text: &str, found: &Found) -> bool {
    let Some(stated) = &found.evidence else { return true };
    let outside = [text.get(..stated.start), text.get(stated.end..)].map(Option::unwrap_or_default);
    let mut words = outside.iter().flat_map(|part| part.split(|letter: char| !letter.is_alphanumeric()));
    words.any(|word| !word.is_empty() && !PICKING_WORDS.split(' ').any(|other| word.eq_ignore_ascii_case(other)))
}

/// Whether `field` is all that the scripted question asks (of its item), rather than one part of a form.
fn is_only_question(tool: &Tool, field: &Field) -> bool {
    let elicited = || tool.fields.iter().filter(|other| other.elicited.is_some() && other.item() == field.item());
    elicited().count() - elicited().filter_map(|other| tool.own_answer_beside(other)).count() == 1
}

/// The extractor found nothing. The reply may still be the value, so that no answer is impossible to give.
fn take_unread(call: &mut Call, entry: &Entry, slot: &Slot<'_>, text: &str) -> Merged {
    let typed = Value::String(text.trim().to_owned());
    // Any reply is valid text, so that proves nothing and the user is asked to confirm it.
    let is_proof = !entry.options.is_empty()
        || match entry.kind {
            Kind::Text | Kind::Any => entry.format.as_deref().is_some_and(|format| STRICT_FORMATS.contains(&format)),
            Kind::Json => serde_json::from_str::<Value>(text).is_ok(),
            Kind::Integer | Kind::Number | Kind::Boolean => true,
        };
    // And it is more often small talk than a value, until the user says it again.
    if value::is_blank(&typed) || (!is_proof && call.stalls == 0) {
        return Merged::Note("Sorry, I didn't get that.".into());
    }
    take(call, slot, &typed, Source::FollowUp, if is_proof { 1.0 } else { 0.0 });
    call.settled.insert(entry.name.clone());
    Merged::Taken
}

fn take_found(tool: &Tool, call: &mut Call, reading: &Reading, source: Source) -> Result<(), String> {
    for name in &reading.cleared {
        call.values.shift_remove(name);
        call.reopened.shift_remove(name);
        call.settled.insert(name.clone());
    }
    let survey = Survey::of(tool, call)?;
    for found in reading.values.iter().filter(|found| !value::is_blank(&found.value)) {
        let Some(field) = tool.field(&found.field) else { continue };
        if field.ask == Ask::Never || field.sensitive || (field.elicited.is_some() && source == Source::Message) {
            continue;
        }
        if let Some(given) = call.values.get_mut(&field.name).filter(|known| known.source == Source::Caller) {
            let is_sure = found.confidence >= tool.threshold;
            let (theirs, ours) = (value::text(&given.value).to_lowercase(), value::text(&found.value).to_lowercase());
            if theirs == ours && source == Source::Message {
                continue;
            }
            if !is_sure && source == Source::Message {
                if found.confidence >= CONTRADICTS {
                    given.confidence = 0.0;
                }
                continue;
            }
        }
        // A field whose `when` doesn't hold yet keeps its value, since the same message may make it hold.
        let dormant = Slot::new(tool, call, field);
        take(call, survey.slot(&field.name).unwrap_or(&dormant), &found.value, source, found.confidence);
        if source == Source::FollowUp {
            call.settled.insert(field.name.clone());
        }
    }
    // Something that the user stated is about to be left out, so they see the call first.
    let survey = Survey::of(tool, call)?;
    let is_used =
        |name: &str| survey.slot(name).is_some_and(|s| s.field.ask != Ask::Never || call.values.contains_key(name));
    let is_open = |name: &String| survey.slots.iter().any(|s| s.is_in_the_way() && s.field.path.first() == Some(name));
    let may_yet_apply = |name: &str| {
        tool.field(name).and_then(|field| field.when.as_ref()).is_some_and(|when| when.reads().iter().any(is_open))
    };
    let is_secret = |name: &str| tool.field(name).is_some_and(|field| field.sensitive);
    if reading
        .values
        .iter()
        .any(|found| !is_used(&found.field) && !may_yet_apply(&found.field) && !is_secret(&found.field))
    {
        call.confidence = 0.0;
    }
    Ok(())
}

/// "Yes" vouches for what was shown, and for nothing that has changed since. False if anything has.
fn confirm(call: &mut Call, seen: &Question) -> bool {
    let mut is_unchanged = true;
    for entry in &seen.fields {
        let Some(known) = call.values.get_mut(&entry.name) else { continue };
        if Some(&known.value) == entry.value.as_ref() {
            known.confidence = 1.0;
            call.settled.insert(entry.name.clone());
        } else {
            known.confidence = 0.0;
            is_unchanged = false;
        }
    }
    call.confidence = 1.0;
    is_unchanged
}

/// "No" to a review: the doubted values are wrong, or, if the request itself was in doubt, all of it is.
fn reject(call: &mut Call, seen: &Question) -> Merged {
    if seen.unsure || seen.topic != Topic::Review {
        return Merged::declined();
    }
    for entry in seen.fields.iter().filter(|entry| entry.state == State::Unsure) {
        call.values.shift_remove(&entry.name);
        call.reopened.insert(entry.name.clone(), None);
    }
    Merged::aside("Let's put that right.")
}

/// False if the field can't be left out.
fn skip(tool: &Tool, call: &mut Call, seen: &Question, entry: &Entry) -> bool {
    let breaks_check = entry.problem.is_some() && !call.reopened.contains_key(&entry.name);
    let skipped = [Some(entry), seen.own_answer_beside(entry)];
    let is_skipped = |other: &Entry| skipped.iter().flatten().any(|entry| entry.name == other.name);
    // A scripted question with every field left blank has no answer.
    let is_last_chance = tool.question.is_some()
        && !super::batch::has_earlier_answer(tool, call)
        && seen.fields.iter().all(|other| is_skipped(other) || (other.state == State::Fine && other.value.is_none()));
    if is_last_chance || (entry.required && (entry.value.is_none() || breaks_check)) {
        return false;
    }
    if breaks_check && call.values.shift_remove(&entry.name).is_none() {
        return false;
    }
    // The user meant to replace this value, so they see it again before it is used.
    if let Some(earlier) = call.values.get_mut(&entry.name).filter(|_| entry.state == State::Rejected) {
        earlier.confidence = 0.0;
    }
    for entry in skipped.into_iter().flatten() {
        call.reopened.shift_remove(&entry.name);
        call.settled.insert(entry.name.clone());
    }
    true
}
