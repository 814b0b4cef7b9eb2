//! Puts a message and some tools to the learned reader, within what it can read in good time.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::ops::Range;

use askback_core::toolset::Kind;
use askback_core::value;
use askback_reader::{FieldKind, FieldMarks, FieldText, Marks, ToolText};

use crate::Reader;
use crate::english::stems_of;
use crate::message::Message;
use crate::pairing::Pairing;
use crate::profile::{FieldProfile, Role};

/// Of a tool with more, the reader sees the fields that are needed or named, and then the first.
pub const MOST_FIELDS: usize = 16;
/// Of a field with more, it sees the options that are mentioned, and then the first.
pub const MOST_OPTIONS: usize = 12;
/// Of a longer quotation, it sees this many tokens at each end.
const QUOTATION_ENDS: usize = 8;

/// A field that the reader sees: its position, and the positions of the options that it sees.
struct ShownField {
    position: usize,
    options: Vec<usize>,
}

pub fn point(pairings: &[Pairing<'_>], reader: &Reader) -> Vec<(usize, Marks)> {
    let Some(message) = pairings.first().map(|pairing| pairing.message) else { return Vec::new() };
    let said: HashSet<&String> = message.tokens.iter().flat_map(|token| &token.stems).collect();
    let shown: Vec<_> = pairings.iter().map(|pairing| shown_fields(pairing, &said)).collect();
    let tools: Vec<_> = pairings.iter().zip(&shown).map(|(pairing, shown)| tool_text(pairing, shown, &said)).collect();
    let marked = match message.language {
        None => reader.read(message.text, &middles_of_quotations(message), &tools),
        Some(_) => read_gloss(reader, message, &tools),
    };
    marked.into_iter().map(|(place, marks)| (place, in_full(&pairings[place], &shown[place], marks))).collect()
}

/// The reader knows only English. In a gloss it still has the names, the numbers and the small words between them.
fn read_gloss(reader: &Reader, message: &Message<'_>, tools: &[ToolText]) -> Vec<(usize, Marks)> {
    let (mut english, mut ends) = (String::new(), Vec::new());
    for token in &message.tokens {
        english.push_str(&token.word);
        english.push(' ');
        ends.push(english.len());
    }
    let token_at = |byte: usize| ends.partition_point(|end| *end <= byte).min(ends.len() - 1);
    let mut marked = reader.read(&english, &[], tools);
    for (_, Marks { fields, cues, unread, .. }) in &mut marked {
        let of_fields = fields.iter_mut().flat_map(|field| field.spans.iter_mut().chain(&mut field.claims));
        for bytes in
            of_fields.chain(cues.iter_mut().map(|(_, piece)| piece)).map(|piece| &mut piece.bytes).chain(unread)
        {
            *bytes =
                message.bytes(&(token_at(bytes.start)..token_at(bytes.end.saturating_sub(1).max(bytes.start)) + 1));
        }
    }
    marked
}

fn middles_of_quotations(message: &Message<'_>) -> Vec<Range<usize>> {
    let long = message.quotations.iter().filter(|one| one.span.len() > 3 * QUOTATION_ENDS);
    long.map(|one| message.bytes(&(one.span.start + QUOTATION_ENDS..one.span.end - QUOTATION_ENDS))).collect()
}

fn shown_fields(pairing: &Pairing<'_>, said: &HashSet<&String>) -> Vec<ShownField> {
    // The reader is better at "acme/website" as one value than as two.
    let first_of_pair = super::paths::pair(pairing).map(|[(position, ..), _]| position);
    let mut fields: Vec<_> = pairing.fields().filter(|(position, _)| Some(*position) != first_of_pair).collect();
    fields.sort_by_cached_key(|(position, field)| {
        let is_named =
            field.label.iter().any(|stem| said.contains(stem)) || pairing.mentions(*position).next().is_some();
        let is_its_name = field.declared.path.last().is_some_and(|last| last == "name" || last == "title");
        Reverse((
            pairing.is_in_question(field),
            field.is_required(),
            pairing.known(field).is_some(),
            is_named,
            is_its_name,
        ))
    });
    let show = |(position, field): (usize, &FieldProfile<'_>)| {
        let mentioned: HashSet<_> = pairing.mentions(position).map(|one| &one.value).collect();
        let count = match kind_of(field) {
            FieldKind::Boolean => 2,
            FieldKind::Option => field.options.len(),
            _ => 0,
        };
        let mut options: Vec<_> = (0..count).collect();
        if count > MOST_OPTIONS {
            options.sort_by_cached_key(|at| !mentioned.contains(&field.options[*at].value));
            options.truncate(MOST_OPTIONS);
        }
        ShownField { position, options }
    };
    fields.into_iter().take(MOST_FIELDS).map(show).collect()
}

fn tool_text(pairing: &Pairing<'_>, shown: &[ShownField], said: &HashSet<&String>) -> ToolText {
    let tool = pairing.profile.tool;
    let likeness = |example: &&String| stems_of(example).iter().filter(|stem| said.contains(stem)).count();
    let example = tool.examples.iter().rev().max_by_key(likeness).filter(|_| pairing.open.is_none());
    ToolText {
        name: tool.spoken_name().to_owned(),
        description: tool.spoken_description().to_owned(),
        example: example.cloned().unwrap_or_default(),
        is_reply: pairing.open.is_some(),
        head_start: pairing.head_start as f32,
        fields: shown.iter().map(|shown| field_text(pairing, shown)).collect(),
    }
}

fn field_text(pairing: &Pairing<'_>, shown: &ShownField) -> FieldText {
    let field = &pairing.profile.fields[shown.position];
    let option = |at: &usize| match field.role {
        Role::Boolean => ["yes", "no"][*at].to_owned(),
        _ => field.options[*at].label.clone(),
    };
    FieldText {
        name: field.declared.spoken_name().to_owned(),
        description: field.declared.description.clone(),
        kind: kind_of(field),
        is_required: field.is_required(),
        is_asked: pairing.is_in_question(field),
        known: pairing.known(field).map(|known| value::shown(known, field.options)),
        options: shown.options.iter().map(option).collect(),
    }
}

/// A text field whose name suggests a date or an address is shown as one, and any list of numbers as a list of integers.
fn kind_of(field: &FieldProfile<'_>) -> FieldKind {
    match field.role {
        Role::Boolean => FieldKind::Boolean,
        // It points at a number better than it tells one from another.
        Role::Choice if !field.declared.list && field.options.iter().all(|one| one.label.parse::<f64>().is_ok()) => {
            FieldKind::Integer
        }
        Role::Choice => FieldKind::Option,
        Role::Number if field.declared.list => FieldKind::IntegerList,
        _ if field.declared.list => FieldKind::TextList,
        Role::Number if field.declared.kind == Kind::Integer => FieldKind::Integer,
        Role::Number => FieldKind::Number,
        Role::Date => FieldKind::Date,
        Role::Time => FieldKind::Time,
        Role::DateTime => FieldKind::DateTime,
        Role::Email => FieldKind::Email,
        Role::Url => FieldKind::Url,
        _ => FieldKind::Text,
    }
}

/// The same marks, with an entry for each field and option, whether or not the reader saw it.
fn in_full(pairing: &Pairing<'_>, shown: &[ShownField], marks: Marks) -> Marks {
    let mut fields = super::nothing_stated(pairing);
    for (shown, marks) in shown.iter().zip(marks.fields) {
        let mut options = vec![0.0; shown.options.iter().max().map_or(0, |last| last + 1)];
        shown.options.iter().zip(&marks.options).for_each(|(at, chance)| options[*at] = *chance);
        fields[shown.position] = FieldMarks { options, ..marks };
    }
    let mut marks = Marks { fields, ..marks };
    super::paths::point(pairing, &mut marks);
    marks
}
