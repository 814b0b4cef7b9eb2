//! Reads what is typed in a language that has a decimal comma and puts the day first: `1.234,50` and `3.4.2027`.
//!
//! A program's arguments never come through here, since they are the same in every language.

use jiff::civil::Date;
use serde_json::Value;

use super::{rows, status::FieldStatus, values};
use crate::{
    call::{Call, ParameterState, Source},
    language::Language,
    reading::{Found, Words},
    toolset::Field,
    value::{self, Kind},
    vocabulary::StockPhrase,
};

/// What may stand between thousands: a point, or one of the spaces that French is written with.
const THOUSANDS_MARKS: [char; 4] = ['.', ' ', '\u{a0}', '\u{202f}'];
/// The digits between two of those.
const GROUP: usize = 3;

/// Gives a field the value that the user typed into it.
pub(super) fn set_typed(call: &mut Call, status: &FieldStatus<'_>, raw: &Value, source: Source, confidence: f64) {
    let field = status.field;
    if field.has_rows() {
        return rows::form::set(call, field, raw, source);
    }
    let shown = call.value_or_default(field).map(value::text);
    // A client's form shows 1.125 as that text, and sends it back unchanged.
    let typed = raw.as_str().map(str::trim).filter(|typed| shown.as_deref() != Some(typed));
    let is_plain_field = status.options.is_empty() && !field.list && field.lookup.is_none();
    let Some((typed, meant)) =
        typed.filter(|_| is_plain_field).and_then(|typed| Some((typed, read(field, typed, call.language)?)))
    else {
        return values::set(call, status, raw, source, confidence);
    };
    values::set(call, status, &meant, source, confidence);
    // Whoever changes a shown decimal means another: 1,126 plainly, and 1.126 perhaps, since a client's form shows 1.125.
    let doubtful_mark = if shown.is_some_and(|shown| shown.contains('.')) { '.' } else { ',' };
    if mark_of_two_meanings(typed) == Some(doubtful_mark) {
        values::put_to_review(call, &field.name);
    }
}

/// What was typed into a cell, written as a program would write it.
pub(super) fn as_meant(column: &Field, raw: &Value, language: Language) -> Value {
    let is_plain = column.options.is_empty() && !column.list && column.lookup.is_none();
    raw.as_str()
        .filter(|_| is_plain)
        .and_then(|typed| read(column, typed.trim(), language))
        .unwrap_or_else(|| raw.clone())
}

/// Whether `typed` is a number that those who speak `language` don't all read alike: `1,234`.
pub(super) fn is_in_doubt(column: &Field, typed: &str, language: Language) -> bool {
    matches!(column.kind, Kind::Integer | Kind::Number)
        && language.has_decimal_comma()
        && typed.split_whitespace().any(|word| mark_of_two_meanings(word) == Some(','))
}

/// What `typed` is for `field`, written as a program would write it. None if `language` makes no difference to it.
fn read(field: &Field, typed: &str, language: Language) -> Option<Value> {
    match field.kind {
        Kind::Boolean => match StockPhrase::of(typed, language)? {
            StockPhrase::Yes => Some(true.into()),
            StockPhrase::No => Some(false.into()),
            _ => None,
        },
        _ if !language.has_decimal_comma() => None,
        Kind::Integer | Kind::Number => plain_number(typed).map(Value::from),
        _ if field.format.as_deref() == Some("date") => day_first(typed).map(|date| date.to_string().into()),
        _ => None,
    }
}

/// Has the user see a number that was read from digits such as `1.234` or `1,234`, unless its meaning is certain.
///
/// The words around the digits may be English, or from a country that writes the language's numbers the other way.
pub(super) fn check_number(call: &mut Call, status: &FieldStatus<'_>, found: &Found, words: &Words) {
    let field = status.field;
    let stated = found.evidence.clone().and_then(|bytes| words.text.get(bytes)).unwrap_or_default();
    if !matches!(field.kind, Kind::Integer | Kind::Number) || !call.language.has_decimal_comma() {
        return;
    }
    let numerals = stated.split(|letter: char| !letter.is_ascii_digit() && !".,-".contains(letter));
    for numeral in numerals.map(|numeral| numeral.trim_matches(['.', ','])) {
        let meant = read(field, numeral, call.language).and_then(|meant| field.read(&[], &meant).ok());
        let is_as_meant = meant.is_some() && meant == field.read(&[], &found.value).ok();
        let Some(mark) = mark_of_two_meanings(numeral).filter(|mark| *mark == ',' || !is_as_meant) else { continue };
        // The English reader took the point for a decimal one. What the user is shown is their language's reading.
        if let Some(meant) = meant.filter(|_| mark == '.' && found.value.as_f64() == numeral.parse().ok())
            && let ParameterState::Proposed(known) | ParameterState::Answered(known) =
                &mut call.parameter_mut(&field.name).state
        {
            known.value = meant;
        }
        values::put_to_review(call, &field.name);
    }
}

/// The mark in `1.234` or `1,234`, which stands before thousands in some countries and before decimals in others.
fn mark_of_two_meanings(numeral: &str) -> Option<char> {
    let digits = numeral.trim_start_matches('-');
    ['.', ',']
        .into_iter()
        .find(|mark| digits.contains(*mark) && is_grouped(digits, &[*mark]) && digits.len() <= 2 * GROUP + 1)
}

/// `1234.5` for `1.234,50`.
fn plain_number(typed: &str) -> Option<String> {
    let (sign, digits) = typed.strip_prefix('-').map_or(("", typed), |digits| ("-", digits));
    let (whole, fraction) = digits.split_once(',').unwrap_or((digits, "0"));
    let is_number = is_digits(fraction) && (is_digits(whole) || is_grouped(whole, &THOUSANDS_MARKS));
    let number = format!("{sign}{}.{fraction}", whole.replace(THOUSANDS_MARKS, ""));
    is_number.then(|| number.trim_end_matches('0').trim_end_matches('.').to_owned())
}

/// Whether `digits` are in groups of thousands, with one of `marks` between them.
fn is_grouped(digits: &str, marks: &[char]) -> bool {
    let mut groups = digits.split(marks);
    groups.next().is_some_and(|first| is_digits(first) && first.len() <= GROUP && !first.starts_with('0'))
        && groups.all(|group| is_digits(group) && group.len() == GROUP)
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The date in `3.4.2027` or `03/04/2027`.
fn day_first(typed: &str) -> Option<Date> {
    let parts: Vec<_> = typed.split(['.', '/', '-']).map(str::trim).collect();
    let [day, month, year] = parts[..] else { return None };
    Date::new(year.parse().ok().filter(|_| year.len() == 4)?, month.parse().ok()?, day.parse().ok()?).ok()
}
