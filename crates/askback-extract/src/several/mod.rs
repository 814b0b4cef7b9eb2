//! Parts a message that makes several requests.
//!
//! `joints` finds where one could end and the next begin, and `plurals` spells out "close tickets 3 and 4". Here each
//! part is read, and the message is parted only where what follows stands as a request of its own.

mod joints;
mod plurals;

use askback_core::reading::{Act, Found, LaterRequest, Reading, Words};
use askback_core::toolset::{DEFAULT_THRESHOLD, Tool, is_secret_name};

use crate::english::{Class, among};
use crate::judging::Judged;
use crate::message::Message;
use crate::pairing::Pairing;
use crate::parse::Shape;
use crate::profile::{Profile, Role};
use crate::tokens::Token;
use crate::values::Pick;
use crate::verifying::has_reservation;
use crate::{Context, Extractor, request};
use joints::Joint;

/// A longer message is read as one request, and what that leaves unused is named.
const LONGEST_PARTED: usize = 2000;
/// From this confidence in its tool, some words may be a request.
const LIKELY: f64 = 0.4;

/// Words that were read as one request.
struct Part<'a> {
    /// With the verb, if it is borrowed from the part before.
    text: String,
    tool: &'a Tool,
    reading: Reading,
    /// Its own words name what the tool is about, or what it does.
    has_noun: bool,
    has_verb: bool,
    /// It denies something, takes it back, or sets a condition.
    has_reservation: bool,
    /// It ends in free text with no quotation marks, so the next part may be more of that text.
    has_open_end: bool,
    /// It has a date, or an optional field for one that is empty.
    has_date: bool,
    has_room_for_date: bool,
}

/// The first request of `text`, or the answer that it opens with. Its reading has the others as `later`.
pub fn read(extractor: &Extractor, text: &str, context: &Context<'_>) -> Words {
    let whole = extractor.judge(text, context);
    let is_request = context.open.is_none() || whole.reading.act == Some(Act::NewRequest);
    let parted = if text.len() <= LONGEST_PARTED { part(extractor, text, context, &whole, is_request) } else { None };
    parted.unwrap_or_else(|| Words { text: text.to_owned(), reading: whole.reading })
}

