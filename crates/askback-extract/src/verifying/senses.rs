//! The readings of a date or a time between which a model may choose.
//!
//! Words may leave two open that the sense of the sentence settles: "at 3", or "Monday" in a report. Where only the user
//! knows, as with 03/04 in English or "next Friday", a model's choice is a guess.

use jiff::civil::{Date, DateTime, Time};
use jiff::{SignedDuration, Span as Period};
use serde_json::Value;

use crate::english::{Side, Verb, among, month_of, stem};
use crate::message::Message;
use crate::pairing::Pairing;
use crate::parse::{self, Candidate, Shape};
use crate::profile::FieldProfile;
use crate::tokens::Token;

/// A day of the year that passed fewer days ago than this may be the past one. In a look back, so may an older one.
const RECENT_DAYS: i32 = 100;
const LOOKED_BACK_DAYS: i32 = 200;
/// One that passed fewer days ago than this is taken for next year's only as the end of something.
const JUST_PASSED_DAYS: i32 = 60;
const HALF_A_DAY: SignedDuration = SignedDuration::from_hours(12);

/// Each reading of `candidate`, which was found in `within`: the `whole` message or a quote from it.
///
/// None if only the user knows which is right.
pub fn of(
    whole: &Pairing<'_>,
    field: &FieldProfile<'_>,
    within: &Message<'_>,
    candidate: &Candidate,
) -> Option<Vec<Value>> {
    let words = &within.tokens[candidate.span.clone()];
    let has_seconds = |token: &Token| token.word.matches(':').count() > 1;
    let names_a_zone = (candidate.span.start + 1..=candidate.span.end).any(|at| parse::is_zone_at(within, at));
    let is_open_to_sense = !says(words, "next week weekend midnight end start beginning")
        && !words.iter().any(|token| may_be_day_or_month_first(&token.word))
        && (candidate.shape == Shape::Date || !(names_a_zone || words.iter().any(has_seconds)));
    let text = candidate.value.as_str().unwrap_or_default();
    let is_half_open = candidate.ambiguous && !says(words, "am pm a.m. p.m. morning afternoon evening noon");
    let values = match candidate.shape {
        _ if candidate.ambiguous && !is_open_to_sense => return None,
        Shape::Date if candidate.field.is_none() => {
            let days = days(whole, field, words, text.parse().ok()?, candidate.ambiguous);
            days.iter().map(Date::to_string).collect()
        }
        Shape::Time if is_half_open => {
            vec![text.to_owned(), text.parse::<Time>().ok()?.wrapping_add(HALF_A_DAY).strftime("%H:%M").to_string()]
        }
        Shape::DateTime if is_half_open => {
            let said: DateTime = text.parse().ok()?;
            let other = said.date().to_datetime(said.time().wrapping_add(HALF_A_DAY));
            let other = other
                .to_zoned_datetime(within.now.time_zone().clone())
                .ok()?
                .strftime("%Y-%m-%dT%H:%M:%S%:z")
                .to_string();
            [text.to_owned()].into_iter().chain((1..=12).contains(&said.hour()).then_some(other)).collect()
        }
        _ => return (!candidate.ambiguous).then(|| vec![candidate.value.clone()]),
    };
    Some(values.into_iter().map(Value::from).collect::<Vec<_>>()).filter(|values| !values.is_empty())
}

/// The days that `words` may name. The parser has taken them for `parsed`.
fn days(whole: &Pairing<'_>, field: &FieldProfile<'_>, words: &[Token], parsed: Date, is_doubted: bool) -> Vec<Date> {
    let today = whole.message.now.date();
    let has_year = |token: &Token| {
        token
            .word
            .split(['/', '-', '.'])
            .enumerate()
            .any(|(at, part)| at == 2 || part.parse::<u16>().is_ok_and(|n| n > 1000))
    };
    let is_yearly = words.iter().any(|token| month_of(&token.word).is_some() || token.word.contains('/'));
    let is_monthly = words.iter().any(Token::is_numeric) || says(words, "the");
    let is_weekly = matches!(words, [only] if !among(&only.word, "today tonight yesterday overmorrow ereyesterday") && !only.word.starts_with("tm") && !only.word.starts_with("tom"));
    let is_fixed =
        says(words, "next last this coming in from after before ago end start") || words.iter().any(has_year);
    let step = match () {
        () if is_fixed || !(is_yearly || is_monthly || is_weekly) => {
            return Vec::from_iter((!is_doubted).then_some(parsed));
        }
        () if is_yearly => Period::new().years(1),
        () if is_monthly => Period::new().months(1),
        () => Period::new().weeks(1),
    };
    let (past, coming) =
        if parsed <= today { (parsed, parsed.saturating_add(step)) } else { (parsed.saturating_sub(step), parsed) };
    let days_ago = (today - past).get_days();
    let (may_be_past, may_be_coming) = match is_yearly {
        true => (
            days_ago < if looks_back(whole) { LOOKED_BACK_DAYS } else { RECENT_DAYS },
            days_ago >= JUST_PASSED_DAYS || field.side == Some(Side::End),
        ),
        false => (days_ago == 0 || looks_back(whole), true),
    };
    // "Monday the 4th" is whichever 4th is a Monday.
    if let Some(weekday) = words.iter().find(|token| !is_weekly && token.word.ends_with("day")) {
        return [past, coming]
            .into_iter()
            .filter(|day| day.strftime("%A").to_string().eq_ignore_ascii_case(&weekday.word))
            .collect();
    }
    let mut days: Vec<_> = [(past, may_be_past), (coming, may_be_coming)]
        .into_iter()
        .filter_map(|(day, may)| may.then_some(day))
        .collect();
    days.sort_by_key(|day| *day != parsed);
    days
}

/// Whether the message may be about days that have passed: it only looks something up, or has a past tense.
fn looks_back(pairing: &Pairing<'_>) -> bool {
    let message = pairing.message;
    let is_lookup =
        message.verb() == Some(Verb::Look) || pairing.profile.verb == stem("get") || pairing.profile.tool.read_only;
    is_lookup || says(&message.tokens, "was were since had did")
}

fn may_be_day_or_month_first(word: &str) -> bool {
    let parts: Vec<u16> = word.split(['/', '-', '.']).filter_map(|part| part.parse().ok()).collect();
    let is_a_time = parts.len() == 2 && word.contains('.');
    !is_a_time && matches!(parts[..], [first, second, ..] if first <= 12 && second <= 12 && first != second)
}

fn says(words: &[Token], list: &str) -> bool {
    words.iter().any(|token| among(&token.word, list))
}
