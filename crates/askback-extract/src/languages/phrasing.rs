//! Rewords a quote as the English parsers expect it, given that it is known to state a number, a date or a time.

use std::sync::LazyLock;

use regex::Regex;

use super::Language;
use crate::profile::Role;
use crate::tokens::{self, Token};

/// Each is a pattern and its replacement. They are applied in order, to words in lower case with one space between them.
type Rules = &'static [(&'static str, &'static str)];

const FOR_NUMBERS: Rules = &[
    (r"^(\d+) (?:euros |dollars |with |and )?(\d\d)$", "$1.$2"),
    (r"^(\d\d?):(\d\d)$", "$1 hour $2 minute"),
    (r"^(\d+) point (\d+)\b", "$1.$2"),
    (r"^(?:the )?(\d+)(?:st|nd|rd|th)\b", "$1"),
    (r"^x ?(\d+)$|^(\d+) ?x$", "$1$2"),
    (r"^(?:an?|a single|single|once)$", "1"),
    (r"^(?:both|a pair|pair|couple|double)$", "2"),
    (r"^(dozen|hundred|thousand|million)\b", "a $1"),
    (r"^half (?:a )?dozen", "6"),
    (r"^(?:a )?fortnight", "2 weeks"),
    (
        r"^(?:a )?(quarter|half)(?: of)?(?: an?)?[ -](hour|tonne|ton|kilo|kilogram|day|year|mile|litre|liter|meter)\b",
        "$1 of an $2",
    ),
    (r"^half of an ", "0.5 "),
    (r"^([a-z]+)-(second|minute|hour|day|night|week|month|year)\b", "$1 $2"),
];
/// Other languages put "next" after the day, and a full stop after its number.
const FOR_FOREIGN_DATES: Rules = &[
    (r"\b(\w+day|week|month|year) (next|last)\b", "$2 $1"),
    (r"\b(?:the|of the|of) (next|last)\b", "$1"),
    (r"^(?:the )?(\d\d?) \. ", "$1 "),
    (r"\b(\w+day|tomorrow) in (\w+) week", "$2 week from $1"),
    (r"\blast day in\b", "last day of"),
    (r"^day ", "the "),
    (r"\bof month\b", "of the month"),
    (r"\bof (\d{4})\b", "$1"),
];
const FOR_DATES: Rules = &[
    (r"^(\w+day )?(?:on |the |day )*(\d\d?)(?: \.)?( (?:at|to) .*)?$", "${1}the ${2}th$3"),
    (r"\b(weeks?) (?:on )?(\w+day|tomorrow)\b", "$1 from $2"),
    (r"^(?:the )?((?:twenty |thirty )?[a-z-]+(?:st|nd|rd|th))$", "on the $1"),
    (r"\b(?:month end|month-end|eom|end of month)\b", "end of the month"),
    (r"\b(?:year end|year-end|eoy|end of year)\b", "end of the year"),
    (r"^end (\w+)$", "end of $1"),
    (r"\b(?:tomoro|tomoz|tomo|tmw|2moro|2morrow)\b", "tomorrow"),
    (r"\byday\b", "yesterday"),
    (r"\btonite\b", "tonight"),
    (r"\bnew year ?'?s (?:day)?$", "1 january"),
    (r"\bnew year ?'?s eve\b", "31 december"),
    (r"\b(?:christmas|xmas) eve\b", "24 december"),
    (r"\b(?:christmas|xmas)(?: day)?$", "25 december"),
    (r"^(sat|sun)\b", "on $1"),
    (r"^last night$", "yesterday"),
];
const FOR_FOREIGN_TIMES: Rules = &[
    (r"\b(\d\d?) (?:h|hour)\b", "$1 o'clock"),
    (r"\bh (\d)", "at $1"),
    (r"\b(\d\d?) and 3 4th\b", "$1:45"),
    (r"^(?:a )?(5|10|15|20|25) (?:for|to) (?:the )?(\d\d?)\b", "$1 before $2"),
    (r"\bnoon (and|less)\b", "12 $1"),
    (r"\b(\d\d?)(?: o'clock)? and a (half|quarter)\b", "$2 past $1"),
    (r"\b(\d\d?)(?: o'clock)? less a quarter\b", "quarter to $1"),
    (r"\b(\d\d?)(?: o'clock)? less (\d\d?)\b", "$2 before $1"),
    (r"\b(\d\d?) (?:o'clock|and|o'clock and) (\d\d)\b", "$1:$2"),
    (r"\b(?:to|to the|at the) (noon|midnight)", "at $1"),
    (
        r"(day|morrow|night|th|\d{4}|uary|march|april|may|june|july|august|ber) (?:to|hour) (\d|half|quarter)",
        "$1 at $2",
    ),
];
const FOR_TIMES: Rules = &[
    (r"^(5|10|20|25|five|ten|twenty|twenty-five) to\b", "$1 before"),
    (r"\bhalf (\d\d?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)\b", "half past $1"),
    (r"(^|at )([01]?\d|2[0-3])\.?([0-5]\d)( h| hrs| hours)?$", "$1$2:$3"),
    (r"\b(\d\d?)\.([0-5]\d)\b", "$1:$2"),
];
const FOR_TIMES_ALONE: Rules = &[(r"^(?:at |to |from |until |till |by )?(\S+(?: \S+)?)$", "at $1")];

/// `quote` in the words that the parsers know for a value of this `role`. It is in `language`, or else in English.
pub fn in_plain_english(quote: &str, language: Option<&Language>, role: Role) -> String {
    static COMPILED: LazyLock<[Vec<(Regex, &str)>; 6]> = LazyLock::new(|| {
        let compile =
            |(pattern, into): &(&str, &'static str)| (Regex::new(pattern).expect("the pattern is valid"), *into);
        [FOR_NUMBERS, FOR_FOREIGN_DATES, FOR_DATES, FOR_FOREIGN_TIMES, FOR_TIMES, FOR_TIMES_ALONE]
            .map(|rules| rules.iter().map(compile).collect())
    });
    let [numbers, foreign_dates, dates, foreign_times, times, times_alone] = &*COMPILED;
    let (has_day, has_hour) =
        (matches!(role, Role::Date | Role::DateTime), matches!(role, Role::Time | Role::DateTime));
    let applying = [
        (numbers, role == Role::Number),
        (foreign_dates, has_day && language.is_some()),
        (dates, has_day),
        (foreign_times, has_hour && language.is_some()),
        (times, has_hour),
        (times_alone, role == Role::Time),
    ];
    let tokens = match language {
        // With no last full stop, "14.2" is a date only where one is expected.
        Some(language) if role == Role::Date && quote.parse::<f64>().is_ok() => {
            language.gloss(&format!("{quote}."), true)
        }
        Some(language) => language.gloss(quote, true),
        None => tokens::split(quote),
    };
    let words = in_words(&tokens);
    let rules = applying.into_iter().filter(|(_, applies)| *applies).flat_map(|(rules, _)| rules);
    rules.fold(words, |words, (pattern, into)| pattern.replace(&words, *into).into_owned())
}

/// The words of `tokens`, in lower case and with one space between them.
pub fn in_words(tokens: &[Token]) -> String {
    tokens.iter().map(|token| token.word.as_str()).collect::<Vec<_>>().join(" ")
}
