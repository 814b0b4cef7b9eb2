//! A tool's records as a table to search and page through, and as a file. An owner gets everyone's.

use std::{future::ready, sync::Arc};

use askback_core::{file::FileInfo, records::Cell};
use askback_runtime::{Record, RecordSelection, Runtime};
use axum::{
    Extension, Json,
    body::Body,
    extract::{Path, Query, State, rejection::QueryRejection},
    http::{
        HeaderMap, StatusCode,
        header::{CONTENT_DISPOSITION, CONTENT_TYPE},
    },
    response::IntoResponse,
};
use futures_util::{StreamExt, TryStreamExt, stream};
use indexmap::IndexMap;
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    channels::language,
    http::{Problem, Visitor},
    record_export::{self, Format},
    spreadsheet::BYTE_ORDER_MARK,
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Wanted {
    search: String,
    after: Option<String>,
    format: Format,
}

/// One page of records, the latest first.
#[derive(Serialize, JsonSchema)]
pub(super) struct RecordTable {
    /// The fields that have a value on this page.
    columns: Vec<RecordColumn>,
    rows: Vec<RecordRow>,
    /// Send it as `after` to get the next page. Null on the last.
    next: Option<String>,
    /// The records on all pages. Null for a search.
    total: Option<i64>,
}

#[derive(Serialize, JsonSchema)]
struct RecordColumn {
    name: String,
    title: String,
}

#[derive(Serialize, JsonSchema)]
struct RecordRow {
    id: String,
    #[schemars(with = "String")]
    created_at: Timestamp,
    /// Who saved it. Only owners get this.
    user: Option<String>,
    /// For each column, the lines of its value in words. A value that is only files has none.
    cells: Vec<Vec<String>>,
    /// For each column, the files in its value.
    files: Vec<Vec<FileInfo>>,
}

fn parse(query: Result<Query<Wanted>, QueryRejection>) -> Result<Wanted, Problem> {
    let Query(wanted) = query.map_err(|rejection| Problem::bad_request(format!("{}.", rejection.body_text())))?;
    Ok(wanted)
}

fn select(
    runtime: &Runtime,
    visitor: &Visitor,
    tool: &str,
    search: &str,
    headers: &HeaderMap,
) -> Result<RecordSelection, Problem> {
    let user = (!visitor.is_owner).then(|| visitor.user.clone());
    Ok(runtime.select_records(tool, user, search, language::of_browser(headers).unwrap_or(runtime.language))?)
}

pub(super) async fn table(
    State(runtime): State<Arc<Runtime>>,
    Extension(visitor): Extension<Visitor>,
    Path(tool): Path<String>,
    headers: HeaderMap,
    query: Result<Query<Wanted>, QueryRejection>,
) -> Result<Json<RecordTable>, Problem> {
    let wanted = parse(query)?;
    let after = wanted.after.map(|text| text.parse()).transpose();
    let after = after.map_err(|_| Problem::bad_request("`after` must be the `next` of an earlier page."))?;
    let selection = select(&runtime, &visitor, &tool, &wanted.search, &headers)?;
    let page = selection.page(after).await?;

    let cells: Vec<_> = page.records.iter().map(|record| selection.cells(record)).collect();
    let mut titles: IndexMap<_, _> = cells.iter().flatten().map(|(name, cell)| (name, &cell.title)).collect();
    let fields = &selection.tool().fields;
    titles.sort_by_cached_key(|name, _| fields.iter().take_while(|field| field.name != **name).count());
    let rows = page.records.into_iter().zip(&cells).map(|(record, cells)| RecordRow {
        user: visitor.is_owner.then(|| record.user.id().to_owned()),
        id: record.id,
        created_at: record.created_at,
        cells: titles.keys().map(|name| cells.get(*name).map(lines_of).unwrap_or_default()).collect(),
        files: titles.keys().map(|name| cells.get(*name).map(|cell| cell.files.clone()).unwrap_or_default()).collect(),
    });
    let column =
        |(name, title): (&&String, &&String)| RecordColumn { name: name.to_string(), title: title.to_string() };
    Ok(Json(RecordTable {
        rows: rows.collect(),
        columns: titles.iter().map(column).collect(),
        next: page.next.map(|place| place.to_string()),
        total: page.total,
    }))
}

/// A file's link has its name, which needn't be said twice.
fn lines_of(cell: &Cell) -> Vec<String> {
    if cell.is_only_files { Vec::new() } else { cell.lines.clone() }
}

/// CSV is for people, and has the table's words. JSON is for programs, and has the values as they were saved.
pub(super) async fn download(
    State(runtime): State<Arc<Runtime>>,
    Extension(visitor): Extension<Visitor>,
    Path(tool): Path<String>,
    headers: HeaderMap,
    query: Result<Query<Wanted>, QueryRejection>,
) -> Result<impl IntoResponse, Problem> {
    let Wanted { search, format, .. } = parse(query)?;
    let selection = select(&runtime, &visitor, &tool, &search, &headers)?;
    let records = || {
        let (saved, selection) = (selection.all().err_into(), selection.clone());
        match format {
            Format::Json => saved.boxed(),
            Format::Csv => saved.map_ok(move |record| in_words(&selection, record)).boxed(),
        }
    };
    let pieces = record_export::export(format, records).await;
    let pieces = pieces.map_err(|error| Problem::new(StatusCode::SERVICE_UNAVAILABLE, error.to_string()))?;
    let (media_type, ending, opening) = match format {
        Format::Json => ("application/json", "json", ""),
        Format::Csv => ("text/csv; charset=utf-8", "csv", BYTE_ORDER_MARK),
    };
    let name = tool.replace(|letter: char| !letter.is_ascii_alphanumeric() && letter != '-', "_");
    let headers = [
        (CONTENT_TYPE, media_type.to_owned()),
        (CONTENT_DISPOSITION, format!("attachment; filename=\"{name}.{ending}\"")),
    ];
    Ok((headers, Body::from_stream(stream::once(ready(Ok(opening.into()))).chain(pieces))))
}

/// Numbers stay numbers, so that a spreadsheet can add them up.
fn in_words(selection: &RecordSelection, record: Record) -> Record {
    let cells = selection.cells(&record).into_iter();
    let fields =
        cells.map(|(name, cell)| (name, cell.number.map_or_else(|| cell.lines.join("\n").into(), Value::Number)));
    Record { fields: fields.collect(), ..record }
}
