//! For owners: the audit trail, as pages and as a file, and the notifications that have failed.

use std::{future::ready, sync::Arc};

use askback_runtime::{AuditEntry, AuditFilter, FailingNotification, Runtime};
use axum::{
    Extension, Json,
    body::Body,
    extract::{Query, State, rejection::QueryRejection},
    http::header::{CONTENT_DISPOSITION, CONTENT_TYPE},
    response::IntoResponse,
};
use futures_util::{StreamExt, stream};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::insights::only_owners;
use crate::{
    audit_export::{self, Format, Wanted},
    http::{Problem, Visitor},
    spreadsheet::BYTE_ORDER_MARK,
};

/// The entries on one page.
const PAGE: usize = 50;

#[derive(Deserialize)]
pub(super) struct Asked {
    #[serde(flatten)]
    wanted: Wanted,
    after: Option<String>,
    #[serde(default)]
    format: Format,
}

/// One page of the audit trail, the latest first.
#[derive(Serialize, JsonSchema)]
pub(super) struct AuditPage {
    entries: Vec<AuditEntry>,
    /// Send it as `after` to get the next page. Null on the last.
    next: Option<String>,
    /// For how many days entries are kept.
    kept_days: u32,
}

fn parse(
    visitor: &Visitor,
    query: Result<Query<Asked>, QueryRejection>,
) -> Result<(AuditFilter, Option<String>, Format), Problem> {
    only_owners(visitor)?;
    let Query(asked) = query.map_err(|rejection| Problem::bad_request(format!("{}.", rejection.body_text())))?;
    let filter =
        asked.wanted.filter().map_err(|error| Problem::bad_request(format!("A filter is wrong: {error:#}.")))?;
    Ok((filter, asked.after, asked.format))
}

pub(super) async fn page(
    State(runtime): State<Arc<Runtime>>,
    Extension(visitor): Extension<Visitor>,
    query: Result<Query<Asked>, QueryRejection>,
) -> Result<Json<AuditPage>, Problem> {
    let (filter, after, _) = parse(&visitor, query)?;
    let after = after.map(|text| text.parse()).transpose();
    let after = after.map_err(|_| Problem::bad_request("`after` must be the `next` of an earlier page."))?;
    let mut entries = runtime.audit(&filter, after.as_ref(), PAGE + 1).await?;
    let next = (entries.len() > PAGE).then(|| entries[PAGE - 1].place().to_string());
    entries.truncate(PAGE);
    let kept_days = runtime.keep_audit_days().await?;
    Ok(Json(AuditPage { entries, next, kept_days }))
}

pub(super) async fn download(
    State(runtime): State<Arc<Runtime>>,
    Extension(visitor): Extension<Visitor>,
    query: Result<Query<Asked>, QueryRejection>,
) -> Result<impl IntoResponse, Problem> {
    let (filter, _, format) = parse(&visitor, query)?;
    let pieces = audit_export::export(format, move |after, count| {
        let (runtime, filter) = (runtime.clone(), filter.clone());
        async move { Ok(runtime.audit_from_start(&filter, after.as_ref(), count).await?) }
    });
    let (media_type, ending, opening) = match format {
        Format::Text => ("text/plain; charset=utf-8", "txt", ""),
        Format::Json => ("application/json", "json", ""),
        Format::Csv => ("text/csv; charset=utf-8", "csv", BYTE_ORDER_MARK),
    };
    let headers = [
        (CONTENT_TYPE, media_type.to_owned()),
        (CONTENT_DISPOSITION, format!("attachment; filename=\"audit.{ending}\"")),
    ];
    Ok((headers, Body::from_stream(stream::once(ready(Ok(opening.into()))).chain(pieces))))
}

pub(super) async fn failing_notifications(
    State(runtime): State<Arc<Runtime>>,
    Extension(visitor): Extension<Visitor>,
) -> Result<Json<Vec<FailingNotification>>, Problem> {
    only_owners(&visitor)?;
    Ok(Json(runtime.failing_notifications().await?))
}
