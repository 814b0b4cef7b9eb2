//! A user may allow a wrapped tool for good, if it needs their yes only because its server gives no hints.

use askback_core::{language::Language, toolset::Tool, user::User};
use schemars::JsonSchema;
use serde::Serialize;

use super::{Refusal, Runtime};

/// A tool whose yes can be waived.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Waivable {
    /// Its name.
    pub tool: String,
    /// Its name for people.
    pub title: String,
    /// What its server says that it does.
    pub description: String,
    /// That server.
    pub host: Option<String>,
    /// Names the tool as it is now. A waiver is for this version alone.
    pub version: String,
    /// The user has allowed it.
    pub is_waived: bool,
}

impl Runtime {
    /// The tools whose yes this user can waive, or has.
    pub async fn waivable_tools(&self, user: &User, language: Language) -> Result<Vec<Waivable>, Refusal> {
        let mut all = Vec::new();
        for tool in self.toolset(user).in_language(language).tools.values() {
            let Some(version) = tool.waiver_version() else { continue };
            all.push(Waivable {
                tool: tool.name.clone(),
                title: tool.title.clone(),
                description: tool.description.clone(),
                host: tool.host().map(str::to_owned),
                version,
                is_waived: self.has_waived(user, tool).await?,
            });
        }
        Ok(all)
    }

    /// Allows this `version` of a tool for good. The channel must be sure that the user themselves asks for it.
    pub async fn waive(&self, user: &User, name: &str, version: &str) -> Result<(), Refusal> {
        let tool = self.tool(user, name).ok_or(Refusal::NoSuchTool)?;
        if tool.waiver_version().as_deref() != Some(version) {
            return Err(Refusal::NotWaivable);
        }
        if !self.has_waived(user, &tool).await? {
            self.store.add_waiver(user, &tool, version).await?;
        }
        Ok(())
    }

    /// Has the tool ask again from now on.
    pub async fn end_waiver(&self, user: &User, name: &str) -> Result<(), Refusal> {
        let tool = self.tool(user, name).ok_or(Refusal::NoSuchTool)?;
        if let Some(version) = self.store.waiver(user, &tool).await? {
            self.store.end_waiver(user, &tool, &version, None).await?;
        }
        Ok(())
    }

    /// A waiver for another version ends here, so that it doesn't come back if the tool does.
    pub(super) async fn has_waived(&self, user: &User, tool: &Tool) -> Result<bool, Refusal> {
        let Some(version) = self.store.waiver(user, tool).await? else { return Ok(false) };
        let holds = tool.waiver_version().as_ref() == Some(&version);
        if !holds {
            self.store.end_waiver(user, tool, &version, Some("The tool has changed.")).await?;
        }
        Ok(holds)
    }
}
