//! Fields whose values are rows.
//!
//! A table is one value, and holds each cell as it was given, valid or not. A null cell was emptied or skipped. `cells`
//! works out what each cell still needs, and `entries` shows that. A `form` sends the whole table. In `words` it is
//! filled one cell at a time, and `commands` change it afterwards. `names` looks up the cells that have `choices`.

mod cells;
mod commands;
mod entries;
pub(super) mod form;
pub(super) mod names;
mod naming;
mod shorthand;
pub(super) mod words;

pub(super) use cells::TableStatus;
pub(super) use commands::says_any;
pub(super) use entries::{describe, entry_in_words, is_file_cell, topic_in_words};

use serde_json::Value;

use crate::{
    call::{Call, KnownValue, ParameterState, ReopenedCell, Source},
    toolset::{Field, Tool},
    value::Arguments,
};

/// The rows that a field holds, or else those of its default.
fn held<'a>(call: &'a Call, field: &'a Field) -> &'a [Value] {
    call.value_or_default(field).and_then(Value::as_array).map_or(&[], Vec::as_slice)
}

/// How many rows the call holds in all.
pub(super) fn count(call: &Call) -> usize {
    let rows = call.known_values().filter_map(|(_, known)| known.value.as_array());
    rows.flatten().filter(|row| row.is_object()).count()
}

/// A table that is being changed by an answer in words.
struct Draft {
    rows: Vec<Arguments>,
    known: KnownValue,
}

impl Draft {
    fn of(call: &Call, field: &Field) -> Self {
        let state = call.state(&field.name);
        let known = state.known().cloned().unwrap_or_else(|| KnownValue::certain(Value::Null, Source::FollowUp));
        Self {
            rows: held(call, field).iter().filter_map(|row| row.as_object().cloned()).collect(),
            known: KnownValue {
                confidence: state.confidence().unwrap_or(1.0),
                users_word: Some(Source::FollowUp),
                ..known
            },
        }
    }

    /// Adds an empty row, whose cells are then asked for.
    fn begin_row(&mut self) -> usize {
        self.rows.push(Arguments::new());
        self.known.rows.is_unfinished = true;
        self.rows.len() - 1
    }

    fn set(&mut self, row: usize, column: &Field, cell: Value) {
        crate::value::put(&mut self.rows[row], &column.path, cell);
        self.settle(row, column);
    }

    /// Stops asking for a cell that was reopened.
    fn settle(&mut self, row: usize, column: &Field) {
        self.known.rows.reopened.retain(|cell| cell.row != row || cell.column != column.name);
    }

    fn reopen(&mut self, row: usize, column: &Field, reason: Option<String>) {
        self.settle(row, column);
        self.known.rows.reopened.push(ReopenedCell { row, column: column.name.clone(), reason });
    }

    fn remove(&mut self, row: usize) {
        self.rows.remove(row);
        let reopened = &mut self.known.rows.reopened;
        reopened.retain(|cell| cell.row != row);
        reopened.iter_mut().filter(|cell| cell.row > row).for_each(|cell| cell.row -= 1);
    }

    /// Has the user see the whole table before it is used, unless `confidence` is high.
    fn limit_confidence(&mut self, confidence: f64) {
        self.known.confidence = self.known.confidence.min(confidence);
    }

    fn save(self, call: &mut Call, field: &Field) {
        let state = match self.rows.is_empty() {
            true => ParameterState::Cleared,
            false => ParameterState::Answered(KnownValue { value: self.rows.into_iter().collect(), ..self.known }),
        };
        call.set_state(&field.name, state);
    }
}

/// Asks again for a cell that the action refused, such as `lines.1.price`. False if `name` is no cell's.
pub(super) fn reopen_cell(tool: &Tool, call: &mut Call, name: &str, reason: &str) -> bool {
    let Some((field, row, column)) = tool.cell_called(name) else { return false };
    let mut draft = Draft::of(call, field);
    draft.reopen(row, column, Some(reason.to_owned()));
    // The user has had no say in this.
    draft.known.users_word = call.state(&field.name).known().and_then(|known| known.users_word);
    draft.save(call, field);
    true
}
