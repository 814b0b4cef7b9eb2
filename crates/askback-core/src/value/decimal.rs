//! A number as it was written, digit for digit, and whether a JSON value can hold it.

use serde_json::Number;

/// The most digits of a 64-bit integer.
const MOST_WHOLE_DIGITS: usize = 20;
/// No float needs more digits than this to be told from its neighbours.
const MOST_FLOAT_DIGITS: usize = 17;

/// The number `digits` × 10 ^ `exponent`.
#[derive(PartialEq)]
pub(super) struct Decimal {
    is_negative: bool,
    /// With no zero at either end. Empty for zero.
    digits: String,
    exponent: i64,
}

impl Decimal {
    /// Reads `12`, `-0.5`, `+.5` or `1.2e6`.
    pub fn parse(text: &str) -> Option<Self> {
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let unsigned = mantissa.strip_prefix(['-', '+']).unwrap_or(mantissa);
        let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        let written = [whole, fraction].concat();
        if written.is_empty() || !written.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let final_zeros = written.len() - written.trim_end_matches('0').len();
        let exponent = i64::from(exponent.parse::<i32>().ok()?) + final_zeros as i64 - fraction.len() as i64;
        Some(match written.trim_matches('0') {
            "" => Self { is_negative: false, digits: String::new(), exponent: 0 },
            digits => Self { is_negative: mantissa.starts_with('-'), digits: digits.to_owned(), exponent },
        })
    }

    pub fn is_whole(&self) -> bool {
        self.exponent >= 0
    }

    /// How many digits stand before its decimal point.
    pub fn whole_digits(&self) -> usize {
        usize::try_from(self.digits.len() as i64 + self.exponent).unwrap_or(0)
    }

    /// The integer that it equals, if that fits in 64 bits.
    pub fn to_integer(&self) -> Option<Number> {
        if !self.is_whole() || self.whole_digits() > MOST_WHOLE_DIGITS {
            return None;
        }
        let size: i128 = format!("0{}{}", self.digits, "0".repeat(self.exponent as usize)).parse().ok()?;
        Number::from_i128(if self.is_negative { -size } else { size })
    }

    /// The float that has the same digits, if one does.
    pub fn to_float(&self) -> Option<Number> {
        let sign = if self.is_negative { "-" } else { "" };
        let float: f64 = format!("{sign}0{}e{}", self.digits, self.exponent).parse().ok()?;
        let is_written = |text: String| Self::parse(&text).as_ref() == Some(self);
        // Some programs print a float with all 17 digits, as in 0.10000000000000001. That is still the float.
        let is_printed_in_full = || !self.is_whole() && is_written(format!("{float:.*e}", MOST_FLOAT_DIGITS - 1));
        // A float half way between two shortest spellings is printed with one by Rust, and the other by most JSON writers.
        let is_shortest = |number: &Number| is_written(number.to_string()) || is_written(format!("{float:e}"));
        Number::from_f64(float).filter(|number| is_shortest(number) || is_printed_in_full())
    }
}

/// The JSON number that `text` spells, if one can hold all of its digits. A whole number comes back as an integer.
pub fn exact_number(text: &str) -> Option<Number> {
    let decimal = Decimal::parse(text)?;
    decimal.to_integer().or_else(|| decimal.to_float())
}
