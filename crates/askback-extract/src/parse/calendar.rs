//! Dates, absolute and relative to the user's today.

use jiff::Span as Period;
use jiff::civil::{Date, Weekday};

use super::numbers::{cardinal, ordinal, position};
use super::tense::looking_back;
use super::{Candidate, Shape};
use crate::english::{currency_of, month_of, side_of, unit_of};
use crate::message::Message;

const WEEKDAYS: &str = "monday tuesday wednesday thursday friday saturday sunday";
/// What stands between the two days of a range.
const LINKS: &str = "- – to until till through thru and";
/// A date with no year that passed fewer days ago than this may well mean the past one.
const RECENT_DAYS: i32 = 60;

/// A date, the end of its words, and whether it could be another.
type Read = (Date, usize, bool);

/// The date that starts at `at`.
pub fn date(message: &Message<'_>, at: usize) -> Option<Candidate> {
    let (date, end, ambiguous) = offset(message, at).or_else(|| plain(message, at))?;
    let (date, ambiguous) = looking_back(message, at..end, date).unwrap_or((date, ambiguous));
    // "Easter Monday", "the week of May 5" and "tomorrow week" are other days than the one they name.
    let is_qualified = message
        .is(at.wrapping_sub(1), "easter black cyber other alternate following previous second third")
        || message.phrase(at.wrapping_sub(2), "week of|weekend of").is_some()
        || message.is(end, "week fortnight");
    Some(Candidate::new(at..end, Shape::Date, date.to_string()).doubted(ambiguous || is_qualified))
}

/// So many days, nights, weeks, months or years.
pub fn period(count: f64, unit: &str) -> Option<Period> {
    let count = (count.fract() == 0.0).then_some(count as i64)?;
    let period = match unit_of(unit).map_or(unit, |(_, name)| name) {
        "day" => Period::new().try_days(count),
        "week" => Period::new().try_weeks(count),
        "fortnight" => Period::new().try_weeks(count.checked_mul(2)?),
        "month" => Period::new().try_months(count),
        "year" => Period::new().try_years(count),
        _ => return None,
    };
    period.ok()
}

fn plain(message: &Message<'_>, at: usize) -> Option<Read> {
    numeric(message, at)
        .or_else(|| nth_weekday(message, at))
        .or_else(|| first_day(message, at))
        .or_else(|| last_day(message, at))
        .or_else(|| spelled(message, at))
        .or_else(|| edge(message, at))
        .or_else(|| relative(message, at))
        .or_else(|| weekday(message, at))
        .or_else(|| vague(message, at))
}

/// "A week from Friday", "the day before May 3".
fn offset(message: &Message<'_>, at: usize) -> Option<Read> {
    let (count, unit) = cardinal(message, at).or(message.is(at, "a the").then_some((1.0, at + 1)))?;
    // In "for 3 days from Monday" the days are a length, and Monday is the date.
    let is_length = message.is(at.wrapping_sub(1), "for stay staying of lasting") || message.is(unit, "night nights");
    let is_from = message.is(unit + 1, "from") && !message.is(at, "the");
    if is_length || !(is_from || message.is(unit + 1, "after before")) {
        return None;
    }
    let period = period(if message.is(unit + 1, "before") { -count } else { count }, message.word(unit))?;
    let (base, end, doubt) = plain(message, unit + 2)?;
    let may_be_length = is_from && !message.is(unit + 2, "today") && !message.is(unit, "week weeks");
    Some((base.checked_add(period).ok()?, end, doubt || may_be_length))
}

/// "The end of next month", "the last day of June", "the start of the year".
fn edge(message: &Message<'_>, at: usize) -> Option<Read> {
    let today = message.now.date();
    let closing = message.phrase(at, "end of|last day of");
    let start = closing.or(message.phrase(at, "start of|beginning of|first day of"))?;
    let (first, last, end, doubt) = stretch(message, start)?;
    Some(if closing.is_some() { (last, end, doubt) } else { (first, end, doubt || first < today) })
}

