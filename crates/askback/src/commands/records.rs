//! `askback records`.

use std::{
    io::{BufWriter, Write},
    pin::pin,
};

use askback_core::value;
use askback_runtime::{
    printable::printable,
    store::{Record, Store},
};
use futures_util::TryStreamExt;
use indexmap::IndexSet;
use serde_json::{Map, Value};

use crate::data_folder::DataFolder;

/// What askback adds starts with `_`, to stay clear of the tool's own fields.
const ADDED: [&str; 3] = ["_id", "_user", "_created_at"];
/// What a formula starts with, in each width that a spreadsheet may take for it.
const FORMULA_SIGNS: &str = "=+-@\u{ff1d}\u{ff0b}\u{ff0d}\u{ff20}\u{fe66}\u{fe62}\u{fe63}\u{fe6b}";
/// A spreadsheet may split a cell at these, quotes or not: many countries' settings separate cells with a semicolon.
const CELL_BREAKS: [char; 3] = [';', '\t', '\n'];

#[derive(clap::Args)]
pub struct Records {
    /// The tool's name
    tool: String,
    /// How to print the records
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    data: DataFolder,
}

#[derive(clap::ValueEnum, Clone, Copy, Default)]
enum Format {
    /// A list of objects
    #[default]
    Json,
    /// A header and one row for each record
    Csv,
}

impl Records {
    pub async fn run(self) -> anyhow::Result<()> {
        let store = self.data.store().await?;
        let mut out = BufWriter::new(std::io::stdout().lock());
        let count = match self.format {
            Format::Json => write_json(&store, &self.tool, &mut out).await?,
            Format::Csv => write_csv(&store, &self.tool, &mut out).await?,
        };
        out.flush()?;
        if count == 0 {
            let others = store.recorded_tools().await?.join(", ");
            let hint = if others.is_empty() { String::new() } else { format!(" These have some: {others}.") };
            eprintln!("{}", printable(&format!("`{}` has no records.{hint}", self.tool)));
        }
        Ok(())
    }
}

fn row(record: Record) -> Map<String, Value> {
    let mut row = record.fields;
    let created_at = format!("{:.3}", record.created_at);
    for (name, value) in ADDED.into_iter().zip([record.id, record.user.id().to_owned(), created_at]) {
        row.entry(name).or_insert(value.into());
    }
    row
}

async fn write_json(store: &Store, tool: &str, out: &mut impl Write) -> anyhow::Result<usize> {
    let (mut records, mut count) = (pin!(store.records(tool)), 0);
    write!(out, "[")?;
    while let Some(record) = records.try_next().await? {
        write!(out, "{}\n  {}", if count == 0 { "" } else { "," }, printable(&Value::from(row(record)).to_string()))?;
        count += 1;
    }
    writeln!(out, "{}]", if count == 0 { "" } else { "\n" })?;
    Ok(count)
}

/// Reads the records twice, first for their columns, so that memory doesn't grow with their number.
async fn write_csv(store: &Store, tool: &str, out: &mut impl Write) -> anyhow::Result<usize> {
    let (mut columns, mut count) = (IndexSet::new(), 0);
    let note_columns = |record: Record| {
        columns.extend(record.fields.into_iter().map(|(name, _)| name));
        count += 1;
        std::future::ready(Ok(()))
    };
    store.records(tool).try_for_each(note_columns).await?;
    columns.extend(ADDED.map(String::from));
    columns.sort_by_key(|name| name.starts_with('_'));
    let mut csv = csv::Writer::from_writer(out);
    if count > 0 {
        csv.write_record(columns.iter().map(|name| inert(name))).map_err(io_error)?;
    }
    let mut records = pin!(futures_util::StreamExt::take(store.records(tool), count));
    while let Some(record) = records.try_next().await? {
        let row = row(record);
        csv.write_record(columns.iter().map(|name| row.get(name).map(cell).unwrap_or_default())).map_err(io_error)?;
    }
    csv.flush()?;
    Ok(count)
}

fn cell(value: &Value) -> String {
    if let Some(files) = askback_core::file::in_words(value) {
        return inert(&files);
    }
    if value.is_number() { value::text(value) } else { inert(&value::text(value)) }
}

/// A spreadsheet would run text that starts like a formula. After an apostrophe it stays text.
fn inert(text: &str) -> String {
    let is_passed_over = |letter: &char| letter.is_whitespace() || matches!(letter, '"' | '\u{feff}' | '\u{200b}');
    let text = printable(&text.replace("\r\n", "\n"));
    let is_formula = |part: &str| {
        part.chars().find(|letter| !is_passed_over(letter)).is_some_and(|sign| FORMULA_SIGNS.contains(sign))
    };
    let mut safe = String::from(if text.starts_with('\t') || is_formula(&text) { "'" } else { "" });
    for (at, part) in text.split_inclusive(CELL_BREAKS).enumerate() {
        if at > 0 && is_formula(part) {
            safe.push('\'');
        }
        safe.push_str(part);
    }
    safe
}

fn io_error(error: csv::Error) -> anyhow::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error.into(),
        other => anyhow::anyhow!("can't write CSV: {other:?}"),
    }
}
