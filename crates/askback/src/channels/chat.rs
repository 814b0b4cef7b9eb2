//! `POST /chat`: a conversation as JSON requests and replies.

use std::{sync::Arc, time::Duration};

use askback_runtime::{
    seal,
    store::Earlier,
    submit::{PAGE_PATIENCE, Refusal, Runtime, Speaker, Standing, Turn},
    user::User,
};
use axum::{
    Extension,
    body::Bytes,
    extract::{State, rejection::BytesRejection},
    http::{HeaderMap, StatusCode, header::CONTENT_TYPE},
    response::IntoResponse,
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{elicitation, reply::ChatReply};
use crate::http::{Api, Base, Problem, page_url};

/// The most bytes in a conversation's id or an idempotency key.
const LONGEST_NAME: usize = 256;
/// How long a repeated request waits for the reply to the first.
const REPEAT_PATIENCE: Duration = Duration::from_secs(35);
const DEFAULT_CONVERSATION: &str = "default";

/// It has either `message` or `elicitation_response`.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "ChatRequest", example = json!({"message": "Create a vendor"}))]
struct Request {
    /// What the user said: a new request, or the answer to the conversation's open question.
    message: Option<String>,
    /// Makes `message` an answer to this question and nothing else.
    question_id: Option<String>,
    /// The answer to an `elicitation_request`.
    elicitation_response: Option<FormAnswer>,
    /// As in MCP. `{"elicitation": {}}` declares forms, until the call ends.
    client_capabilities: Option<serde_json::Map<String, Value>>,
    /// Any string, private to the user. Left out, it is `default`.
    conversation_id: Option<String>,
    /// `chat` asks in words even if the client has forms.
    prefer: Option<Preference>,
    /// An IANA name, for reading words like "tomorrow".
    timezone: Option<String>,
    /// Where the client reaches this server.
    #[serde(skip)]
    base: Arc<str>,
}

#[derive(Debug, Deserialize, JsonSchema)]
struct FormAnswer {
    /// That of the `elicitation_request`.
    id: String,
    #[serde(flatten)]
    answer: elicitation::Answer,
}

/// How the user would like to be asked.
#[derive(Debug, Deserialize, PartialEq, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Preference {
    Form,
    Chat,
}

pub fn describe(api: &mut Api) {
    api.for_users("POST /chat", "chat", "Make a request in words, or answer a question")
        .header("Idempotency-Key", "The same key and body get the first reply again.")
        .accepts::<Request>()
        .gives::<ChatReply>(200, "A question, or how the call ended. An invalid value brings the question back.")
        .refuses(404, "This user has no such question.")
        .refuses(409, "A later question is open, and is in `question`; or this key's first request has not finished.")
        .refuses(422, "This key was used with another body.")
        .refuses(429, "The user is past a limit on calls or on open questions.");
}

/// The body is JSON whatever its content type says, so that a plain `curl -d` works.
pub async fn post(
    State(runtime): State<Arc<Runtime>>,
    Extension(user): Extension<User>,
    Extension(Base(base)): Extension<Base>,
    headers: HeaderMap,
    body: Result<Bytes, BytesRejection>,
) -> Result<impl IntoResponse, Problem> {
    let body = body?;
    let request = Request { base, ..Problem::parse(&body)? };
    let reply = match headers.get("idempotency-key") {
        None => respond(&runtime, user, request).await?,
        Some(key) => {
            let key = named("Idempotency-Key", String::from_utf8_lossy(key.as_bytes()).into_owned())?;
            // The reply must be saved even if the client hangs up, since that is when it will ask again.
            let once = respond_once(runtime.clone(), user, request, key, seal::digest_text(&[&body]));
            runtime.tasks.spawn(once).await.map_err(Refusal::from)??
        }
    };
    Ok(([(CONTENT_TYPE, "application/json")], reply))
}

