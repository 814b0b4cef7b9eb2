//! The way that people write an order's lines: "3 bolts at 2.50, and 5 x nuts @ 2 each".

use std::sync::LazyLock;

use regex::Regex;

use super::naming;
use crate::{
    text::{is_one_of, words_of},
    toolset::Field,
};

/// After one of these, a number is a size and not a count.
const UNITS: &str = "mm cm m km in inch inches ft g kg t ml l w v a gb tb hour hours day days of";
/// Words that stand for a thing, or deny it, and so are no name.
const NO_NAME: &str = "it that this them those one another more same both all don't never";

static LINE: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(r"(?i)^(?:yes\W+)?(\d+)\s*x?\s+([^\d\s].*?)\s+(?:at|@)\s*[$€£]?(\d[\d.,]*?)(?:\s+each|\s+apiece)?[.!]?$")
        .ok()
});
static LINE_WITHOUT_COUNT: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let opening = r"(?:(?:yes|and|also|add|an?)\W+)*";
    Regex::new(&format!(r"(?i)^{opening}([^\d\s][^,;]*?)\s+(?:at|@|for)\s*[$€£]?(\d[\d.,]*?)(?:\s+each)?[.!]?$")).ok()
});
static JOINT: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(r"(?:,? and |[,;] |\n)\s*(\d)").ok());

/// For each line in `text`, its count, name and price with their columns. None unless all of the text is such lines.
pub(super) fn lines<'f, 't>(field: &'f Field, text: &'t str) -> Option<Vec<[(&'f Field, &'t str); 3]>> {
    let (count, name, price) = (number_called(field, "quantity qty count units")?, name(field)?, price(field)?);

    let (mut parts, mut start) = (Vec::new(), 0);
    for joint in JOINT.as_ref()?.captures_iter(text) {
        parts.push(&text[start..joint.get(0)?.start()]);
        start = joint.get(1)?.start();
    }
    parts.push(&text[start..]);
    let line = |part: &&'t str| {
        let (_, [number, words, amount]) = LINE.as_ref()?.captures(part.trim())?.extract();
        let is_a_size = words_of(words).first().is_some_and(|word| is_one_of(word, UNITS));
        (!is_a_size).then_some([(count, number), (name, words), (price, amount)])
    };
    parts
        .iter()
        .filter(|part| words_of(part) != ["yes"])
        .map(line)
        .collect::<Option<Vec<_>>>()
        .filter(|all| !all.is_empty())
}

/// The name and the price of "a lamp for 30", with their columns.
pub(super) fn line_without_count<'f, 't>(field: &'f Field, text: &'t str) -> Option<[(&'f Field, &'t str); 2]> {
    let (_, [words, amount]) = LINE_WITHOUT_COUNT.as_ref()?.captures(text.trim())?.extract();
    let is_a_name = !words_of(words).iter().any(|word| is_one_of(word, NO_NAME) || word == "yes");
    (is_a_name && !words.contains(char::is_numeric)).then_some([(name(field)?, words), (price(field)?, amount)])
}

fn name(field: &Field) -> Option<&Field> {
    field.columns.iter().find(|column| column.takes_any_text() || column.lookup.is_some())
}

fn price(field: &Field) -> Option<&Field> {
    number_called(field, "price rate cost")
}

/// The one column of numbers that has one of `names` in its title.
fn number_called<'f>(field: &'f Field, names: &str) -> Option<&'f Field> {
    naming::only_number_column(field, |column| {
        !column.list && words_of(&column.title).iter().any(|word| is_one_of(word, names))
    })
}
