//! Which table, rows and column some words speak of, and what value they give.

use serde_json::Value;

use super::{super::CallStatus, TableStatus, commands::words_in};
use crate::{
    language::Language,
    messages,
    text::{Word, is_one_of, singular, words_of},
    toolset::{Ask, Field},
    value::Kind,
};

const ORDINALS: [&str; 5] = ["first", "second", "third", "fourth", "fifth"];
/// Words between what is to change and its new value.
const LINKS: &str = "is are to should be must was were at of in for";

/// The table that the words speak of, and the place of the word for one of its rows.
pub(super) fn table_named<'a>(
    status: &CallStatus<'a>,
    said: &[Word],
    language: Language,
) -> Option<(&'a Field, usize)> {
    let by_own_name = tables(status).find_map(|field| {
        let own = [messages::row_title(field, language), field.title.clone()].map(|title| words_of(&title).pop());
        Some((field, said.iter().position(|(word, _)| own.iter().flatten().any(|own| own == word))?))
    });
    let nouns = words_in(language, "words-row");
    let is_noun = |(word, _): &Word| nouns.contains(word) || nouns.contains(&singular(word));
    by_own_name.or_else(|| Some((only_table(status)?, said.iter().position(is_noun)?)))
}

fn tables<'a>(status: &CallStatus<'a>) -> impl Iterator<Item = &'a Field> {
    status.askable().filter(|one| one.table.is_some()).map(|one| one.field)
}

pub(super) fn only_table<'a>(status: &CallStatus<'a>) -> Option<&'a Field> {
    tables(status).next().filter(|_| tables(status).count() == 1)
}

/// The rows of "line 2", "lines 1 and 3" or "the last line", from 0, and the place after those words.
pub(super) fn rows_by_place(said: &[Word], noun: usize, count: usize) -> Option<(Vec<usize>, usize)> {
    let number_at = |at: usize| said.get(at)?.0.parse::<usize>().ok()?.checked_sub(1);
    let first = (noun + 1..said.len()).find(|at| !is_one_of(&said[*at].0, "number no nr"));
    if let Some((row, at)) = first.and_then(|at| Some((number_at(at)?, at))) {
        let (mut rows, mut end) = (vec![row], at + 1);
        // In "line 1, 5", the second number may be a value.
        let is_plural = singular(&said[noun].0) != said[noun].0;
        loop {
            let joints =
                said[end..].iter().take(2).take_while(|(word, _)| word == "and" || *word == said[noun].0).count();
            let Some(row) = number_at(end + joints).filter(|_| joints > 0 || is_plural) else {
                return Some((rows, end));
            };
            rows.push(row);
            end += joints + 1;
        }
    }
    let (before, _) = said.get(noun.checked_sub(1)?)?;
    let last = count.checked_sub(1).filter(|_| before == "last");
    Some((vec![ORDINALS.iter().position(|ordinal| ordinal == before).or(last)?], noun + 1))
}

/// The rows that hold the first text which the words name, as in "the nuts", and the place after it.
pub(super) fn rows_by_content(table: &TableStatus<'_>, said: &[Word]) -> Option<(Vec<usize>, usize)> {
    // What follows "to" is a new value.
    let naming: Vec<_> = said.iter().take_while(|(word, _)| word != "to").map(|(word, _)| singular(word)).collect();
    let mentions = table.cells().filter_map(|(row, cell)| {
        let text: Vec<_> =
            words_of(cell.shown.as_ref().and_then(Value::as_str)?).iter().map(|it| singular(it)).collect();
        let start = naming.windows(text.len().max(1)).position(|words| words == text)?;
        Some(((start, std::cmp::Reverse(text.len())), row))
    });
    let mentions: Vec<_> = mentions.collect();
    let first = mentions.iter().map(|(place, _)| *place).min()?;
    let rows = mentions.iter().filter(|(place, _)| *place == first).map(|(_, row)| *row);
    Some((rows.collect(), first.0 + first.1.0))
}

/// As [`rows_by_content`], if the rest of `text` only gives those rows a number: "the desk is 40".
pub(super) fn restated(table: &TableStatus<'_>, said: &[Word], text: &str) -> Option<(Vec<usize>, usize)> {
    let is_verb = |(word, _): &Word| is_one_of(word, "is are was were");
    // Most replies have no such word, and need no look at every cell.
    if !said.iter().any(is_verb) {
        return None;
    }
    let (rows, end) = rows_by_content(table, said)?;
    let is_a_statement = is_verb(said.get(end)?);
    let typed = new_value(text, &said[end..]).filter(|_| is_a_statement)?;
    (typed.contains(char::is_numeric) && !typed.contains(char::is_alphabetic)).then_some((rows, end))
}

/// The one column of numbers that `fits`, of those that a user can fill.
pub(super) fn only_number_column(field: &Field, fits: impl Fn(&Field) -> bool) -> Option<&Field> {
    let is_number = |column: &&Field| column.ask != Ask::Never && matches!(column.kind, Kind::Integer | Kind::Number);
    let mut columns = field.columns.iter().filter(is_number).filter(|column| fits(column));
    columns.next().filter(|_| columns.next().is_none())
}

/// The column whose title comes first in the words, and the place after it.
pub(super) fn column_named<'a>(field: &'a Field, said: &[Word]) -> Option<(&'a Field, usize)> {
    let place_of = |column: &'a Field| {
        let title = words_of(&column.title);
        let is_title =
            |words: &[Word]| words.iter().map(|(word, _)| singular(word)).eq(title.iter().map(|it| singular(it)));
        let start = said.windows(title.len().max(1)).position(is_title)?;
        Some((start, column, start + title.len()))
    };
    let named = field.columns.iter().filter(|column| column.ask != Ask::Never).filter_map(place_of);
    named.min_by_key(|(start, ..)| *start).map(|(_, column, end)| (column, end))
}

/// All of `text` from the first word of `rest` that links nothing. A sign or a quotation mark before that is kept.
pub(super) fn new_value<'t>(text: &'t str, rest: &[Word]) -> Option<&'t str> {
    let (word, bytes) = rest.iter().find(|(word, _)| !is_one_of(word, LINKS))?;
    let start = text[..bytes.start].trim_end_matches(|letter: char| !letter.is_whitespace() && !":=".contains(letter));
    let typed = text[start.len()..].trim().trim_end_matches(['.', '!']).trim_matches(['"', '\u{201c}', '\u{201d}']);
    (!is_one_of(word, "wrong incorrect please")).then_some(typed)
}
