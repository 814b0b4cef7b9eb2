//! A table as a question shows it.

use super::{
    super::{
        asking::plain_entry,
        files,
        status::{CallStatus, FieldStatus},
    },
    cells::Cell,
};
use crate::{
    call::{Call, Topic},
    messages,
    question::{CellFault, Entry, EntryState, Table},
    toolset::{Ask, Control, Field, Kind},
};

/// What follows a table's name in the name of its "Add another?".
const ANOTHER: &str = ".another";

/// Gives the entry of a field its columns, its rows as the user knows them, and what is wrong with its cells.
pub(in crate::engine) fn describe(call: &Call, status: &FieldStatus<'_>, entry: &mut Entry) {
    let Some(table) = &status.table else { return };
    let files = entry.files.clone();
    let heading = |(place, column): (usize, &Field)| {
        let mut cells = table.rows.iter().map(|row| &row[place]);
        let with_all_names = cells.find(|cell| cell.shown.is_none() && !cell.offers.is_empty());
        Entry {
            options: with_all_names.map_or(&column.options, |cell| &cell.offers).clone(),
            value: column.default.clone(),
            fixed: column.ask == Ask::Never,
            file_hint: messages::file_hint(column, call.language),
            files: if column.takes_files() { files.clone() } else { Vec::new() },
            ..plain_entry(column, &column.options)
        }
    };
    let fault = |(row, cell): (usize, &Cell<'_>)| CellFault {
        row,
        column: cell.column.name.clone(),
        problem: match &cell.problem {
            Some(problem) => problem.in_words(call.language),
            None => call.language.text("problem-needs-answer"),
        },
        options: if cell.shown.is_some() { cell.offers.clone() } else { Vec::new() },
    };
    let held = entry.value.clone();
    if !table.is_empty {
        entry.value = Some(table.shown());
    }
    entry.table = Some(Box::new(Table {
        row_title: messages::row_title(status.field, call.language),
        columns: status.field.columns.iter().enumerate().map(heading).collect(),
        faults: table.faults().map(fault).collect(),
        held,
    }));
}

/// In words, a question about a table is about its next cell, or about whether there is another row.
pub(in crate::engine) fn topic_in_words(topic: Topic, status: &CallStatus<'_>) -> Topic {
    let Topic::Field(name) = &topic else { return topic };
    let Some((field, table)) = status.field(name).and_then(|field| Some((field.field, field.table.as_ref()?))) else {
        return topic;
    };
    match table.next_cell() {
        Some((row, cell)) => Topic::Field(field.cell_name(row, cell.column)),
        None if table.is_unfinished => Topic::Field(format!("{name}{ANOTHER}")),
        None => topic,
    }
}

/// Whether `topic` is a cell that takes a file.
pub(in crate::engine) fn is_file_cell(topic: &Topic, status: &CallStatus<'_>) -> bool {
    matches!(asked(topic, status), Some((_, Asked::Cell(_, cell))) if cell.column.kind == Kind::File)
}

/// What a question in words is about, if it is about a part of a table.
pub(super) enum Asked<'s, 'a> {
    Cell(usize, &'s Cell<'a>),
    Another,
}

pub(super) fn asked<'s, 'a>(topic: &Topic, status: &'s CallStatus<'a>) -> Option<(&'s FieldStatus<'a>, Asked<'s, 'a>)> {
    let Topic::Field(name) = topic else { return None };
    status.fields.iter().find_map(|field| {
        let table = field.table.as_ref()?;
        if name.strip_suffix(ANOTHER) == Some(&field.field.name) {
            return Some((field, Asked::Another));
        }
        let (row, column) = field.field.cell_called(name)?;
        let cell = table.rows.get(row)?.iter().find(|cell| cell.column.name == column.name)?;
        Some((field, Asked::Cell(row, cell)))
    })
}

/// The entry for such a part, which a question has besides that of the whole table.
pub(in crate::engine) fn entry_in_words(call: &Call, topic: &Topic, status: &CallStatus<'_>) -> Option<Entry> {
    let (Topic::Field(name), (table, asked)) = (topic, asked(topic, status)?) else { return None };
    let language = call.language;
    let entry = match asked {
        Asked::Cell(row, cell) => {
            let is_empty_table = table.table.as_ref().is_some_and(|table| table.is_empty);
            let kept = cell.shown.clone().filter(|_| cell.problem.is_none() && cell.sent.is_some());
            Entry {
                row: Some(messages::row_label(table.field, row, language)),
                required: cell.required && kept.is_none() && (table.required || !is_empty_table),
                files: kept.as_ref().map(|kept| files::named_in(call, kept)).unwrap_or_default(),
                value: kept,
                state: cell.state,
                problem: cell.problem.clone().or(table.problem.clone().filter(|_| is_empty_table)),
                ..plain_entry(cell.column, if cell.offers.is_empty() { &cell.column.options } else { &cell.offers })
            }
        }
        Asked::Another => Entry {
            title: language.text("ask-another-row"),
            description: String::new(),
            question: Some(language.text("ask-another-row")),
            control: Control::BooleanField,
            kind: Kind::Boolean,
            takes_files: false,
            required: true,
            state: EntryState::Missing,
            ..plain_entry(table.field, &[])
        },
    };
    Some(Entry { name: name.clone(), ..entry })
}
