//! Takes a table from a form.

use std::collections::HashSet;

use serde_json::Value;

use super::{
    super::{lookups::names_in, notation, values},
    held, names,
};
use crate::{
    call::{Call, KnownValue, ParameterState, Source},
    toolset::{Ask, Field, Need},
    value,
};

/// Takes all the rows that a form sent, in place of those that the field held.
pub(in crate::engine) fn set(call: &mut Call, field: &Field, raw: &Value, source: Source) {
    let language = call.language;
    let typed_cell = |column: &Field, raw: &Value| match value::is_blank(raw) {
        // Null keeps the default out.
        true => column.default.is_some().then_some(Value::Null),
        false => Some(column.valid_or_as_given(&notation::as_meant(column, raw, language))),
    };
    let mut rows = match field.read_rows(raw, typed_cell) {
        Ok(rows) => value::items(&rows).to_vec(),
        Err(invalid) => return values::reject(call, &field.name, invalid, source),
    };
    rows.retain(|row| !is_left_blank(field, row));
    drop_changes_to_fixed_cells(call, field, &mut rows);
    if rows.is_empty() {
        return call.set_state(&field.name, ParameterState::Cleared);
    }
    for column in field.columns.iter().filter(|column| column.lookup.is_some()) {
        let cells = rows.iter().filter_map(|row| value::at(row.as_object()?, &column.path));
        names::take_answers(call, field, column, &cells.flat_map(names_in).collect::<Vec<_>>());
    }
    let rows = Value::Array(rows);
    // Rows that come back as they were keep their first source.
    let first_source = call.state(&field.name).known().filter(|known| known.value == rows).map(|known| known.source);
    let known = KnownValue { source: first_source.unwrap_or(source), ..KnownValue::certain(rows, source) };
    call.set_state(&field.name, ParameterState::Confirmed(known));
    let is_number_in_doubt = |row: &Value| {
        let mut typed = field.columns.iter().filter_map(|column| Some((column, row.get(&column.name)?.as_str()?)));
        typed.any(|(column, text)| notation::is_in_doubt(column, text, language))
    };
    if value::items(raw).iter().any(is_number_in_doubt) {
        values::put_to_review(call, &field.name);
    }
}

fn cell<'a>(row: &'a Value, column: &Field) -> Option<&'a Value> {
    value::at(row.as_object()?, &column.path).filter(|cell| !cell.is_null())
}

/// A form starts a row with the defaults. Unless those are all that a row needs, one that has no more is no row.
fn is_left_blank(field: &Field, row: &Value) -> bool {
    let needs_more = field.columns.iter().any(|column| column.need == Need::Required && column.default.is_none());
    field
        .columns
        .iter()
        .all(|column| cell(row, column).is_none_or(|cell| needs_more && Some(cell) == column.default.as_ref()))
}

/// A form only shows a cell that is a caller's to fill. A row keeps such cells if some row had them before.
fn drop_changes_to_fixed_cells(call: &Call, field: &Field, rows: &mut [Value]) {
    let fixed: Vec<_> = field.columns.iter().filter(|column| column.ask == Ask::Never).collect();
    let fixed_cells = |row: &Value| -> Vec<_> {
        fixed.iter().map(|column| cell(row, column).or(column.default.as_ref()).cloned()).collect()
    };
    let as_passed: HashSet<_> = held(call, field).iter().map(fixed_cells).collect();
    let changed = rows.iter_mut().filter(|row| !as_passed.contains(&fixed_cells(row)));
    for row in changed.filter_map(Value::as_object_mut) {
        fixed.iter().for_each(|column| value::remove(row, &column.path));
    }
}
