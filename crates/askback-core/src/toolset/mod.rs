//! Toolsets: what a file declares, checked and compiled.

mod access;
mod adoption;
mod approval;
mod callers;
mod choices;
mod compile;
mod computed;
mod elicitation;
mod field;
mod files;
mod final_request;
mod lookup;
mod mcp_server;
mod narrowing;
mod notify;
mod other_arguments;
mod overrides;
mod parameter_schema;
mod parameters;
mod personal;
mod purpose;
mod record_list;
mod rows;
mod secrets;
mod shaping;
mod sign_in;
mod source;
mod template_action;
mod tool;
mod translations;
mod updates;
mod upstream;

use std::sync::Arc;

use indexmap::IndexMap;
use serde_json::Value;

pub use access::{Allow, Groups};
pub use approval::ApprovalRule;
pub use choices::UnusableChoices;
pub(crate) use compile::MAX_NAME_BYTES;
pub use computed::Computed;
pub use field::{Elicited, Field, Need};
pub use lookup::Lookup;
pub(crate) use lookup::Selector;
pub use mcp_server::McpServer;
pub use notify::Notify;
pub use personal::{PersonalLists, PersonalTools};
pub(crate) use purpose::Lister;
pub use purpose::{Deed, Prominence, Purpose};
pub use record_list::RecordList;
pub use secrets::is_secret_name;
pub(crate) use shaping::ANSWERS;
pub use shaping::Shaping;
pub(crate) use sign_in::is_account_format;
pub use sign_in::{ACCOUNT_PREFIX, Provider, SignIn};
pub use source::{OpenApi, Origin, Source};
pub use template_action::render_template;
pub use tool::{Action, Check, DEFAULT_THRESHOLD, DEFAULT_TIMEOUT, Tool};
pub use translations::Translations;
pub use upstream::Upstream;

use crate::declaration::{Report, shape, yaml};
pub use crate::{
    declaration::{Ask, Control, Faults, LoadOptions, yaml::MAX_FILE_BYTES},
    value::{Choice, Kind},
};

/// Tools that are served together.
#[derive(Clone, Debug, Default)]
pub struct Toolset {
    /// What clients call it.
    pub name: Option<String>,
    /// What it is for.
    pub description: Option<String>,
    /// What the agent's model is told about its job.
    pub instructions: Option<String>,
    /// Its tools by name, in declared order. Where users have different tools of one name, this holds one of them.
    pub tools: IndexMap<String, Arc<Tool>>,
    /// Who has which of `tools`, for each source that lists them to each user apart.
    pub personal: Vec<Arc<PersonalTools>>,
    /// Where more tools come from. Whoever serves the toolset imports them and adds them to `tools`.
    pub sources: Vec<Source>,
    /// Its own groups.
    pub groups: Groups,
    /// Where approvers and requesters are told.
    pub notify: Vec<Notify>,
}

/// Two toolsets have a tool of this name.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("two toolsets have a tool called `{0}`: rename one of them, or give its source a `prefix`")]
pub struct RepeatedTool(pub String);

impl Toolset {
    /// Loads the text of a YAML or JSON file. `env` looks up each `${NAME}`.
    pub fn parse(file_name: &str, text: &str, env: &dyn Fn(&str) -> Option<String>) -> Result<Self, Faults> {
        Self::parse_with(file_name, text, env, LoadOptions::default())
    }

    /// As [`Self::parse`], with limits other than the usual ones.
    pub fn parse_with(
        file_name: &str,
        text: &str,
        env: &dyn Fn(&str) -> Option<String>,
        options: LoadOptions,
    ) -> Result<Self, Faults> {
        let text = text.trim_start_matches('\u{feff}');
        let mut report = Report::new(options);
        let toolset = yaml::read(text, &mut report).and_then(|data| compile::toolset(data, env, &mut report));
        Self::finish(toolset, file_name, text, report)
    }

    /// Loads what a file would hold, from a program. Faults name `origin` and a JSON pointer in place of a line.
    pub fn from_value(origin: &str, data: Value, env: &dyn Fn(&str) -> Option<String>) -> Result<Self, Faults> {
        let mut report = Report::default();
        let toolset = compile::toolset(data, env, &mut report);
        Self::finish(toolset, origin, "", report)
    }

    fn finish(mut toolset: Option<Self>, file_name: &str, text: &str, report: Report) -> Result<Self, Faults> {
        if let Some(toolset) = toolset.as_mut().filter(|toolset| !toolset.sources.is_empty()) {
            let (name, text, places) = (file_name.to_owned(), text.to_owned(), report.places.clone());
            let file = Arc::new(source::DeclaringFile { name, text, places, options: report.options });
            toolset.sources.iter_mut().for_each(|source| source.file = file.clone());
        }
        report.finish(file_name, text, toolset)
    }

    /// The tools of both, under the first name and description that either has.
    pub fn merge(mut self, other: Self) -> Result<Self, RepeatedTool> {
        for (name, tool) in other.tools {
            if let Some(earlier) = self.tools.insert(name, tool) {
                return Err(RepeatedTool(earlier.name.clone()));
            }
        }
        let instructions =
            self.instructions.into_iter().chain(other.instructions).reduce(|all, more| all + "\n\n" + &more);
        let (name, description) = (self.name.or(other.name), self.description.or(other.description));
        self.personal.extend(other.personal);
        self.sources.extend(other.sources);
        for (group, members) in other.groups {
            self.groups.entry(group).or_default().extend(members);
        }
        self.notify.retain(|notify| !other.notify.contains(notify));
        self.notify.extend(other.notify);
        Ok(Self { name, description, instructions, ..self })
    }

    /// A request to try for each tool that a user can start: its first example, or its title.
    pub fn examples(&self) -> impl Iterator<Item = &str> {
        let tools = self.tools.values().filter(|tool| tool.can_start_from_words());
        tools.map(|tool| tool.examples.first().unwrap_or(&tool.title).as_str())
    }

    /// The JSON Schema of a toolset file, for editors.
    pub fn json_schema() -> Value {
        shape::SCHEMA.clone()
    }
}
