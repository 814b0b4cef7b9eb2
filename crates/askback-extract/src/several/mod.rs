//! Parts a message that makes several requests.
//!
//! `joints` finds where one could end and the next begin, and `plurals` spells out "close tickets 3 and 4". Each `part`
//! is read, and the message is parted only where what follows stands as a request of its own.

mod joints;
mod part;
mod plurals;

use askback_core::reading::{Act, LaterRequest, Reading, Words};
use askback_core::toolset::DEFAULT_THRESHOLD;

use crate::judging::Judged;
use crate::message::Message;
use crate::{Context, Extractor};
use part::Part;

/// A longer message is read as one request, and what that leaves unused is named.
const LONGEST_PARTED: usize = 2000;
/// Words with which someone turns to another request.
const ASIDES: &str = "wait|hang on|hold on|one sec|oh|sorry|but|first|before that|before i forget|btw|by the way|\
    actually|quick question|quickly|also|,|-|:|.|!";

/// The first request of `text`, or the answer that it opens with. Its reading has the others as `later`.
pub fn read(extractor: &Extractor, text: &str, context: &Context<'_>) -> Words {
    let whole = extractor.judge(text, context);
    if text.len() > LONGEST_PARTED {
        return Words { text: text.to_owned(), reading: whole.reading };
    }
    let (text, whole) = request_after_aside(extractor, text, context, &whole).unwrap_or((text, whole));
    in_parts(extractor, text, context, &whole)
        .unwrap_or_else(|| Words { text: text.to_owned(), reading: whole.reading })
}

/// The rest of "wait, first add a customer", if that is another request.
fn request_after_aside<'t>(
    extractor: &Extractor,
    text: &'t str,
    context: &Context<'_>,
    whole: &Judged,
) -> Option<(&'t str, Judged)> {
    let is_sure_request = is_a_request(whole, context) && whole.reading.confidence >= DEFAULT_THRESHOLD;
    if is_sure_request {
        return None;
    }
    let message = Message::new(text, context.now);
    let after_asides = std::iter::successors(message.phrase(0, ASIDES), |at| message.phrase(*at, ASIDES)).last()?;
    let rest = &text[message.tokens.get(after_asides)?.bytes.start..];
    // In "first class to Paris", it is no aside.
    let is_set_off = message.tokens[after_asides - 1].is_break();
    if !is_set_off && !Part::read(extractor, rest.to_owned(), context)?.has_verb {
        return None;
    }
    let judged = extractor.judge(rest, context);
    (is_a_request(&judged, context) && !judged.reading.tools.is_empty()).then_some((rest, judged))
}

fn is_a_request(judged: &Judged, context: &Context<'_>) -> bool {
    context.open.is_none() || judged.reading.act == Some(Act::NewRequest)
}

/// None if the message is best read as one.
fn in_parts(extractor: &Extractor, text: &str, context: &Context<'_>, whole: &Judged) -> Option<Words> {
    let message = Message::new(text, context.now);
    let read = |text: &str| Part::read(extractor, text.to_owned(), context);
    let (opening, mut parts) = later_parts(extractor, &message, context, whole);
    if parts.is_empty() && !(is_a_request(whole, context) && plurals::may_be_in(&message)) {
        return None;
    }
    if context.open.is_some() && !parts.is_empty() {
        let answer = Words { text: opening.to_owned(), reading: extractor.judge(opening, context).reading };
        if is_an_answer(&answer.reading) {
            return after_an_answer(answer, &one_by_one(extractor, parts, context)?, context);
        }
    }
    let first = read(opening).filter(|first| parts.is_empty() || first.is_more_than_background());
    if let (None, [only]) = (&first, &parts[..])
        && let Some(words) = after_background(opening, only, whole, context)
    {
        return Some(words);
    }
    match first {
        Some(first) => parts.insert(0, first),
        // What comes before the first request is background, and is read with it.
        None => {
            let first = parts.first_mut()?;
            let end = text.find(first.text.as_str()).map_or(text.len(), |start| start + first.text.len());
            *first = read(&text[..end])?;
        }
    }
    first_of_several(&one_by_one(extractor, parts, context)?, context)
}

