//! Streams stored files to a backend, and a backend's file into the store.

use askback_core::{
    file::{self, FileInfo},
    request::{BodyWithFiles, Piece},
    secret::Scrubber,
};
use base64::{Engine, engine::general_purpose::STANDARD};
use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use reqwest::{
    Response,
    header::{CONTENT_DISPOSITION, CONTENT_TYPE},
};

use super::Run;
use crate::{
    files::{Arriving, FileError, Intake},
    store::{Store, StoreError},
    user::User,
};

/// Base64 writes this many bytes at a time, and pads anything shorter.
const BASE64_GROUP: usize = 3;

/// Whether each file in `body` is the user's, and is just as it is described. A parameter that takes any JSON could
/// hold a description that someone made up.
pub(super) async fn are_all_stored(store: &Store, user: &User, body: &BodyWithFiles) -> Result<bool, StoreError> {
    for file in body.files() {
        if !store.file(&file.id).await?.is_some_and(|(stored, access)| stored == *file && access.user == *user) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// A request's body, which reads each chunk of a file when it is due.
pub(super) fn streamed(store: &Store, body: BodyWithFiles) -> reqwest::Body {
    let store = store.clone();
    reqwest::Body::wrap_stream(stream::iter(body.pieces).flat_map(move |piece| match piece {
        Piece::Text(text) => stream::iter([Ok(text.into_bytes())]).boxed(),
        Piece::Bytes(file) => store.file_bytes(&file).boxed(),
        Piece::Base64(file) => in_base64(store.file_bytes(&file), file.size).boxed(),
    }))
}

/// The bytes that don't fill a group wait for the next chunk, so that only the end is padded.
fn in_base64(
    chunks: impl Stream<Item = Result<Vec<u8>, StoreError>>,
    size: u64,
) -> impl Stream<Item = Result<Vec<u8>, StoreError>> {
    let (mut waiting, mut read) = (Vec::new(), 0);
    chunks.map_ok(move |chunk| {
        read += chunk.len() as u64;
        waiting.extend(chunk);
        let ready = if read < size { waiting.len() - waiting.len() % BASE64_GROUP } else { waiting.len() };
        STANDARD.encode(waiting.drain(..ready)).into_bytes()
    })
}

/// Stores a reply as a file of the user's. `start` has been read from it already.
pub(super) async fn save_reply(
    intake: Intake<'_>,
    start: Vec<u8>,
    response: Response,
    scrubber: &Scrubber,
    run: Run<'_>,
) -> Result<FileInfo, FileError> {
    let header = |name| Some(String::from_utf8_lossy(response.headers().get(name)?.as_bytes()).into_owned());
    let name = match header(CONTENT_DISPOSITION).and_then(|header| file::name_in_content_disposition(&header)) {
        Some(suggested) => scrubber.text(suggested),
        None => format!("{}.{}", run.tool.name, file::usual_extension(&start).unwrap_or("bin")),
    };
    let content_type = header(CONTENT_TYPE);
    let arriving = Arriving { name: &name, content_type: content_type.as_deref(), size: None };
    let pieces = stream::iter([Ok(start.into())]).chain(response.bytes_stream());
    let mut blanker = scrubber.blanker();
    let blanked = pieces.map_ok(Some).chain(stream::iter([Ok(None)])).map_ok(move |piece| match piece {
        Some(piece) => blanker.push(&piece),
        None => blanker.finish(),
    });
    intake.take(arriving, blanked).await
}
