//! Finds the embedding model that the learned reader is built on, and does without it while it can't be had.

use std::{convert::Infallible, fmt, path::PathBuf, str::FromStr, sync::Arc, time::Duration};

use anyhow::Context;
use askback_extract::Reader as LearnedReader;
use futures_util::{
    FutureExt,
    future::{BoxFuture, Shared},
};
use parking_lot::Mutex;
use tokio::time::Instant;

use super::download::{self, ShowDownload};

/// How long after a download starts a user still waits for it.
const USERS_PATIENCE: Duration = Duration::from_secs(15);
/// How long after a failed download began the next may begin.
const RETRY_AFTER: Duration = Duration::from_secs(600);

/// Where the model is.
#[derive(Clone, Debug, Default)]
pub enum EmbeddingsLocation {
    /// In the user's cache folder, once it is downloaded.
    #[default]
    Cache,
    /// In this folder, already.
    Folder(PathBuf),
    /// Messages are read without it.
    Nowhere,
}

impl FromStr for EmbeddingsLocation {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(match text {
            "auto" | "" => Self::Cache,
            "off" => Self::Nowhere,
            folder => Self::Folder(folder.into()),
        })
    }
}

impl fmt::Display for EmbeddingsLocation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cache => formatter.write_str("auto"),
            Self::Folder(folder) => folder.display().fmt(formatter),
            Self::Nowhere => formatter.write_str("off"),
        }
    }
}

/// How long a message waits for the model to arrive.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Patience {
    /// Someone is waiting for a reply, so after a while the message is read without the model.
    Brief,
    /// All messages must be read alike, as for a score.
    Whole,
}

pub(super) struct Embeddings {
    location: EmbeddingsLocation,
    patience: Patience,
    show_download: Option<ShowDownload>,
    attempt: Mutex<Option<Attempt>>,
}

#[derive(Clone)]
struct Attempt {
    started: Instant,
    model: Shared<BoxFuture<'static, Option<Arc<LearnedReader>>>>,
}

impl Embeddings {
    pub fn new(
        location: EmbeddingsLocation,
        patience: Patience,
        show_download: Option<ShowDownload>,
    ) -> anyhow::Result<Self> {
        if let EmbeddingsLocation::Folder(folder) = &location
            && let Some(file) = LearnedReader::FILES.iter().find(|file| !folder.join(file.path).is_file())
        {
            let (folder, repository) = (folder.display(), LearnedReader::REPOSITORY);
            anyhow::bail!("--embeddings: {folder} has no {}; get it from the model {repository}", file.path);
        }
        Ok(Self { location, patience, show_download, attempt: Mutex::default() })
    }

    pub async fn get(&self) -> Option<Arc<LearnedReader>> {
        let Attempt { started, model } = self.attempt()?;
        match self.patience {
            Patience::Brief => tokio::time::timeout_at(started + USERS_PATIENCE, model).await.ok().flatten(),
            Patience::Whole => model.await,
        }
    }

    fn attempt(&self) -> Option<Attempt> {
        let folder = match &self.location {
            EmbeddingsLocation::Nowhere => return None,
            EmbeddingsLocation::Folder(folder) => Some(folder),
            EmbeddingsLocation::Cache => None,
        };
        let mut attempt = self.attempt.lock();
        let is_due =
            |last: &mut Attempt| matches!(last.model.peek(), Some(None)) && last.started.elapsed() > RETRY_AFTER;
        attempt.take_if(|last| self.patience == Patience::Brief && is_due(last));
        let start = || {
            let task = tokio::spawn(load(folder.cloned(), self.show_download));
            let model = async {
                let warn = |error: &anyhow::Error| log::warn!(error = format!("{error:#}"), effect = "askback goes on without it, and asks more"; "embeddings_unavailable");
                task.await.ok()?.inspect_err(warn).ok()
            };
            Attempt { started: Instant::now(), model: model.boxed().shared() }
        };
        Some(attempt.get_or_insert_with(start).clone())
    }
}

async fn load(chosen: Option<PathBuf>, show_download: Option<ShowDownload>) -> anyhow::Result<Arc<LearnedReader>> {
    let folder = match chosen {
        Some(folder) => folder,
        None => {
            let folders = directories::ProjectDirs::from("", "", "askback").context("there is no cache folder")?;
            let folder = folders.cache_dir().join(LearnedReader::REPOSITORY.rsplit('/').next().unwrap_or_default());
            download::complete(&folder, show_download).await?;
            folder
        }
    };
    Ok(Arc::new(tokio::task::spawn_blocking(move || LearnedReader::load(&folder)).await??))
}
