//! Numerals as much of the world writes them: `1.500,50`, `1'250.50`, `1,00,000`, and for money `1 500` and `99,50`.

use std::sync::LazyLock;

use regex::Regex;

use crate::english::currency_of;
use crate::message::Message;

/// Each has the groups `whole` and `fraction`, and says whether it is one number only beside a currency.
const STYLES: [(&str, bool); 7] = [
    (r"(?<whole>[1-9][0-9]{0,2}(?:\.[0-9]{3})+),(?<fraction>[0-9]{1,2})", false),
    (r"(?<whole>[1-9][0-9]{0,2}(?:['’][0-9]{3})+)(?:[.,](?<fraction>[0-9]{1,2}))?", false),
    (r"(?<whole>[1-9][0-9]{0,2}(?:[\u{202f}\u{2009}][0-9]{3})+)(?:[.,](?<fraction>[0-9]{1,2}))?", false),
    (r"(?<whole>[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3})(?:\.(?<fraction>[0-9]{1,2}))?", true),
    (r"(?<whole>[1-9][0-9]{0,2}(?:\.[0-9]{3}){2,})", true),
    (r"(?<whole>[1-9][0-9]{0,2}(?:[ \u{a0}][0-9]{3})+)(?:[.,](?<fraction>[0-9]{1,2}))?", true),
    (r"(?<whole>[0-9]+),(?<fraction>[0-9]{1,2})", true),
];
/// No such numeral is longer, so a float holds every digit of it.
const MOST_DIGITS: usize = 15;
/// How many tokens are looked at. A numeral of [`MOST_DIGITS`] has fewer.
const MOST_TOKENS: usize = 16;

static PATTERNS: LazyLock<Vec<(Regex, bool)>> = LazyLock::new(|| {
    let compile = |(style, is_for_money)| Some((Regex::new(&format!("^{style}")).ok()?, is_for_money));
    STYLES.into_iter().filter_map(compile).collect()
});

/// A numeral in one of these styles.
pub struct Numeral {
    pub number: f64,
    /// The token after it.
    pub end: usize,
    /// Its space may part two numbers, as in "invoice 12 300 EUR" and "5 100 EUR vouchers".
    pub may_be_two: bool,
}

/// The numeral that starts at `at`. `follows_currency` says that a currency's sign or code stands before it.
pub fn read(message: &Message<'_>, at: usize, follows_currency: bool) -> Option<Numeral> {
    let first = message.tokens.get(at).filter(|token| token.is_numeric())?;
    let tokens = &message.tokens[at..message.tokens.len().min(at + MOST_TOKENS)];
    let text = &message.text[first.bytes.start..tokens.last()?.bytes.end];
    let is_comma_and_digit = |pair: &[u8]| matches!(pair, [b',', b'0'..=b'9', ..]);
    // "5,10,20 EUR" is a list.
    if matches!(message.text.as_bytes()[..first.bytes.start], [.., b'0'..=b'9', b',']) {
        return None;
    }
    PATTERNS.iter().find_map(|(pattern, is_for_money)| {
        let found = pattern.captures(text).filter(|found| !is_comma_and_digit(&text.as_bytes()[found[0].len()..]))?;
        let end = at + 1 + tokens.iter().position(|token| token.bytes.end == first.bytes.start + found[0].len())?;
        let precedes_currency = currency_of(message.word(message.skip(end, "k thousand million"))).is_some();
        let whole: String = found["whole"].chars().filter(char::is_ascii_digit).collect();
        let fraction = found.name("fraction").map_or("", |fraction| fraction.as_str());
        if (*is_for_money && !follows_currency && !precedes_currency) || whole.len() + fraction.len() > MOST_DIGITS {
            return None;
        }
        let may_be_two = found["whole"].split_once([' ', '\u{a0}']).is_some_and(|(_, rest)| {
            let before = if follows_currency { None } else { message.tokens.get(at.wrapping_sub(1)) };
            let after = message.tokens.get(end + usize::from(precedes_currency));
            let is_beside_noun = before.is_some_and(|word| !word.is_padding() && !word.is_verb())
                || after.is_some_and(|word| !word.is_padding());
            is_beside_noun && !rest.starts_with('0')
        });
        Some(Numeral { number: format!("{whole}.{fraction}").parse().ok()?, end, may_be_two })
    })
}
