//! Records as a file of JSON or CSV, piece by piece. `askback records` prints it, and the web chat downloads it.

use std::future::ready;

use askback_core::{language::Language, records, value};
use askback_runtime::{Record, printable::printable};
use futures_util::{
    StreamExt, TryStreamExt,
    stream::{self, BoxStream},
};
use indexmap::IndexSet;
use serde_json::{Map, Value};

use crate::spreadsheet::inert;

/// What askback adds starts with `_`, to stay clear of the tool's own fields.
const ADDED: [&str; 3] = ["_id", "_user", "_created_at"];
/// The records in one piece.
const PIECE: usize = 256;

pub type Records = BoxStream<'static, anyhow::Result<Record>>;
pub type Pieces = BoxStream<'static, anyhow::Result<Vec<u8>>>;

#[derive(clap::ValueEnum, serde::Deserialize, schemars::JsonSchema, Clone, Copy, Default)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    /// A list of objects
    #[default]
    Json,
    /// A header and one row for each record
    Csv,
}

/// The file. `records` gives them oldest first, each time that it is called.
pub async fn export(format: Format, records: impl Fn() -> Records) -> anyhow::Result<Pieces> {
    match format {
        Format::Json => Ok(json(records()).await),
        Format::Csv => {
            // The records are read twice, first for their columns, so that memory doesn't grow with their number.
            let (columns, count) = columns_and_count(records()).await?;
            Ok(csv(columns, records().take(count).boxed()))
        }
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

async fn json(mut records: Records) -> Pieces {
    let fixed = |text: &str| stream::once(ready(Ok(text.as_bytes().to_vec())));
    let Some(first) = records.next().await else { return fixed("[]\n").boxed() };
    let records = stream::once(ready(first)).chain(records);
    let items = records.chunks(PIECE).enumerate().map(|(number, records)| {
        let mut piece = String::new();
        for record in records {
            let comma = if number == 0 && piece.is_empty() { "" } else { "," };
            piece += &format!("{comma}\n  {}", printable(&Value::from(row(record?)).to_string()));
        }
        Ok(piece.into_bytes())
    });
    fixed("[").chain(items).chain(fixed("\n]\n")).boxed()
}

async fn columns_and_count(mut records: Records) -> anyhow::Result<(IndexSet<String>, usize)> {
    let (mut columns, mut count) = (IndexSet::new(), 0);
    while let Some(record) = records.try_next().await? {
        columns.extend(record.fields.into_iter().map(|(name, _)| name));
        count += 1;
    }
    columns.extend(ADDED.map(String::from));
    columns.sort_by_key(|name| name.starts_with('_'));
    Ok((columns, count))
}

fn csv(columns: IndexSet<String>, records: Records) -> Pieces {
    let pieces = records.chunks(PIECE).enumerate().map(move |(number, records)| {
        let mut csv = csv::Writer::from_writer(Vec::new());
        if number == 0 {
            csv.write_record(columns.iter().map(|name| inert(name)))?;
        }
        for record in records {
            let row = row(record?);
            csv.write_record(columns.iter().map(|name| row.get(name).map(cell).unwrap_or_default()))?;
        }
        Ok(csv.into_inner()?)
    });
    pieces.boxed()
}

fn cell(value: &Value) -> String {
    match value {
        Value::Number(_) => value::text(value),
        _ if value::items(value).iter().any(Value::is_object) => {
            inert(&records::lines(value, &Value::Null, Language::ENGLISH).join("\n"))
        }
        _ => inert(&value::text(value)),
    }
}
