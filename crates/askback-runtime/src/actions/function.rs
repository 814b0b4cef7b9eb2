//! Actions that are functions of the program which embeds askback.

use std::{collections::HashMap, time::Duration};

use askback_core::{user::User, value::Arguments};
use futures_util::future::BoxFuture;
use serde_json::Value;

use super::{Effect, Run};

/// What a function is called with.
pub struct FunctionCall {
    /// Complete and valid, with the defaults and the secrets in.
    pub arguments: Arguments,
    /// Whom it runs for.
    pub user: User,
    /// The ids of those who have approved it.
    pub approvers: Vec<String>,
    /// New for each attempt, and fit to pass on as an idempotency key.
    pub attempt_id: String,
}

/// What a function gives back: the call's result, or why there is none.
pub type FunctionResult = Result<Value, FunctionError>;

/// Why a function has no result. Each reason is a sentence for the user.
#[derive(Clone, Debug)]
pub enum FunctionError {
    /// It did nothing, because of one value. The user is asked for that again.
    Refused {
        /// The field's name.
        field: String,
        /// What is wrong with its value.
        reason: String,
    },
    /// It did nothing.
    NothingDone(String),
    /// It may have had its effect. The same request then needs the user's approval.
    MayHaveRun(String),
}

type Function = Box<dyn Fn(FunctionCall) -> BoxFuture<'static, FunctionResult> + Send + Sync>;

/// The functions, by the names of their tools.
#[derive(Default)]
pub(crate) struct Functions(HashMap<String, Function>);

impl Functions {
    pub fn add<Work>(&mut self, tool: &str, function: impl Fn(FunctionCall) -> Work + Send + Sync + 'static)
    where
        Work: Future<Output = FunctionResult> + Send + 'static,
    {
        self.0.insert(tool.to_owned(), Box::new(move |call| Box::pin(function(call))));
    }

    pub(super) async fn run(&self, run: Run<'_>, timeout: Duration) -> Effect {
        let Run { tool, arguments, secrets, user, attempt_id, .. } = run;
        let Some(function) = self.0.get(&tool.name) else {
            return Effect::Failed(format!("No function was given for `{}`.", tool.name));
        };
        let arguments = secrets.added_to(tool, arguments, user);
        let work = function(FunctionCall {
            arguments,
            user: user.clone(),
            approvers: run.approvers.to_vec(),
            attempt_id: attempt_id.to_owned(),
        });
        // In a task of its own, a panic is one more way of not knowing what happened.
        let work = tokio_util::task::AbortOnDropHandle::new(tokio::spawn(work));
        let Ok(Ok(result)) = tokio::time::timeout(timeout, work).await else {
            return Effect::in_doubt(tool, run.language.text("action-unfinished"));
        };
        let scrubber = secrets.scrubber();
        match result {
            Ok(result) => Effect::Done(scrubber.value(result)),
            Err(FunctionError::Refused { field, reason }) if tool.field(&field).is_some() => {
                Effect::Refused([(field, scrubber.text(reason))].into())
            }
            Err(FunctionError::Refused { reason, .. } | FunctionError::NothingDone(reason)) => {
                Effect::Failed(scrubber.text(reason))
            }
            Err(FunctionError::MayHaveRun(reason)) => Effect::in_doubt(tool, scrubber.text(reason)),
        }
    }
}