/// The first and last days of "June" or "next month", the end of those words, and whether they could be others.
fn stretch(message: &Message<'_>, at: usize) -> Option<(Date, Date, usize, bool)> {
    let (today, start) = (message.now.date(), message.skip(at, "the"));
    let (shift, unit) = (steps(message, start), message.skip(start, "this next last"));
    Some(if let Some(month) = month_of(message.word(unit)) {
        let (year, end) = year_of(message, unit + 1);
        let first = civil(year.unwrap_or(today.year() + i16::from(month < today.month().into())), month, 1)?;
        (first, first.last_of_month(), end, shift != 0 || (year.is_none() && month < today.month().into()))
    } else {
        let day = today.checked_add(period(shift.into(), message.word(unit))?).ok()?;
        match message.word(unit) {
            "day" => (day, day, unit + 1, false),
            "month" => (day.first_of_month(), day.last_of_month(), unit + 1, false),
            "year" => (day.first_of_year(), day.last_of_year(), unit + 1, false),
            // A week ends on Friday at work and on Sunday at home.
            "week" => (in_week(day, 0)?, in_week(day, 4)?, unit + 1, true),
            _ => return None,
        }
    })
}

/// "The first Monday of April", "the last Friday of next month".
fn nth_weekday(message: &Message<'_>, at: usize) -> Option<Read> {
    let start = message.skip(at, "the");
    let (nth, day) = if message.is(start, "last") {
        (-1, start + 1)
    } else {
        ordinal(message, start).and_then(|(n, end)| Some((i8::try_from(n).ok()?, end)))?
    };
    let weekday = Weekday::from_monday_zero_offset(position(message.word(day), WEEKDAYS)? as i8).ok()?;
    let (first, _, end, doubt) = stretch(message, message.is(day + 1, "of in").then_some(day + 2)?)?;
    let date = first.nth_weekday_of_month(nth, weekday).ok()?;
    Some((date, end, doubt || date < message.now.date()))
}

/// "Next week" and "this weekend" name no day, so their first is offered.
fn vague(message: &Message<'_>, at: usize) -> Option<Read> {
    let end = message.phrase(at, "next week|this weekend|next weekend")?;
    let day = message.now.date().checked_add(Period::new().weeks(steps(message, at))).ok()?;
    Some((in_week(day, if message.is(at + 1, "week") { 0 } else { 5 })?, end, true))
}

/// The day so many after the Monday of `day`'s week.
fn in_week(day: Date, days: i8) -> Option<Date> {
    day.checked_add(Period::new().days(days - day.weekday().to_monday_zero_offset())).ok()
}

fn steps(message: &Message<'_>, at: usize) -> i16 {
    i16::from(message.is(at, "next")) - i16::from(message.is(at, "last"))
}

/// The year that follows a day or a month, if one does, and the end of the date.
fn year_of(message: &Message<'_>, end: usize) -> (Option<i16>, usize) {
    let next = message.skip(end, ", of");
    let counts = unit_of(message.word(next + 1)).is_some() || currency_of(message.word(next + 1)).is_some();
    let written = message.word(next).parse().ok().filter(|year| (1800..2200).contains(year) && !counts);
    match (written, message.phrase(next, "this year|next year|last year")) {
        (Some(year), _) => (Some(year), next + 1),
        (_, Some(end)) => (Some(message.now.year() + steps(message, next)), end),
        _ => (None, end),
    }
}

