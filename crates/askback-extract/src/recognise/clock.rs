//! Times of day, and moments that join a date to a time in the user's zone.

use jiff::civil::{Date, DateTime, Time};
use jiff::{SignedDuration, Timestamp, ZonedDateTime};

use super::numbers::{self, cardinal};
use super::{Candidate, Shape, calendar, measures, scan};
use crate::english::{among, month_of};
use crate::profile::Role;
use crate::scene::{Message, Scene};
use crate::tokens::Span;

const MORNING: &str = "am a.m a.m. morning";
const ZONES: &str = "utc gmt z est edt cst cdt mst mdt pst pdt et ct mt pt cet cest eet bst ist jst sgt aest aedt \
    eastern central mountain pacific";
const LATER: &str = "pm p.m p.m. afternoon evening night tonight";

/// The time of day that starts at `at`.
pub fn time(message: &Message<'_>, at: usize) -> Option<Candidate> {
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
    Some(candidate.doubted(last.ambiguous || start >= end))
}

/// A time on a day, in the user's zone. It is doubted if a clock change skips or repeats it.
pub fn on_day(message: &Message<'_>, span: Span, date: Date, time: Time) -> Option<Candidate> {
    let moment = message.now.time_zone().to_ambiguous_zoned_datetime(date.to_datetime(time));
    let doubt = moment.is_ambiguous();
    Some(written(span, &moment.compatible().ok()?).doubted(doubt))
}

fn written(span: Span, moment: &ZonedDateTime) -> Candidate {
    Candidate::new(span, Shape::DateTime, moment.strftime("%Y-%m-%dT%H:%M:%S%:z").to_string())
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
    let (day, hour) = match calendar::date(message, at) {
        Some(day) => time(message, message.skip(day.span.end, ", at from between @")).map(|hour| (day, hour))?,
        None => {
            time(message, at).and_then(|h| Some((calendar::date(message, message.skip(h.span.end, ", on"))?, h)))?
        }
    };
    let (date, time) = (day.value.as_str()?.parse().ok()?, hour.value.as_str()?.parse::<Time>().ok()?);
    let moment = on_day(message, at..day.span.end.max(hour.span.end), date, time)?;
    // "Friday at midnight" may open that day or close it.
    let is_overnight = time == Time::midnight() || (time.hour() < 6 && message.slice(&moment.span).contains("night"));
    let doubt = day.ambiguous
        || hour.ambiguous
        || moment.ambiguous
        || (is_overnight && !message.slice(&hour.span).contains("00:"));
    Some(moment.doubted(doubt))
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
        12 if among(half, MORNING) || half == "night" => 0,
        1..5 if half == "night" => hour,
        1..12 if among(half, LATER) => hour + 12,
        _ => hour,
    };
    let time = Time::new(full_hour, minute, 0, 0).ok()?.wrapping_add(SignedDuration::from_mins(shift));
    // "7:30" may be morning or evening; "07:30" and "10:30" are how a 24-hour clock writes them.
    let is_open = half.is_empty() && (1..=12).contains(&hour) && word.find(':') != Some(2);
    let has_seconds = word.splitn(3, ':').nth(2).is_some_and(|seconds| seconds != "00");
    let is_cut =
        has_seconds || (message.is(at.wrapping_sub(1), "of till before") && message.is(at.wrapping_sub(2), "quarter"));
    let is_elsewhere = message.is(message.skip(end, "("), ZONES)
        || (1..=2).any(|words| message.is(end + words, "time") && message.tokens[end].capital);
    Some(
        Candidate::new(at..end, Shape::Time, time.strftime("%H:%M").to_string())
            .doubted(is_open || is_elsewhere || is_cut),
    )
}

/// The minutes that "quarter to" or "ten past" add, and where the hour starts.
fn shift(message: &Message<'_>, at: usize) -> Option<(i64, usize)> {
    let (minutes, link) = match message.word(at) {
        "half" => (30, at + 1),
        "quarter" => (15, at + 1),
        _ => cardinal(message, at)
            .map(|(n, end)| (n as i64, message.skip(end, "minutes")))
            .filter(|(n, end)| (0..60).contains(n) && message.is(*end, "past"))?,
    };
    message.is(link, "past after to").then_some((if message.is(link, "to") { -minutes } else { minutes }, link + 1))
}
