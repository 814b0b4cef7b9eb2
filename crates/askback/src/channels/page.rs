//! The page: a question in the browser, for what must not pass through a model or a client.
//!
//! Its address is no credential. Only the user who was asked, signed in, sees anything there.

use askback_core::{
    approval::Pending,
    call::{Call, Medium},
    outcome::Outcome,
    question::Question,
};
use askback_runtime::{AnsweredIn, ClientInfo, Glimpse, Next, Refusal, Target};
use axum::{
    Json, Router,
    extract::{Path, State},
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
    routing::get,
};
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{elicitation::Answer, language, web};
use crate::http::{Api, Body, Problem, Shared, Visitor};

/// A call as its page shows it: the open question, its wait for an approver, or how it ended. With none of those, its action is running.
#[derive(Serialize, JsonSchema)]
pub(super) struct PageView {
    /// What to call the user.
    user: String,
    /// The call's id.
    call_id: String,
    /// The tool's name for people, if it is known.
    title: Option<String>,
    /// The language of the question or the outcome.
    language: Option<&'static str>,
    #[schemars(with = "String")]
    now: Timestamp,
    question: Option<Question>,
    pending: Option<Pending>,
    outcome: Option<Outcome>,
    /// The user can allow some wrapped tool for good.
    has_waivable_tools: bool,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct PageAnswer {
    /// The question that was shown. Left out, it is the one in the address.
    question_id: Option<String>,
    #[serde(flatten)]
    answer: Answer,
}

/// These routes find the user themselves, since someone who is not signed in is shown how to be.
pub fn router() -> Router<Shared> {
    Router::new().route("/questions/{id}", get(show).post(submit))
}

pub fn describe(api: &mut Api) {
    const ABSENT: &str = "This user has no such question on a page.";
    let show = api
        .for_users("GET /questions/{id}", "getPage", "Show a question that is answered in the browser")
        .gives::<PageView>(200, "The question, the outcome, or neither while the action runs: as JSON if `Accept` names it, and else as a page.")
        .refuses(404, ABSENT);
    [200, 401, 403, 404].into_iter().fold(show, |show, status| show.gives_as::<String>(status, "text/html", ""));
    api.for_users("POST /questions/{id}", "answerPage", "Answer that question, and carry its call on")
        .accepts::<PageAnswer>()
        .gives::<PageView>(200, "The next question, the outcome, or neither if the action is still running.")
        .refuses(404, ABSENT)
        .refuses(409, "A later question is open.");
}

async fn show(State(shared): State<Shared>, Path(id): Path<String>, headers: HeaderMap) -> Response {
    let found = find(&shared, &headers, &id).await;
    let accept = headers.get(header::ACCEPT).and_then(|accept| accept.to_str().ok());
    if accept.is_some_and(|accept| accept.contains("application/json")) {
        return found
            .map(|(visitor, call_id, glimpse)| view(&shared, &headers, &visitor, call_id, glimpse))
            .into_response();
    }
    let status = found.map_or_else(|problem| problem.status, |_| StatusCode::OK);
    let page =
        web::built_file("page.html", language::of_page(&shared, &headers), &shared.guard.site, &HeaderMap::new());
    (status, [(header::CACHE_CONTROL, "no-store")], page).into_response()
}

async fn submit(
    State(shared): State<Shared>,
    Path(id): Path<String>,
    headers: HeaderMap,
    given: Result<Body<PageAnswer>, Problem>,
) -> Result<Response, Problem> {
    let visitor = shared.visitor(&headers).await?;
    let call_id = call_of(&id)?;
    let found = match on_page(&shared, &visitor, call_id).await {
        // Only looking leaves such a question open. An answer, above all a no, must be final.
        Err(Refusal::NotServedHere) => None,
        found => Some(found?),
    };
    let Body(given) = given?;
    let question_id = given.question_id.unwrap_or_else(|| id.clone());
    let glimpse = match found {
        Some(Glimpse::AtRest(turn)) if turn.question().is_some_and(|open| open.id != question_id) => {
            return Err(Refusal::Stale(turn).into());
        }
        Some(Glimpse::AtRest(turn)) if turn.question().is_none() => Glimpse::AtRest(turn),
        Some(running @ Glimpse::Running(_)) => running,
        Some(Glimpse::AtRest(_)) | None => {
            let (runtime, user) = (shared.agent.runtime.clone(), visitor.user.clone());
            let (target, input) = (Target::Question(question_id, AnsweredIn::Page), given.answer.into_page_input());
            let answering = async move { runtime.submit(&user, target, input, ClientInfo::default()).await };
            shared.agent.runtime.until_running(&visitor.user, call_id, answering).await?
        }
    };
    Ok(view(&shared, &headers, &visitor, call_id, glimpse))
}

fn call_of(question_id: &str) -> Result<&str, Refusal> {
    Call::parse_question_id(question_id).map(|(call_id, _)| call_id).ok_or(Refusal::NoSuchQuestion)
}

async fn find<'a>(shared: &Shared, headers: &HeaderMap, id: &'a str) -> Result<(Visitor, &'a str, Glimpse), Problem> {
    let visitor = shared.visitor(headers).await?;
    let call_id = call_of(id)?;
    let glimpse = on_page(shared, &visitor, call_id).await?;
    Ok((visitor, call_id, glimpse))
}

async fn on_page(shared: &Shared, visitor: &Visitor, call_id: &str) -> Result<Glimpse, Refusal> {
    match shared.agent.runtime.glimpse(&visitor.user, call_id).await?.ok_or(Refusal::NoSuchQuestion)? {
        Glimpse::AtRest(turn) if turn.question().is_some_and(|question| question.medium != Medium::Page) => {
            Err(Refusal::NoSuchQuestion)
        }
        glimpse => Ok(glimpse),
    }
}

fn view(shared: &Shared, headers: &HeaderMap, visitor: &Visitor, call_id: &str, glimpse: Glimpse) -> Response {
    let mut pending = None;
    let (tool, language, question, outcome) = match glimpse {
        Glimpse::Running(tool) => (Some(tool), None, None, None),
        Glimpse::AtRest(turn) => match turn.next {
            Next::Question(question, _) => {
                (Some(question.tool.clone()), Some(question.language), Some(*question), None)
            }
            Next::Pending(waiting) => {
                let waiting = pending.insert(*waiting);
                (Some(waiting.tool.clone()), Some(waiting.language), None, None)
            }
            Next::Outcome(outcome) => (outcome.tool.clone(), Some(outcome.language), None, Some(*outcome)),
        },
    };
    let toolset =
        shared.agent.runtime.toolset(&visitor.user).in_language(language.unwrap_or(language::of_page(shared, headers)));
    let view = PageView {
        user: visitor.name().into(),
        call_id: call_id.into(),
        title: tool.and_then(|tool| Some(toolset.tools.get(&tool)?.title.clone())),
        language: language.map(|language| language.code()),
        now: Timestamp::now(),
        question,
        pending,
        outcome,
        has_waivable_tools: toolset.tools.values().any(|tool| tool.is_waivable),
    };
    ([(header::CACHE_CONTROL, "no-store")], Json(view)).into_response()
}
