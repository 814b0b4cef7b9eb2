//! Runs the read-only tool that lists a field's `choices`, page by page.

use std::time::Duration;

use askback_core::{
    call::Call,
    engine::{self, Capabilities, Context, Input, Search, Step},
    language::Language,
    lookup::{Pager, Rows},
};
use jiff::Timestamp;
use serde_json::Value;

use super::Runtime;
use crate::{
    actions::{Effect, Run},
    random,
    user::User,
};

/// How long all the pages of one lookup may take. What has been read by then is used.
const PATIENCE: Duration = Duration::from_secs(20);

impl Runtime {
    /// The input that answers `search`.
    pub(super) async fn look_up(&self, user: &User, search: Box<Search>, language: Language) -> Input {
        let rows = self.rows(user, &search, language).await;
        Input::Rows(search, rows)
    }

    async fn rows(&self, user: &User, search: &Search, language: Language) -> Result<Rows, String> {
        let tool = self.tool(user, &search.lookup.tool).filter(|tool| tool.read_only);
        let tool = tool.ok_or_else(|| language.text("lookup-tool-gone"))?;
        let mut pager = Pager::new(&search.lookup, &tool, search.arguments.clone());
        let pages = async {
            loop {
                let result = self.next_page(user, &pager, language).await?;
                if !pager.read_page(result)? {
                    return Ok::<_, String>(());
                }
            }
        };
        let fault = tokio::time::timeout(PATIENCE, pages).await.ok().and_then(Result::err);
        pager.finish().ok_or_else(|| fault.unwrap_or_else(|| language.text("backend-timed-out")))
    }

    /// The engine checks the arguments and adds the defaults, as for any call.
    async fn next_page(&self, user: &User, pager: &Pager<'_>, language: Language) -> Result<Value, String> {
        let tool = &pager.tool;
        let secrets = self.remembered_secrets(user, tool).await.map_err(|_| "askback's database can't be used.")?;
        let mut call = Call::new(random::id(), &tool.name, user);
        engine::note_remembered_secrets(tool, &mut call, &secrets);
        let input = Input::Message { arguments: engine::lookup_arguments(tool, &pager.arguments), words: None };
        let context = Context { capabilities: Capabilities::default(), now: Timestamp::now() };
        let unusable = || format!("`{}` can't be run with these values.", tool.name);
        let Step::Run(ready) = engine::advance(tool, &mut call, input, context) else { return Err(unusable()) };
        let run = Run {
            tool,
            arguments: &ready.arguments,
            secrets: &secrets,
            user,
            approvers: &[],
            language,
            call_id: &call.id,
            attempt_id: &call.question_id(),
            is_lookup: true,
            server_answer: None,
        };
        match self.actions.run(run).await {
            Effect::Done(result) | Effect::Accepted(result) => Ok(result),
            Effect::Passed(result) if result["isError"] == true => Err(language.text("lookup-server-error")),
            Effect::Passed(result) => Ok(data_in(result)),
            Effect::Failed(reason) | Effect::Unknown(reason) | Effect::Unauthorized(reason) => Err(reason),
            _ => Err(unusable()),
        }
    }
}

/// What an MCP server's result holds: its structured content, or else its first text.
fn data_in(result: Value) -> Value {
    result.get("structuredContent").unwrap_or(&result["content"][0]["text"]).clone()
}