/// Counts a closing weekday from the start of its range, and doubts an end that falls before its start.
pub fn settle_ranges(message: &Message<'_>, found: &mut [Candidate]) {
    let mut last: Option<(usize, String)> = None;
    for one in found.iter_mut().filter(|one| one.shape == Shape::Date) {
        // In "Monday to Friday" the Friday is the one after that Monday.
        let is_weekday = one.span.len() == 1 && message.is(one.span.start, WEEKDAYS);
        if let Some((_, start)) = last.as_ref().filter(|(end, _)| {
            is_weekday && end + 1 == one.span.start && message.is(*end, LINKS) && !message.is(*end, "and")
        }) && let (Ok(start), Some(Ok(day))) = (start.parse::<Date>(), one.value.as_str().map(str::parse::<Date>))
            && let Ok(date) = start.nth_weekday(1, day.weekday())
        {
            (one.value, one.ambiguous) = (date.to_string().into(), false);
        }
        let date = one.value.as_str().unwrap_or_default().to_owned();
        let ends = |(end, start): &(usize, String)| message.is(*end, "to until till through - –") && date < *start;
        one.ambiguous |= last.as_ref().is_some_and(ends);
        last = Some((one.span.end, date));
    }
}

fn numeric(message: &Message<'_>, at: usize) -> Option<Read> {
    let word = message.word(at);
    let parts: Vec<&str> = word.split(['/', '-', '.']).collect();
    if let [day, month, year] = parts[..]
        && let Some(month) = month_of(month).filter(|_| year.len() == 4)
    {
        return Some((civil(year.parse().ok()?, month, day.parse().ok()?)?, at + 1, false));
    }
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
            let stands_alone = message.tokens.get(end).is_none_or(|next| {
                (next.is_padding() && next.word != "one") || next.is_verb() || side_of(&next.word).is_some()
            });
            let is_led =
                start > at || message.is(at.wrapping_sub(1), "on from until till by") || message.tokens.len() == 1;
            let is_date = is_led && (message.tokens[start].is_numeric() || message.is(at.wrapping_sub(1), "on"));
            let is_on = start > at
                && message.back(at, 1) == "on"
                && message.tokens.get(end).is_some_and(|next| next.capital || next.is_numeric());
            return ((stands_alone || is_on) && is_date).then_some((
                in_month(i32::from(day < today.day().into()))?,
                end,
                !stands_alone,
            ));
        }
    };
    let (year, end) = year_of(message, end);
    let (date, doubt) = in_year(message, year, month, day)?;
    let shared = year.is_none().then(|| shared_year(message, end, month, day)).flatten();
    Some(shared.map_or((date, end, doubt), |date| (date, end, false)))
}

/// The start of a range whose year comes at its end: "June 3 to July 7, 2031".
fn shared_year(message: &Message<'_>, end: usize, month: i16, day: i16) -> Option<Date> {
    let start = message.is(end, LINKS).then(|| message.skip(end + 1, "the"))?;
    let leading = month_of(message.word(start));
    let (last_day, end) = day_of(message, start + usize::from(leading.is_some()))?;
    let next = message.skip(end, "of");
    let trailing = month_of(message.word(next));
    let year = year_of(message, if trailing.is_some() { next + 1 } else { end }).0?;
    let wraps = (leading.or(trailing).unwrap_or(month), last_day) < (month, day);
    civil(year - i16::from(wraps), month, day)
}

/// The 3rd of "the 3rd to the 7th of June".
fn first_day(message: &Message<'_>, at: usize) -> Option<Read> {
    let (day, end) = day_of(message, message.skip(at, "the"))?;
    let next = message.is(end, LINKS).then(|| message.skip(end + 1, "the"))?;
    let (last_day, _) = day_of(message, next)?;
    let (last, _, doubt) = spelled(message, next).filter(|_| day < last_day)?;
    let is_day =
        ordinal(message, end - 1).is_some() || message.is(end, "-") || message.is(at.wrapping_sub(1), "from between");
    is_day.then_some((civil(last.year(), last.month().into(), day)?, end, doubt))
}

