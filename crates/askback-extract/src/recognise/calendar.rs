//! Dates, absolute and relative to the user's today.

use jiff::Span as Period;
use jiff::civil::Date;

use super::numbers::{cardinal, ordinal, position};
use super::{Candidate, Shape};
use crate::english::month_of;
use crate::scene::Message;

const WEEKDAYS: &str = "monday tuesday wednesday thursday friday saturday sunday";
/// A date with no year that passed fewer days ago than this may well mean the past one.
const RECENT_DAYS: i32 = 60;

/// A date, the end of its words, and whether it could be another.
type Read = (Date, usize, bool);

/// The date that starts at `at`.
pub fn date(message: &Message<'_>, at: usize) -> Option<Candidate> {
    let (date, end, ambiguous) = numeric(message, at)
        .or_else(|| spelled(message, at))
        .or_else(|| last_day(message, at))
        .or_else(|| relative(message, at))
        .or_else(|| weekday(message, at))?;
    Some(Candidate::new(at..end, Shape::Date, date.to_string()).doubted(ambiguous))
}

/// Doubts the end of a range that falls before its start, as a year or month left unsaid can make it.
pub fn settle_ranges(message: &Message<'_>, found: &mut [Candidate]) {
    let mut last: Option<(usize, String)> = None;
    for one in found.iter_mut().filter(|one| one.shape == Shape::Date) {
        let date = one.value.as_str().unwrap_or_default().to_owned();
        let ends = |(end, start): &(usize, String)| message.is(*end, "to until till through - –") && date < *start;
        one.ambiguous |= last.as_ref().is_some_and(ends);
        last = Some((one.span.end, date));
    }
}

fn numeric(message: &Message<'_>, at: usize) -> Option<Read> {
    let word = message.word(at);
    let parts: Vec<&str> = word.split(['/', '-', '.']).collect();
    let numbers: Vec<i16> = parts.iter().map(|part| part.parse().ok()).collect::<Option<_>>()?;
    let (first, second, year) = match numbers[..] {
        [year, month, day] if parts[0].len() == 4 => return Some((civil(year, month, day)?, at + 1, false)),
        [first, second, year] if parts[2].len() == 4 => (first, second, Some(year)),
        [first, second, year] if parts[2].len() == 2 && word.contains('/') => (first, second, Some(2000 + year)),
        [first, second] if word.contains('/') => (first, second, None),
        _ => return None,
    };
    let (month, day) = if first > 12 || word.contains('.') { (second, first) } else { (first, second) };
    let (date, doubt) = in_year(message, year, month, day)?;
    Some((date, at + 1, doubt || (day <= 12 && day != month)))
}

fn spelled(message: &Message<'_>, at: usize) -> Option<Read> {
    let today = message.now.date();
    let (month, day, end) = if let Some(month) = month_of(message.word(at)) {
        let (day, end) = day_of(message, message.skip(at + 1, ". the"))?;
        (month, day, end)
    } else {
        let start = at + usize::from(message.is(at, "the"));
        let (day, end) = day_of(message, start)?;
        let next = message.skip(end, "of");
        if let Some(month) = month_of(message.word(next)) {
            (month, day, next + 1)
        } else {
            ordinal(message, start)?;
            let in_month = |months: i32| {
                let first = today.first_of_month().checked_add(Period::new().months(months)).ok()?;
                civil(first.year(), first.month().into(), day)
            };
            if let Some(end) = message.phrase(next, "this month|the month|next month") {
                return Some((in_month(i32::from(message.is(next, "next")))?, end, false));
            }
            let stands_alone = message.tokens.get(end).is_none_or(|next| next.is_padding() && next.word != "one");
            let is_date = start > at && (message.tokens[start].is_numeric() || message.is(at.wrapping_sub(1), "on"));
            return (stands_alone && is_date).then_some((in_month(i32::from(day < today.day().into()))?, end, false));
        }
    };
    let next = message.skip(end, ", of");
    let written = message.word(next).parse().ok().filter(|year| (1900..2200).contains(year));
    let (year, end) = match (written, message.phrase(next, "this year|next year|last year")) {
        (Some(year), _) => (Some(year), next + 1),
        (_, Some(end)) => {
            (Some(today.year() + i16::from(message.is(next, "next")) - i16::from(message.is(next, "last"))), end)
        }
        _ => (None, end),
    };
    in_year(message, year, month, day).map(|(date, doubt)| (date, end, doubt))
}

