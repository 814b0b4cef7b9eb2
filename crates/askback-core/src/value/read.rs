//! Reads what a form or a caller sent as a value of the field's type.

use serde_json::Value;

use super::{
    Choice, Invalid, Kind, LazyValidator, check, json,
    lists::{SEPARATORS, items_of},
    numbers,
    options::Index,
};

/// What may stand between an option and a note on it.
const NOTE_MARKS: [char; 8] = [',', ';', ':', '.', '-', '\u{2013}', '\u{2014}', '\n'];
/// Each of these places is tried as the start of a note.
const MOST_BREAKS_BEFORE_A_NOTE: usize = 32;
/// A refusal lists the options only if there are this few.
const MOST_OPTIONS_NAMED: usize = 12;

/// What reading a value needs to know of its field.
pub(crate) struct Rules<'a> {
    pub name: &'a str,
    /// How many objects the value lies inside.
    pub depth: usize,
    /// The type of the value, or of each item if it is a list.
    pub kind: Kind,
    pub list: bool,
    pub nullable: bool,
    pub format: Option<&'a str>,
    pub schema: &'a Value,
    pub validator: &'a LazyValidator,
}

/// Whether `value` says nothing. Zero and false say something.
pub fn is_blank(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::String(text) => text.trim().is_empty(),
        Value::Array(items) => items.is_empty(),
        _ => false,
    }
}

/// The valid value that `raw` stands for, or the reason why there is none. The reason never quotes `raw`.
pub(crate) fn read(rules: &Rules<'_>, options: &[Choice], raw: &Value) -> Result<Value, Invalid> {
    if raw.is_null() && rules.nullable {
        return Ok(Value::Null);
    }
    // An option's own value, which is what forms send, needs no index.
    if !rules.list && options.iter().any(|option| option.value == *raw) {
        return check::check(rules, raw).map(|()| raw.clone());
    }
    read_among(rules, &Index::of(options).unnumbered(), raw)
}

/// The option, or for a list the options, that all of a reply names. Only in words were they shown with numbers.
pub(crate) fn picked(rules: &Rules<'_>, options: &[Choice], reply: &str) -> Option<Value> {
    picked_among(rules, &Index::of(options), reply)
}

/// What a reply picks before it goes on, and the rest: "2, but not on Fridays".
pub(crate) fn picked_with_note<'a>(rules: &Rules<'_>, options: &[Choice], reply: &'a str) -> Option<(Value, &'a str)> {
    let index = Index::of(options);
    // With no space after it, the mark is part of a word or number: "2.5", "3-4".
    let breaks = |reply: &'a str| {
        let marks =
            reply.match_indices(NOTE_MARKS).map(move |(at, mark)| (&reply[..at], mark, &reply[at + mark.len()..]));
        let breaks = marks.filter(|(_, mark, rest)| *mark == "\n" || rest.starts_with(char::is_whitespace));
        breaks.map(|(start, _, rest)| (start, rest.trim())).take(MOST_BREAKS_BEFORE_A_NOTE).collect::<Vec<_>>()
    };
    let split = |(start, note)| Some((picked_among(rules, &index, start)?, note));
    let (picked, note) = breaks(reply).into_iter().rev().find_map(split)?;
    // "1, 2" in answer to a choice of one picks neither.
    let next = breaks(note).first().map_or(note, |(start, _)| start);
    (!note.is_empty() && index.pick(next).is_none()).then_some((picked, note))
}

fn picked_among(rules: &Rules<'_>, index: &Index<'_>, reply: &str) -> Option<Value> {
    match rules.list && !index.options.is_empty() {
        true => read_among(rules, index, &reply.trim().into()).ok().filter(|items| !is_blank(items)),
        false => index.pick(reply).map(|option| option.value.clone()),
    }
}

fn read_among(rules: &Rules<'_>, options: &Index<'_>, raw: &Value) -> Result<Value, Invalid> {
    let value = if rules.list {
        let items = items_of(rules.kind, options, raw)?;
        if items.is_empty() && raw.as_str().is_some_and(|text| text.contains(SEPARATORS)) {
            return Err(Invalid::NoItems);
        }
        let items = items.into_iter().map(|item| read_one(rules, options, &item));
        Value::Array(items.collect::<Result<_, _>>()?)
    } else {
        read_one(rules, options, raw)?
    };
    check::check(rules, &value)?;
    Ok(value)
}

fn read_one(rules: &Rules<'_>, index: &Index<'_>, raw: &Value) -> Result<Value, Invalid> {
    if !index.options.is_empty() {
        return index.named(raw).map(|option| option.value.clone()).ok_or_else(|| not_an_option(index.options));
    }
    match (rules.kind, raw) {
        (Kind::Text | Kind::Any, Value::String(text)) if is_spaceless(rules) => Ok(text.trim().into()),
        (Kind::Text | Kind::Any, Value::Number(number)) if numbers::may_be_rounded(number) => {
            Err(Invalid::RoundedNumber)
        }
        (Kind::Any, _) | (Kind::Text, Value::String(_)) => Ok(raw.clone()),
        (Kind::Text, Value::Number(_) | Value::Bool(_)) => Ok(raw.to_string().into()),
        (Kind::Text, _) => Err(Invalid::NotText),
        (Kind::File, _) => file_id(raw),
        (Kind::Boolean, _) => yes_or_no(raw).map(Value::Bool).ok_or(Invalid::NotYesOrNo),
        (Kind::Integer | Kind::Number, _) => numbers::read(rules.kind, raw).map(Value::Number),
        (Kind::Json, Value::String(text)) if check::check(rules, raw).is_err() => {
            json::parse(text.as_bytes()).map_err(|_| Invalid::NotJson)
        }
        (Kind::Json, _) => Ok(raw.clone()),
    }
}

/// A caller may hand on a file as a result described it. Only its id counts.
fn file_id(raw: &Value) -> Result<Value, Invalid> {
    let id = raw.get("id").unwrap_or(raw).as_str().map(str::trim);
    id.filter(|id| crate::file::is_id(id)).map(Value::from).ok_or(Invalid::NotAFile)
}

/// In these formats a space around the value is a slip. Any other text is kept exactly.
fn is_spaceless(rules: &Rules<'_>) -> bool {
    rules.format.is_some_and(|format| !matches!(format, "multiline" | "password"))
}

fn not_an_option(options: &[Choice]) -> Invalid {
    if options.len() > MOST_OPTIONS_NAMED || options.iter().any(|option| option.label.contains(SEPARATORS)) {
        return Invalid::NotAnOption { labels: Vec::new() };
    }
    Invalid::NotAnOption { labels: options.iter().map(|option| option.label.clone()).collect() }
}

/// The boolean that `raw` stands for.
pub fn yes_or_no(raw: &Value) -> Option<bool> {
    match super::text(raw).trim().to_lowercase().as_str() {
        "true" | "yes" | "y" | "on" | "1" => Some(true),
        "false" | "no" | "n" | "off" | "0" => Some(false),
        _ => None,
    }
}
