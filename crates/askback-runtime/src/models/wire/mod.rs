//! The wire formats: how a request is written for each provider, and how its answer is read.
//!
//! Answers are read leniently, as plain JSON, because providers add members and the servers that copy them omit some.

mod anthropic;
mod chat_completions;
mod dialect;
mod gemini;
mod ollama;
mod responses;

use reqwest::header::HeaderMap;
use serde_json::Value;
use url::Url;

pub(super) use dialect::Dialect;

use super::{Fault, Format, Request, endpoint::Endpoint, transport::Framing};

/// What OpenAI's formats call the schema of an answer.
const ANSWER_NAME: &str = "answer";

/// One wire format.
pub(super) trait Wire: Sync {
    /// Where requests go.
    fn url(&self, endpoint: &Endpoint, is_streamed: bool) -> Url;

    /// What every request carries, besides the key.
    fn headers(&self) -> HeaderMap {
        HeaderMap::new()
    }

    /// The body of a request that has been prepared.
    fn body(&self, request: &Request, envelope: &Envelope) -> Value;

    /// Reads an answer that came in one piece.
    fn read_whole(&self, body: &Value, draft: &mut Draft) -> Result<(), Fault>;

    fn framing(&self) -> Framing {
        Framing::ServerSentEvents
    }

    /// Adds one event of a stream to the answer so far.
    fn read_event(&self, event: &Value, draft: &mut Draft) -> Result<(), Fault>;

    /// What the provider wants back of a finished answer. It is empty if the text and the calls say all.
    fn thinking(&self, draft: &Draft) -> Vec<Value>;

    /// The free request that describes the model: its address, and its body if it is a POST.
    fn description_request(&self, endpoint: &Endpoint) -> (Url, Option<Value>) {
        (endpoint.url(["models", &endpoint.name]), None)
    }

    /// What the answer to that request tells.
    fn abilities(&self, _description: &Value) -> Abilities {
        Abilities::default()
    }
}

impl Format {
    pub(super) fn wire(self) -> &'static dyn Wire {
        match self {
            Self::Responses => &responses::Responses,
            Self::ChatCompletions => &chat_completions::ChatCompletions,
            Self::Anthropic => &anthropic::Anthropic,
            Self::Gemini => &gemini::Gemini,
            Self::Ollama => &ollama::Ollama,
        }
    }
}

/// What a body says besides the request itself.
pub(super) struct Envelope<'a> {
    pub model: &'a str,
    /// The size of the model's context, in tokens.
    pub context: usize,
    pub is_streamed: bool,
    pub dialect: Dialect,
}

/// What a server says that its model can do.
#[derive(Default)]
pub(super) struct Abilities {
    /// The most tokens that it can read.
    pub context: Option<usize>,
    pub lacks_tools: bool,
}

/// An answer as far as it has come, in the provider's names.
#[derive(Default)]
pub(super) struct Draft {
    pub text: String,
    pub calls: Vec<DraftCall>,
    /// Why the model stopped, once it has.
    pub stop: Option<Stop>,
    /// The provider's own blocks, items or parts, from which its thinking is taken.
    items: Vec<Value>,
}

/// A tool call as far as it has come.
#[derive(Default)]
pub(super) struct DraftCall {
    /// Empty if the provider gave none.
    pub id: String,
    pub name: String,
    /// As JSON text.
    pub arguments: String,
    /// The number by which a stream adds to it.
    index: Option<u64>,
}

/// Why a model stopped, if that is no fault in itself.
#[derive(Clone, Copy)]
pub(super) enum Stop {
    Finished,
    OutOfTokens,
}

impl DraftCall {
    /// `arguments` is an object, or the text of one.
    fn new(id: &Value, name: &Value, arguments: &Value) -> Self {
        Self { id: text(id).into(), name: text(name).into(), arguments: json_text(arguments), index: None }
    }
}

/// A string's text. It is empty for anything else.
fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// A list's items. There are none in anything else.
fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn json_text(arguments: &Value) -> String {
    match arguments {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

fn count(value: &Value) -> Option<usize> {
    value.as_u64()?.try_into().ok()
}

/// Adds `more` to the text in a member of `object`.
fn append(object: &mut Value, member: &str, more: &str) {
    if let Some(members) = object.as_object_mut() {
        match members.entry(member).or_insert(Value::Null) {
            Value::String(text) => text.push_str(more),
            other => *other = more.into(),
        }
    }
}

/// `object` without its null members. Providers write null for what is absent, and don't take it back.
fn without_nulls(mut object: Value) -> Value {
    if let Some(members) = object.as_object_mut() {
        members.retain(|_, value| !value.is_null());
    }
    object
}

/// An answer's schema without `maxItems`, which Anthropic rejects, and which makes Gemini's grammar too large.
fn without_list_bounds(schema: &Value) -> Value {
    match schema {
        Value::Array(schemas) => schemas.iter().map(without_list_bounds).collect(),
        Value::Object(keywords) => (keywords.iter())
            .filter(|(keyword, value)| !(*keyword == "maxItems" && value.is_number()))
            .map(|(keyword, value)| (keyword.clone(), without_list_bounds(value)))
            .collect(),
        other => other.clone(),
    }
}
