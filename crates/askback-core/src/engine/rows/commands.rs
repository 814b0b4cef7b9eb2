//! "Remove line 2", "change the price in line 1 to 5" and "add a line". The table is shown again after each.

use super::{
    super::{CallStatus, Merged, guessing, notation, status::FieldStatus},
    Draft,
    entries::{Asked, asked},
};
use crate::{
    call::{Call, Medium, Notice, Topic},
    language::Language,
    messages,
    question::Question,
    text::{Word, is_one_of, words_of, words_with_places},
    toolset::{Ask, Field},
};

const ORDINALS: [&str; 5] = ["first", "second", "third", "fourth", "fifth"];
/// Words between what is to change and its new value.
const LINKS: &str = "is to should be must was at of in for";
/// "Add one more line, please" is about as long as that request gets.
const LONGEST_ADDING: usize = 6;

/// The words of one of the catalogue's lists. English ones work in every language.
pub(super) fn words_in(language: Language, id: &str) -> Vec<String> {
    [language.words(id), Language::ENGLISH.words(id)].concat()
}

pub(super) fn says_any(language: Language, text: &str, id: &str) -> bool {
    let list = words_in(language, id);
    words_of(text).iter().any(|word| list.contains(word))
}

/// Takes a reply that names a row to add, remove or change. None if it does no such thing.
pub(super) fn merge(call: &mut Call, status: &CallStatus<'_>, seen: &Question, text: &str) -> Option<Merged> {
    if seen.topic == Topic::Secret || seen.medium == Medium::Page || status.fields.iter().all(|one| one.table.is_none())
    {
        return None;
    }
    let language = call.language;
    let said = words_with_places(text);
    let (field, noun) = table_named(status, &said, language)?;
    let says = |id| says_any(language, text, id);
    let mut draft = Draft::of(call, field);
    let Some((row, row_end)) = row_named(&said, noun, draft.rows.len()) else {
        if !says("words-add-row") || said.len() > LONGEST_ADDING || guessing::has_a_denial(text) {
            return None;
        }
        match asked(&seen.topic, status) {
            // It may have the new row's values too.
            Some((_, Asked::Another)) => return None,
            // The row that is open comes first.
            Some((_, Asked::Cell(..))) if noun + 1 == said.len() => {
                return Some(Merged::answer_with(Notice::SmallTalk));
            }
            Some((_, Asked::Cell(..))) => return None,
            None => {}
        }
        draft.begin_row();
        draft.save(call, field);
        return Some(Merged::ANSWER);
    };
    // "See line 2" may be the text that was asked for.
    let is_text_awaited = match asked(&seen.topic, status) {
        Some((_, part)) => matches!(part, Asked::Cell(_, cell) if cell.column.takes_any_text()),
        None => seen.asked().iter().any(|entry| entry.table.is_none()),
    };
    let opening = text.get(..said.get(1).map_or(text.len(), |(_, bytes)| bytes.end))?;
    let opens_with_a_verb = ["words-remove-row", "words-change-row"].iter().any(|id| says_any(language, opening, id));
    if is_text_awaited && !opens_with_a_verb {
        return None;
    }
    if row >= draft.rows.len() {
        return Some(Merged::answer_with(Notice::NoSuchRow { row: messages::row_label(field, row, language) }));
    }
    match (column_named(field, &said), says("words-remove-row")) {
        (None, true) => draft.remove(row),
        (Some((column, _)), true) => draft.set(row, column, serde_json::Value::Null),
        (Some((column, column_end)), false) => match new_value(text, &said[row_end.max(column_end)..]) {
            Some(typed) => {
                draft.set(row, column, column.valid_or_as_given(&notation::as_meant(column, &typed.into(), language)));
            }
            None => draft.reopen(row, column, None),
        },
        (None, false) => {
            let is_filled = |column: &&Field| crate::value::at(&draft.rows[row], &column.path).is_some();
            let filled: Vec<_> =
                field.columns.iter().filter(|column| column.ask != Ask::Never).filter(is_filled).collect();
            filled.into_iter().for_each(|column| draft.reopen(row, column, None));
        }
    }
    draft.limit_confidence(0.0);
    draft.save(call, field);
    Some(Merged::ANSWER)
}

/// The table that the words speak of, and the place of the word for one of its rows.
fn table_named<'a>(status: &CallStatus<'a>, said: &[Word], language: Language) -> Option<(&'a Field, usize)> {
    let tables = || status.askable().filter(|one| one.table.is_some()).map(|one: &FieldStatus<'a>| one.field);
    let by_own_name = tables().find_map(|field| {
        let own = [messages::row_title(field, language), field.title.clone()].map(|title| words_of(&title).pop());
        Some((field, said.iter().position(|(word, _)| own.iter().flatten().any(|own| own == word))?))
    });
    let nouns = words_in(language, "words-row");
    let only_table = tables().next().filter(|_| tables().count() == 1);
    by_own_name.or_else(|| Some((only_table?, said.iter().position(|(word, _)| nouns.contains(word))?)))
}

/// The row of "line 2" or "the last line", from 0, and the place after those words.
fn row_named(said: &[Word], noun: usize, count: usize) -> Option<(usize, usize)> {
    let after = (noun + 1..said.len()).find(|at| !is_one_of(&said[*at].0, "number no nr"));
    if let Some((number, at)) = after.and_then(|at| Some((said[at].0.parse::<usize>().ok()?, at))) {
        return Some((number.checked_sub(1)?, at + 1));
    }
    let (before, _) = said.get(noun.checked_sub(1)?)?;
    let last = count.checked_sub(1).filter(|_| before == "last");
    Some((ORDINALS.iter().position(|ordinal| ordinal == before).or(last)?, noun + 1))
}

/// The column whose title comes first in the words, and the place after it.
fn column_named<'a>(field: &'a Field, said: &[Word]) -> Option<(&'a Field, usize)> {
    let place_of = |column: &'a Field| {
        let title = words_of(&column.title);
        let is_title = |words: &[Word]| words.iter().map(|(word, _)| word).eq(&title);
        let start = said.windows(title.len().max(1)).position(is_title)?;
        Some((start, column, start + title.len()))
    };
    let named = field.columns.iter().filter(|column| column.ask != Ask::Never).filter_map(place_of);
    named.min_by_key(|(start, ..)| *start).map(|(_, column, end)| (column, end))
}

/// All of `text` from the first word of `rest` that links nothing. A sign or a quotation mark before that is kept.
fn new_value<'t>(text: &'t str, rest: &[Word]) -> Option<&'t str> {
    let (word, bytes) = rest.iter().find(|(word, _)| !is_one_of(word, LINKS))?;
    let start = text[..bytes.start].trim_end_matches(|letter: char| !letter.is_whitespace() && !":=".contains(letter));
    let typed = text[start.len()..].trim().trim_end_matches(['.', '!']).trim_matches(['"', '\u{201c}', '\u{201d}']);
    (!is_one_of(word, "wrong incorrect please")).then_some(typed)
}
