//! Numbers in digits or words, ordinals, money and units.

use askback_core::value::exact_number;
use serde_json::Value;

use super::{Candidate, Shape, measures, numerals};
use crate::english::{currency_of, unit_of};
use crate::message::Message;
use crate::tokens::Token;

const SMALL: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen \
    sixteen seventeen eighteen nineteen";
const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
const ORDINALS: &str = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth \
    fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth";
/// The most words that one number takes.
const MAX_WORDS: usize = 16;
/// Beyond this, a float no longer holds every whole number.
const MAX_EXACT: f64 = 9e15;
/// A float keeps any number of this many digits.
const DIGITS_ALWAYS_KEPT: usize = 15;

/// A number with the currency or the unit beside it.
pub fn amount(message: &Message<'_>, at: usize) -> Option<Candidate> {
    let is_signed = currency_of(message.word(at)).is_some() && !message.word(at).ends_with('s');
    let start = at + usize::from(is_signed);
    let hashed = || Some((message.word(at).strip_prefix('#')?.parse::<u32>().ok()?.into(), at + 1));
    let numeral = numerals::read(message, start, is_signed);
    let (mut number, mut end) = match &numeral {
        Some(numeral) => with_scale(message, numeral.number, numeral.end),
        None => implied(message, start).or_else(|| cardinal(message, start)).or_else(hashed)?,
    };
    if message.is(end, "m mm mn mil") && (is_signed || currency_of(message.word(end + 1)).is_some()) {
        (number, end) = (scaled(number, 1e6), end + 1);
    }
    let is_titled = |at: usize| message.tokens.get(at).is_some_and(Token::is_name);
    if !is_signed && is_titled(at) && is_titled(at.wrapping_sub(1)) {
        return None;
    }
    let is_named = currency_of(message.word(end)).is_some();
    let is_money = is_signed || is_named;
    let measured = measured(message, number, end).filter(|_| !is_money);
    let is_pronoun = message.word(at) == "one"
        && end == at + 1
        && measured.is_none()
        && (message.is(at.wrapping_sub(1), "the this that which another last new good")
            || ordinal(message, at.wrapping_sub(1)).is_some()
            || (message.is(end, "way of that in") && digits(message.word(end + 1)).is_none()));
    if is_pronoun {
        return None;
    }
    let may_be_grouped = match numeral {
        Some(numeral) => numeral.may_be_two,
        None => may_have_thousands_point(message.word(start)),
    };
    let touches = |mark: usize, digits: usize| {
        message.is(mark, ",")
            && message.tokens.get(digits).is_some_and(|token| token.is_numeric())
            && !message.slice(&(mark.saturating_sub(1)..(mark + 2).min(message.tokens.len()))).contains(' ')
    };
    let has_comma = touches(end, end + 1) || touches(start.wrapping_sub(1), start.wrapping_sub(2));
    let shape = if is_money { Shape::Money } else { Shape::Number };
    let (number, unit, end) = match measured {
        Some((number, unit, end)) => (number, Some(unit), end),
        None if is_named && let Some((cents, end)) = cents(message, end + 1) => {
            (scaled(number + cents / 100.0, 1.0), None, end)
        }
        None => (number, None, end + usize::from(is_named)),
    };
    // "1e308 million" is no number that JSON can hold.
    if !number.is_finite() {
        return None;
    }
    let below = message.phrase(end, "below zero");
    let is_minus = is_minus(message, at);
    let number = if is_minus || below.is_some() { -number } else { number };
    let long = long_numeral(message.word(start), number);
    let is_rounded = long.is_none() && number.abs() > MAX_EXACT;
    let value = long.unwrap_or_else(|| json(number));
    let candidate = Candidate::new(at - usize::from(is_minus)..below.unwrap_or(end), shape, value);
    // South and west are negative to most tools that take a position.
    let compass = message.skip(end, "° degrees");
    let is_bearing = message.is(compass, "s w south west") && message.word(start).contains('.');
    let is_vague = message.is(start + 1, "couple");
    // "C$40" is no US dollar, and "<100" and "100+" are bounds.
    let is_qualified = is_signed
        && at > 0
        && message.tokens[at - 1].bytes.end == message.tokens[at].bytes.start
        && message.tokens[at - 1].capital
        && message.word(at - 1) != "us";
    let is_bound = message.is(at.wrapping_sub(1), "< > ≤ ≥ ±")
        || message.phrase(at.wrapping_sub(2), "< =|> =").is_some()
        || (message.is(end, "+") && !message.tokens.get(end + 1).is_some_and(|next| next.is_numeric()));
    let doubt = is_qualified || is_bound || may_be_grouped || has_comma || is_bearing || is_vague || is_rounded;
    Some(Candidate { unit, ..candidate }.doubted(doubt))
}

