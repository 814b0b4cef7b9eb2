//! Times of day, and moments that join a date to a time in the user's zone.

use jiff::civil::{Date, DateTime, Time};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp, ZonedDateTime};

use super::numbers::{self, cardinal};
use super::{Candidate, Shape, calendar, measures, scan, zones};
use crate::english::{among, month_of};
use crate::message::Message;
use crate::pairing::Pairing;
use crate::profile::Role;
use crate::tokens::Span;

const MORNING: &str = "am a.m a.m. morning";
const LATER: &str = "pm p.m p.m. afternoon evening night tonight";
/// Until this hour, a time at night belongs to the evening before.
const NIGHT_ENDS: i8 = 6;

/// The time of day that starts at `at`, in the user's zone.
pub fn time(message: &Message<'_>, at: usize) -> Option<Candidate> {
    in_own_zone(message, time_as_said(message, at)?)
}

/// A time that was said with a zone is moved to the user's. It is doubted, since that depends on a day that it lacks.
fn in_own_zone(message: &Message<'_>, said: Candidate) -> Option<Candidate> {
    let Some(stated) = zones::read(message, said.span.end) else { return Some(said) };
    let today = message.now.date().to_datetime(said.value.as_str()?.parse().ok()?);
    let moment = today.to_zoned_datetime(stated.zone.unwrap_or_else(|| message.now.time_zone().clone())).ok()?;
    let own = moment.with_time_zone(message.now.time_zone().clone());
    Some(Candidate::new(said.span.start..stated.end, Shape::Time, own.strftime("%H:%M").to_string()).doubted(true))
}

fn time_as_said(message: &Message<'_>, at: usize) -> Option<Candidate> {
    range_start(message, at).or_else(|| read(message, at, message.is(at.wrapping_sub(1), "at")))
}

/// The 3 of "3 to 5pm" or the 11:30 of "11:30-1pm": the latest such hour before the end of the range.
fn range_start(message: &Message<'_>, at: usize) -> Option<Candidate> {
    let is_led = message.is(at.wrapping_sub(1), "from between");
    let is_linked = message.is(at + 1, "- – until till") || (message.is(at + 1, "to and") && is_led);
    let last = is_linked.then(|| read(message, at + 2, false))??;
    let first = read(message, at, true).or_else(|| {
        let hour = message.word(at).parse::<i8>().ok().filter(|hour| (1..=12).contains(hour))?;
        Some(Candidate::new(at..at + 1, Shape::Time, format!("{hour:02}:00")))
    })?;
    let is_day = month_of(message.back(at, 1)).is_some();
    let [start, end] = [&first, &last].map(|one| one.value.as_str()?.parse::<Time>().ok());
    let (start, end) = (start.filter(|_| first.span.len() == 1 && !is_day)?, end?);
    let is_open = (1..12).contains(&start.hour()) && !message.word(at).starts_with('0') && last.span.len() > 1;
    let later = start.wrapping_add(SignedDuration::from_hours(12));
    let start = if is_open && later < end { later } else { start };
    let candidate = Candidate::new(first.span, Shape::Time, start.strftime("%H:%M").to_string());
    // A zone after the range is the start's too.
    let is_elsewhere = zones::read(message, last.span.end).is_some();
    Some(candidate.doubted(last.ambiguous || is_elsewhere || start >= end))
}

/// A time on a day, in the user's zone. It is doubted if a clock change skips or repeats it.
pub fn on_day(message: &Message<'_>, span: Span, date: Date, time: Time) -> Option<Candidate> {
    in_zone(message, span, date.to_datetime(time), message.now.time_zone())
}

/// A moment that was said in `zone`, written in the user's.
fn in_zone(message: &Message<'_>, span: Span, said: DateTime, zone: &TimeZone) -> Option<Candidate> {
    let moment = zone.to_ambiguous_zoned_datetime(said);
    let doubt = moment.is_ambiguous();
    Some(written(span, &moment.compatible().ok()?.with_time_zone(message.now.time_zone().clone())).doubted(doubt))
}

fn written(span: Span, moment: &ZonedDateTime) -> Candidate {
    Candidate::new(span, Shape::DateTime, moment.strftime("%Y-%m-%dT%H:%M:%S%:z").to_string())
}

/// Plain numbers as hours, for when a time was asked for.
pub fn bare_hours(pairing: &Pairing<'_>) -> Vec<Candidate> {
    let wanted = pairing.fields().any(|(_, field)| field.role == Role::Time && pairing.is_asked(field));
    if !wanted || pairing.message.typed.iter().any(|one| one.shape == Shape::Time) {
        return Vec::new();
    }
    scan(pairing.message, |at| in_own_zone(pairing.message, read(pairing.message, at, true)?))
}

/// A date with a time, in either order, or a wait such as "in 20 minutes".
pub fn moment(message: &Message<'_>, at: usize) -> Option<Candidate> {
    let zone = message.now.time_zone();
    let found = |moment: ZonedDateTime, end| written(at..end, &moment);
    if message.word(at).contains(':') && message.word(at).contains('t') {
        let text = message.slice(&(at..at + 1));
        let moment = match text.parse::<Timestamp>() {
            Ok(instant) => instant.to_zoned_datetime(zone.clone()),
            Err(_) => text.parse::<DateTime>().ok()?.to_zoned_datetime(zone.clone()).ok()?,
        };
        return Some(found(moment, at + 1));
    }
    if let Some((count, unit, end)) = numbers::length(message, at + usize::from(message.is(at, "in")))
        && let Some(end) = message.phrase(end, "from now").or(message.is(at, "in").then_some(end))
        && matches!(unit, "second" | "minute" | "hour")
    {
        let wait = SignedDuration::try_from_secs_f64(count * measures::ratio(unit, "second")?).ok()?;
        return Some(found(message.now.checked_add(wait).ok()?, end));
    }
    day_and_time(message, at)
}

