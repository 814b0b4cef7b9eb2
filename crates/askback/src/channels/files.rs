//! `/api/files`: uploads and downloads, for the web chat, the page and programs alike.

use std::time::Duration;

use askback_core::{
    file::{self, FileInfo, Reader},
    language::Language,
};
use askback_runtime::{
    Refusal,
    files::{Arriving, FileError},
};
use axum::{
    Json, Router,
    body::{Body, Bytes, HttpBody},
    extract::{Path, Query, State, rejection::QueryRejection},
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
    routing::{get, post},
};
use futures_util::{Stream, StreamExt, stream};
use serde::Deserialize;

use super::language;
use crate::http::{Api, Problem, Shared, UPLOADS};

/// The words in the media types that a browser could run or draw as part of a page of ours.
const ACTIVE_TYPES: [&str; 5] = ["html", "+xml", "/xml", "script", "css"];

#[derive(Deserialize)]
struct Upload {
    #[serde(default)]
    name: String,
}

/// These routes find the user themselves, since the page needs them beside stdio too.
pub fn router() -> Router<Shared> {
    Router::new().route("/api/files", post(upload)).route("/api/files/{id}", get(download))
}

pub fn describe(api: &mut Api) {
    api.for_users("POST /api/files", "uploadFile", "Upload a file, whose id is then a value for a `file` parameter")
        .query::<String>("name", "The file's name. It is needed.")
        .accepts_bytes()
        .gives::<FileInfo>(201, "The file as it is stored. Unless a call uses it, it lasts a day.")
        .refuses(400, "It has no name, is empty, or was cut off.")
        .refuses(413, "It is larger than `--max-file`, or would take the user past `--file-quota`.");
    api.for_users("GET /api/files/{id}", "downloadFile", "Download a file")
        .gives_as::<String>(200, "*/*", "Its bytes, as an attachment.")
        .refuses(404, "There is no such file that this user may read.");
}

/// The sentence that says how to get `file`. `base` is None where no server could be linked to.
pub(super) fn how_to_download(file: &FileInfo, base: Option<&str>, language: Language) -> String {
    match base {
        Some(base) => language.say("file-download-at", [("url", &download_url(base, file))]),
        None => language.say("file-download-by-command", [("command", &format!("askback download {}", file.id))]),
    }
}

pub(super) fn download_url(base: &str, file: &FileInfo) -> String {
    format!("{base}{UPLOADS}/{}", file.id)
}

async fn upload(
    State(shared): State<Shared>,
    query: Result<Query<Upload>, QueryRejection>,
    headers: HeaderMap,
    body: Body,
) -> Result<Response, Problem> {
    let user = shared.visitor(&headers).await?.user;
    let language = language::of_page(&shared, &headers);
    let name = query.map(|Query(upload)| upload.name).unwrap_or_default();
    let runtime = shared.agent.runtime.clone();
    // In a task of its own, what has arrived is deleted even if the client hangs up.
    let uploading = shared.agent.runtime.tasks.spawn(async move {
        let content_type = headers.get(header::CONTENT_TYPE).and_then(|value| value.to_str().ok());
        let arriving = Arriving { name: &name, content_type, size: body.size_hint().exact() };
        let pieces = while_arriving(body, runtime.limits.body_timeout, runtime.stopping.clone());
        runtime.upload(&user, arriving, pieces).await
    });
    match uploading.await.map_err(Refusal::from)? {
        Ok(file) => {
            Ok((StatusCode::CREATED, [(header::LOCATION, download_url("", &file))], Json(file)).into_response())
        }
        Err(error) => Err(Problem::new(status_of(&error), error.in_words(language))),
    }
}

/// The body's pieces. A large file may take long, so the limit is on each pause. Stopping cuts it off too.
fn while_arriving(
    body: Body,
    longest_pause: Duration,
    stopping: tokio_util::sync::CancellationToken,
) -> impl Stream<Item = Result<Bytes, FileError>> {
    stream::try_unfold((body.into_data_stream(), stopping), move |(mut pieces, stopping)| async move {
        match stopping.run_until_cancelled(tokio::time::timeout(longest_pause, pieces.next())).await {
            Some(Ok(Some(Ok(piece)))) => Ok(Some((piece, (pieces, stopping)))),
            Some(Ok(None)) => Ok(None),
            _ => Err(FileError::CutOff),
        }
    })
}

fn status_of(error: &FileError) -> StatusCode {
    match error {
        FileError::NoName | FileError::Empty | FileError::CutOff => StatusCode::BAD_REQUEST,
        FileError::TooLarge(_) | FileError::OverQuota(_) => StatusCode::PAYLOAD_TOO_LARGE,
        FileError::DiskFull => StatusCode::INSUFFICIENT_STORAGE,
        FileError::Store => StatusCode::SERVICE_UNAVAILABLE,
    }
}

async fn download(
    State(shared): State<Shared>,
    Path(id): Path<String>,
    headers: HeaderMap,
) -> Result<Response, Problem> {
    let visitor = shared.visitor(&headers).await?;
    let reader = Reader { user: &visitor.user, is_owner: visitor.is_owner, is_approver: visitor.may_approve };
    let Some((file, bytes)) = shared.agent.runtime.download(reader, &id).await? else {
        return Err(Problem::new(StatusCode::NOT_FOUND, language::of_page(&shared, &headers).text("file-not-found")));
    };
    let is_active = ACTIVE_TYPES.iter().any(|word| file.media_type.contains(word));
    let headers = [
        (header::CONTENT_TYPE, if is_active { file::ANY_BYTES.to_owned() } else { file.media_type }),
        (header::CONTENT_LENGTH, file.size.to_string()),
        (header::CONTENT_DISPOSITION, file::content_disposition(&file.name)),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff".to_owned()),
        (header::CONTENT_SECURITY_POLICY, "default-src 'none'; sandbox".to_owned()),
        (header::CACHE_CONTROL, "no-store".to_owned()),
    ];
    Ok((headers, Body::from_stream(bytes)).into_response())
}