/// The number and the end of the "20 cents" or "and 5 pence" that follows a whole amount.
fn cents(message: &Message<'_>, at: usize) -> Option<(f64, usize)> {
    let (cents, unit) = cardinal(message, message.skip(at, "and"))?;
    (cents < 100.0 && message.is(unit, "cent cents penny pence paise centimes")).then_some((cents, unit + 1))
}

/// Every digit of `word`, if `number` is just that word and a float may have rounded it.
///
/// Where no JSON number can hold the digits they are text, which a number field then refuses with its reason.
fn long_numeral(word: &str, number: f64) -> Option<Value> {
    if word.len() <= DIGITS_ALWAYS_KEPT || digits(word)?.abs() != number.abs() {
        return None;
    }
    let sign = if number < 0.0 { "-" } else { "" };
    let text = format!("{sign}{}", word.trim_start_matches('-').replace(',', ""));
    Some(exact_number(&text).map_or_else(|| text.into(), Value::Number))
}

/// In much of the world 1.500 is fifteen hundred.
fn may_have_thousands_point(word: &str) -> bool {
    word.split_once('.').is_some_and(|(whole, rest)| (1..=3).contains(&whole.len()) && whole != "0" && rest.len() == 3)
}

/// The amount, unit and end of a measure such as "an hour and a half".
pub fn length(message: &Message<'_>, at: usize) -> Option<(f64, &'static str, usize)> {
    let one = message.is(at, "a an").then_some((1.0, at + 1));
    let (number, end) = implied(message, at).or_else(|| cardinal(message, at)).or(one)?;
    measured(message, number, end).map(|(number, (_, unit), end)| (number, unit, end))
}

/// Whether a minus stands before the number at `at`, and is no dash between two things.
fn is_minus(message: &Message<'_>, at: usize) -> bool {
    let Some(sign) = at.checked_sub(1).map(|last| &message.tokens[last]) else { return false };
    let touches = sign.bytes.end == message.tokens[at].bytes.start;
    let stands_free = message.text[..sign.bytes.start].chars().next_back().is_none_or(|c| " (:=[,".contains(c));
    message.is(at - 1, "minus negative") || (message.is(at - 1, "- − –") && touches && stands_free)
}

/// A number that no numeral states: "half an hour", "for a week", "twice", "a pair of".
fn implied(message: &Message<'_>, at: usize) -> Option<(f64, usize)> {
    const WORDS: &[(f64, &str)] = &[
        (0.25, "a quarter of an|quarter of an"),
        (0.75, "three quarters of an"),
        (2.0, "twice|a pair of|a couple of|a couple"),
    ];
    if message.is(at, "half")
        && !message.is(at + 1, "past after of")
        && !message.is(at.wrapping_sub(1), "a first second")
    {
        let end = message.skip(at + 1, "a an");
        let stands_alone = message.tokens.get(end).is_none_or(|next| next.is_break() || unit_of(&next.word).is_some());
        return scale(message.word(end)).map(|by| (by / 2.0, end + 1)).or(stands_alone.then_some((0.5, end)));
    }
    let is_length = message.is(at, "a an")
        && (at == 0 || message.is(at - 1, "for within of lasting ,"))
        && unit_of(message.word(at + 1)).is_some_and(|(_, unit)| unit != "second");
    let named = WORDS.iter().find_map(|(number, phrases)| Some((*number, message.phrase(at, phrases)?)));
    named.or(is_length.then_some((1.0, at + 1)))
}

/// The amount, unit and end of a number whose unit is at `at`: "2 kg", "an hour and a half", "1 hour 30 minutes".
fn measured(message: &Message<'_>, number: f64, at: usize) -> Option<(f64, (&'static str, &'static str), usize)> {
    if let Some(end) = message.phrase(at, "per cent") {
        return Some((number, unit_of("%")?, end));
    }
    let unit = unit_of(message.word(at))?;
    if let Some((part, end)) = fraction(message, at + 1) {
        return Some((number + part, unit, end));
    }
    let smaller = cardinal(message, message.skip(at + 1, "and")).and_then(|(more, next)| {
        let other = unit_of(message.word(next)).filter(|other| other.0 == unit.0)?;
        let ratio = measures::ratio(unit.1, other.1).filter(|ratio| *ratio > 1.0 && more < *ratio)?;
        Some((scaled(number, ratio) + more, other, next + 1))
    });
    smaller.or(Some((number, unit, at + 1)))
}

/// What "and a half" or "point two five" adds, and its end.
fn fraction(message: &Message<'_>, at: usize) -> Option<(f64, usize)> {
    const PARTS: &[(f64, &str)] = &[
        (0.5, "and a half|1/2|and 1/2|and a 1/2|½"),
        (0.25, "and a quarter|1/4|and 1/4|and a 1/4|¼"),
        (0.75, "and three quarters|3/4|and 3/4|¾"),
    ];
    if message.is(at, "point") {
        let figures =
            (at + 1..at + MAX_WORDS).map_while(|next| position(message.word(next), SMALL).filter(|n| *n < 10));
        let figures: String = figures.map(|figure| figure.to_string()).collect();
        return (!figures.is_empty()).then_some((format!("0.{figures}").parse().ok()?, at + 1 + figures.len()));
    }
    PARTS.iter().find_map(|(part, phrases)| Some((*part, message.phrase(at, phrases)?)))
}

