//! Where state is kept: a folder with the database, the first token and the sealing key, or else PostgreSQL.

use std::{
    fs,
    io::{ErrorKind, Write},
    path::PathBuf,
};

use anyhow::Context;
use askback_runtime::{random, seal::Sealer, store::Store};

const DATABASE_FILE: &str = "askback.db";

/// A variable and no flag, since it holds a password. Compose files leave an unused one empty.
fn database_url() -> Option<String> {
    std::env::var("ASKBACK_DATABASE_URL").ok().map(|url| url.trim().to_owned()).filter(|url| !url.is_empty())
}

/// Where askback keeps its state.
#[derive(clap::Args, Clone, Debug)]
pub struct DataFolder {
    /// Folder for the database, the first token and the sealing key [default: your user's data folder]
    #[arg(long = "data-dir", env = "ASKBACK_DATA_DIR", value_name = "DIR")]
    chosen: Option<PathBuf>,
}

impl DataFolder {
    /// The path of `name` in the folder, which is made if need be, for this user alone.
    pub fn file(&self, name: &str) -> anyhow::Result<PathBuf> {
        let folder = self.folder().context("there is no home folder; set ASKBACK_DATA_DIR")?;
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(&folder).with_context(|| format!("can't make {}", folder.display()))?;
        Ok(std::path::absolute(folder.join(name))?)
    }

    fn folder(&self) -> Option<PathBuf> {
        let usual = || Some(directories::ProjectDirs::from("", "", "askback")?.data_local_dir().to_owned());
        self.chosen.clone().or_else(usual)
    }

    /// Whether there is a database already. Asking makes nothing.
    pub fn has_store(&self) -> bool {
        self.is_shared() || self.folder().is_some_and(|folder| folder.join(DATABASE_FILE).exists())
    }

    /// The secret in the file `name`, which the first start makes.
    pub fn secret(&self, name: &str) -> anyhow::Result<String> {
        let path = self.make_once(name, &format!("{}\n", random::secret()))?;
        let secret = fs::read_to_string(&path).with_context(|| format!("can't read {}", path.display()))?;
        anyhow::ensure!(!secret.trim().is_empty(), "{} is empty; delete it to get a new one", path.display());
        Ok(secret.trim().to_owned())
    }

    /// A file that only this user can read. It appears whole, and if several processes race, one wins.
    fn make_once(&self, name: &str, content: &str) -> anyhow::Result<PathBuf> {
        let path = self.file(name)?;
        let make = || {
            let mut draft = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
            draft.write_all(content.as_bytes())?;
            draft.as_file().sync_all()?;
            draft.persist_noclobber(&path).map(drop).map_err(|error| error.error)
        };
        match if path.exists() { Ok(()) } else { make() } {
            Err(error) if error.kind() != ErrorKind::AlreadyExists => {
                Err(error).with_context(|| format!("can't write {}", path.display()))
            }
            _ => Ok(path),
        }
    }

    /// Whether state is in PostgreSQL, so that other replicas can't see this folder.
    pub fn is_shared(&self) -> bool {
        database_url().is_some()
    }

    pub async fn store(&self) -> anyhow::Result<Store> {
        if let Some(url) = database_url() {
            return Store::postgres(&url).await.context("can't open the database at ASKBACK_DATABASE_URL");
        }
        let path = self.make_once(DATABASE_FILE, "")?;
        Store::sqlite(&path).await.with_context(|| format!("can't open the database {}", path.display()))
    }

    /// The store, for a command that a mistyped folder must not satisfy.
    pub async fn existing_store(&self) -> anyhow::Result<Store> {
        if !self.has_store() {
            let path = std::path::absolute(self.folder().unwrap_or_default().join(DATABASE_FILE))?;
            anyhow::bail!("there is no database at {} (--data-dir chooses another)", path.display());
        }
        self.store().await
    }

    /// The store, for a command that only reports. The usual folder may be new, but a chosen one may be mistyped.
    pub async fn store_to_read(&self) -> anyhow::Result<Store> {
        if self.chosen.is_some() { self.existing_store().await } else { self.store().await }
    }

    /// The store, and the key that everyone who shares it seals with.
    pub async fn store_and_sealer(&self) -> anyhow::Result<(Store, Sealer)> {
        let sealer = match std::env::var("ASKBACK_SECRET_KEY") {
            Ok(keys) => Sealer::new(&keys).context("ASKBACK_SECRET_KEY can't be used")?,
            Err(_) if self.is_shared() => anyhow::bail!(
                "with ASKBACK_DATABASE_URL, every replica needs the same ASKBACK_SECRET_KEY; `openssl rand -hex 32` makes one"
            ),
            Err(_) => Sealer::new(&self.secret("secret-key")?)?,
        };
        let store = self.store().await?;
        anyhow::ensure!(
            !self.is_shared() || store.agree_on_key(&sealer).await?,
            "ASKBACK_SECRET_KEY is not the key of this database's other replicas. To change it, give every replica \
             OLD,NEW, and then NEW,OLD. \
             If the old key is lost, stop every replica and run `askback after-restore`"
        );
        Ok((store, sealer))
    }
}
