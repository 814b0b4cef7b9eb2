//! Times of day, and moments that join a date to a time in the user's zone.

use jiff::civil::{Date, DateTime, Time};
use jiff::{SignedDuration, Timestamp, ZonedDateTime};

use super::numbers::cardinal;
use super::{Candidate, Shape, calendar, scan};
use crate::english::among;
use crate::profile::Role;
use crate::scene::{Message, Scene};

const MORNING: &str = "am a.m a.m. morning";
const LATER: &str = "pm p.m p.m. afternoon evening night tonight";

/// The time of day that starts at `at`.
pub fn time(message: &Message<'_>, at: usize) -> Option<Candidate> {
    read(message, at, message.is(at.wrapping_sub(1), "at"))
}

/// Plain numbers as hours, for when a time was asked for.
pub fn bare_hours(scene: &Scene<'_>) -> Vec<Candidate> {
    let wanted = scene.fields().any(|(_, field)| field.role == Role::Time && scene.asked(field).is_some());
    if !wanted || scene.message.typed.iter().any(|one| one.shape == Shape::Time) {
        return Vec::new();
    }
    scan(scene.message, |at| read(scene.message, at, true))
}

/// A date with a time, in either order, or a wait such as "in 20 minutes".
pub fn moment(message: &Message<'_>, at: usize) -> Option<Candidate> {
    let zone = message.now.time_zone();
    let found = |moment: ZonedDateTime, end| {
        Candidate::new(at..end, Shape::DateTime, moment.strftime("%Y-%m-%dT%H:%M:%S%:z").to_string())
    };
    if message.word(at).contains(':') && message.word(at).contains('t') {
        let text = message.slice(&(at..at + 1));
        let moment = match text.parse::<Timestamp>() {
            Ok(instant) => instant.to_zoned_datetime(zone.clone()),
            Err(_) => text.parse::<DateTime>().ok()?.to_zoned_datetime(zone.clone()).ok()?,
        };
        return Some(found(moment, at + 1));
    }
    if message.is(at, "in")
        && let Some((count, unit)) = cardinal(message, at + 1)
        && message.is(unit, "minute minutes mins hour hours")
    {
        let seconds = count * if message.is(unit, "hour hours") { 3600.0 } else { 60.0 };
        let wait = SignedDuration::try_from_secs_f64(seconds).ok()?;
        return Some(found(message.now.checked_add(wait).ok()?, unit + 1));
    }
    let (day, hour) = match calendar::date(message, at) {
        Some(day) => time(message, message.skip(day.span.end, ", at")).map(|hour| (day, hour))?,
        None => {
            time(message, at).and_then(|h| Some((calendar::date(message, message.skip(h.span.end, ", on"))?, h)))?
        }
    };
    let civil = day.value.as_str()?.parse::<Date>().ok()?.to_datetime(hour.value.as_str()?.parse().ok()?);
    // A clock change skips some times and repeats others.
    let moment = zone.to_ambiguous_zoned_datetime(civil);
    let doubt = day.ambiguous || hour.ambiguous || moment.is_ambiguous();
    Some(found(moment.compatible().ok()?, day.span.end.max(hour.span.end)).doubted(doubt))
}

fn read(message: &Message<'_>, at: usize, expected: bool) -> Option<Candidate> {
    if message.is(at, "noon midday midnight") {
        return Some(Candidate::new(
            at..at + 1,
            Shape::Time,
            if message.is(at, "midnight") { "00:00" } else { "12:00" },
        ));
    }
    let leads = message.is(at, "morning afternoon evening night");
    let start = if leads { message.skip(at + 1, "at") } else { at };
    let (shift, start) = shift(message, start).unwrap_or((0, start));
    let word = message.word(start);
    let (hour, minute, end) = match word.split_once([':', '.']) {
        Some((hour, rest)) => (hour.parse().ok()?, rest.get(..2)?.parse().ok()?, start + 1),
        None => {
            cardinal(message, start).filter(|(hour, _)| (0.0..24.0).contains(hour)).map(|(h, end)| (h as i8, 0, end))?
        }
    };
    let on_the_hour = message.phrase(end, "o'clock|oclock|o clock|o \" clock");
    let end = on_the_hour.unwrap_or(end);
    let part = message.skip(end, "in the at");
    let (half, end) = match message.word(part) {
        word if among(word, MORNING) || among(word, LATER) => (word, part + 1),
        _ if leads => (message.word(at), end),
        _ => ("", end),
    };
    let stands_alone = expected
        && !word.contains('.')
        && message.tokens.get(end).is_none_or(|next| next.is_padding() && next.word != "%");
    let is_stay = half == "night" && part + 1 == end && !message.is(part - 1, "at the");
    if is_stay || (half.is_empty() && !word.contains(':') && on_the_hour.is_none() && shift == 0 && !stands_alone) {
        return None;
    }
    // A quarter to twelve in the morning is 11:45.
    let (hour, shift) = if hour == 12 && shift < 0 && half != "afternoon" { (11, shift + 60) } else { (hour, shift) };
    let full_hour = match hour {
        12 if among(half, MORNING) || half == "night" => 0,
        1..12 if among(half, LATER) => hour + 12,
        _ => hour,
    };
    let time = Time::new(full_hour, minute, 0, 0).ok()?.wrapping_add(SignedDuration::from_mins(shift));
    // "7:30" may be morning or evening; "07:30" and "10:30" are how a 24-hour clock writes them.
    let is_open = half.is_empty() && (1..=12).contains(&hour) && word.find(':') != Some(2);
    let is_elsewhere = message.is(end, "utc gmt est edt pst pdt cst cet cest bst ist et pt");
    Some(Candidate::new(at..end, Shape::Time, time.strftime("%H:%M").to_string()).doubted(is_open || is_elsewhere))
}

/// The minutes that "quarter to" or "ten past" add, and where the hour starts.
fn shift(message: &Message<'_>, at: usize) -> Option<(i64, usize)> {
    let (minutes, link) = match message.word(at) {
        "half" => (30, at + 1),
        "quarter" => (15, at + 1),
        _ => cardinal(message, at)
            .filter(|(n, end)| *n < 60.0 && message.is(*end, "past"))
            .map(|(n, end)| (n as i64, end))?,
    };
    message.is(link, "past after to").then_some((if message.is(link, "to") { -minutes } else { minutes }, link + 1))
}