/// The requests that follow a joint, and the words before them all.
fn later_parts<'a, 't>(
    extractor: &'a Extractor,
    message: &Message<'t>,
    context: &Context<'_>,
    whole: &Judged,
) -> (&'t str, Vec<Part<'a>>) {
    let text = message.text;
    let read = |text: String| Part::read(extractor, text, context);
    let joints = joints::all(&extractor.index, message, whole);
    let (mut parts, mut end) = (Vec::new(), text.len());
    // From the end, so that each part is read with no later request in it.
    for (at, joint) in joints.iter().enumerate().rev() {
        let words = &text[joint.bytes.end.min(end)..end];
        let Some(part) = read(joint.request(words)).filter(|part| part.stands_alone(joint)) else { continue };
        let nearest_start = joints[..at].iter().rfind(|other| other.is_strong).map(|other| other.bytes.end);
        let mut starts = nearest_start.into_iter().chain([0]);
        let before = starts.find_map(|start| read(text[start..joint.bytes.start].to_owned()));
        if before.is_none_or(|before| !part.goes_on_with(&before, joint, &whole.reading)) {
            parts.insert(0, part);
            end = joint.bytes.start;
        }
    }
    (text[..end].trim_end(), parts)
}

/// The same parts, with one for each item of a part such as "close tickets 3 and 4".
fn one_by_one<'a>(extractor: &'a Extractor, parts: Vec<Part<'a>>, context: &Context<'_>) -> Option<Vec<Part<'a>>> {
    let mut all = Vec::new();
    for part in parts {
        let Some(texts) = plurals::one_by_one(&part.text, part.tool, context.now) else {
            all.push(part);
            continue;
        };
        for text in texts {
            all.push(Part::read(extractor, text, context)?);
        }
    }
    Some(all)
}

/// The request of "customer on the phone, track SP-1", if the words before it made the reader miss it.
fn after_background(background: &str, part: &Part<'_>, whole: &Judged, context: &Context<'_>) -> Option<Words> {
    let is_for_its_tool = whole.reading.tools.first().is_some_and(|guess| guess.tool == part.tool.name);
    let is_sure = |reading: &Reading| reading.confidence >= DEFAULT_THRESHOLD;
    let was_missed = !is_a_request(whole, context) || !(is_for_its_tool || is_sure(&whole.reading));
    if !was_missed || !is_sure(&part.reading) {
        return None;
    }
    // The background goes last, so that the values stay where they were read.
    let text = format!("{} {background}", part.text);
    let mut reading = part.reading.clone();
    reading.unused.push(part.text.len() + 1..text.len());
    reading.needs_review = !part.tool.read_only;
    reading.act = context.open.map(|_| Act::NewRequest);
    Some(Words { text, reading })
}

/// "Yes", or a sure value for the open question.
fn is_an_answer(reading: &Reading) -> bool {
    let has_sure_value = reading.values.iter().any(|found| found.confidence >= DEFAULT_THRESHOLD);
    matches!(reading.act, Some(Act::Yes | Act::Skip)) || (reading.act.is_none() && has_sure_value)
}

fn after_an_answer(mut answer: Words, parts: &[Part<'_>], context: &Context<'_>) -> Option<Words> {
    // "Yes, and delete the old one if finance agrees" may be no plain yes.
    if parts.iter().any(|part| part.has_reservation) {
        return None;
    }
    answer.reading.later = later_requests(parts, 0, context);
    Some(answer)
}

fn first_of_several(parts: &[Part<'_>], context: &Context<'_>) -> Option<Words> {
    let [first, _, ..] = parts else { return None };
    let reading = Reading {
        later: later_requests(parts, 1, context),
        act: context.open.map(|_| Act::NewRequest),
        needs_review: needs_review(parts, 0),
        ..first.reading.clone()
    };
    Some(Words { text: first.text.clone(), reading })
}

fn later_requests(parts: &[Part<'_>], from: usize, context: &Context<'_>) -> Vec<LaterRequest> {
    let request = |at: usize| LaterRequest {
        text: parts[at].text_without_secret(),
        said_at: context.now.timestamp(),
        needs_review: needs_review(parts, at),
    };
    (from..parts.len()).map(request).collect()
}

/// A condition, a retraction or a date in another part may be meant for this one too. Free text may run on.
fn needs_review(parts: &[Part<'_>], at: usize) -> bool {
    let part = &parts[at];
    let may_run_into_next = part.has_open_end && at + 1 < parts.len();
    let may_be_rest_of_previous = parts[..at].last().is_some_and(|previous| previous.has_open_end);
    let lacks_a_date = part.has_room_for_date && !part.has_date;
    let mut others = parts[..at].iter().chain(&parts[at + 1..]);
    may_run_into_next
        || may_be_rest_of_previous
        || others.any(|other| other.has_reservation || (other.has_date && lacks_a_date))
}
