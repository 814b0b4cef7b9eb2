//! What the chat shows beside its conversations: who is signed in, the tools and their records.

use std::sync::Arc;

use askback_core::{engine, question::Entry, toolset::Action, value::Arguments};
use askback_runtime::{Runtime, ToolsetState, user::User};
use axum::{
    Extension, Json,
    extract::{Path, State},
    http::HeaderMap,
};
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    channels::language,
    http::{Problem, Visitor},
};

const MOST_EXAMPLES: usize = 6;

#[derive(Serialize, JsonSchema)]
pub(super) struct Session {
    user: String,
    /// What to call them.
    user_name: String,
    /// They may see the insights.
    owner: bool,
    /// Their groups, with those that the toolset puts them in.
    groups: Vec<String>,
    /// Some tool needs approval, so there is an inbox.
    has_inbox: bool,
    /// They can decide approvals in this session.
    may_approve: bool,
    /// They can allow some wrapped tool for good.
    has_waivable_tools: bool,
    /// Calls are recorded for the insights.
    records_insights: bool,
    /// The toolset's name.
    name: String,
    description: Option<String>,
    /// The language model, if there is one.
    model: Option<String>,
    /// Requests to try.
    examples: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct ToolSummary {
    name: String,
    title: String,
    description: String,
    keeps_records: bool,
    /// What its caller must supply.
    inputs: Vec<Entry>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct SavedRecord {
    id: String,
    #[schemars(with = "String")]
    created_at: Timestamp,
    fields: Arguments,
}

pub(super) async fn session(
    State(runtime): State<Arc<Runtime>>,
    Extension(visitor): Extension<Visitor>,
) -> Json<Session> {
    let toolset = runtime.toolset(&visitor.user);
    Json(Session {
        user: visitor.user.id().into(),
        user_name: visitor.name().into(),
        owner: visitor.is_owner,
        groups: toolset.with_its_groups(&visitor.user).groups().into_iter().map(String::from).collect(),
        has_inbox: runtime.has_approvals(),
        may_approve: visitor.may_approve,
        has_waivable_tools: toolset.tools.values().any(|tool| tool.is_waivable),
        records_insights: runtime.records_insights(),
        name: toolset.name.clone().unwrap_or_else(|| "askback".into()),
        description: toolset.description.clone(),
        model: runtime.model().map(|model| model.name().into()),
        examples: toolset.examples().take(MOST_EXAMPLES).map(String::from).collect(),
    })
}

pub(super) async fn list(
    State(runtime): State<Arc<Runtime>>,
    Extension(user): Extension<User>,
    headers: HeaderMap,
) -> Json<Vec<ToolSummary>> {
    let toolset = runtime.toolset(&user).in_language(language::of_browser(&headers).unwrap_or(runtime.language));
    let summaries = toolset.tools.values().map(|tool| ToolSummary {
        name: tool.name.clone(),
        title: tool.title.clone(),
        description: tool.description.clone(),
        keeps_records: matches!(tool.action, Action::Record),
        inputs: engine::callers_entries(tool),
    });
    Json(summaries.collect())
}

/// A fault quotes the toolset's files, so only owners get it.
pub(super) async fn toolset(
    State(runtime): State<Arc<Runtime>>,
    Extension(visitor): Extension<Visitor>,
) -> Json<ToolsetState> {
    let state = runtime.toolset_state();
    Json(ToolsetState { last_fault: state.last_fault.filter(|_| visitor.is_owner), ..state })
}

/// The user's own records, the latest first.
pub(super) async fn records(
    State(runtime): State<Arc<Runtime>>,
    Extension(user): Extension<User>,
    Path(tool): Path<String>,
) -> Result<Json<Vec<SavedRecord>>, Problem> {
    let records = runtime.records(&user, &tool).await?;
    Ok(Json(
        records.into_iter().map(|r| SavedRecord { id: r.id, created_at: r.created_at, fields: r.fields }).collect(),
    ))
}
