//! "Remove line 2", "change the price of the nuts to 5" and "add a line". The table is shown again after each.

use serde_json::Value;

use super::{
    super::{CallStatus, Merged, guessing, notation},
    Draft,
    entries::{Asked, asked},
    naming::{self, column_named, new_value},
};
use crate::{
    call::{Call, Medium, Notice, Topic},
    language::Language,
    messages,
    question::Question,
    text::{Word, is_one_of, words_of, words_with_places},
    toolset::{Ask, Field},
    value,
};

/// "Add one more line, please" is about as long as that request gets.
const LONGEST_ADDING: usize = 6;
/// Words that may come before a command, and say nothing of it.
const OPENERS: &str = "no nope wait oh oops sorry actually please ok okay yes and then also";
/// With a word for a row, these remove it too. Alone, they call off the whole request.
const DROPPING: &str = "cancel forget scrap scratch";

/// The words of one of the catalogue's lists. English ones work in every language.
pub(super) fn words_in(language: Language, id: &str) -> Vec<String> {
    [language.words(id), Language::ENGLISH.words(id)].concat()
}

pub(in crate::engine) fn says_any(language: Language, text: &str, id: &str) -> bool {
    let list = words_in(language, id);
    words_of(text).iter().any(|word| list.contains(word))
}

/// What one clause asks for. Its rows are counted as the user saw them.
struct Command<'a> {
    field: &'a Field,
    rows: Vec<usize>,
    edit: Edit<'a>,
}