/// A currency's sign, name or code.
pub fn currency(message: &Message<'_>, at: usize) -> Option<Candidate> {
    let code = currency_of(message.word(at))?;
    let is_qualified = message.is(at.wrapping_sub(1), "canadian australian singapore zealand kong c a au ca nz hk")
        && message.tokens[at - 1].capital;
    Some(Candidate::new(at..at + 1, Shape::Currency, code).doubted(is_qualified))
}

/// The number that starts at `at`, and its end.
pub fn cardinal(message: &Message<'_>, at: usize) -> Option<(f64, usize)> {
    let (whole, end) = digits(message.word(at)).map(|number| (number, at + 1)).or_else(|| spelled(message, at))?;
    let (number, end) = fraction(message, end).map_or((whole, end), |(part, end)| (whole + part.copysign(whole), end));
    Some(with_scale(message, number, end))
}

/// A number that ends at `end`, times any "thousand" or "million" that follows, and the end of that.
fn with_scale(message: &Message<'_>, number: f64, end: usize) -> (f64, usize) {
    scale(message.word(end)).map_or((number, end), |by| (scaled(number, by), end + 1))
}

fn spelled(message: &Message<'_>, at: usize) -> Option<(f64, usize)> {
    let (mut total, mut group, mut end) = (0.0, 0.0_f64, at);
    for next in at..at + MAX_WORDS {
        let word = message.word(next);
        if let Some(part) = below_hundred(word) {
            let room = if part < 10.0 && group % 100.0 >= 20.0 { 10.0 } else { 100.0 };
            if group % room != 0.0 {
                break;
            }
            group += part;
        } else if let Some(by) = scale(word).filter(|_| group > 0.0) {
            (total, group) = if by <= 100.0 { (total, group * by) } else { (total + group * by, 0.0) };
        } else if next == at && word == "a" && scale(message.word(next + 1)).is_some() {
            group = 1.0;
        } else if word == "and" && next > at && scale(message.back(next, 1)).is_some() {
            continue;
        } else {
            break;
        }
        end = next + 1;
    }
    (end > at).then_some((total + group, end))
}

/// The ordinal that starts at `at`, and its end.
pub fn ordinal(message: &Message<'_>, at: usize) -> Option<(usize, usize)> {
    let word = message.word(at);
    let named = |word: &str| position(word, ORDINALS).map(|index| index + 1).or((word == "thirtieth").then_some(30));
    let compound = |tens: &str, ones: &str| Some(position(tens, TENS)? * 10 + 20 + named(ones).filter(|n| *n < 10)?);
    let suffixed = ["st", "nd", "rd", "th"].iter().find_map(|suffix| word.strip_suffix(suffix)?.parse().ok());
    let single = suffixed.or(named(word)).or(word.split_once('-').and_then(|(tens, ones)| compound(tens, ones)));
    single.map(|n| (n, at + 1)).or_else(|| Some((compound(word, message.word(at.checked_add(1)?))?, at + 2)))
}

/// The place of `word` in a list separated by spaces.
pub fn position(word: &str, list: &str) -> Option<usize> {
    list.split(' ').position(|other| other == word)
}

fn digits(word: &str) -> Option<f64> {
    let is_numeral = word.trim_start_matches(['-', '.']).starts_with(|c: char| c.is_ascii_digit());
    word.replace(',', "").parse().ok().filter(|number: &f64| is_numeral && number.is_finite())
}

fn below_hundred(word: &str) -> Option<f64> {
    let tens = |word| position(word, TENS).map(|index| index * 10 + 20);
    let compound = word.split_once('-').and_then(|(first, second)| Some(tens(first)? + position(second, SMALL)?));
    position(word, SMALL).or(tens(word)).or(compound).map(|number| number as f64)
}

fn scale(word: &str) -> Option<f64> {
    match word {
        "dozen" => Some(12.0),
        "hundred" => Some(100.0),
        "thousand" | "k" | "grand" => Some(1e3),
        "million" => Some(1e6),
        "lakh" => Some(1e5),
        "crore" => Some(1e7),
        "billion" | "bn" => Some(1e9),
        "trillion" => Some(1e12),
        _ => None,
    }
}

/// Rounds away the error of binary fractions, by which 1.1 thousand isn't 1100.
fn scaled(number: f64, by: f64) -> f64 {
    (number * by * 1e3).round() / 1e3
}

/// A number as JSON, whole where it can be.
pub fn json(number: f64) -> Value {
    if number.fract() == 0.0 && number.abs() <= MAX_EXACT { Value::from(number as i64) } else { Value::from(number) }
}