/// The 7 of "March 3 to 7", or of "3 March to the 7th".
fn last_day(message: &Message<'_>, at: usize) -> Option<Read> {
    let link = at.checked_sub(1).filter(|&link| message.is(link, LINKS))?;
    let (day, end) = day_of(message, message.skip(at, "the"))?;
    let is_listed = message.is(link, "and") && ordinal(message, end - 1).is_none();
    let has_month = month_of(message.word(message.skip(end, "of"))).is_some() || message.is(end, "of");
    let (start, _, doubt) =
        (2..=3).rev().find_map(|back| spelled(message, link.checked_sub(back)?).filter(|read| read.1 == link))?;
    let end = year_of(message, end).1;
    let stands_alone = message.tokens.get(end).is_none_or(|next| next.is_padding()) && !message.is(end, "am");
    let date = civil(start.year(), start.month().into(), day)?;
    let date = if date < start { date.checked_add(Period::new().months(1)).ok()? } else { date };
    (stands_alone && !has_month && !is_listed).then_some((date, end, doubt || day < start.day().into()))
}

fn relative(message: &Message<'_>, at: usize) -> Option<Read> {
    const NAMED: &[(i32, &str)] = &[
        (2, "the day after tomorrow|day after tomorrow|overmorrow"),
        (-2, "the day before yesterday|day before yesterday|ereyesterday"),
        (1, "tomorrow|tomorrows|tmr|tmrw|tommorrow|tommorow|tomorow"),
        (0, "today|todays|tonight|later today|this evening|this afternoon|this morning"),
        (-1, "yesterday|yesterdays"),
    ];
    let today = message.now.date();
    if let Some((days, end)) = NAMED.iter().find_map(|(days, phrases)| Some((*days, message.phrase(at, phrases)?))) {
        return Some((today.checked_add(Period::new().days(days)).ok()?, end, false));
    }
    let start = at + usize::from(message.is(at, "in"));
    let (count, unit) = cardinal(message, start).or(message.is(start, "a").then_some((1.0, start + 1)))?;
    let (sign, end) = match message.phrase(unit + 1, "ago|from now|from today") {
        Some(end) => (if message.is(unit + 1, "ago") { -1 } else { 1 }, end),
        None if start > at => (1, unit + 1),
        None => return None,
    };
    let period = period(count * f64::from(sign), message.word(unit))?;
    Some((today.checked_add(period).ok()?, end, false))
}

fn weekday(message: &Message<'_>, at: usize) -> Option<Read> {
    let today = message.now.date();
    let leading = message.phrase(at, "next week|this week|last week").map(|end| message.skip(end, ", on"));
    if let Some((day, start)) = leading.and_then(|start| Some((position(message.word(start), WEEKDAYS)?, start))) {
        return Some((in_week(today, day as i8 + 7 * steps(message, at) as i8)?, start + 1, false));
    }
    let start = message.skip(at, "this next last coming upcoming");
    let word = message.word(start);
    let target = position(word, WEEKDAYS).or(position(word, "mon tue wed thu fri")).or_else(|| {
        // "Sat" and "sun" are days only where a day is expected.
        let is_expected = start > at || message.is(at.wrapping_sub(1), "on by until") || message.tokens.len() == 1;
        position(word, "- tues weds thurs - sat sun").filter(|day| word != "-" && (*day < 5 || is_expected))
    })? as i32;
    if let Some((date, end, doubt)) = spelled(message, message.skip(start + 1, ",")) {
        return Some((date, end, doubt || i32::from(date.weekday().to_monday_zero_offset()) != target));
    }
    if message.is(start + 1, "week") || message.phrase(start + 1, "after next").is_some() {
        let end = message.skip(start + 1, "week after next");
        return Some((
            in_week(today, target as i8 + if today.weekday().to_monday_zero_offset() < target as i8 { 7 } else { 14 })?,
            end,
            true,
        ));
    }
    let offset = target - i32::from(today.weekday().to_monday_zero_offset());
    let week = message.skip(start + 1, "of");
    let (days, end, doubt) = match message.phrase(week, "this week|next week|last week") {
        Some(end) if !message.is(week, "this") => (offset + 7 * i32::from(steps(message, week)), end, false),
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
    // The 5 of "in May 5 pm" is an hour.
    if message.is(end, "am pm a.m. p.m. %") {
        return None;
    }
    (1..=31).contains(&day).then_some((day as i16, end))
}
