//! The toolset that is served, and the part of it that each user may see.

use std::{collections::HashMap, sync::Arc};

use askback_core::{
    call::Call,
    engine,
    language::Language,
    question::Question,
    toolset::{Tool, Toolset},
    user::User,
};
use parking_lot::Mutex;
use tokio::sync::watch;

use super::Runtime;
use crate::{
    reader::{Models, Reader},
    sources::LOOK_FOR_LISTS,
    store::ActiveCall,
};

/// The most parts of a toolset that are kept ready. A company has about as many as it has roles.
const MOST_PARTS: usize = 64;

/// A toolset and its reader, which are replaced together.
pub struct Catalog {
    pub(super) toolset: Arc<Toolset>,
    pub(super) reader: Reader,
    pub(super) loaded_at: jiff::Timestamp,
    /// By the addresses of the tools that they have. None if every user sees every tool.
    parts: Option<Mutex<HashMap<Vec<usize>, Arc<Self>>>>,
}

impl Catalog {
    pub(super) fn new(toolset: Toolset, models: &Arc<Models>) -> Arc<Self> {
        let reader = Reader::new(&toolset, models.clone());
        let parts = (!toolset.is_alike_for_all()).then(Mutex::default);
        Arc::new(Self { reader, toolset: Arc::new(toolset), loaded_at: jiff::Timestamp::now(), parts })
    }
}

impl Runtime {
    pub(super) fn whole_catalog(&self) -> Arc<Catalog> {
        self.catalog.borrow().clone()
    }

    /// The tools that `user` may see, with a reader that knows no others.
    pub(super) fn catalog(&self, user: &User) -> Arc<Catalog> {
        let whole = self.whole_catalog();
        let Some(parts) = &whole.parts else { return whole };
        let allowed = whole.toolset.allowed(user);
        if whole.toolset.personal.is_empty() && allowed.len() == whole.toolset.tools.len() {
            return whole.clone();
        }
        let addresses: Vec<_> = allowed.iter().map(|tool| Arc::as_ptr(tool).addr()).collect();
        let mut parts = parts.lock();
        if parts.len() >= MOST_PARTS && !parts.contains_key(&addresses) {
            parts.clear();
        }
        let part = parts.entry(addresses).or_insert_with(|| {
            let tools = allowed.into_iter().map(|tool| (tool.name.clone(), tool.clone())).collect();
            Catalog::new(Toolset { tools, personal: Vec::new(), ..(*whole.toolset).clone() }, &self.models)
        });
        part.clone()
    }

    /// The toolset as `user` may see it now.
    pub fn toolset(&self, user: &User) -> Arc<Toolset> {
        self.catalog(user).toolset.clone()
    }

    /// All that is served now, whoever may see it. No user is to be shown its tools.
    pub fn whole_toolset(&self) -> Arc<Toolset> {
        self.catalog.borrow().toolset.clone()
    }

    /// Serves `toolset` from now on. The engine asks an open question again if its tool has changed.
    pub fn replace(&self, toolset: Toolset) {
        self.catalog.send_replace(Catalog::new(toolset, &self.models));
        if let Some(fault) = &mut *self.toolset_fault.lock() {
            fault.is_mended = true;
        }
    }

    /// Changes each time that the toolset is replaced.
    pub fn changes(&self) -> watch::Receiver<Arc<Catalog>> {
        self.catalog.subscribe()
    }

    /// The tool with this name, if it is served and `user` may call it.
    pub fn tool(&self, user: &User, name: &str) -> Option<Arc<Tool>> {
        let toolset = self.whole_toolset();
        toolset.tool_of(user, name).filter(|tool| toolset.allows(user, tool)).cloned()
    }

    /// The tool with this name as `user` has it, whether or not they may still call it.
    pub(crate) fn own_tool(&self, user: &User, name: &str) -> Option<Arc<Tool>> {
        self.catalog.borrow().toolset.tool_of(user, name).cloned()
    }

    /// The same for a call and its requester.
    pub(crate) fn tool_of(&self, call: &Call) -> Option<Arc<Tool>> {
        self.own_tool(&call.requester, &call.tool)
    }

    /// Waits a little if the call's tool is missing, and may be on a list which another process has only just stored.
    pub(super) async fn wait_for_tool(&self, call: &Call) {
        if self.catalog.borrow().toolset.personal.is_empty() {
            return;
        }
        let mut changes = self.changes();
        let has_it = |catalog: &Arc<Catalog>| catalog.toolset.tool_of(&call.requester, &call.tool).is_some();
        Box::pin(tokio::time::timeout(2 * LOOK_FOR_LISTS, changes.wait_for(has_it))).await.ok();
    }

    /// The tool with this name, whoever has it.
    pub(crate) fn any_tool(&self, name: &str) -> Option<Arc<Tool>> {
        self.catalog.borrow().toolset.tools.get(name).cloned()
    }

    /// As [`Self::tool`], in the words of `language`.
    pub(crate) fn tool_in(&self, user: &User, name: &str, language: Language) -> Option<Arc<Tool>> {
        Some(self.tool(user, name)?.in_language(language))
    }

    /// A call's open question, if its user may still call its tool.
    pub(crate) fn question(&self, active: &ActiveCall) -> Option<Question> {
        let call = &active.call;
        let tool = self.tool_in(&call.requester, &call.tool, call.language)?;
        let toolset = self.whole_toolset();
        if toolset.groups.is_empty() {
            return engine::question(&tool, call);
        }
        let requester = toolset.with_its_groups(&call.requester);
        engine::question(&tool, &Call { requester, ..call.clone() })
    }
}