fn day_and_time(message: &Message<'_>, at: usize) -> Option<Candidate> {
    let (day, hour) = match calendar::date(message, at) {
        Some(day) => {
            time_as_said(message, message.skip(day.span.end, ", at from between @")).map(|hour| (day, hour))?
        }
        None => {
            let hour = time_as_said(message, at)?;
            let after = zones::read(message, hour.span.end).map_or(hour.span.end, |stated| stated.end);
            (calendar::date(message, message.skip(after, ", on"))?, hour)
        }
    };
    let stated = zones::read(message, hour.span.end).or_else(|| zones::read(message, day.span.end));
    let span = at..day.span.end.max(hour.span.end).max(stated.as_ref().map_or(0, |stated| stated.end));
    let date: Date = day.value.as_str()?.parse().ok()?;
    let time: Time = hour.value.as_str()?.parse().ok()?;

    let is_late_at_night = time.hour() < NIGHT_ENDS && span.clone().any(|at| message.is(at, "night tonight"));
    let is_tonight = is_late_at_night && message.is(day.span.start, "tonight");
    // Said in the small hours, "tonight" may be this night or the next. "Friday at midnight" may open that day or close it.
    let is_day_unclear = match is_tonight {
        true => message.now.hour() < NIGHT_ENDS,
        false => (is_late_at_night || time == Time::midnight()) && !message.slice(&hour.span).contains("00:"),
    };
    let date = if is_late_at_night { date.tomorrow().ok()? } else { date };
    let zone = stated.as_ref().and_then(|stated| stated.zone.as_ref()).unwrap_or(message.now.time_zone());
    let moment = in_zone(message, span, date.to_datetime(time), zone)?;
    let is_zone_unclear = stated.is_some_and(|stated| !stated.is_exact);
    let doubt = day.ambiguous || hour.ambiguous || moment.ambiguous || is_day_unclear || is_zone_unclear;
    Some(moment.doubted(doubt))
}

/// Gives a date the day of the moment that it is part of, where that is another: the "tonight" of "tonight at 1 am".
pub fn move_dates_with_their_times(found: &mut [Candidate]) {
    let day_of = |one: &Candidate| Some((one.span.clone(), one.value.as_str()?.split('T').next()?.to_owned()));
    let moments: Vec<_> = found.iter().filter(|one| one.shape == Shape::DateTime).filter_map(day_of).collect();
    for date in found.iter_mut().filter(|one| one.shape == Shape::Date) {
        let around = moments.get(moments.partition_point(|(span, _)| span.end <= date.span.start));
        if let Some((_, day)) = around.filter(|(span, day)| span.contains(&date.span.start) && date.value != *day) {
            date.value = day.clone().into();
            date.ambiguous = true;
        }
    }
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
            let (hour, end) = cardinal(message, start).filter(|(h, _)| (0.0..24.0).contains(h) && h.fract() == 0.0)?;
            // "Six thirty pm".
            let is_minutes = |(minutes, end): &(f64, usize)| {
                (10.0..60.0).contains(minutes)
                    && (message.is(*end, MORNING) || message.is(*end, LATER) || !message.tokens[start].is_numeric())
            };
            cardinal(message, end)
                .filter(is_minutes)
                .map_or((hour as i8, 0, end), |(minutes, end)| (hour as i8, minutes as i8, end))
        }
    };
    let on_the_hour = message.phrase(end, "o'clock|oclock|o clock|o \" clock");
    let end = on_the_hour.unwrap_or(end);
    let part = message.skip(end, "in the at");
    let (half, end) = match message.word(part) {
        word if among(word, MORNING) || among(word, LATER) => (word, part + 1),
        _ if leads => (message.word(at), end),
        "this" if message.is(part + 1, "morning afternoon evening") => (message.word(part + 1), part + 2),
        _ if message.back(at, 2) == "tonight" => ("tonight", end),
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
        12 if among(half, MORNING) || among(half, "night tonight") => 0,
        1..5 if among(half, "night tonight") => hour,
        1..12 if among(half, LATER) => hour + 12,
        _ => hour,
    };
    let time = Time::new(full_hour, minute, 0, 0).ok()?.wrapping_add(SignedDuration::from_mins(shift));
    // "7:30" may be morning or evening; "07:30" and "10:30" are how a 24-hour clock writes them.
    let is_open = half.is_empty() && (1..=12).contains(&hour) && word.find(':') != Some(2);
    let is_open = is_open || (half == "tonight" && (1..5).contains(&hour));
    let has_seconds = word.splitn(3, ':').nth(2).is_some_and(|seconds| seconds != "00");
    let is_cut =
        has_seconds || (message.is(at.wrapping_sub(1), "of till") && message.is(at.wrapping_sub(2), "quarter"));
    Some(Candidate::new(at..end, Shape::Time, time.strftime("%H:%M").to_string()).doubted(is_open || is_cut))
}

/// The minutes that "quarter to" or "ten past" add, and where the hour starts.
fn shift(message: &Message<'_>, at: usize) -> Option<(i64, usize)> {
    let (minutes, link) = match message.word(at) {
        "half" => (30, at + 1),
        "quarter" => (15, at + 1),
        _ => cardinal(message, at).map(|(n, end)| (n as i64, message.skip(end, "minutes"))).filter(|(n, end)| {
            (0..60).contains(n)
                && (message.is(*end, "past")
                    || (message.is(*end, "before") && (at == 0 || message.is(at - 1, "at")) && *n % 5 == 0))
        })?,
    };
    message
        .is(link, "past after to before")
        .then_some((if message.is(link, "to before") { -minutes } else { minutes }, link + 1))
}