/// The 7 of "March 3 to 7".
fn last_day(message: &Message<'_>, at: usize) -> Option<Read> {
    let first = at.checked_sub(3).filter(|_| message.is(at - 1, "- – to until till through"))?;
    month_of(message.word(first))?;
    let ((start, _, doubt), (day, end)) = (spelled(message, first)?, day_of(message, at)?);
    let stands_alone = message.tokens.get(end).is_none_or(|next| next.is_padding());
    stands_alone.then_some((civil(start.year(), start.month().into(), day)?, end, doubt))
}

fn relative(message: &Message<'_>, at: usize) -> Option<Read> {
    const NAMED: &[(i32, &str)] = &[
        (2, "the day after tomorrow|day after tomorrow"),
        (-2, "the day before yesterday|day before yesterday"),
        (1, "tomorrow|tmrw|tommorow|tomorow"),
        (0, "today|tonight|later today|this evening|this afternoon|this morning"),
        (-1, "yesterday"),
    ];
    let today = message.now.date();
    if let Some((days, end)) = NAMED.iter().find_map(|(days, phrases)| Some((*days, message.phrase(at, phrases)?))) {
        return Some((today.checked_add(Period::new().days(days)).ok()?, end, false));
    }
    if let Some(end) = message.phrase(at, "end of the month|end of this month|end of month") {
        return Some((today.last_of_month(), end, false));
    }
    if let Some(end) = message.phrase(at, "end of the year|end of this year|end of year") {
        return Some((today.last_of_year(), end, false));
    }
    let start = at + usize::from(message.is(at, "in"));
    let (count, unit) = cardinal(message, start).or(message.is(start, "a").then_some((1.0, start + 1)))?;
    let (sign, end) = match message.phrase(unit + 1, "ago|from now|from today") {
        Some(end) => (if message.is(unit + 1, "ago") { -1 } else { 1 }, end),
        None if start > at => (1, unit + 1),
        None => return None,
    };
    let count = (count.fract() == 0.0).then_some(count as i64 * sign)?;
    let period = match message.word(unit).trim_end_matches('s') {
        "day" => Period::new().try_days(count),
        "week" => Period::new().try_weeks(count),
        "month" => Period::new().try_months(count),
        _ => return None,
    };
    Some((today.checked_add(period.ok()?).ok()?, end, false))
}

fn weekday(message: &Message<'_>, at: usize) -> Option<Read> {
    let today = message.now.date();
    let start = message.skip(at, "this next last coming");
    let word = message.word(start);
    let target = position(word, WEEKDAYS).or(position(word, "mon tue wed thu fri"))? as i32;
    if let Some((date, end, doubt)) = spelled(message, message.skip(start + 1, ",")) {
        return Some((date, end, doubt || i32::from(date.weekday().to_monday_zero_offset()) != target));
    }
    let offset = target - i32::from(today.weekday().to_monday_zero_offset());
    let week = message.skip(start + 1, "of");
    let (days, end, doubt) = match message.phrase(week, "this week|next week") {
        Some(end) if message.is(week, "next") => (offset + 7, end, false),
        Some(end) => (offset, end, offset < 0),
        None if message.is(at, "last") => (if offset < 0 { offset } else { offset - 7 }, start + 1, false),
        // On a Monday, "next Friday" is four days off to some and eleven to others.
        None if message.is(at, "next") => (offset + 7, start + 1, offset > 0),
        // On a Friday, "Friday" may mean today or next week.
        None => (offset.rem_euclid(7), start + 1, offset == 0),
    };
    Some((today.checked_add(Period::new().days(days)).ok()?, end, doubt))
}

/// With no year given, the next such day.
fn in_year(message: &Message<'_>, year: Option<i16>, month: i16, day: i16) -> Option<(Date, bool)> {
    let today = message.now.date();
    let date = civil(year.unwrap_or(today.year()), month, day)?;
    if year.is_some() || date >= today {
        return Some((date, false));
    }
    Some((civil(today.year() + 1, month, day)?, (today - date).get_days() < RECENT_DAYS))
}

fn civil(year: i16, month: i16, day: i16) -> Option<Date> {
    Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok()
}

fn day_of(message: &Message<'_>, at: usize) -> Option<(i16, usize)> {
    let (day, end) = ordinal(message, at).or_else(|| Some((message.word(at).parse().ok()?, at + 1)))?;
    (1..=31).contains(&day).then_some((day as i16, end))
}
