//! What a stored call knows of a file.

use askback_core::file::FileInfo;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct StoredFile {
    id: String,
    name: String,
    media_type: String,
    size: u64,
    sha256: String,
}

impl From<FileInfo> for StoredFile {
    fn from(FileInfo { id, name, media_type, size, sha256 }: FileInfo) -> Self {
        Self { id, name, media_type, size, sha256 }
    }
}

impl From<StoredFile> for FileInfo {
    fn from(StoredFile { id, name, media_type, size, sha256 }: StoredFile) -> Self {
        Self { id, name, media_type, size, sha256 }
    }
}
