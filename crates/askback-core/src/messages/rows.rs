//! The words for a table that is asked for: what a row is called, and rows as lines of text.

use serde_json::Value;

use super::spoken;
use crate::{
    language::Language,
    question::{Entry, Table},
    text::singular,
    toolset::Field,
    value,
};

/// What one row of `field` is called: "Line" for "Lines".
pub(crate) fn row_title(field: &Field, language: Language) -> String {
    let one = Some(singular(&field.title)).filter(|one| language.is_english() && *one != field.title);
    one.unwrap_or_else(|| language.text("row-title"))
}

/// "Line 2", for the row at place 1.
pub(crate) fn row_label(field: &Field, place: usize, language: Language) -> String {
    format!("{} {}", row_title(field, language), place + 1)
}

impl Table {
    /// Each of these `rows` on one line: "Product: Bolts; Price: 2.5".
    pub fn lines(&self, rows: &Value, language: Language) -> Vec<String> {
        let line = |row: &Value| {
            let cell = |column: &Entry| {
                let path: Vec<_> = column.name.split('.').map(str::to_owned).collect();
                let held = row.get(&column.name).or_else(|| value::at(row.as_object()?, &path))?;
                let held = crate::file::described(held, &column.files);
                Some(format!("{}: {}", column.title, on_one_line(spoken(&held, &column.options, language))))
            };
            self.columns.iter().filter_map(cell).collect::<Vec<_>>().join("; ")
        };
        value::items(rows).iter().map(line).collect()
    }
}

/// A line break or a semicolon in a cell could pass for another row or cell, so such a text is quoted, with escapes.
fn on_one_line(text: String) -> String {
    if text.contains(|letter: char| letter.is_control() || letter == ';') {
        Value::from(text).to_string()
    } else {
        text
    }
}
