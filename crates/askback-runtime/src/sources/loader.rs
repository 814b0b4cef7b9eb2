//! Loads toolsets with the tools of their sources, and holds what must outlive a reload.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use askback_core::toolset::{LoadOptions, McpServer, Origin, SignIn, Source, Tool, Toolset};
use parking_lot::Mutex;
use serde_json::Value;
use tokio::{sync::Notify, time::Instant};

use super::{
    Recipe,
    fetching::{Contents, Fetch, Fetcher},
    files,
    mcp::{self, WantsCredentials, Wrapped},
    openapi,
};
use crate::{limits::Limits, models::ModelSettings, outbound::web_address, user::User};

/// How long a load waits for a source: one that has answered before, and so has tools to go on with.
const WAIT_FOR_KNOWN: Duration = Duration::from_millis(500);
/// One that a save has just added.
const WAIT_FOR_NEW: Duration = Duration::from_secs(3);
/// Any, at the start.
const WAIT_AT_START: Duration = Duration::from_secs(10);
/// One without which there is nothing to do. Its own limits end the wait first.
const WAIT_FOR_NEEDED: Duration = Duration::from_secs(600);

/// Loads toolsets.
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
    fetchers: Mutex<HashMap<Address, Arc<Fetcher>>>,
}

/// What a load has come to.
#[derive(Default)]
pub struct Loaded {
    /// All that can be served.
    pub toolset: Toolset,
    /// Why each source is down that is. It has the tools that it last had, or none.
    pub down: Vec<String>,
    /// The tools that stand for servers which list nothing until someone signs in.
    pub sign_in_tools: Vec<String>,
}

/// All that decides what fetching a source gives.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Address {
    Document { url: String, base_url: Option<String>, headers: Vec<(String, String)> },
    Server(McpServer, Option<Arc<SignIn>>),
}

/// Whether anything is being served yet.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Occasion {
    /// A command needs every source.
    Whole,
    Start,
    Reload,
}

impl Loader {
    /// Templates and servers' replies will be held to `limits`. No command that it starts inherits the key of `model`.
    pub fn new(limits: Limits, model: &ModelSettings) -> Self {
        Self {
            upstreams: Arc::new(mcp::Connections::new(limits, model.key_variable())),
            options: LoadOptions { template_work: limits.max_template_work },
            ..Self::default()
        }
    }

    /// The toolset that `recipe` describes, with the tools of its sources. None of those may be down.
    pub async fn load(&self, recipe: &Recipe) -> anyhow::Result<Toolset> {
        Ok(self.load_on(recipe, Occasion::Whole).await?.toolset)
    }

    /// One file's tools, likewise. Its `choices` may name tools that it lacks.
    pub async fn load_file(&self, file: &Path) -> anyhow::Result<Toolset> {
        let declared = files::read(file, self.options, &self.variables)?;
        Ok(self.resolve(vec![(&file.to_owned(), declared)], Occasion::Whole).await?.toolset)
    }

    pub(super) async fn load_on(&self, recipe: &Recipe, occasion: Occasion) -> anyhow::Result<Loaded> {
        let nowhere = PathBuf::new();
        let declared = match recipe {
            Recipe::Fixed(toolset) => vec![(&nowhere, toolset.clone())],
            Recipe::Wrap { server, is_trusted, sign_in } => return self.wrap(server, *is_trusted, sign_in).await,
            Recipe::Files(files) => {
                let read =
                    |file| anyhow::Ok((file, files::read(PathBuf::as_path(file), self.options, &self.variables)?));
                files.iter().map(read).collect::<Result<_, _>>()?
            }
        };
        let loaded = self.resolve(declared, occasion).await?;
        loaded.toolset.check_choices(loaded.down.is_empty() && loaded.sign_in_tools.is_empty())?;
        self.upstreams.prune();
        Ok(loaded)
    }

    async fn wrap(
        &self,
        server: &McpServer,
        is_trusted: bool,
        sign_in: &Option<Arc<SignIn>>,
    ) -> anyhow::Result<Loaded> {
        let shared = self.upstreams.get(server, &self.changed)?;
        let (tools, connection) = match self.upstreams.list(&shared, sign_in.as_deref()).await {
            Ok((tools, connection)) => (Some(tools), connection),
            Err(error) if error.is::<WantsCredentials>() && sign_in.is_some() => (None, shared.clone()),
            Err(error) => return Err(anyhow::anyhow!(error.to_string())),
        };
        let sign_in = sign_in.clone().filter(|_| tools.is_none() || !Arc::ptr_eq(&shared, &connection));
        let mut source = Source::mcp(server.clone());
        source.sign_in.clone_from(&sign_in);
        let source = if is_trusted { source.trusted() } else { source };
        let mut loaded = Loaded::default();
        let tools = match tools {
            Some(tools) => source.adopt(tools)?,
            None => loaded.sign_in_tool(&source, &shared),
        };
        let name = connection.info().and_then(|info| Some(info.server_info.as_ref()?.name.clone()));
        *self.upstreams.wrapped.lock() = Some(Wrapped { settings: server.clone(), sign_in, connection });
        Ok(Loaded { toolset: Toolset { name, ..toolset_of(tools) }, ..loaded })
    }