fn part(extractor: &Extractor, text: &str, context: &Context<'_>, whole: &Judged, is_request: bool) -> Option<Words> {
    let message = Message::new(text, context.now);
    let read = |text: String| Part::read(extractor, text, context);
    // From the end, so that each part is read with no later request in it.
    let (mut later, mut end): (Vec<Part<'_>>, _) = (Vec::new(), text.len());
    let joints = joints::all(&extractor.index, &message, whole);
    for joint in joints.iter().rev() {
        let Some(part) =
            read(joint.request(&text[joint.bytes.end.min(end)..end])).filter(|part| part.stands_alone(joint))
        else {
            continue;
        };
        let start = joints
            .iter()
            .rfind(|other| other.bytes.end <= joint.bytes.start && other.is_strong)
            .map_or(0, |other| other.bytes.end);
        let before = [start, 0].into_iter().find_map(|start| read(text[start..joint.bytes.start].to_owned()));
        if before.is_none_or(|before| !part.goes_on_with(&before, &whole.reading)) {
            later.insert(0, part);
            end = joint.bytes.start;
        }
    }
    let opening = text[..end].trim_end();
    let answer = context
        .open
        .filter(|_| !later.is_empty())
        .map(|_| extractor.judge(opening, context).reading)
        .filter(is_an_answer);
    let first = match (&answer, later.is_empty()) {
        (Some(_), _) => None,
        (None, true) if !is_request || !plurals::may_be_in(&message) => return None,
        // Whatever comes before the first request is background, and is read with it.
        (None, false) => read(opening.to_owned())
            .filter(Part::is_a_request)
            .or_else(|| {
                let first = later.remove(0);
                let end = text.find(first.text.as_str()).map_or(text.len(), |start| start + first.text.len());
                read(text[..end].to_owned())
            })
            .map(Some)?,
        (None, true) => Some(read(opening.to_owned())?),
    };
    let mut parts = Vec::new();
    for part in first.into_iter().chain(later) {
        match plurals::one_by_one(&part.text, part.tool, context.now) {
            Some(texts) => parts.extend(texts.into_iter().map(&read).collect::<Option<Vec<_>>>()?),
            None => parts.push(part),
        }
    }
    assemble(parts, answer.map(|reading| Words { text: opening.to_owned(), reading }), context)
}

/// "Yes", or a sure value for the open question.
fn is_an_answer(reading: &Reading) -> bool {
    let has_sure_value = reading.values.iter().any(|found| found.confidence >= DEFAULT_THRESHOLD);
    matches!(reading.act, Some(Act::Yes | Act::Skip)) || (reading.act.is_none() && has_sure_value)
}

/// A condition, a retraction or a date may be meant for all of the message. Then each request is shown first.
fn assemble(parts: Vec<Part<'_>>, answer: Option<Words>, context: &Context<'_>) -> Option<Words> {
    let needs_review = |at: usize| {
        let bears_on_it = |(place, other): (usize, &Part<'_>)| {
            let may_share_date = other.has_date && parts[at].has_room_for_date && !parts[at].has_date;
            place != at && (other.has_reservation || may_share_date || (other.has_open_end && place + 1 == at))
        };
        (parts[at].has_open_end && at + 1 < parts.len()) || parts.iter().enumerate().any(bears_on_it)
    };
    let as_later = |at: usize| LaterRequest {
        text: without_secret(&parts[at]),
        said_at: context.now.timestamp(),
        needs_review: needs_review(at),
    };
    if let Some(mut answer) = answer {
        // "Yes, and delete the old one if finance agrees" may be no plain yes.
        answer.reading.later = (0..parts.len()).map(as_later).collect();
        return parts.iter().all(|part| !part.has_reservation).then_some(answer);
    }
    let first = parts.first().filter(|_| parts.len() > 1)?;
    let mut reading = Reading { later: (1..parts.len()).map(as_later).collect(), ..first.reading.clone() };
    reading.act = context.open.map(|_| Act::NewRequest);
    reading.needs_review = needs_review(0);
    Some(Words { text: first.text.clone(), reading })
}

/// A later request is stored and repeated, so it ends before a secret that was typed into it.
fn without_secret(part: &Part<'_>) -> String {
    let tokens = crate::tokens::split(&part.text);
    let is_its_secret = |token: &Token| {
        part.tool
            .fields
            .iter()
            .any(|field| field.sensitive && among(&token.word, &crate::english::words_of(&field.name).join(" ")))
    };
    let named =
        tokens.iter().find(|token| is_secret_name(&token.word) || is_its_secret(token)).map(|token| token.bytes.end);
    let secrets =
        part.reading.values.iter().filter(|found| part.tool.field(&found.field).is_some_and(|field| field.sensitive));
    let end = secrets
        .filter_map(|found| Some(found.evidence.clone()?.start))
        .chain(named.filter(|_| part.tool.fields.iter().any(|field| field.sensitive)))
        .min();
    part.text[..end.unwrap_or(part.text.len())].trim_end_matches(['.', ',', ' ', '\n']).to_owned()
}

impl<'a> Part<'a> {
    fn read(extractor: &'a Extractor, text: String, context: &Context<'_>) -> Option<Self> {
        let message = Message::new(&text, context.now);
        let reading = request::read(extractor, &message).reading;
        let tool = extractor.tool(&reading.tools.first()?.tool)?;
        let pairing = Pairing::new(&message, Profile::new(tool, &[]), None);
        let stated = pairing.fields().filter_map(|(position, field)| {
            let found = reading.values.iter().find(|found| found.field == field.declared.name)?;
            Some(Pick::new(position, found.value.clone(), found.evidence.clone()?))
        });
        let picks: Vec<Pick> = stated.collect();
        let is_outside_values = |token: &&Token| picks.iter().all(|pick| !pick.bytes.contains(&token.bytes.start));
        let own_words = || message.tokens.iter().filter(is_outside_values);
        let is_its_verb = |token: &Token| token.stems.contains(&pairing.profile.verb);
        let opening = own_words().find(|token| token.is_verb() || !token.is_padding());
        let last = message.tokens.iter().rposition(|token| token.class != Class::Mark).unwrap_or_default();
        let is_open = |pick: &Pick| {
            pairing.profile.fields[pick.field].role == Role::Prose
                && message.span(&pick.bytes).end == last + 1
                && message.quotation_at(last).is_none()
        };
        let has_no_value = |position: usize| picks.iter().all(|pick| pick.field != position);
        let part = Self {
            text: String::new(),
            tool,
            has_noun: own_words().any(|token| pairing.profile.is_named_by(token) && !is_its_verb(token)),
            has_verb: opening.is_some_and(|token| {
                is_its_verb(token)
                    || (pairing.knows(token) && !pairing.fields().any(|(_, field)| field.is_named_by(token)))
            }),
            has_reservation: has_reservation(&pairing, &picks),
            has_open_end: picks.iter().any(is_open),
            has_date: message.typed.iter().any(|one| matches!(one.shape, Shape::Date | Shape::DateTime)),
            has_room_for_date: pairing.fields().any(|(position, field)| {
                matches!(field.role, Role::Date | Role::DateTime) && !field.is_required() && has_no_value(position)
            }),
            reading,
        };
        Some(Self { text, ..part })
    }

    fn confidence_in_tool(&self) -> f64 {
        self.reading.tools.first().map_or(0.0, |guess| guess.confidence)
    }

    fn is_a_request(&self) -> bool {
        let is_named = (self.has_noun || self.has_verb) && self.confidence_in_tool() >= LIKELY;
        is_named || self.reading.confidence >= DEFAULT_THRESHOLD
    }

    /// With a borrowed verb, only its noun tells that it is a request: "and a contract", but not "and the email is".
    fn stands_alone(&self, joint: &Joint) -> bool {
        self.is_a_request() && (self.has_noun || joint.borrowed_verb.is_none())
    }

    /// Whether it only says more of the request `before` it: "and set the priority to high". `whole` reads them as one.
    fn goes_on_with(&self, before: &Self, whole: &Reading) -> bool {
        if self.tool.name == before.tool.name {
            let differs = |own: &Found| {
                before.reading.values.iter().any(|other| other.field == own.field && other.value != own.value)
            };
            return !self.reading.values.iter().any(differs);
        }
        let is_in_whole = |own: &Found| {
            whole.values.iter().any(|other| {
                other.value == own.value
                    && other.confidence >= DEFAULT_THRESHOLD
                    && before.reading.values.iter().all(|earlier| earlier.field != other.field)
            })
        };
        let is_read_as_one = whole.tools.first().is_some_and(|guess| guess.tool == before.tool.name);
        let is_own_request = self.has_noun && self.has_verb;
        is_read_as_one
            && !is_own_request
            && !self.reading.values.is_empty()
            && self.reading.values.iter().all(is_in_whole)
    }
}
