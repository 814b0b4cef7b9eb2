//! The way that people write an order's lines: "3 bolts at 2.50, and 5 x nuts @ 2 each".

use std::sync::LazyLock;

use regex::Regex;

use crate::{
    text::{is_one_of, words_of},
    toolset::{Ask, Field},
    value::Kind,
};

/// After one of these, a number is a size and not a count.
const UNITS: &str = "mm cm m km in inch inches ft g kg t ml l w v a gb tb hour hours day days of";

static LINE: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(r"(?i)^(?:yes\W+)?(\d+)\s*x?\s+([^\d\s].*?)\s+(?:at|@)\s*[$€£]?(\d[\d.,]*?)(?:\s+each|\s+apiece)?[.!]?$")
        .ok()
});
static JOINT: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(r"(?:,? and |[,;] |\n)\s*(\d)").ok());

/// For each line in `text`, its count, name and price with their columns. None unless all of the text is such lines.
pub(super) fn lines<'f, 't>(field: &'f Field, text: &'t str) -> Option<Vec<[(&'f Field, &'t str); 3]>> {
    let only = |is_it: &dyn Fn(&Field) -> bool| {
        let mut columns =
            field.columns.iter().filter(|column| column.ask != Ask::Never && !column.list && is_it(column));
        columns.next().filter(|_| columns.next().is_none())
    };
    let is_number_called = |column: &Field, names: &str| {
        matches!(column.kind, Kind::Integer | Kind::Number)
            && words_of(&column.title).iter().any(|it| is_one_of(it, names))
    };
    let count = only(&|column| is_number_called(column, "quantity qty count units"))?;
    let price = only(&|column| is_number_called(column, "price rate cost"))?;
    let name = field.columns.iter().find(|column| column.takes_any_text() || column.lookup.is_some())?;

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