async fn respond_once(
    runtime: Arc<Runtime>,
    user: User,
    request: Request,
    key: String,
    digest: String,
) -> Result<String, Problem> {
    let deadline = tokio::time::Instant::now() + REPEAT_PATIENCE;
    while let Some(earlier) = runtime.store.take_key(&user, &key, &digest).await.map_err(Refusal::from)? {
        match earlier {
            Earlier { request_digest, .. } if request_digest != digest => {
                return Err(Problem::new(
                    StatusCode::UNPROCESSABLE_ENTITY,
                    "This Idempotency-Key was used for another request.",
                ));
            }
            Earlier { reply: Some(reply), .. } => return Ok(reply),
            _ if tokio::time::Instant::now() < deadline => tokio::time::sleep(Duration::from_millis(50)).await,
            _ => {
                let detail = "The first request with this Idempotency-Key has not finished. Its action may have run.";
                return Err(Problem::new(StatusCode::CONFLICT, detail));
            }
        }
    }
    let reply = respond(&runtime, user.clone(), request).await;
    // After a failure of ours the action may have run, so the key stays taken.
    if !reply.as_ref().is_err_and(|problem| problem.status == StatusCode::INTERNAL_SERVER_ERROR)
        && let Err(error) = runtime.store.settle_key(&user, &key, reply.as_deref().ok()).await
    {
        log::error!(error:% = error; "reply_not_saved");
    }
    reply
}

async fn respond(runtime: &Arc<Runtime>, user: User, request: Request) -> Result<String, Problem> {
    let capabilities = request.client_capabilities.as_ref();
    let mut speaker = Speaker {
        user,
        conversation: named(
            "`conversation_id`",
            request.conversation_id.unwrap_or_else(|| DEFAULT_CONVERSATION.into()),
        )?,
        client: capabilities.map(|capabilities| elicitation::client_with(capabilities.get("elicitation"))),
        joins: true,
        prefers_words: request.prefer.map(|preference| preference == Preference::Chat),
        zone: checked_zone(request.timezone)?,
    };
    let message = request.message.filter(|message| !message.trim().is_empty());
    let turn = match (message, request.elicitation_response, request.question_id) {
        (Some(text), None, None) => runtime.say(&speaker, text).await,
        (Some(text), None, Some(id)) => answer(runtime, &mut speaker, &id, Said::Words(text)).await,
        (None, Some(form), _) => answer(runtime, &mut speaker, &form.id, Said::Form(form.answer)).await,
        (None, None, _) => {
            return Err(Problem::bad_request("Send a `message` that is not blank, or an `elicitation_response`."));
        }
        (Some(_), Some(_), _) => {
            return Err(Problem::bad_request("Send `message` or `elicitation_response`, not both."));
        }
    };
    let link = |turn: &Turn| match turn {
        Turn::Asked(_, question) => Some(page_url(&request.base, &question.id)),
        Turn::Ended(_) => None,
    };
    match turn {
        Ok(turn) => serde_json::to_string(&ChatReply::new(&turn, &speaker.conversation, link(&turn).as_deref()))
            .map_err(|_| Refusal::Crashed.into()),
        Err(refusal) => Err(match &refusal {
            Refusal::Stale(open @ Turn::Asked(held, _)) => {
                let conversation = held.conversation.as_ref().unwrap_or(&speaker.conversation);
                let question = json!(ChatReply::new(open, conversation, link(open).as_deref()));
                Problem::from(refusal).with_question(question)
            }
            _ => refusal.into(),
        }),
    }
}

enum Said {
    Words(String),
    Form(elicitation::Answer),
}

/// An answer that names its question belongs to that question's conversation.
async fn answer(runtime: &Arc<Runtime>, speaker: &mut Speaker, id: &str, said: Said) -> Result<Turn, Refusal> {
    let (standing, conversation) = runtime.standing_beside_page(&speaker.user, id).await?;
    speaker.conversation = conversation.ok_or(Refusal::NoSuchQuestion)?;
    match (standing, said) {
        (Standing::Over(outcome), _) => Ok(Turn::Ended(outcome)),
        (Standing::Open(held), Said::Words(text)) => runtime.say_to(&speaker.user, speaker.resume(held), text).await,
        (Standing::Open(held), Said::Form(form)) if held.is_on_page() => {
            runtime.answer_link(&speaker.user, held, form.into(), PAGE_PATIENCE).await
        }
        (Standing::Open(held), Said::Form(form)) => {
            runtime.answer(&speaker.user, speaker.resume(held), form.into()).await
        }
    }
}

pub(super) fn checked_zone(zone: Option<String>) -> Result<Option<String>, Problem> {
    match zone {
        Some(zone) if jiff::tz::TimeZone::get(&zone).is_err() => Err(Problem::bad_request(format!(
            "`timezone` must be an IANA name, like Europe/Paris, and {zone:?} is not."
        ))),
        zone => Ok(zone),
    }
}

fn named(what: &str, name: String) -> Result<String, Problem> {
    match name.len() <= LONGEST_NAME && !name.contains('\0') {
        true => Ok(name),
        false => Err(Problem::bad_request(format!("{what} may have at most {LONGEST_NAME} bytes, and no NUL."))),
    }
}
