//! Dates that lie behind the speaker: "since Monday", "it was on March 9".

use jiff::Span as Period;
use jiff::civil::Date;

use crate::english::{Verb, among, month_of};
use crate::message::Message;
use crate::tokens::Span;

/// How many tokens from a date a past tense still applies.
const REACH: usize = 8;
/// A date that passed fewer days ago than this is likelier than the one almost a year off.
const JUST_PASSED_DAYS: i32 = 14;
/// In a look-up, so is one that passed fewer days ago than this.
const LOOKED_UP_DAYS: i32 = 183;
const PAST: &str = "was were did had happened spent paid bought took went came made sent got";

/// The past day that words for the coming `date` more likely mean, and whether that is in doubt.
pub fn looking_back(message: &Message<'_>, span: Span, date: Date) -> Option<(Date, bool)> {
    let today = message.now.date();
    let words = &message.tokens[span.clone()];
    let says = |test: &dyn Fn(&str) -> bool| words.iter().any(|token| test(&token.word));
    let is_fixed = |word: &str| {
        let has_year = word
            .split(['/', '-', '.'])
            .enumerate()
            .any(|(at, part)| at == 2 || part.parse::<u16>().is_ok_and(|n| n > 1000));
        has_year
            || word.starts_with("tom")
            || word.starts_with("tm")
            || among(word, "next this coming upcoming in from after before end")
    };
    if date <= today || says(&is_fixed) {
        return None;
    }
    let is_yearly = says(&|word| month_of(word).is_some() || word.contains('/'));
    let step = if is_yearly {
        Period::new().years(1)
    } else if says(&|word| word.ends_with("day")) || (words.len() == 1 && !words[0].is_numeric()) {
        Period::new().weeks(1)
    } else {
        Period::new().months(1)
    };
    let past = date.checked_sub(step).ok().filter(|past| *past <= today)?;
    if message.back(span.start, 1) == "since" {
        return Some((past, says(&|word| word.contains('/'))));
    }
    let is_past =
        |at: usize| message.is(at, PAST) && !message.word(at + 1).ends_with("ing") && !message.is(at + 1, "to");
    let is_told = (span.start.saturating_sub(REACH)..span.start)
        .rev()
        .take_while(|&at| !message.tokens[at].is_break())
        .any(is_past);
    let is_lookup = message.verb() == Some(Verb::Look);
    let is_near = is_yearly && (today - past).get_days() < if is_lookup { LOOKED_UP_DAYS } else { JUST_PASSED_DAYS };
    (is_told || is_near).then_some((past, true))
}
