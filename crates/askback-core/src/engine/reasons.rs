//! Why a review is asked for: the values that are unsure or remembered, their other readings, and the unused words.

use super::{CallStatus, asking, status::FieldStatus};
use crate::{
    call::{Call, Medium, Notice, OpenQuestion, Topic},
    messages,
    reading::Words,
    text::words_of,
    toolset::{Ask, Field, Tool, is_secret_name},
    value::{self, Kind},
};

/// The most unused phrases that a call keeps, and the most characters of each.
const MOST_PHRASES: usize = 4;
const LONGEST_PHRASE: usize = 80;

/// Keeps what `words` left unused, until a question has named it.
pub(super) fn note_unused(tool: &Tool, call: &mut Call, words: &Words) {
    // What a user types by mistake for a secret is neither kept nor repeated.
    if tool.fields.iter().any(|field| field.sensitive) {
        return;
    }
    let mut unused = words.reading.unused.clone();
    // The last phrase runs on over those that there is no room for.
    if let Some(last) = unused.split_off(MOST_PHRASES.min(unused.len())).pop() {
        unused[MOST_PHRASES - 1].end = last.end;
    }
    let phrases = unused.into_iter().filter_map(|bytes| words.text.get(bytes));
    let is_about_a_secret =
        words_of(&words.text).windows(2).any(|pair| is_secret_name(&pair[0]) || is_secret_name(&pair.join("_")));
    for phrase in phrases.filter(|_| !is_about_a_secret) {
        let mut kept: String =
            phrase.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(LONGEST_PHRASE).collect();
        if phrase.chars().count() > LONGEST_PHRASE {
            kept.push('…');
        }
        // A whole reply that went unheeded stands for its parts.
        if !call.unused.iter().any(|earlier| has_phrase(earlier, &kept)) {
            call.unused.retain(|earlier| !has_phrase(&kept, earlier));
            call.unused.push(kept);
        }
    }
    call.unused.drain(..call.unused.len().saturating_sub(MOST_PHRASES));
}

fn has_phrase(whole: &str, part: &str) -> bool {
    let part = words_of(part);
    words_of(whole).windows(part.len().max(1)).any(|words| words == part)
}

/// Whether this question shows the whole call, and so says why.
pub(super) fn are_given_by(open: &OpenQuestion) -> bool {
    open.topic == Topic::Review || open.is_approval || (open.medium != Medium::Words && open.topic != Topic::Secret)
}

pub(super) fn all(tool: &Tool, call: &Call, open: &OpenQuestion, status: &CallStatus<'_>) -> Vec<Notice> {
    if !are_given_by(open) || tool.question.is_some() {
        return Vec::new();
    }
    let (mut remembered, mut unsure, mut other_readings) = (Vec::new(), Vec::new(), Vec::new());
    let mut named_ids = Vec::new();
    for field in status.askable() {
        let Some(known) = call.state(&field.field.name).known() else { continue };
        let is_remembered = known.is_only_remembered();
        let other = known.other_reading.as_ref().filter(|_| field.is_doubted || is_remembered);
        if let Some(other) = other {
            let [first, second] =
                [&known.value, other].map(|value| messages::spoken(value, &field.options, call.language));
            other_readings.push(Notice::OtherReading { title: field.field.title.clone(), first, second });
        }
        if is_remembered {
            remembered.push(field.field.title.clone());
            let id = value::text(&known.value);
            named_ids.extend(known.stands_for.clone().map(|name| Notice::StandsFor { id, name }));
        } else if other.is_none() && is_plainly_unsure(call, field) && open.topic == Topic::Review {
            unsure.push(field.field.title.clone());
        }
    }
    // Words that gave a value later on were used after all.
    let is_used = |phrase: &String| {
        let mut answered = call.known_values().filter(|(_, known)| known.source.is_answer());
        answered.any(|(_, known)| words_of(phrase).ends_with(&words_of(&value::text(&known.value))))
    };
    let mut phrases = if status.is_unsure || open.topic == Topic::Review || open.is_approval {
        call.unused.clone()
    } else {
        Vec::new()
    };
    phrases.retain(|phrase| !is_used(phrase));
    let mut notices = Vec::new();
    notices.extend((!remembered.is_empty()).then_some(Notice::Remembered { titles: remembered }));
    notices.extend(named_ids);
    notices.extend((!unsure.is_empty()).then_some(Notice::Unsure { titles: unsure }));
    notices.extend(other_readings);
    notices.extend((!phrases.is_empty()).then_some(Notice::Unused { phrases }));
    notices
}

fn is_plainly_unsure(call: &Call, field: &FieldStatus<'_>) -> bool {
    field.is_doubted && field.field.ask != Ask::Always && asking::disagreement(call, field).is_none()
}

/// A value that a field could take: its own example, or one of its type.
pub(super) fn example_for(field: &Field) -> Option<String> {
    let declared = field.lookup.as_ref().map_or(field, |lookup| &lookup.declared);
    let own = declared.schema["examples"].get(0).or(declared.schema.get("example")).or(field.default.as_ref());
    let of_format = match field.format.as_deref() {
        Some("email" | "idn-email") => Some("name@example.com"),
        Some("date") => Some("2030-12-31"),
        Some("time") => Some("14:30"),
        Some("date-time") => Some("2030-12-31 14:30"),
        Some("uri" | "iri") => Some("https://example.com"),
        Some("phone") => Some("+44 20 7946 0000"),
        _ => None,
    };
    let numbers = [10.into(), field.schema["minimum"].clone(), field.schema["maximum"].clone()];
    let number = numbers.into_iter().find(|number| {
        matches!(field.kind, Kind::Integer | Kind::Number) && !number.is_null() && field.read(&[], number).is_ok()
    });
    let option = field.options.first().map(|option| option.label.clone());
    own.map(|value| value::shown(value, &field.options))
        .or(option)
        .or(of_format.map(str::to_owned))
        .or(number.map(|number| value::text(&number)))
}
