//! Dates and moments that only a tool's fields call for: the end of a stay, and a time whose day is said elsewhere.

use jiff::Span as Period;
use jiff::civil::{Date, DateTime, Time};

use super::{Candidate, Shape, calendar, clock};
use crate::english::{self, Side};
use crate::message::Message;
use crate::pairing::Pairing;
use crate::profile::Role;

/// Every such candidate.
pub fn all(pairing: &Pairing<'_>) -> Vec<Candidate> {
    let mut found = moments(pairing);
    found.extend(end_of_stay(pairing));
    found.extend(waits(pairing));
    found
}

/// The time of day that "in 20 minutes" leads to, for a field that takes no date. Another day is doubted.
fn waits(pairing: &Pairing<'_>) -> Vec<Candidate> {
    let message = pairing.message;
    let takes = |role| pairing.fields().any(|(_, field)| field.role == role);
    if !takes(Role::Time) || takes(Role::DateTime) {
        return Vec::new();
    }
    let is_wait = |one: &&Candidate| {
        let last = one.span.end - 1;
        one.shape == Shape::DateTime
            && (message.is(last, "now half")
                || english::unit_of(message.word(last)).is_some_and(|_| !message.is(last, "night")))
    };
    let time = |one: &Candidate| {
        let moment: DateTime = one.value.as_str()?.parse().ok()?;
        let candidate = Candidate::new(one.span.clone(), Shape::Time, moment.strftime("%H:%M").to_string());
        Some(candidate.doubted(moment.date() != message.now.date()))
    };
    message.typed.iter().filter(is_wait).filter_map(time).collect()
}

/// The date that "for three nights" leads to, when no field takes the length itself.
fn end_of_stay(pairing: &Pairing<'_>) -> Option<Candidate> {
    let message = pairing.message;
    let dated = |side| pairing.fields().find(|(_, field)| field.role == Role::Date && field.side == Some(side));
    let (position, _) = dated(Side::End)?;
    let is_time = |unit: Option<(&str, &str)>| unit.is_some_and(|(measure, _)| measure == "time");
    if pairing.fields().any(|(_, field)| field.role != Role::Date && is_time(field.unit)) {
        return None;
    }
    let mut dates = message.typed.iter().filter(|one| one.shape == Shape::Date);
    let said = dates.next();
    let known = || pairing.open?.known.get(&dated(Side::Start)?.1.declared.name);
    let start: Date = said.map(|one| &one.value).or_else(known)?.as_str()?.parse().ok()?;
    let is_after_end = said.is_some_and(|one| english::side_of(message.back(one.span.start, 1)) == Some(Side::End));
    let length = message
        .typed
        .iter()
        .find(|one| is_time(one.unit) && (message.back(one.span.start, 1) == "for" || pairing.asked_count() > 0))?;
    if dates.next().is_some() || is_after_end || said.is_some_and(|one| one.span.contains(&length.span.start)) {
        return None;
    }
    let unit = message.word(length.span.end - 1);
    let period: Period = calendar::period(length.value.as_f64()?, unit)?;
    // Three days from the 1st end on the 3rd or on the 4th. Three nights end on the 4th.
    let doubt = !unit.starts_with("night") || said.is_some_and(|one| one.ambiguous);
    let candidate = Candidate::new(length.span.clone(), Shape::Date, start.checked_add(period).ok()?.to_string());
    Some(Candidate { field: Some(position), ..candidate }.doubted(doubt))
}

/// Each time that no moment takes in, on the day of the moment before it, else the only date said, else the next such.
fn moments(pairing: &Pairing<'_>) -> Vec<Candidate> {
    let message = pairing.message;
    if !pairing.fields().any(|(_, field)| field.role == Role::DateTime) {
        return Vec::new();
    }
    let of = |shape| message.typed.iter().filter(move |one| one.shape == shape);
    let joined: Vec<&Candidate> = of(Shape::DateTime).collect();
    let only_date = of(Shape::Date).next().filter(|_| of(Shape::Date).nth(1).is_none());
    let has_dates = of(Shape::Date).next().is_some();
    let moment = |hour: &Candidate| {
        let last = joined.partition_point(|one| one.span.start <= hour.span.start).checked_sub(1).map(|at| joined[at]);
        if last.is_some_and(|last| last.span.end >= hour.span.end) {
            return None;
        }
        let time: Time = hour.value.as_str()?.parse().ok()?;
        let (date, doubt) = match last.or(only_date) {
            Some(day) => (day.value.as_str()?.get(..10)?.parse().ok()?, day.ambiguous),
            None if time > message.now.time() => (message.now.date(), has_dates || pairing.open.is_some()),
            None => (message.now.date().tomorrow().ok()?, true),
        };
        let is_next_day = last.is_some_and(|last| ends_after_midnight(message, last, hour.span.start, time));
        let one =
            clock::on_day(message, hour.span.clone(), if is_next_day { date.tomorrow().ok()? } else { date }, time)?;
        let runs_backwards = last.is_some_and(|last| one.value.as_str() <= last.value.as_str());
        let doubt = doubt || one.ambiguous || hour.ambiguous || runs_backwards;
        Some(one.doubted(doubt))
    };
    of(Shape::Time).filter_map(moment).collect()
}

/// Whether `time`, said at `at`, closes a range that `start` opened in the evening: "10 pm - 2 am".
fn ends_after_midnight(message: &Message<'_>, start: &Candidate, at: usize, time: Time) -> bool {
    const NOON: i8 = 12;
    const EVENING: i8 = 17;
    let opens = start.value.as_str().and_then(|moment| moment.parse::<DateTime>().ok());
    let is_range = start.span.end + 1 == at && message.is(start.span.end, "- – to until till");
    is_range && opens.is_some_and(|opens| opens.hour() >= EVENING) && time.hour() < NOON
}
