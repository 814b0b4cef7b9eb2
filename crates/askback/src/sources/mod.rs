//! Where tools come from: toolset files, and the sources that those name.

pub mod files;
mod reload;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::Context;
use askback_core::toolset::Toolset;
use tokio::sync::Notify;

pub use reload::Watch;

/// What to serve.
pub enum Recipe {
    Files(Vec<PathBuf>),
    /// A toolset that no file holds. Its sources may still change.
    Fixed(Toolset),
}

impl Recipe {
    /// These files, or with none, what `otherwise` gives.
    pub fn of(files: &[PathBuf], otherwise: fn() -> anyhow::Result<Toolset>) -> anyhow::Result<Self> {
        Ok(if files.is_empty() { Self::Fixed(otherwise()?) } else { Self::Files(files.to_vec()) })
    }

    /// Several files' tools as one toolset.
    pub fn combine(toolsets: Vec<(&PathBuf, Toolset)>) -> anyhow::Result<Toolset> {
        toolsets.into_iter().try_fold(Toolset::default(), |all, (file, toolset)| {
            all.merge(toolset).with_context(|| format!("can't add {}", file.display()))
        })
    }

    /// The files that it is loaded from.
    fn files(&self) -> Vec<PathBuf> {
        match self {
            Self::Files(files) => files.clone(),
            Self::Fixed(_) => Vec::new(),
        }
    }
}

/// Loads toolsets, and holds what must outlive a reload.
#[derive(Default)]
pub struct Loader {
    /// Notified when a source's tools have changed.
    pub changed: Arc<Notify>,
}

impl Loader {
    pub async fn load(&self, recipe: &Recipe) -> anyhow::Result<Toolset> {
        let files = match recipe {
            Recipe::Fixed(toolset) => return self.resolve(toolset.clone(), Path::new("")).await,
            Recipe::Files(files) => files,
        };
        let mut toolsets = Vec::new();
        for file in files {
            toolsets.push((file, self.load_file(file).await?));
        }
        Recipe::combine(toolsets)
    }

    /// One file's tools. The paths in it are relative to its folder.
    pub async fn load_file(&self, file: &Path) -> anyhow::Result<Toolset> {
        self.resolve(files::read(file)?, file.parent().unwrap_or(Path::new(""))).await
    }

    /// The toolset with its sources' tools added.
    async fn resolve(&self, toolset: Toolset, _folder: &Path) -> anyhow::Result<Toolset> {
        Ok(toolset)
    }
}
