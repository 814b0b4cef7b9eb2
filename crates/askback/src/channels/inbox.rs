//! The inbox: what waits for an approver, and their decision.

use std::sync::Arc;

use askback_core::{
    approval::{ApprovalRequest, Verdict},
    language::Language,
    outcome::Status,
    user::User,
};
use askback_runtime::{Decided, Runtime};
use axum::{
    Json, Router,
    extract::{FromRequestParts, Path, Query, State, rejection::QueryRejection},
    http::{StatusCode, header::USER_AGENT, request::Parts},
    routing::get,
};
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::language;
use crate::http::{Api, Body, Problem, Shared, Visitor};

/// Someone who decides for themselves, or through a service that may.
struct Approver {
    user: User,
    language: Language,
}

#[derive(Deserialize)]
struct Page {
    before: Option<Timestamp>,
}

/// An approver's yes or no.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct NewDecision {
    decision: Verdict,
    /// It reaches the requester with a refusal, and is kept in the audit trail.
    comment: Option<String>,
}

/// What came of a decision. The action's result is the requester's alone.
#[derive(Serialize, JsonSchema)]
pub(super) struct DecisionReply {
    status: DecidedStatus,
    /// Fit to show to the approver.
    message: String,
}

/// `pending` while the call goes on, or else how it ended.
#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
enum DecidedStatus {
    GoesOn(&'static str),
    Ended(Status),
}

/// How much waits for the user.
#[derive(Serialize, JsonSchema)]
pub(super) struct InboxCount {
    count: u64,
}

impl FromRequestParts<Shared> for Approver {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, shared: &Shared) -> Result<Self, Problem> {
        let refuse = |reason| Err(Problem::new(StatusCode::FORBIDDEN, reason));
        let Some(visitor) = parts.extensions.get::<Visitor>().filter(|visitor| visitor.may_approve) else {
            return refuse("A service sees and decides approvals only if its token was made with --may-approve.");
        };
        if parts.headers.get(USER_AGENT).is_some_and(|agent| agent.as_bytes().starts_with(b"askback/")) {
            return refuse("No tool can see or decide an approval.");
        }
        Ok(Self { user: visitor.user.clone(), language: language::of_page(shared, &parts.headers) })
    }
}

pub fn router() -> Router<Shared> {
    Router::new()
        .route("/api/inbox", get(list))
        .route("/api/inbox/count", get(count))
        .route("/api/inbox/{id}", get(show).post(decide))
}

pub fn describe(api: &mut Api) {
    const SERVICE: &str = "It is a service whose token was made without `--may-approve`.";
    const ABSENT: &str = "No such request waits, or waited, for this user.";
    const TOO_LATE: &str = "It has been decided, changed or withdrawn, or has run out.";
    api.for_users("GET /api/inbox", "listInbox", "List what waits for the user's approval")
        .query::<String>("before", "The `asked_at` of the last request on the page before.")
        .gives::<Vec<ApprovalRequest>>(200, "Up to 100 requests, the latest first.")
        .refuses(400, "`before` is not a time.")
        .refuses(403, SERVICE);
    api.for_users("GET /api/inbox/count", "countInbox", "Count what waits for the user's approval")
        .gives::<InboxCount>(200, "The number.")
        .refuses(403, SERVICE);
    api.for_users("GET /api/inbox/{id}", "getApprovalRequest", "Show one request")
        .gives::<ApprovalRequest>(200, "The request.")
        .refuses(403, SERVICE)
        .refuses(404, ABSENT)
        .refuses(409, TOO_LATE);
    api.for_users("POST /api/inbox/{id}", "decideApproval", "Approve or reject it")
        .accepts::<NewDecision>()
        .gives::<DecisionReply>(200, "The decision has counted. Sent again, it gets the same reply.")
        .refuses(403, SERVICE)
        .refuses(404, ABSENT)
        .refuses(409, TOO_LATE);
}

async fn list(
    State(runtime): State<Arc<Runtime>>,
    approver: Approver,
    page: Result<Query<Page>, QueryRejection>,
) -> Result<Json<Vec<ApprovalRequest>>, Problem> {
    let Query(Page { before }) = page.map_err(|_| Problem::bad_request("`before` must be a request's `asked_at`."))?;
    Ok(Json(runtime.inbox(&approver.user, before, approver.language).await?))
}

async fn count(State(runtime): State<Arc<Runtime>>, approver: Approver) -> Result<Json<InboxCount>, Problem> {
    Ok(Json(InboxCount { count: runtime.count_inbox(&approver.user).await? }))
}

async fn show(
    State(runtime): State<Arc<Runtime>>,
    approver: Approver,
    Path(id): Path<String>,
) -> Result<Json<ApprovalRequest>, Problem> {
    Ok(Json(runtime.approval_request(&approver.user, &id, approver.language).await?))
}

async fn decide(
    State(runtime): State<Arc<Runtime>>,
    approver: Approver,
    Path(id): Path<String>,
    Body(given): Body<NewDecision>,
) -> Result<Json<DecisionReply>, Problem> {
    let decided = Box::pin(runtime.decide(&approver.user, &id, given.decision, given.comment.as_deref())).await?;
    let status = match decided {
        Decided::GoesOn => DecidedStatus::GoesOn("pending"),
        Decided::Ended(status) => DecidedStatus::Ended(status),
    };
    Ok(Json(DecisionReply { status, message: decided.in_words(approver.language) }))
}
