//! Rows: a list of objects, whose properties are the columns of a table.

use serde_json::{Map, Value};

use super::Field;
use crate::value::{self, Arguments, Invalid, type_of};

/// The most rows whose names are looked up.
const MOST_ROWS_WITH_CHOICES: usize = 500;

/// The columns of a list of objects, if `schema` describes one whose keys are all known.
pub(super) fn columns_of(schema: &Value) -> Vec<Field> {
    let items = &schema["items"];
    let is_object = matches!(type_of(items), None | Some("object"));
    if type_of(schema) != Some("array") || !is_object || !super::field::is_flattened(items) {
        return Vec::new();
    }
    // A table has no tables inside it, and it is secret only as a whole.
    let as_column = |field| Field { columns: Vec::new(), sensitive: false, ..field };
    Field::flatten(items).into_iter().map(as_column).collect()
}

impl Field {
    /// Whether its value is a table, with [`Self::columns`].
    pub fn has_rows(&self) -> bool {
        !self.columns.is_empty() && !self.sensitive && self.elicited.is_none()
    }

    /// The name of one cell: `lines.0.price`. Rows count from 0 here, as in JSON, and from 1 for people.
    pub(crate) fn cell_name(&self, row: usize, column: &Field) -> String {
        format!("{}.{row}.{}", self.name, column.name)
    }

    /// The row and the column that [`Self::cell_name`] made `name` from.
    pub(crate) fn cell_called(&self, name: &str) -> Option<(usize, &Field)> {
        let (row, column) = name.strip_prefix(&self.name)?.strip_prefix('.')?.split_once('.')?;
        Some((row.parse().ok()?, self.column(column)?))
    }

    /// Its column with this name.
    pub fn column(&self, name: &str) -> Option<&Field> {
        self.columns.iter().find(|column| column.name == name)
    }

    /// The rows that `raw` stands for. A cell that can't be used stays as it is, so that it alone is asked for again.
    ///
    /// `cell` says what to keep for each column that a row has.
    pub(crate) fn read_rows(
        &self,
        raw: &Value,
        cell: impl Fn(&Field, &Value) -> Option<Value>,
    ) -> Result<Value, Invalid> {
        let parsed = raw.as_str().and_then(|text| value::json::parse::<Value>(text.as_bytes()).ok());
        let given = parsed.as_ref().unwrap_or(raw).as_array().ok_or(Invalid::NotRows)?;
        value::check_depth(self.path.len(), parsed.as_ref().unwrap_or(raw))?;
        if given.len() > MOST_ROWS_WITH_CHOICES && self.columns.iter().any(|column| column.lookup.is_some()) {
            let rule = value::Rule::MaxItems(MOST_ROWS_WITH_CHOICES as u64);
            return Err(Invalid::Breaks { rule, part: value::Part::Whole });
        }
        let read_row = |(place, given): (usize, &Value)| {
            let given = given.as_object().ok_or(Invalid::NotRows)?;
            if let Some(key) = self.unknown_key(given, &[]) {
                let columns = self.columns.iter().map(|column| column.name.clone()).collect();
                return Err(Invalid::UnknownColumn { row: place + 1, key, columns });
            }
            let mut row = Map::new();
            for column in &self.columns {
                // A form has a nested value flat, under its name with dots.
                let raw = value::at(given, &column.path).or(given.get(&column.name));
                if let Some(kept) = raw.and_then(|raw| cell(column, raw)) {
                    value::put(&mut row, &column.path, kept);
                }
            }
            Ok(Value::Object(row))
        };
        given.iter().enumerate().map(read_row).collect()
    }

    /// A cell of this column as a program passed it. Its null means "not given", unless the column takes null.
    pub(super) fn passed_cell(&self, raw: &Value) -> Option<Value> {
        (!raw.is_null() || self.nullable).then(|| self.valid_or_as_given(raw))
    }

    pub(crate) fn valid_or_as_given(&self, raw: &Value) -> Value {
        self.read(&self.options, raw).unwrap_or_else(|_| raw.clone())
    }

    fn unknown_key(&self, object: &Arguments, parent: &[String]) -> Option<String> {
        object.iter().find_map(|(key, inner)| {
            let path = [parent, std::slice::from_ref(key)].concat();
            let name = path.join(".");
            if self.columns.iter().any(|column| column.path == path || column.name == name) {
                return None;
            }
            let holds_columns = self.columns.iter().any(|column| column.path.starts_with(&path));
            match inner {
                Value::Object(inner) if holds_columns => self.unknown_key(inner, &path),
                Value::Null if holds_columns => None,
                _ => Some(name),
            }
        })
    }
}
