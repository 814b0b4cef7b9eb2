//! `askback backup` and `askback after-restore`.

use std::path::PathBuf;

use anyhow::Context;

use crate::data_folder::DataFolder;

#[derive(clap::Args)]
pub struct Backup {
    /// The file to write; it must not exist yet
    file: PathBuf,
    #[command(flatten)]
    data: DataFolder,
}

#[derive(clap::Args)]
pub struct AfterRestore {
    #[command(flatten)]
    data: DataFolder,
}

impl Backup {
    pub async fn run(self) -> anyhow::Result<()> {
        anyhow::ensure!(!self.data.is_shared(), "this copies SQLite only. For ASKBACK_DATABASE_URL, use pg_dump");
        let (store, file) = (self.data.existing_store().await?, std::path::absolute(&self.file)?);
        let write = async {
            // The copy is private to this user, and has its name only once it is whole.
            let draft = tempfile::NamedTempFile::new_in(file.parent().unwrap_or(&file))?;
            store.copy_into(draft.path()).await?;
            draft.as_file().sync_all()?;
            draft.persist_noclobber(&file).map_err(|error| error.error)?;
            anyhow::Ok(())
        };
        write.await.with_context(|| format!("can't write {}", self.file.display()))?;
        eprintln!("Saved {}. Keep the secret key too: remembered secrets open only with it.", self.file.display());
        Ok(())
    }
}

impl AfterRestore {
    pub async fn run(self) -> anyhow::Result<()> {
        let count = self.data.existing_store().await?.note_restored().await?;
        eprintln!("Questions from before the restore can no longer be answered ({count} stored). Start askback now.");
        Ok(())
    }
}
