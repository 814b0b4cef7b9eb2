//! Takes a table from a form.

use serde_json::Value;

use super::{
    super::{lookups::names_in, notation, values},
    names,
};
use crate::{
    call::{Call, KnownValue, ParameterState, Source},
    toolset::Field,
    value,
};

/// A row that was left wholly blank is no row.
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
    rows.retain(|row| !value::leaves(row).is_empty());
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
