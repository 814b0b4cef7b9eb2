//! Reads numbers as people type them, and refuses those that can be read in two ways or can't be kept whole.

use serde_json::{Number, Value};

use super::{Invalid, Kind, decimal::Decimal};

/// Below this, a float holds every whole number exactly.
const EXACT: f64 = 9_007_199_254_740_992.0;
/// The digits between two thousands separators.
const GROUP: usize = 3;

/// The number that `raw` stands for. A whole number comes back as an integer, so that 3.0 is 3.
pub(super) fn read(kind: Kind, raw: &Value) -> Result<Number, Invalid> {
    let no_number = if kind == Kind::Integer { Invalid::NotAWholeNumber } else { Invalid::NotANumber };
    match raw {
        Value::Number(number) if kind == Kind::Integer && may_be_rounded(number) => Err(Invalid::RoundedNumber),
        Value::Number(number) => match number.as_f64().filter(|_| number.is_f64() && !may_be_rounded(number)) {
            Some(float) if float.fract() == 0.0 => Ok((float as i64).into()),
            Some(_) if kind == Kind::Integer => Err(no_number),
            _ => Ok(number.clone()),
        },
        Value::String(text) if has_unclear_point(kind, text.trim()) => Err(Invalid::UnclearPoint),
        Value::String(text) => match without_thousands(text.trim()).and_then(|text| Decimal::parse(&text)) {
            Some(number) if kind == Kind::Number => {
                number.to_integer().or_else(|| number.to_float()).ok_or(Invalid::TooManyDigits)
            }
            Some(number) if number.is_whole() => number.to_integer().ok_or(Invalid::TooManyDigits),
            _ => Err(no_number),
        },
        _ => Err(no_number),
    }
}

/// Whether `number` is a float so large that it stands for several whole numbers.
pub(super) fn may_be_rounded(number: &Number) -> bool {
    number.is_f64() && number.as_f64().is_some_and(|float| float.abs() >= EXACT)
}

/// In much of the world, 12.000 is twelve thousand.
///
/// Where decimals are allowed, 1.125 is taken for one: a form that shows that value sends it back as this very text.
/// But no decimal needs the last zero of 1.500 or 1.250.
fn has_unclear_point(kind: Kind, text: &str) -> bool {
    has_thousands_point(text) && (kind == Kind::Integer || text.ends_with('0'))
}

fn has_thousands_point(text: &str) -> bool {
    let parts = text.trim_start_matches(['-', '+']).split_once('.');
    parts.is_some_and(|(first, last)| is_first_group(first) && is_group(last))
}

/// "12,500.5" without its comma. "12,5" may be a decimal or a slip, so it is no number.
fn without_thousands(text: &str) -> Option<String> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let Some((first, rest)) = whole.trim_start_matches(['-', '+']).split_once(',') else {
        return Some(text.to_owned());
    };
    let is_grouped = is_first_group(first) && rest.split(',').all(is_group);
    (is_grouped && !fraction.contains(',')).then(|| text.replace(',', ""))
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_first_group(text: &str) -> bool {
    is_digits(text) && text.len() <= GROUP && !text.starts_with('0')
}

fn is_group(text: &str) -> bool {
    is_digits(text) && text.len() == GROUP
}

/// What the commas are that stand between digits in a typed list.
#[derive(PartialEq)]
pub(super) enum Commas {
    /// Each one ends an item, as in `1,2,3`.
    EndItems,
    /// Each one marks thousands, as in `1,000, 2,500`.
    MarkThousands,
    /// They could be read either way, as in `101,102,103`.
    Unclear,
}

/// Judges the commas in `parts`: the pieces of a list between its sure separators, such as line breaks.
pub(super) fn commas_in(kind: Kind, parts: &[&str]) -> Commas {
    let groups: Vec<_> = parts.iter().flat_map(|part| groups_after_commas(part)).collect();
    if groups.is_empty() {
        let may_be_one_number = |part: &&str| match kind {
            Kind::Integer => has_padded_group(part),
            Kind::Number => has_padded_group(part) || may_have_decimal_comma(part),
            _ => false,
        };
        return if parts.iter().any(may_be_one_number) { Commas::Unclear } else { Commas::EndItems };
    }
    // Nobody writes an item as `000` beside an item `1`.
    let has_sure_thousands = groups.iter().any(|(before, group)| before.len() < GROUP && group.starts_with('0'));
    let has_sure_separators = parts.len() > 1;
    match kind {
        Kind::Integer | Kind::Number => {
            let is_one_number = |part: &&str| without_thousands(part).is_some();
            let is_clear = has_sure_thousands && has_sure_separators && parts.iter().all(is_one_number);
            if is_clear { Commas::MarkThousands } else { Commas::Unclear }
        }
        // Codes such as `101,102,103` are no one text, but `$1,000` and `1,500 nails, 2 hammers` must not be cut.
        _ if has_sure_thousands || has_sure_separators => Commas::Unclear,
        _ => Commas::EndItems,
    }
}

/// The digits before and after each comma that could mark thousands.
fn groups_after_commas(text: &str) -> Vec<(&str, &str)> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let pieces: Vec<&str> = text.split(',').collect();
    let mut found = Vec::new();
    for (left, right) in pieces.iter().zip(&pieces[1..]) {
        let (rest, before) = left.split_at(left.trim_end_matches(is_digit).len());
        let after = &right[..right.len() - right.trim_start_matches(is_digit).len()];
        let is_fraction_or_code = rest.ends_with(|letter: char| letter == '.' || letter.is_alphabetic());
        if is_first_group(before) && is_group(after) && !is_fraction_or_code {
            found.push((before, after));
        }
    }
    found
}

/// `1,00,000` is one number in India, and `1000,000` is a slip.
fn has_padded_group(text: &str) -> bool {
    let is_padded = |group: &str| is_digits(group) && group.len() > 1 && group.starts_with('0');
    !text.starts_with('0') && text.split(',').any(is_padded)
}

/// `1,5` and `1.234,56` are each one number in much of the world.
fn may_have_decimal_comma(text: &str) -> bool {
    let parts = text.trim_start_matches(['-', '+']).split_once(',');
    parts.is_some_and(|(whole, fraction)| (is_digits(whole) || has_thousands_point(whole)) && is_digits(fraction))
}
