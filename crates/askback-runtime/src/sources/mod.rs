//! Where tools come from: toolset files, and the sources that those name.

mod fetching;
pub mod files;
mod loader;
pub mod mcp;
pub mod openapi;
mod reload;

use std::{path::PathBuf, sync::Arc};

use anyhow::Context;
use askback_core::toolset::{McpServer, SignIn, Toolset};

pub(crate) use fetching::LOOK_FOR_LISTS;
pub use loader::{Loaded, Loader};
pub use reload::Watch;

/// What to serve.
pub enum Recipe {
    /// The tools of these toolset files.
    Files(Vec<PathBuf>),
    /// A toolset that no file holds. Its sources may still change.
    Fixed(Box<Toolset>),
    /// All that an MCP server has, under its own name.
    Wrap {
        /// The server.
        server: McpServer,
        /// Only the tools that it marks as destructive need approval, and not those that it says nothing of.
        is_trusted: bool,
        /// How users sign in, if it turns out to want that.
        sign_in: Option<Arc<SignIn>>,
    },
}

impl Recipe {
    /// These files, or with none, what `otherwise` gives.
    pub fn of(files: &[PathBuf], otherwise: fn() -> anyhow::Result<Toolset>) -> anyhow::Result<Self> {
        Ok(if files.is_empty() { Self::Fixed(Box::new(otherwise()?)) } else { Self::Files(files.to_vec()) })
    }

    /// Several files' tools as one toolset.
    pub fn combine(toolsets: Vec<(&PathBuf, Toolset)>) -> anyhow::Result<Toolset> {
        let all = Self::merge(toolsets)?;
        all.check_choices(true)?;
        Ok(all)
    }

    fn merge(toolsets: Vec<(&PathBuf, Toolset)>) -> anyhow::Result<Toolset> {
        toolsets.into_iter().try_fold(Toolset::default(), |all, (file, toolset)| {
            all.merge(toolset).with_context(|| format!("can't add {}", file.display()))
        })
    }

    /// The files that it is loaded from.
    fn files(&self) -> &[PathBuf] {
        match self {
            Self::Files(files) => files,
            Self::Fixed(_) | Self::Wrap { .. } => &[],
        }
    }
}