    /// The toolsets as one, with their sources' tools added. The paths in each are relative to its file's folder.
    async fn resolve(&self, mut declared: Vec<(&PathBuf, Toolset)>, occasion: Occasion) -> anyhow::Result<Loaded> {
        let sources: Vec<_> = declared.iter_mut().map(|(_, toolset)| std::mem::take(&mut toolset.sources)).collect();
        let is_alone = sources.concat().len() == 1 && declared.iter().all(|(_, toolset)| toolset.tools.is_empty());
        let fetchers = self.start_fetching(sources.iter().flatten())?;
        let started = Instant::now();
        let mut loaded = Loaded::default();
        for ((file, toolset), sources) in declared.iter_mut().zip(&sources) {
            for source in sources {
                let tools = match (address(source).and_then(|address| fetchers.get(&address)), &source.origin) {
                    (Some(fetcher), _) => {
                        let wait = match occasion {
                            Occasion::Whole => WAIT_FOR_NEEDED,
                            _ if fetcher.has_contents() => WAIT_FOR_KNOWN,
                            _ if is_alone && occasion == Occasion::Start => WAIT_FOR_NEEDED,
                            Occasion::Start => WAIT_AT_START,
                            Occasion::Reload => WAIT_FOR_NEW,
                        };
                        match self.tools_of(source, fetcher, started + wait, &mut loaded).await {
                            // What a source lists can change under its overrides, and that must hold up no other.
                            Err(fault) if occasion != Occasion::Whole && !is_alone => {
                                loaded.down.push(format!("{fault:#}"));
                                Vec::new()
                            }
                            tools => tools?,
                        }
                    }
                    (None, Origin::OpenApi(api)) => {
                        let document = openapi::read(api, file.parent().unwrap_or(Path::new(""))).await?;
                        openapi::import(source, api, &document)?
                    }
                    (None, Origin::Mcp(_)) => Vec::new(),
                };
                *toolset = std::mem::take(toolset).merge(toolset_of(tools))?;
            }
        }
        loaded.toolset = Recipe::merge(declared)?;
        if let Some(reason) =
            loaded.down.first().filter(|_| occasion == Occasion::Whole || loaded.toolset.tools.is_empty())
        {
            anyhow::bail!("{reason}");
        }
        *self.fetchers.lock() = fetchers;
        Ok(loaded)
    }

    async fn tools_of(
        &self,
        source: &Source,
        fetcher: &Fetcher,
        deadline: Instant,
        loaded: &mut Loaded,
    ) -> anyhow::Result<Vec<Tool>> {
        let known = fetcher.known_by(deadline).await;
        let awaits_sign_in = known.wants_credentials && source.sign_in.is_some();
        let advice = if known.wants_credentials { "; give it `headers`, or `auth: { oauth: {} }`" } else { "" };
        loaded.down.extend(known.failure.clone().filter(|_| !awaits_sign_in).map(|failure| failure + advice));
        Ok(match (known.contents, &source.origin) {
            (Some(Contents::Tools(tools)), _) => source.adopt(tools.to_vec())?,
            (Some(Contents::Document(document)), Origin::OpenApi(api)) => openapi::import(source, api, &document)?,
            (_, Origin::Mcp(server)) if awaits_sign_in => {
                loaded.sign_in_tool(source, &*self.upstreams.for_call(server)?)
            }
            (_, origin) => {
                let name = match origin {
                    Origin::Mcp(server) => format!("the MCP server `{}`", self.upstreams.for_call(server)?.label),
                    Origin::OpenApi(api) => openapi::shown(api),
                };
                loaded.down.extend(known.failure.is_none().then(|| format!("{name} has not answered yet")));
                Vec::new()
            }
        })
    }

    /// Has all the sources that are not on disk fetched at once.
    fn start_fetching<'a>(
        &self,
        sources: impl Iterator<Item = &'a Source>,
    ) -> anyhow::Result<HashMap<Address, Arc<Fetcher>>> {
        let mut started = HashMap::new();
        for (address, source) in sources.filter_map(|source| Some((address(source)?, source))) {
            let fetch = self.fetch(source)?;
            started.entry(address).or_insert_with_key(|address| {
                let mut all = self.fetchers.lock();
                let new = || Arc::new(Fetcher::new(fetch, self.changed.clone()));
                let fetcher = all.entry(address.clone()).or_insert_with(new);
                fetcher.start();
                fetcher.clone()
            });
        }
        Ok(started)
    }

    fn fetch(&self, source: &Source) -> anyhow::Result<Fetch> {
        Ok(match source.origin.clone() {
            Origin::OpenApi(api) => Box::new(move || {
                let api = api.clone();
                Box::pin(async move { Ok(Contents::Document(Arc::new(openapi::read(&api, Path::new("")).await?))) })
            }),
            Origin::Mcp(server) => {
                let parts =
                    (self.upstreams.clone(), self.upstreams.get(&server, &self.changed)?, source.sign_in.clone());
                Box::new(move || {
                    let (upstreams, server, sign_in) = parts.clone();
                    Box::pin(
                        async move { Ok(Contents::Tools(upstreams.list(&server, sign_in.as_deref()).await?.0.into())) },
                    )
                })
            }
        })
    }
}

impl Loaded {
    fn sign_in_tool(&mut self, source: &Source, server: &mcp::Upstream) -> Vec<Tool> {
        let tool = source.sign_in_tool(server.describe(&Value::Null));
        self.sign_in_tools.push(tool.name.clone());
        vec![tool]
    }
}

/// None for a document on disk, which can't be down.
fn address(source: &Source) -> Option<Address> {
    match &source.origin {
        Origin::Mcp(server) => Some(Address::Server(server.clone(), source.sign_in.clone())),
        Origin::OpenApi(api) => web_address(&api.location).map(|url| Address::Document {
            url: url.into(),
            base_url: api.base_url.clone(),
            headers: api.headers.fill(&User::new("")).unwrap_or_default(),
        }),
    }
}

fn toolset_of(tools: Vec<Tool>) -> Toolset {
    Toolset { tools: tools.into_iter().map(|tool| (tool.name.clone(), Arc::new(tool))).collect(), ..Toolset::default() }
}
