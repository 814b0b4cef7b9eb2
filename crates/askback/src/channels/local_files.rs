//! Uploads a file from this machine's disk, for the terminal and for flows.

use std::{io::Read, path::Path};

use askback_core::{file::FileInfo, language::Language, user::User};
use askback_runtime::{Runtime, files::Arriving};
use futures_util::stream;

/// How much is read from the disk at once.
const PIECE: u64 = 64 << 10;

/// The error is a sentence in `language`.
pub(super) async fn upload(
    runtime: &Runtime,
    user: &User,
    path: &Path,
    language: Language,
) -> Result<FileInfo, String> {
    // Opening a pipe could wait for ever.
    let opened = path.is_file().then(|| std::fs::File::open(path).ok()).flatten();
    let mut opened = opened.ok_or_else(|| language.say("file-not-at-path", [("path", &path.display())]))?;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let arriving = Arriving { name: &name, content_type: None, size: opened.metadata().ok().map(|about| about.len()) };
    let pieces = std::iter::from_fn(|| {
        let mut piece = Vec::new();
        match (&mut opened).take(PIECE).read_to_end(&mut piece) {
            Ok(0) => None,
            read => Some(read.map(|_| piece)),
        }
    });
    runtime.upload(user, arriving, stream::iter(pieces)).await.map_err(|error| error.in_words(language))
}
