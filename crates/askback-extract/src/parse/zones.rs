//! The time zone that follows a time of day: "15:00 UTC+2", "3pm (CET)".

use std::sync::LazyLock;

use jiff::tz::{Offset, TimeZone};
use regex::Regex;

use crate::message::Message;

/// People write "EST" in summer too, so each name stands for a place and not for an offset.
const NAMES: [(&str, &str); 11] = [
    ("est edt et eastern", "America/New_York"),
    ("cst cdt ct central", "America/Chicago"),
    ("mst mdt mt mountain", "America/Denver"),
    ("pst pdt pt pacific", "America/Los_Angeles"),
    ("gmt bst", "Europe/London"),
    ("cet cest", "Europe/Paris"),
    ("eet eest", "Europe/Athens"),
    ("ist", "Asia/Kolkata"),
    ("sgt", "Asia/Singapore"),
    ("jst", "Asia/Tokyo"),
    ("aest aedt", "Australia/Sydney"),
];
/// The most tokens that an offset takes: "UTC + 05 : 30".
const MOST_TOKENS: usize = 5;

/// With no "UTC" before it, only a plus and minutes tell an offset from the end of a range.
static OFFSET: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let named = r"(?:utc|gmt) ?(?<sign>[-+−])(?<hours>[0-9]{1,2})(?::?(?<minutes>[0-5][0-9]))?";
    Regex::new(&format!(r"(?i)^(?:{named}|\+(?<bare_hours>[0-9]{{2}}):(?<bare_minutes>[0-5][0-9]))\b")).ok()
});

/// A zone that the user has stated.
pub struct StatedZone {
    /// None if it is not one that is known here, as in "Lagos time".
    pub zone: Option<TimeZone>,
    /// The token after it. An unknown zone takes up no words, so that a field for a zone can have them.
    pub end: usize,
    /// An offset can be read only one way. Several zones may share a name.
    pub is_exact: bool,
}

/// The zone that starts at `at`.
pub fn read(message: &Message<'_>, at: usize) -> Option<StatedZone> {
    let is_in_brackets = message.is(at, "(");
    let start = at + usize::from(is_in_brackets);
    let stated = offset(message, start).or_else(|| named(message, start))?;
    Some(StatedZone { end: stated.end + usize::from(is_in_brackets && message.is(stated.end, ")")), ..stated })
}

fn offset(message: &Message<'_>, at: usize) -> Option<StatedZone> {
    let tokens = message.tokens.get(at..message.tokens.len().min(at + MOST_TOKENS))?;
    let start = tokens.first()?.bytes.start;
    let found = OFFSET.as_ref()?.captures(&message.text[start..tokens.last()?.bytes.end])?;
    let end = at + 1 + tokens.iter().position(|token| token.bytes.end == start + found[0].len())?;
    let number = |names: [&str; 2]| names.iter().find_map(|name| found.name(name)?.as_str().parse::<i32>().ok());
    let seconds = number(["hours", "bare_hours"])? * 3600 + number(["minutes", "bare_minutes"]).unwrap_or(0) * 60;
    let is_west = found.name("sign").is_some_and(|sign| sign.as_str() != "+");
    let zone = Offset::from_seconds(if is_west { -seconds } else { seconds }).ok().map(TimeZone::fixed);
    Some(StatedZone { is_exact: zone.is_some(), zone, end })
}

fn named(message: &Message<'_>, at: usize) -> Option<StatedZone> {
    if message.is(at, "utc z") {
        // "UTC + 2" and "UTC plus two" are not UTC.
        let is_exact = !message.is(at + 1, "+ - − plus minus");
        return Some(StatedZone { zone: Some(TimeZone::UTC), end: at + 1, is_exact });
    }
    if let Some((_, place)) = NAMES.iter().find(|(names, _)| message.is(at, names)) {
        let end = at + 1 + usize::from(message.is(at + 1, "time"));
        return Some(StatedZone { zone: TimeZone::get(place).ok(), end, is_exact: false });
    }
    let is_zone = (1..=2).any(|words| message.is(at + words, "time") && message.tokens[at].capital);
    is_zone.then_some(StatedZone { zone: None, end: at, is_exact: false })
}
