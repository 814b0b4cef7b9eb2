//! The other reading of a value whose words can be read two ways.

use jiff::civil::{Date, DateTime, Time};
use jiff::{SignedDuration, Span};
use serde_json::Value;

use super::Pick;
use crate::english::month_of;
use crate::pairing::Pairing;
use crate::profile::Role;

const HALF_A_DAY: SignedDuration = SignedDuration::from_hours(12);

/// The other day of "03/04" or "next Friday", the other half of the day of "at 7", and the other number of "1.500".
pub fn other_reading(pairing: &Pairing<'_>, pick: &Pick) -> Option<Value> {
    let words = pairing.message.text.get(pick.bytes.clone()).filter(|_| pick.is_ambiguous)?.to_lowercase();
    let text = pick.value.as_str().unwrap_or_default();
    let has_no_half = !["am", "pm", "a.m", "p.m", "/"].iter().any(|sign| words.contains(sign));
    match pairing.profile.fields[pick.field].role {
        Role::Date => Some(other_day(pairing.message.now.date(), text.parse().ok()?, &words)?.to_string().into()),
        Role::Time if has_no_half => {
            Some(text.parse::<Time>().ok()?.wrapping_add(HALF_A_DAY).strftime("%H:%M").to_string().into())
        }
        Role::DateTime => {
            let said: DateTime = text.parse().ok()?;
            let other = match other_day(pairing.message.now.date(), said.date(), &words)
                .filter(|_| words.contains(['/']) || words.contains("next"))
            {
                Some(day) => day.to_datetime(said.time()),
                None if has_no_half => said.date().to_datetime(said.time().wrapping_add(HALF_A_DAY)),
                None => return None,
            };
            let other = other.to_zoned_datetime(pairing.message.now.time_zone().clone()).ok()?;
            Some(other.strftime("%Y-%m-%dT%H:%M:%S%:z").to_string().into())
        }
        Role::Number => {
            let (whole, rest) = words
                .trim_matches(|letter: char| !letter.is_ascii_digit())
                .split_once('.')
                .filter(|(_, rest)| rest.len() == 3)?;
            let readings = [format!("{whole}{rest}"), format!("{whole}.{}", rest.trim_end_matches('0'))];
            let mut numbers =
                readings.iter().filter_map(|text| serde_json::from_str::<Value>(text.trim_end_matches('.')).ok());
            numbers.find(|number| number.as_f64() != pick.value.as_f64())
        }
        _ => None,
    }
}

fn other_day(today: Date, day: Date, words: &str) -> Option<Date> {
    let has_digits = words.contains(|letter: char| letter.is_ascii_digit());
    if words.split(|letter: char| !letter.is_alphabetic()).any(|word| month_of(word).is_some()) {
        return day.checked_add(Span::new().years(if day < today { 1 } else { -1 })).ok();
    }
    if has_digits && words.contains(['/', '.', '-']) {
        let swapped = Date::new(day.year(), day.day(), day.month()).ok()?;
        let has_year = words.split(['/', '.', '-']).filter(|part| !part.is_empty()).count() > 2;
        let this_year = swapped.with().year(today.year()).build().ok()?;
        let coming = if this_year < today { this_year.checked_add(Span::new().years(1)).ok()? } else { this_year };
        return Some(if has_year { swapped } else { coming });
    }
    let weeks = if (day - today).get_days() >= 7 { -1 } else { 1 };
    day.checked_add(Span::new().weeks(weeks))
        .ok()
        .filter(|_| words.contains(&day.strftime("%a").to_string().to_lowercase()))
}
