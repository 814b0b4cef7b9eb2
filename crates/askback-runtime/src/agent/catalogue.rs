//! The tools that the model is shown. Of a large catalogue it sees the likely ones, and can look up any other.

use std::sync::Arc;

use askback_core::{toolset::Tool, user::User};
use serde_json::json;

use super::lines::{LineContent, Lines};
use crate::{
    models::{BYTES_PER_TOKEN, ToolCall, ToolSpec},
    submit::Runtime,
};

/// With more tools than this, the model sees those that the conversation points to.
const MOST_TOOLS: usize = 40;
/// The tool by which it asks for others. Calling it is no step of the conversation.
const FIND_TOOLS: &str = "askback_find_tools";
/// How often it may do so in one step.
const MOST_SEARCHES: usize = 2;
const MOST_NAMES_IN_A_SEARCH: usize = 10;

/// The tools for one step.
pub(super) struct Catalogue {
    /// It has only the tools that they may call.
    user: User,
    shown: Vec<Arc<Tool>>,
    is_whole: bool,
    searches: usize,
}

impl Catalogue {
    pub async fn new(runtime: &Runtime, user: &User, lines: &Lines) -> Self {
        let mut shown: Vec<_> = runtime.toolset(user).tools.values().cloned().collect();
        let is_whole = shown.len() <= MOST_TOOLS;
        if !is_whole {
            let mut wanted = Vec::new();
            for (_, line) in lines.iter().rev() {
                match &line.content {
                    _ if wanted.len() >= MOST_TOOLS => break,
                    LineContent::User { text } if line.is_request() => {
                        wanted.extend(runtime.likely_tools(user, text).await)
                    }
                    LineContent::Call(call) if !wanted.contains(&call.tool) => wanted.push(call.tool.clone()),
                    _ => {}
                }
            }
            shown.retain(|tool| wanted.contains(&tool.name) || tool.question.is_some());
        }
        Self { user: user.clone(), shown, is_whole, searches: 0 }
    }

    /// The tools as the model is told of them.
    pub fn declared(&self) -> Vec<ToolSpec> {
        let declare = |tool: &Arc<Tool>| ToolSpec {
            name: tool.name.clone(),
            description: tool.description.clone(),
            schema: tool.schema_for_callers().into(),
        };
        let search = self.may_search().then(|| ToolSpec {
            name: FIND_TOOLS.into(),
            description: "Makes more tools available. Call it by itself whenever none of yours quite fits.".into(),
            schema: json!({"type": "object", "required": ["need"], "properties": {
                "need": {"type": "string", "description": "What the tool is to do, in one sentence"},
                "names": {"type": "array", "items": {"type": "string"}, "description": "Names of tools, if you know them"},
            }}),
        });
        self.shown.iter().map(declare).chain(search).collect()
    }

    /// For the instructions: the name of every tool, if some aren't shown and the names fill at most a third of `tokens`.
    pub fn names_of_all(&self, runtime: &Runtime, tokens: usize) -> Option<String> {
        let names = (!self.is_whole)
            .then(|| runtime.toolset(&self.user).tools.keys().cloned().collect::<Vec<_>>().join(" "))?;
        let fits = names.len() <= tokens / 3 * BYTES_PER_TOKEN;
        fits.then(|| format!("You are shown only some of the tools. {FIND_TOOLS} gets you any of these: {names}"))
    }

    /// Adds the tools that one of `calls` searches for. False if none is a search, and the step is done.
    pub async fn search(&mut self, runtime: &Runtime, calls: &[ToolCall]) -> bool {
        let Some(search) = calls.iter().find(|call| call.tool == FIND_TOOLS && self.may_search()) else { return false };
        self.searches += 1;
        let names = search.arguments["names"].as_array().into_iter().flatten().take(MOST_NAMES_IN_A_SEARCH);
        let mut found: Vec<_> = names.filter_map(|name| runtime.tool(&self.user, name.as_str()?)).collect();
        if let Some(need) = search.arguments["need"].as_str().filter(|_| found.is_empty()) {
            found = runtime.find_tools(&self.user, need).await;
        }
        found.retain(|tool| self.shown.iter().all(|shown| shown.name != tool.name));
        self.shown.extend(found);
        true
    }

    fn may_search(&self) -> bool {
        !self.is_whole && self.searches < MOST_SEARCHES
    }
}
