//! Runs the read-only tool that lists a field's `choices`, page by page.

use std::time::Duration;

use askback_core::{
    call::Call,
    engine::{self, Capabilities, Context, Input, Search, Step},
    lookup::{Pager, Rows},
    secret::Secrets,
    toolset::{Field, Need, Tool},
};
use jiff::Timestamp;
use serde_json::Value;

use super::CallRunner;
use crate::{
    actions::{Effect, Run},
    random,
};

/// How long all the pages of one lookup may take. What has been read by then is used.
const PATIENCE: Duration = Duration::from_secs(20);

/// Why there are no rows. Each reason is a sentence.
enum NoRows {
    Failed(String),
    Unauthorized(String),
    /// The user must sign in, or give a credential, before any lookup can work.
    NoAccount(String),
}

impl CallRunner {
    /// The input that answers `search`.
    pub(super) async fn look_up(&mut self, search: Box<Search>) -> Input {
        let Some(lister) = self.runtime.tool(&self.user, &search.lookup.tool).filter(|tool| tool.read_only) else {
            return Input::Rows(search, Err(self.active.call.language.text("lookup-tool-gone")));
        };
        let shares_credentials = has_credentials_of(&self.tool, &lister);
        match self.rows(&search, &lister, shares_credentials).await {
            Ok(rows) => {
                if shares_credentials {
                    self.runtime.remember_secrets(&self.user, &self.tool, &self.secrets).await;
                    engine::note_accepted_secrets(&self.tool, &mut self.active.call);
                }
                Input::Rows(search, Ok(rows))
            }
            Err(NoRows::Unauthorized(reason)) if shares_credentials => Input::LookupUnauthorized(search, reason),
            Err(NoRows::NoAccount(reason)) if shares_credentials => Input::AccountUnusable(reason),
            Err(NoRows::NoAccount(_)) => {
                let reason = self.active.call.language.say("lookup-needs-credentials", [("title", &lister.title)]);
                Input::CanNotGoOn(reason)
            }
            Err(NoRows::Failed(reason) | NoRows::Unauthorized(reason)) => Input::Rows(search, Err(reason)),
        }
    }

    async fn rows(&self, search: &Search, lister: &Tool, shares_credentials: bool) -> Result<Rows, NoRows> {
        let secrets = match shares_credentials {
            true => Ok(self.secrets.clone()),
            false => self.runtime.remembered_secrets(&self.user, lister).await,
        };
        let secrets = secrets.map_err(|_| NoRows::Failed("askback's database can't be used.".into()))?;
        let mut pager = Pager::new(&search.lookup, lister, search.arguments.clone());
        let pages = async {
            loop {
                let (result, link) = self.next_page(&pager, &secrets).await?;
                if !pager.read_page(result, link.as_deref()).map_err(NoRows::Failed)? {
                    return Ok(());
                }
            }
        };
        let fault = tokio::time::timeout(PATIENCE, pages).await.ok().and_then(Result::err);
        let late = || NoRows::Failed(self.active.call.language.text("backend-timed-out"));
        pager.finish().ok_or_else(|| fault.unwrap_or_else(late))
    }

    /// The page, and its `Link` header. The engine checks the arguments and adds the defaults, as for any call.
    async fn next_page(&self, pager: &Pager<'_>, secrets: &Secrets) -> Result<(Value, Option<String>), NoRows> {
        let (tool, language) = (&pager.tool, self.active.call.language);
        if tool
            .fields
            .iter()
            .any(|field| field.remember && field.need == Need::Required && secrets.get(&field.name).is_none())
        {
            return Err(NoRows::NoAccount(language.text("account-not-accepted")));
        }
        let mut call = Call::new(random::id(), &tool.name, &self.user);
        engine::note_remembered_secrets(tool, &mut call, secrets);
        let input = Input::Message { arguments: engine::lookup_arguments(tool, &pager.arguments), words: None };
        let context = Context { capabilities: Capabilities::default(), now: Timestamp::now() };
        let unusable = || NoRows::Failed(format!("`{}` can't be run with these values.", tool.name));
        let Step::Run(ready) = engine::advance(tool, &mut call, input, context) else { return Err(unusable()) };
        let run = Run {
            tool,
            arguments: &ready.arguments,
            secrets,
            user: &self.user,
            approvers: &[],
            language,
            call_id: &call.id,
            attempt_id: &call.question_id(),
            token: None,
            is_lookup: true,
            server_answer: None,
        };
        match self.runtime.act(run).await {
            Effect::Done(result) | Effect::Accepted(result) => Ok((result, None)),
            Effect::Page(result, link) => Ok((result, Some(link))),
            Effect::Passed(result) if result["isError"] == true => {
                Err(NoRows::Failed(language.text("lookup-server-error")))
            }
            Effect::Passed(result) => Ok((data_in(result), None)),
            Effect::Failed(reason) | Effect::Unknown(reason) => Err(NoRows::Failed(reason)),
            Effect::Unauthorized(reason) => Err(NoRows::Unauthorized(reason)),
            Effect::AccountUnusable(reason) => Err(NoRows::NoAccount(reason)),
            _ => Err(unusable()),
        }
    }
}

/// Whether `lister` needs credentials, and `tool` has all of those and sends them to the same host.
fn has_credentials_of(tool: &Tool, lister: &Tool) -> bool {
    let is_own = |field: &Field| tool.field(&field.name).is_some_and(|own| own.remember);
    let mut credentials = lister.fields.iter().filter(|field| field.remember).peekable();
    lister.host() == tool.host() && credentials.peek().is_some() && credentials.all(is_own)
}

/// What an MCP server's result holds: its structured content, or else its first text.
fn data_in(result: Value) -> Value {
    result.get("structuredContent").unwrap_or(&result["content"][0]["text"]).clone()
}
