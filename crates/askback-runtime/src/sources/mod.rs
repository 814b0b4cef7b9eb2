//! Where tools come from: toolset files, and the sources that those name.

pub mod files;
pub mod mcp;
pub mod openapi;
mod reload;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::Context;
use askback_core::toolset::{LoadOptions, McpServer, Origin, Source, Toolset};
use tokio::sync::Notify;

pub use reload::Watch;

use crate::{limits::Limits, models::ModelSettings};

/// What to serve.
pub enum Recipe {
    /// The tools of these toolset files.
    Files(Vec<PathBuf>),
    /// A toolset that no file holds. Its sources may still change.
    Fixed(Toolset),
    /// All that an MCP server has, under its own name.
    Wrap {
        /// The server.
        server: McpServer,
        /// Only the tools that it marks as destructive need approval, and not those that it says nothing of.
        is_trusted: bool,
    },
}

impl Recipe {
    /// These files, or with none, what `otherwise` gives.
    pub fn of(files: &[PathBuf], otherwise: fn() -> anyhow::Result<Toolset>) -> anyhow::Result<Self> {
        Ok(if files.is_empty() { Self::Fixed(otherwise()?) } else { Self::Files(files.to_vec()) })
    }

    /// Several files' tools as one toolset.
    pub fn combine(toolsets: Vec<(&PathBuf, Toolset)>) -> anyhow::Result<Toolset> {
        let all = toolsets.into_iter().try_fold(Toolset::default(), |all, (file, toolset)| {
            all.merge(toolset).with_context(|| format!("can't add {}", file.display()))
        })?;
        all.check_choices()?;
        Ok(all)
    }

    /// The files that it is loaded from.
    fn files(&self) -> &[PathBuf] {
        match self {
            Self::Files(files) => files,
            Self::Fixed(_) | Self::Wrap { .. } => &[],
        }
    }
}

/// Loads toolsets, and holds what must outlive a reload.
#[derive(Default)]
pub struct Loader {
    /// Notified when a source's tools have changed.
    pub changed: Arc<Notify>,
    /// The MCP servers that it has connected to.
    pub upstreams: Arc<mcp::Connections>,
    /// The limits that each file is compiled with.
    pub options: LoadOptions,
    /// Where each file's `${NAME}` gets its value.
    pub variables: files::Variables,
}

impl Loader {
    /// Templates and servers' replies will be held to `limits`. No command that it starts inherits the key of `model`.
    pub fn new(limits: Limits, model: &ModelSettings) -> Self {
        Self {
            changed: Arc::default(),
            upstreams: Arc::new(mcp::Connections::new(limits, model.key_variable())),
            options: LoadOptions { template_work: limits.max_template_work },
            variables: files::Variables::default(),
        }
    }

    /// The toolset that `recipe` describes, with the tools of its sources.
    pub async fn load(&self, recipe: &Recipe) -> anyhow::Result<Toolset> {
        let files = match recipe {
            Recipe::Fixed(toolset) => return self.resolve(toolset.clone(), Path::new("")).await,
            Recipe::Wrap { server, is_trusted } => return self.wrap(server, *is_trusted).await,
            Recipe::Files(files) => files,
        };
        let mut toolsets = Vec::new();
        for file in files {
            toolsets.push((file, self.load_file(file).await?));
        }
        let toolset = Recipe::combine(toolsets)?;
        self.upstreams.prune();
        Ok(toolset)
    }

    async fn wrap(&self, server: &McpServer, is_trusted: bool) -> anyhow::Result<Toolset> {
        let upstream = self.upstreams.get(server, &self.changed)?;
        let source = Source::mcp(server.clone());
        let sources = vec![if is_trusted { source.trusted() } else { source }];
        let toolset = self.resolve(Toolset { sources, ..Toolset::default() }, Path::new("")).await?;
        let info = self.upstreams.wrapped.get_or_init(|| upstream).info();
        Ok(Toolset { name: info.and_then(|info| Some(info.server_info.as_ref()?.name.clone())), ..toolset })
    }

    /// One file's tools. The paths in it are relative to its folder.
    pub async fn load_file(&self, file: &Path) -> anyhow::Result<Toolset> {
        self.resolve(files::read(file, self.options, &self.variables)?, file.parent().unwrap_or(Path::new(""))).await
    }

    /// The toolset with its sources' tools added.
    async fn resolve(&self, mut toolset: Toolset, folder: &Path) -> anyhow::Result<Toolset> {
        for source in std::mem::take(&mut toolset.sources) {
            let tools = match &source.origin {
                Origin::Mcp(server) => source.adopt(self.upstreams.get(server, &self.changed)?.tools().await?)?,
                Origin::OpenApi(api) => openapi::load(&source, api, folder).await?,
            };
            let tools = tools.into_iter().map(|tool| (tool.name.clone(), Arc::new(tool))).collect();
            toolset = toolset.merge(Toolset { tools, ..Toolset::default() })?;
        }
        Ok(toolset)
    }
}
