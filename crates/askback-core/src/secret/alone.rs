//! Finds a short secret where it stands alone, and not where it is a part of some other word, number or date.

use std::cell::LazyCell;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::escapes;

/// A code of this many digits is rarely in a word by chance, so it is found in `code123456` too.
const RARE_DIGITS: usize = 6;

/// Numbers that are written in several groups of digits.
static GROUPED_NUMBER: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let pattern = r"(?x-u) \b (?:
        \d{4}-\d\d-\d\d (?: [t\x20] \d\d (?: :\d\d)+ (?: \.\d+)? z? )?  # 2027-01-02, with or without a time
        | \d\d?/\d\d?/\d{2,4} | \d{4}/\d\d?/\d\d?                       # other dates
        | \d\d? (?: :\d\d)+                                             # 12:30
        | \d{1,3} (?: ,\d{3})+ (?: \.\d+)?                              # 1,202.50
        | \d{1,3} (?: \.\d{3})* ,\d\d                                   # 1.202,50
        | \d+ (?: [.-]\d+)+                                             # 202.50, 10.0.202.1, 202-555-0100
    ) \b";
    Regex::new(pattern).ok()
});

/// Each place where `secret` stands alone in `text`, which is in lower case.
pub(super) fn find(text: &str, secret: &str) -> Vec<Range<usize>> {
    let numbers = LazyCell::new(|| grouped_numbers(text));
    let is_part_of_a_number = |place: &Range<usize>| {
        let number = numbers.get(numbers.partition_point(|number: &Range<usize>| number.end < place.end));
        number.is_some_and(|number| number.start <= place.start && number != place)
    };
    // Every start is tried, as places may overlap. The secret is short, so that is still linear.
    let starts = text.char_indices().map(|(start, _)| start).filter(|start| text[*start..].starts_with(secret));
    let places = starts.map(|start| start..start + secret.len());
    places.filter(|place| !is_part_of_a_word(text, place) && !is_part_of_a_number(place)).collect()
}

fn is_part_of_a_word(text: &str, place: &Range<usize>) -> bool {
    let secret = &text[place.clone()];
    let is_rare_code = secret.len() >= RARE_DIGITS && secret.bytes().all(|byte| byte.is_ascii_digit());
    // Letters that have no case, such as Chinese ones, are written without spaces and so join nothing.
    let joins = |letter: char| letter.is_ascii_digit() || (letter.is_lowercase() && !is_rare_code);
    (secret.starts_with(joins) && text[..place.start].ends_with(joins))
        || (secret.ends_with(joins) && text[place.end..].starts_with(joins))
        || escapes::is_first_digit(text, place.start)
}

fn grouped_numbers(text: &str) -> Vec<Range<usize>> {
    let numbers = GROUPED_NUMBER.iter().flat_map(|pattern| pattern.find_iter(text));
    // `[101,202]` is a list.
    let is_list = |number: &regex::Match| text[..number.start()].ends_with('[') && number.as_str().contains(',');
    numbers.filter(|number| !is_list(number)).map(|number| number.range()).collect()
}
