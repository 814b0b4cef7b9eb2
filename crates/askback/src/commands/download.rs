//! `askback download`.

use std::{io::Write, path::PathBuf, pin::pin};

use anyhow::Context;
use askback_runtime::printable::printable;
use futures_util::TryStreamExt;

use crate::data_folder::DataFolder;

#[derive(clap::Args)]
pub struct Download {
    /// The file's id, from a result or a record
    id: String,
    /// The file to write; it must not exist yet [default: the file's own name]
    path: Option<PathBuf>,
    #[command(flatten)]
    data: DataFolder,
}

impl Download {
    pub async fn run(self) -> anyhow::Result<()> {
        let store = self.data.existing_store().await?;
        let (file, _) = store.file(&self.id).await?.context(
            "there is no such file. It may have been swept; if not, give the --data-dir of the askback that has it",
        )?;
        // A backend chooses the name, and must not be able to leave a hidden file such as `.profile`.
        let path = self.path.unwrap_or_else(|| file.name.trim_start_matches('.').into());
        let write = async {
            let whole_path = std::path::absolute(&path)?;
            // It has its name only once it is whole.
            let mut draft = tempfile::NamedTempFile::new_in(whole_path.parent().unwrap_or(&whole_path))?;
            let mut chunks = pin!(store.file_bytes(&file));
            while let Some(chunk) = chunks.try_next().await? {
                draft.write_all(&chunk)?;
            }
            draft.persist_noclobber(&whole_path).map_err(|error| error.error)?;
            anyhow::Ok(())
        };
        let shown = printable(&path.display().to_string());
        write.await.with_context(|| format!("can't write {shown}"))?;
        eprintln!("Saved {shown}.");
        Ok(())
    }
}
