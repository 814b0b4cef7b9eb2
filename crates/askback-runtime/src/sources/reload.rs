//! Loads a toolset again when one of its files is saved, or a source's tools change.

use std::{
    path::PathBuf,
    time::{Duration, SystemTime},
};

use super::{Loaded, Loader, Recipe, loader::Occasion};

/// How often the files are looked at. Unlike watching their folders, looking also sees through swapped files,
/// changed links, containers' mounts and network drives.
const POLL: Duration = Duration::from_millis(200);

type Stamps = Vec<Option<(SystemTime, u64)>>;

fn stamps(files: &[PathBuf]) -> Stamps {
    files
        .iter()
        .map(|file| file.metadata().ok().and_then(|about| Some((about.modified().ok()?, about.len()))))
        .collect()
}

/// A recipe, and its files as they were when it was last loaded.
pub struct Watch {
    /// What loads it.
    pub loader: Loader,
    recipe: Recipe,
    loaded: Stamps,
    occasion: Occasion,
}

impl Watch {
    /// Loads nothing yet.
    pub fn new(recipe: Recipe, loader: Loader) -> Self {
        Self { loader, recipe, loaded: Vec::new(), occasion: Occasion::Start }
    }

    /// The files are looked at first, so that a save during the load is not missed.
    pub async fn load(&mut self) -> anyhow::Result<Loaded> {
        self.loaded = stamps(self.recipe.files());
        self.loader.load_on(&self.recipe, std::mem::replace(&mut self.occasion, Occasion::Reload)).await
    }

    /// Waits until a file has been saved since the last load, or a source's tools have changed.
    pub async fn changed(&self) {
        tokio::select! {
            () = next_save(self.recipe.files(), &self.loaded), if !self.recipe.files().is_empty() => {}
            () = self.loader.changed.notified() => {}
        }
    }
}

/// Waits until the files differ from `loaded` and have stopped changing, since half a file may be a valid one.
async fn next_save(files: &[PathBuf], loaded: &Stamps) {
    let mut last = loaded.clone();
    loop {
        tokio::time::sleep(POLL).await;
        let now = stamps(files);
        if now != *loaded && now == last {
            return;
        }
        last = now;
    }
}
