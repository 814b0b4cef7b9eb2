//! Numbers, dates and times in digits as continental Europe and Latin America write them.

use std::sync::LazyLock;

use jiff::civil::Date;
use regex::{Captures, Regex};

type Rewrite = fn(&Captures<'_>) -> Option<String>;

/// The first that fits is taken.
const NOTATIONS: [(&str, Rewrite); 8] = [
    (r"(?<day>\d{1,2})[-./](?<month>\d{1,2})[-./](?<year>20\d\d|\d\d)\b", date),
    (r"(?<day>\d{1,2})\.(?<month>\d{1,2})\.\B", date),
    (r"(?<day>\d{1,2})/(?<month>\d{1,2})\b", date),
    (r"(?i)(?<hour>[01]?\d|2[0-3]) ?h ?(?<minute>[0-5]\d)\b", time),
    (r"(?<place>\d+)(?:\.?[ºª]|er\b|e\b|ème\b|eme\b)", ordinal),
    (r"(?<whole>-?[1-9]\d{0,2}(?:[. \u{a0}\u{202f}]\d{3})+)(?:,(?<fraction>\d+))?\b", number),
    (r"(?<whole>-?\d+),(?<fraction>\d+)", number),
    (r"(?<whole>\d+) ?€ ?(?<fraction>\d\d)\b", number),
];

static PATTERNS: LazyLock<Vec<(Regex, Rewrite)>> = LazyLock::new(|| {
    let compile = |(pattern, rewrite): (&str, _)| {
        (Regex::new(&format!("^{}", pattern.replace(r"\d", "[0-9]"))).expect("the pattern is valid"), rewrite)
    };
    NOTATIONS.into_iter().map(compile).collect()
});

/// The length of the notation that `text` opens with, and the same in English.
pub fn read(text: &str) -> Option<(usize, String)> {
    if !text.trim_start_matches('-').starts_with(|letter: char| letter.is_ascii_digit()) {
        return None;
    }
    PATTERNS.iter().find_map(|(pattern, rewrite)| {
        let parts = pattern.captures(text)?;
        // "5,10,20" is a list.
        let goes_on = matches!(text.as_bytes()[parts[0].len()..], [b',', b'0'..=b'9', ..]);
        Some((parts[0].len(), rewrite(&parts).filter(|_| !goes_on)?))
    })
}

fn date(parts: &Captures<'_>) -> Option<String> {
    const LEAP_YEAR: i16 = 2000;
    let day = Date::new(LEAP_YEAR, parts["month"].parse().ok()?, parts["day"].parse().ok()?).ok()?;
    let year = parts.name("year").map(|year| format!(" 20{}", &year.as_str()[year.len() - 2..]));
    Some(format!("{}{}", day.strftime("%-d %B"), year.unwrap_or_default()).to_lowercase())
}

fn time(parts: &Captures<'_>) -> Option<String> {
    Some(format!("{}:{}", &parts["hour"], &parts["minute"]))
}

fn ordinal(parts: &Captures<'_>) -> Option<String> {
    Some(format!("{}th", &parts["place"]))
}

fn number(parts: &Captures<'_>) -> Option<String> {
    let whole: String = parts["whole"].chars().filter(|letter| letter.is_ascii_digit() || *letter == '-').collect();
    Some(match parts.name("fraction") {
        // A last zero keeps 1,250 from looking like the English for a thousand and more.
        Some(fraction) if fraction.len() == 3 => format!("{whole}.{}0", fraction.as_str()),
        Some(fraction) => format!("{whole}.{}", fraction.as_str()),
        None => whole,
    })
}
