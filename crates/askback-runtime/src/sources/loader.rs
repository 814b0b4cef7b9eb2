//! Loads toolsets with the tools of their sources, and holds what must outlive a reload.

use std::{
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use anyhow::Context;
use askback_core::toolset::{
    Faults, LoadOptions, McpServer, Origin, PersonalLists, PersonalTools, RepeatedTool, SignIn, Source, Tool, Toolset,
};
use parking_lot::Mutex;
use serde_json::Value;
use tokio::{sync::Notify, time::Instant};

use super::{
    Recipe,
    fetching::{Contents, Fetch, Fetcher, Known},
    files,
    mcp::{self, Wrapped},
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
    /// The tools that stand for servers which list nothing to a user who has not signed in.
    pub sign_in_tools: Vec<String>,
    /// Those servers' tools, until they are added to the toolset, each with any fault of its source's overrides.
    personal: Vec<(PersonalTools, Option<Faults>)>,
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
            Recipe::Fixed(toolset) => vec![(&nowhere, Toolset::clone(toolset))],
            Recipe::Wrap { server, is_trusted, sign_in } => return self.wrap(server, *is_trusted, sign_in).await,
            Recipe::Files(files) => {
                let read =
                    |file| anyhow::Ok((file, files::read(PathBuf::as_path(file), self.options, &self.variables)?));
                files.iter().map(read).collect::<Result<_, _>>()?
            }
        };
        let loaded = self.resolve(declared, occasion).await?;
        let awaits_sign_in = loaded.toolset.personal.iter().any(|personal| !personal.has_any());
        loaded.toolset.check_choices(loaded.down.is_empty() && !awaits_sign_in)?;
        self.upstreams.prune();
        Ok(loaded)
    }

    async fn wrap(
        &self,
        server: &McpServer,
        is_trusted: bool,
        sign_in: &Option<Arc<SignIn>>,
    ) -> anyhow::Result<Loaded> {
        let mut source = Source::mcp(server.clone());
        source.sign_in.clone_from(sign_in);
        let fetchers = self.start_fetching([&source].into_iter())?;
        let fetcher = fetchers.values().next().context("the server has no address")?;
        let known = fetcher.known_by(Instant::now() + WAIT_FOR_NEEDED).await;
        if let Some(failure) = known.failure.as_ref().filter(|_| !known.wants_credentials || sign_in.is_none()) {
            anyhow::bail!("{failure}");
        }
        // Nobody signs in to a server that lists its tools to all.
        source.sign_in.take_if(|_| matches!(known.contents, Some(Contents::Tools(_))));
        let source = if is_trusted { source.trusted() } else { source };
        let mut loaded = Loaded::default();
        loaded.toolset = toolset_of(self.tools_of(&source, known, &mut loaded)?);
        loaded.add_personal_tools(true)?;
        let server = self.upstreams.for_call(server)?;
        loaded.toolset.name = server.info().and_then(|info| Some(info.server_info.as_ref()?.name.clone()));
        *self.upstreams.wrapped.lock() = Some(Wrapped { server, sign_in: source.sign_in });
        Ok(loaded)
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
                        match self.tools_of(source, fetcher.known_by(started + wait).await, &mut loaded) {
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
        loaded.add_personal_tools(is_alone)?;
        if let Some(reason) =
            loaded.down.first().filter(|_| occasion == Occasion::Whole || loaded.toolset.tools.is_empty())
        {
            anyhow::bail!("{reason}");
        }
        *self.fetchers.lock() = fetchers;
        Ok(loaded)
    }

    fn tools_of(&self, source: &Source, known: Known, loaded: &mut Loaded) -> anyhow::Result<Vec<Tool>> {
        let awaits_sign_in = known.wants_credentials && source.sign_in.is_some();
        let advice = if known.wants_credentials { "; give it `headers`, or `auth: { oauth: {} }`" } else { "" };
        loaded.down.extend(known.failure.clone().filter(|_| !awaits_sign_in).map(|failure| failure + advice));
        Ok(match (known.contents, &source.origin) {
            (Some(Contents::Tools(tools)), _) => source.adopt(tools.to_vec())?,
            (Some(Contents::Document(document)), Origin::OpenApi(api)) => openapi::import(source, api, &document)?,
            (Some(Contents::PersonalTools(lists)), Origin::Mcp(server)) => {
                loaded.adopt_personal(source, &*self.upstreams.for_call(server)?, &lists);
                Vec::new()
            }
            (_, Origin::Mcp(server)) if awaits_sign_in => {
                loaded.adopt_personal(source, &*self.upstreams.for_call(server)?, &PersonalLists::new());
                Vec::new()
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
                    Box::pin(async move { upstreams.list(&server, sign_in.as_deref()).await })
                })
            }
        })
    }
}

impl Loaded {
    fn adopt_personal(&mut self, source: &Source, server: &mcp::Upstream, lists: &PersonalLists) {
        let tool = source.sign_in_tool(server.describe(&Value::Null));
        self.sign_in_tools.push(tool.name.clone());
        self.personal.push(source.adopt_personal(lists, tool));
    }

    /// A fault fails the load only if it leaves nobody any tool. The last good toolset is then still served.
    fn add_personal_tools(&mut self, is_only_source: bool) -> anyhow::Result<()> {
        let mut seen = HashSet::new();
        if let Some(name) = self.sign_in_tools.iter().find(|name| !seen.insert(*name)) {
            return Err(RepeatedTool(name.clone()).into());
        }
        for (personal, fault) in std::mem::take(&mut self.personal) {
            match fault {
                Some(fault) if is_only_source && !personal.has_any() => return Err(fault.into()),
                fault => self.down.extend(fault.map(|fault| fault.to_string())),
            }
            self.down.extend(self.toolset.add_personal(personal).map(|repeated| repeated.to_string()));
        }
        Ok(())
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
