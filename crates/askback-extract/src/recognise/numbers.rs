//! Numbers in digits or words, ordinals, money and units.

use serde_json::Value;

use super::{Candidate, Shape};
use crate::english::{currency_of, unit_of};
use crate::scene::Message;

const SMALL: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen \
    sixteen seventeen eighteen nineteen";
const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
const ORDINALS: &str = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth \
    fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth";
/// The most words that one number takes.
const MAX_WORDS: usize = 16;
/// Beyond this, a float no longer holds every whole number.
const MAX_EXACT: f64 = 9e15;

/// A number with the currency or the unit beside it.
pub fn amount(message: &Message<'_>, at: usize) -> Option<Candidate> {
    let is_signed = currency_of(message.word(at)).is_some() && !message.word(at).ends_with('s');
    let start = at + usize::from(is_signed);
    let (mut number, mut end) = cardinal(message, start)?;
    if message.word(end) == "m" && (is_signed || currency_of(message.word(end + 1)).is_some()) {
        (number, end) = (scaled(number, 1e6), end + 1);
    }
    if message.is(at.wrapping_sub(1), "minus negative") {
        return Some(Candidate::new(at - 1..end, Shape::Number, json(-number)));
    }
    let is_titled = |at: usize| message.tokens.get(at).is_some_and(|token| token.capital && !token.opens_sentence);
    if !is_signed && is_titled(at) && is_titled(at.wrapping_sub(1)) {
        return None;
    }
    let is_named = currency_of(message.word(end)).is_some();
    let is_money = is_signed || is_named;
    let unit = unit_of(message.word(end)).filter(|_| !is_money);
    let is_pronoun = message.word(at) == "one"
        && end == at + 1
        && (message.is(at.wrapping_sub(1), "the this that which another last new good")
            || ordinal(message, at.wrapping_sub(1)).is_some()
            || message.is(end, "way of that in"));
    if is_pronoun {
        return None;
    }
    // In much of the world 1.500 is fifteen hundred.
    let may_be_grouped = message.word(start).split_once('.').is_some_and(|(a, b)| a != "0" && b.len() == 3 && is_money);
    let touches = |mark: usize, digits: usize| {
        message.is(mark, ",")
            && message.tokens.get(digits).is_some_and(|token| token.is_numeric())
            && !message.slice(&(mark.saturating_sub(1)..(mark + 2).min(message.tokens.len()))).contains(' ')
    };
    let has_comma = touches(end, end + 1) || touches(start.wrapping_sub(1), start.wrapping_sub(2));
    let shape = if is_money { Shape::Money } else { Shape::Number };
    let candidate = Candidate::new(at..end + usize::from(is_named || unit.is_some()), shape, json(number));
    Some(Candidate { unit, ..candidate }.doubted(may_be_grouped || has_comma || number.abs() > MAX_EXACT))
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
    if let Some(number) = digits(message.word(at)) {
        return Some(scale(message.word(at + 1)).map_or((number, at + 1), |by| (scaled(number, by), at + 2)));
    }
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
        "billion" | "bn" => Some(1e9),
        _ => None,
    }
}

/// Rounds away the error of binary fractions, by which 1.1 thousand isn't 1100.
fn scaled(number: f64, by: f64) -> f64 {
    (number * by * 1e3).round() / 1e3
}

fn json(number: f64) -> Value {
    if number.fract() == 0.0 && number.abs() <= MAX_EXACT { Value::from(number as i64) } else { Value::from(number) }
}