enum Edit<'a> {
    Remove,
    Set(&'a Field, Value),
    /// With no column, every cell of the row.
    AskAgain(Option<&'a Field>),
    /// The words deny it, only wonder about it, or fit several rows.
    Unclear,
}

/// Takes a reply that names rows to add, remove or change. None if it does no such thing.
pub(super) fn merge(call: &mut Call, status: &CallStatus<'_>, seen: &Question, text: &str) -> Option<Merged> {
    if seen.topic == Topic::Secret || seen.medium == Medium::Page || status.fields.iter().all(|one| one.table.is_none())
    {
        return None;
    }
    let language = call.language;
    let read: Vec<_> = clauses(text, language).into_iter().map(|clause| command(call, status, seen, clause)).collect();
    let Some(field) = read.iter().flatten().next().map(|first| first.field) else {
        return add_row(call, status, seen, text);
    };
    // Doing only a part of what was said would be doing something else.
    let is_usable = |one: &Command<'_>| !matches!(one.edit, Edit::Unclear) && one.field.name == field.name;
    let Some(commands) = read.into_iter().map(|one| one.filter(is_usable)).collect::<Option<Vec<_>>>() else {
        return Some(Merged::answer_with(Notice::NotUnderstood));
    };
    let mut draft = Draft::of(call, field);
    if let Some(row) = commands.iter().flat_map(|one| &one.rows).find(|row| **row >= draft.rows.len()) {
        return Some(Merged::answer_with(Notice::NoSuchRow { row: messages::row_label(field, *row, language) }));
    }
    let mut removed = std::collections::BTreeSet::new();
    for (row, edit) in commands.iter().flat_map(|one| one.rows.iter().map(|row| (*row, &one.edit))) {
        match edit {
            Edit::Remove => removed.extend([row]),
            Edit::Set(column, cell) => draft.set(row, column, cell.clone()),
            Edit::AskAgain(Some(column)) => draft.reopen(row, column, None),
            Edit::AskAgain(None) => {
                let is_filled =
                    |column: &&Field| column.ask != Ask::Never && value::at(&draft.rows[row], &column.path).is_some();
                let filled: Vec<_> = field.columns.iter().filter(is_filled).collect();
                filled.into_iter().for_each(|column| draft.reopen(row, column, None));
            }
            Edit::Unclear => {}
        }
    }
    removed.into_iter().rev().for_each(|row| draft.remove(row));
    draft.limit_confidence(0.0);
    draft.save(call, field);
    Some(Merged::ANSWER)
}

fn is_verb(word: &str, language: Language) -> bool {
    ["words-remove-row", "words-change-row"].iter().any(|id| says_any(language, word, id))
}

/// The text, cut before each further command: "remove line 1 and change the price in line 2".
fn clauses(text: &str, language: Language) -> Vec<&str> {
    let said = words_with_places(text);
    let (mut clauses, mut start) = (Vec::new(), 0);
    for pair in said.windows(2) {
        let [(before, bytes_before), (word, bytes)] = pair else { continue };
        let is_joint = is_one_of(before, "and then also");
        let follows_a_break = is_joint || text[bytes_before.end..bytes.start].contains([',', ';', '.', '\n']);
        let clause = text[start..if is_joint { bytes_before.start } else { bytes_before.end }.max(start)]
            .trim_end_matches([' ', ',', ';']);
        if is_verb(word, language) && follows_a_break && !words_of(clause).iter().all(|it| is_one_of(it, OPENERS)) {
            clauses.push(clause.strip_suffix(" and").unwrap_or(clause));
            start = bytes.start;
        }
    }
    clauses.push(&text[start..]);
    clauses
}

fn command<'a>(call: &Call, status: &CallStatus<'a>, seen: &Question, text: &str) -> Option<Command<'a>> {
    let language = call.language;
    let mut said = words_with_places(text);
    said.drain(..said.iter().take_while(|(word, _)| is_one_of(word, OPENERS)).count());
    let has = |list: &str| said.iter().any(|(word, _)| is_one_of(word, list));
    let in_focus = asked(&seen.topic, status);
    let named = naming::table_named(status, &said, language);
    let field = named
        .map(|(field, _)| field)
        .or(in_focus.as_ref().map(|(table, _)| table.field))
        .or(naming::only_table(status))?;
    let table = status.field(&field.name)?.table.as_ref()?;
    let count = super::held(call, field).len();
    let column = column_named(field, &said);

    let opens_with_a_verb = said.iter().take(2).any(|(word, _)| is_verb(word, language));
    let is_dropping = named.is_some() && said.first().is_some_and(|(word, _)| is_one_of(word, DROPPING));
    let removes = is_dropping || says_any(language, text, "words-remove-row");
    let is_an_order = opens_with_a_verb || removes || has("should");
    // "See line 2" may be the text that was asked for.
    let is_text_awaited = match &in_focus {
        Some((_, part)) => matches!(part, Asked::Cell(_, cell) if cell.column.takes_any_text()),
        None => seen.asked().iter().any(|entry| entry.table.is_none()),
    };
    let restated = naming::restated(table, &said, text)
        .filter(|(rows, _)| !matches!(&in_focus, Some((_, Asked::Cell(row, _))) if rows.contains(row)));
    if is_text_awaited && !opens_with_a_verb && !is_dropping && restated.is_none() {
        return None;
    }
    let by_place = named.and_then(|(_, noun)| naming::rows_by_place(&said, noun, count));
    let by_content = || {
        naming::rows_by_content(table, &said)
            .filter(|_| is_an_order && (removes || column.is_some() || in_focus.is_some()))
    };
    let every_row = || (is_an_order && column.is_some() && has("all every each")).then(|| ((0..count).collect(), 0));
    let current_row = || match in_focus.as_ref().filter(|_| removes && has("it that this"))? {
        (_, Asked::Cell(row, _)) => Some((vec![*row], said.len())),
        (_, Asked::Another) => Some((vec![count.checked_sub(1)?], said.len())),
    };
    let is_by_place = by_place.is_some();
    let (rows, rows_end) = by_place.or_else(by_content).or_else(every_row).or_else(current_row).or(restated.clone())?;

    let end = rows_end.max(column.map_or(0, |(_, end)| end));
    let order: Vec<_> = said[..end].iter().map(|(word, _)| word.as_str()).filter(|word| *word != "no").collect();
    let only_wonders =
        text.trim_end().ends_with('?') && !said.first().is_some_and(|(word, _)| is_one_of(word, "can could"));
    let fits_several = rows.len() > 1 && !is_by_place && !has("all every each both");
    let as_cell =
        |column: &Field, typed: &str| column.valid_or_as_given(&notation::as_meant(column, &typed.into(), language));
    let (rest, earlier) =
        said[end..].split_at(said[end..].iter().position(|(word, _)| word == "not").unwrap_or(said.len() - end));
    let typed = new_value(&text[..earlier.first().map_or(text.len(), |(_, bytes)| bytes.start)], rest)
        .map(|it| it.trim_end_matches([',', '?']));
    let column = column.map(|(column, _)| column).or_else(|| column_holding(call, field, rows[0], text, earlier));
    let column = column.or_else(|| restated.and(naming::only_number_column(field, |_| true)));
    let edit = match (column, typed) {
        _ if guessing::has_a_denial(&order.join(" ")) || only_wonders || fits_several => Edit::Unclear,
        // "Remove line 1 and the glue" says more than was understood.
        _ if removes
            && !said[end..].iter().all(|(word, _)| is_one_of(word, "please too again instead line row thanks")) =>
        {
            Edit::Unclear
        }
        (None, _) if removes => Edit::Remove,
        (Some(column), _) if removes => Edit::Set(column, Value::Null),
        (Some(column), Some(typed)) => Edit::Set(column, as_cell(column, typed)),
        (column, _) => Edit::AskAgain(column),
    };
    Some(Command { field, rows, edit })
}

/// The one column of `row` that holds what the words "not 3" name.
fn column_holding<'a>(call: &Call, field: &'a Field, row: usize, text: &str, said: &[Word]) -> Option<&'a Field> {
    let earlier = new_value(text, said.get(1..)?)?;
    let row = super::held(call, field).get(row)?.as_object()?;
    let holds_it = |column: &&Field| value::at(row, &column.path) == Some(&column.valid_or_as_given(&earlier.into()));
    let mut columns = field.columns.iter().filter(holds_it);
    columns.next().filter(|_| columns.next().is_none())
}

fn add_row(call: &mut Call, status: &CallStatus<'_>, seen: &Question, text: &str) -> Option<Merged> {
    let said = words_with_places(text);
    let (field, noun) = naming::table_named(status, &said, call.language)?;
    if !says_any(call.language, text, "words-add-row") || said.len() > LONGEST_ADDING || guessing::has_a_denial(text) {
        return None;
    }
    match asked(&seen.topic, status) {
        // The row that is open comes first.
        Some((_, Asked::Cell(..))) if noun + 1 == said.len() => Some(Merged::answer_with(Notice::SmallTalk)),
        // It may have the new row's values too.
        Some(_) => None,
        None => {
            let mut draft = Draft::of(call, field);
            draft.begin_row();
            draft.save(call, field);
            Some(Merged::ANSWER)
        }
    }
}
