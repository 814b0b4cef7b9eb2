//! Downloads the learned reader's base model from the Hugging Face hub.

use std::{io::Write, path::Path, time::Duration};

use anyhow::Context;
use askback_extract::{ModelFile, Reader as LearnedReader};
use sha2::{Digest, Sha256};

const HUB: &str = "https://huggingface.co";
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// The longest silence in a download.
const READ_TIMEOUT: Duration = Duration::from_secs(60);

/// Called when a download begins, with its size in bytes. What it returns is dropped when the download ends.
pub type ShowDownload = fn(u64) -> OnBytesReceived;
/// Called with the length of each piece of a download.
pub type OnBytesReceived = Box<dyn Fn(u64) + Send + Sync>;

/// Fetches the model's files that `folder` lacks.
pub(super) async fn complete(folder: &Path, show: Option<ShowDownload>) -> anyhow::Result<()> {
    let is_there = |file: &ModelFile| folder.join(file.path).metadata().is_ok_and(|found| found.len() == file.bytes);
    let lacking: Vec<_> = LearnedReader::FILES.iter().filter(|file| !is_there(file)).collect();
    if lacking.is_empty() {
        return Ok(());
    }
    anyhow::ensure!(
        std::env::var("HF_HUB_OFFLINE").as_deref() != Ok("1"),
        "it is not cached, and HF_HUB_OFFLINE is set"
    );
    let (model, bytes) = (LearnedReader::REPOSITORY, lacking.iter().map(|file| file.bytes).sum::<u64>());
    log::info!(model, bytes, folder:% = folder.display(); "embeddings_downloading");
    let progress = show.map(|show| show(bytes));
    let client = reqwest::Client::builder().connect_timeout(CONNECT_TIMEOUT).read_timeout(READ_TIMEOUT).build()?;
    for file in lacking {
        fetch(&client, file, &folder.join(file.path), progress.as_ref())
            .await
            .with_context(|| format!("can't download {}", file.path))?;
    }
    drop(progress);
    log::info!(model; "embeddings_downloaded");
    Ok(())
}

/// The file appears under its name only when it is whole and right.
async fn fetch(
    client: &reqwest::Client,
    file: &ModelFile,
    path: &Path,
    progress: Option<&OnBytesReceived>,
) -> anyhow::Result<()> {
    let hub = std::env::var("HF_ENDPOINT").unwrap_or_else(|_| HUB.into());
    let url = format!(
        "{}/{}/resolve/{}/{}",
        hub.trim_end_matches('/'),
        LearnedReader::REPOSITORY,
        LearnedReader::REVISION,
        file.path
    );
    let response = client.get(url).send().await.and_then(reqwest::Response::error_for_status);
    let mut response = response.map_err(reqwest::Error::without_url)?;
    let folder = path.parent().unwrap_or(path);
    std::fs::create_dir_all(folder)?;
    let (mut draft, mut hash, mut length) = (tempfile::NamedTempFile::new_in(folder)?, Sha256::new(), 0);
    while let Some(chunk) = response.chunk().await.map_err(reqwest::Error::without_url)? {
        length += chunk.len() as u64;
        anyhow::ensure!(length <= file.bytes, "it is longer than it should be");
        hash.update(&chunk);
        draft.write_all(&chunk)?;
        if let Some(on_bytes_received) = progress {
            on_bytes_received(chunk.len() as u64);
        }
    }
    let found: String = hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect();
    anyhow::ensure!(found == file.sha256, "its SHA-256 is not the expected one");
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}
