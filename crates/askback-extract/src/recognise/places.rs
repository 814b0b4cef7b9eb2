//! Street addresses, and places with their region.

use super::{Candidate, Shape, scan};
use crate::english::{self, Class};
use crate::scene::{Message, Scene};

/// The most words between a house number and the word for its street.
const MAX_STREET_WORDS: usize = 4;
/// The most parts that follow a street or a place.
const MAX_PARTS: usize = 4;
const STREETS: &str = "street st avenue ave road rd boulevard blvd lane ln highway hwy parkway pkwy terrace crescent";
/// Words for a street that are also everyday words, and so need a capital.
const LOOSE_STREETS: &str = "drive dr way court ct place pl square sq close row circle plaza gardens mews walk quay \
    broadway trail loop alley hill park";
/// Words for a street that come before its name.
const LEADING_STREETS: &str = "rue avenue boulevard via calle avenida rua";
const UNITS: &str = "apt apartment suite ste unit flat floor room";

/// Adds the addresses to `names`, and takes out the names that are only a part of one.
///
/// An address runs on through its town and region unless the tool has a field for those.
pub fn join(scene: &Scene<'_>, names: &mut Vec<Candidate>) {
    let message = scene.message;
    let has_field = |words: &str| words.split(' ').any(|word| scene.profile.labels.contains(&english::stem(word)));
    let mut name_ends = vec![None; message.tokens.len()];
    names.iter().for_each(|name| name_ends[name.span.start] = Some(name.span.end));
    let run_on =
        |end: usize| std::iter::successors(Some(end), |&end| part(message, &name_ends, end)).take(MAX_PARTS + 1).last();

    let stops_at_street = has_field("city town zip postcode postal");
    let streets = scan(message, |at| {
        let end = street(message, at)?;
        Some(Candidate::verbatim(message, at..if stops_at_street { end } else { run_on(end)? }, Shape::Address))
    });
    let mut is_part = vec![false; message.tokens.len()];
    streets.iter().for_each(|one| is_part[one.span.clone()].fill(true));

    let stops_at_town = has_field("state country region province");
    let towns = scan(message, |at| {
        let is_led = message.is(at.wrapping_sub(1), "in near from to") || at == 0;
        let plain = (at..at + 2).take_while(|&at| is_word(message, at)).last().map(|last| last + 1);
        let lower = plain.filter(|&end| is_led && message.is(end, ",") && is_code(message, end + 1)).map(|end| end + 2);
        let end = name_ends[at].and_then(|end| run_on(end).filter(|&last| last > end)).or(lower)?;
        (!is_part[at] && !stops_at_town).then(|| Candidate::verbatim(message, at..end, Shape::Address))
    });
    for one in &towns {
        // In "in Austin, TX" the code is no value of its own, and the town alone may be another town.
        if is_code(message, one.span.end - 1) && message.is(one.span.start.wrapping_sub(1), "in near from to") {
            is_part[one.span.clone()].fill(true);
        }
    }
    names.retain(|name| !is_part[name.span.clone()].iter().all(|part| *part));
    names.extend(streets.into_iter().chain(towns));
}

fn is_word(message: &Message<'_>, at: usize) -> bool {
    message
        .tokens
        .get(at)
        .is_some_and(|token| token.class == Class::Content && token.verb.is_none() && !token.is_numeric())
}

/// Whether a token could be a region's two-letter code.
fn is_code(message: &Message<'_>, at: usize) -> bool {
    let ends = message.tokens.get(at + 1).is_none_or(|next| next.class != Class::Content);
    message.tokens.get(at).is_some_and(|token| {
        token.word.len() == 2 && !token.is_numeric() && (token.capital || (ends && token.class == Class::Content))
    })
}

/// The end of the numbered street that starts at `at`.
fn street(message: &Message<'_>, at: usize) -> Option<usize> {
    let number = message.word(at).trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let is_number = number.starts_with(|c: char| c.is_ascii_digit())
        && number.bytes().all(|b| b.is_ascii_digit() || b"-/".contains(&b))
        && message.word(at).len() <= number.len() + 1;
    if !is_number || english::month_of(message.back(at, 1)).is_some() {
        return None;
    }
    let is_capital = |at: usize| message.tokens.get(at).is_some_and(|token| token.capital);
    let is_inner = |at: &usize| {
        let is_mark =
            message.is(*at, "'s") || (message.is(*at, ".") && is_capital(at - 1) && message.word(at - 1).len() <= 2);
        let is_ordinal = super::numbers::ordinal(message, *at).is_some();
        is_capital(*at)
            || is_mark
            || is_ordinal
            || (is_word(message, *at) && english::unit_of(message.word(*at)).is_none())
    };
    let inner = (at + 1..=at + 1 + MAX_STREET_WORDS).take_while(is_inner);
    let is_street = |&last: &usize| {
        let is_named = last > at + 1 || message.is(last, "broadway");
        is_named && (message.is(last, STREETS) || (message.is(last, LOOSE_STREETS) && is_capital(last)))
    };
    let leading = message.is(at + 1, LEADING_STREETS).then(|| message.skip(at + 2, "de du des la le del di da"));
    let leading = leading.and_then(|start| (start..start + MAX_STREET_WORDS).take_while(|&at| is_capital(at)).last());
    // "To 750 Tennant Station" is an address by its place in the sentence.
    let is_led = message.is(at.wrapping_sub(1), "to at from") && number.len() > 2;
    let is_name = |&at: &usize| {
        is_capital(at)
            && english::currency_of(message.word(at)).is_none()
            && english::unit_of(message.word(at)).is_none()
    };
    let named = (at + 1..=at + MAX_STREET_WORDS).take_while(is_name).last().filter(|&last| is_led && last > at + 1);
    let mut end = inner.filter(is_street).last().or(leading).or(named)? + 1;
    end += usize::from(message.is(end, ".") && message.is(end + 1, ","));
    end += usize::from(message.is(end, "n s e w ne nw se sw north south east west") && is_capital(end));
    let unit = message.skip(end, ",");
    let flat = if message.is(unit, UNITS) { message.skip(unit + 1, ".") } else { unit };
    let has_unit = (flat > unit || message.word(flat).starts_with('#'))
        && message.tokens.get(flat).is_some_and(|t| t.is_numeric());
    Some(if has_unit { flat + 1 } else { end })
}

/// The end of the ", Town" or ", CA 94704" that starts at `at`.
fn part(message: &Message<'_>, name_ends: &[Option<usize>], at: usize) -> Option<usize> {
    let end = (*name_ends.get(at + 1)?).filter(|_| message.is(at, ","))?;
    let is_postcode = message.word(end).len() >= 5
        && message.word(end).len() <= 10
        && message.word(end).bytes().all(|b| b.is_ascii_digit() || b == b'-');
    let ends = message.tokens.get(end + 1).is_none_or(|next| next.class != Class::Content);
    Some(end + usize::from(is_postcode && ends))
}
