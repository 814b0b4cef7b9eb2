//! Takes a file into the store as it arrives, within the limits on its size and on its user's quota.

use std::pin::pin;

use askback_core::{
    file::{self, FileInfo},
    language::Language,
    user::User,
};
use futures_util::{Stream, StreamExt};
use sha2::{Digest, Sha256};

use crate::{
    limits::Limits,
    random,
    store::{Store, StoreError},
};

/// The bytes that are held in memory, and written, at once.
const CHUNK: usize = 256 << 10;

/// What is said of a file before its bytes arrive.
#[derive(Clone, Copy, Debug)]
pub struct Arriving<'a> {
    /// Its name. Any folder before it is dropped.
    pub name: &'a str,
    /// The type that its sender gives it.
    pub content_type: Option<&'a str>,
    /// Its size, if its sender has said.
    pub size: Option<u64>,
}

/// Why a file was not taken. Nothing of it is kept.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    /// It has no name that could be used.
    #[error("the file has no name")]
    NoName,
    /// It has no bytes.
    #[error("the file is empty")]
    Empty,
    /// It has more bytes than this, which is the most for any file.
    #[error("the file has more than {0} bytes")]
    TooLarge(u64),
    /// With it, the user's files would have more bytes than this.
    #[error("the user's files would have more than {0} bytes")]
    OverQuota(u64),
    /// Its bytes stopped coming before its end.
    #[error("the file was cut off")]
    CutOff,
    /// The database has no room.
    #[error("the database's disk is full")]
    DiskFull,
    /// The database failed.
    #[error("the database failed")]
    Store,
}

impl From<StoreError> for FileError {
    fn from(error: StoreError) -> Self {
        log::error!(error:% = error; "store_failed");
        if matches!(error, StoreError::Full) { Self::DiskFull } else { Self::Store }
    }
}

impl FileError {
    /// What to tell a user of `language`.
    pub fn in_words(&self, language: Language) -> String {
        match self {
            Self::NoName => language.text("file-no-name"),
            Self::Empty => language.text("file-empty"),
            Self::TooLarge(limit) => language.say("file-too-large", [("limit", &file::size_in_words(*limit))]),
            Self::OverQuota(limit) => language.say("file-over-quota", [("limit", &file::size_in_words(*limit))]),
            Self::CutOff => language.text("file-cut-off"),
            Self::DiskFull => language.text("refusal-disk-full"),
            Self::Store => language.text("refusal-store"),
        }
    }
}

/// Takes one user's files.
#[derive(Clone, Copy)]
pub(crate) struct Intake<'a> {
    pub store: &'a Store,
    pub limits: &'a Limits,
    pub user: &'a User,
}

impl Intake<'_> {
    /// Stores the file whose bytes come from `pieces`. An error among them means that it was cut off.
    pub async fn take<Piece: AsRef<[u8]>, Error>(
        self,
        arriving: Arriving<'_>,
        pieces: impl Stream<Item = Result<Piece, Error>>,
    ) -> Result<FileInfo, FileError> {
        let name = file::safe_name(arriving.name).ok_or(FileError::NoName)?;
        self.check_size(arriving.size.unwrap_or(0))?;
        let mut writer = Writer::begin(self).await?;
        let id = writer.id.clone();
        let written = async {
            writer.write_all(pieces).await?;
            writer.finish(name, arriving).await
        };
        let written = written.await;
        // What can't be deleted now is swept within the hour.
        if written.is_err() {
            self.store.delete_file(&id).await.ok();
        }
        written
    }

    fn check_size(self, size: u64) -> Result<(), FileError> {
        if size > self.limits.max_file { Err(FileError::TooLarge(self.limits.max_file)) } else { Ok(()) }
    }
}

/// A file on its way into the store.
struct Writer<'a> {
    intake: Intake<'a>,
    id: String,
    /// The bytes that are not written yet.
    chunk: Vec<u8>,
    chunks_written: i64,
    size: u64,
    hash: Sha256,
    /// Its first bytes, which tell its type.
    start: Vec<u8>,
}

impl<'a> Writer<'a> {
    async fn begin(intake: Intake<'a>) -> Result<Self, FileError> {
        let id = random::file_id();
        intake.store.begin_file(intake.user, &id).await?;
        Ok(Self { intake, id, chunk: Vec::new(), chunks_written: 0, size: 0, hash: Sha256::new(), start: Vec::new() })
    }

    async fn write_all<Piece: AsRef<[u8]>, Error>(
        &mut self,
        pieces: impl Stream<Item = Result<Piece, Error>>,
    ) -> Result<(), FileError> {
        let mut pieces = pin!(pieces.map(|piece| piece.map_err(|_| FileError::CutOff)));
        while let Some(piece) = pieces.next().await {
            let piece = piece?;
            for part in piece.as_ref().chunks(CHUNK) {
                self.chunk.extend_from_slice(part);
                if self.chunk.len() >= CHUNK {
                    self.write_chunk().await?;
                }
            }
        }
        if self.chunk.is_empty() { Ok(()) } else { self.write_chunk().await }
    }

    async fn write_chunk(&mut self) -> Result<(), FileError> {
        let Intake { store, limits, user } = self.intake;
        let chunk = std::mem::take(&mut self.chunk);
        self.size += chunk.len() as u64;
        self.intake.check_size(self.size)?;
        let used = store.reserve_file_size(user, &self.id, self.size).await?;
        if limits.file_quota > 0 && used > limits.file_quota {
            return Err(FileError::OverQuota(limits.file_quota));
        }
        if self.chunks_written == 0 {
            self.start = chunk[..chunk.len().min(file::BYTES_THAT_TELL_THE_TYPE)].to_vec();
        }
        self.hash.update(&chunk);
        store.add_file_chunk(&self.id, self.chunks_written, chunk).await?;
        self.chunks_written += 1;
        Ok(())
    }

    async fn finish(self, name: String, arriving: Arriving<'_>) -> Result<FileInfo, FileError> {
        if arriving.size.is_some_and(|size| self.size < size) {
            return Err(FileError::CutOff);
        }
        if self.size == 0 {
            return Err(FileError::Empty);
        }
        let file = FileInfo {
            id: self.id,
            media_type: file::media_type_of(arriving.content_type, &name, &self.start),
            name,
            size: self.size,
            sha256: self.hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect(),
        };
        self.intake.store.finish_file(&file).await?;
        Ok(file)
    }
}
