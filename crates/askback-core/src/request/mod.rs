//! The HTTP request of an `http` tool: checked when it is loaded, and filled in so that a value stays a value.

mod address;
mod body;
mod constants;
mod credentials;
mod files;
mod headers;
mod identity;
mod onward;
mod operation;
mod places;
mod style;
mod text;

use std::cell::Cell;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use serde_json::{Map, Value, json};
use url::Url;

use crate::declaration::{self, Method, Names, Pointer, Report, Seconds};
use crate::user::User;
use address::Address;
use body::{Payload, Tree};
pub(crate) use credentials::{address_without_credentials, is_credential, variable_without_credentials};
pub use files::{BodyWithFiles, Piece};
use headers::Headers;
pub use headers::SourceHeaders;
pub(crate) use headers::is_header_name;
pub(crate) use identity::by_name;
pub(crate) use operation::{Authorization, Content, Encoding, Layout, Operation};
pub(crate) use style::{Slot, Style};
use text::Compiler;
pub(crate) use text::expand;

/// How long a backend has to reply.
pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);

/// Looks up `${NAME}`.
pub(crate) type Env<'a> = &'a dyn Fn(&str) -> Option<String>;

/// A request that is waiting for its arguments.
#[derive(Clone)]
pub struct Request {
    /// How long the backend has to reply.
    pub timeout: Duration,
    origin: String,
    destination: String,
    plan: Arc<Plan>,
    /// What digests are made from. It is never sent.
    plan_without_credentials: Arc<Plan>,
    /// The next page of a list, to go to in place of its own address.
    link: Option<String>,
}

#[expect(clippy::large_enum_variant, reason = "it is made once for a tool, and shared from then on")]
enum Plan {
    Declared(Parts),
    Imported(Operation),
}

struct Parts {
    method: Method,
    address: Address,
    query: Tree,
    headers: Headers,
    payload: Payload,
    /// The fields that the declaration puts somewhere.
    placed: Vec<String>,
    /// Whether what it sends may depend on its approvers, or on more of its user than their id.
    reads_people: bool,
}

/// Whom a request is made for.
#[derive(Clone, Copy)]
pub struct Sender<'a> {
    /// The requester.
    pub user: &'a User,
    /// The ids of those who have approved it, stage by stage.
    pub approvers: &'a [String],
}

impl<'a> From<&'a User> for Sender<'a> {
    fn from(user: &'a User) -> Self {
        Self { user, approvers: &[] }
    }
}

impl Sender<'_> {
    fn in_templates(self) -> Map<String, Value> {
        Map::from_iter([("user".to_owned(), self.user.as_json()), ("approvers".to_owned(), json!(self.approvers))])
    }
}

/// A request that is ready to send. Its `Debug` output shows no values, since any of them may be a credential.
#[derive(Clone, PartialEq)]
pub struct Prepared {
    /// In capitals.
    pub method: String,
    /// With its query.
    pub url: Url,
    /// In declared order. They include `Content-Type` unless the body is [`Body::Json`].
    pub headers: Vec<(String, String)>,
    /// What it carries.
    pub body: Option<Body>,
}

/// What a request carries.
#[derive(Clone, Debug, PartialEq)]
pub enum Body {
    /// To be sent as JSON.
    Json(Value),
    /// To be sent as it is.
    Text(String),
    /// To be streamed, with files from the store in it.
    Files(BodyWithFiles),
}

/// Why a request can't be made from these arguments.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{message}")]
pub struct RequestError {
    /// The field whose value can't go in its place, if one is to blame.
    pub field: Option<String>,
    /// Fit for the user. It quotes no value.
    pub message: String,
}

impl Request {
    pub(crate) fn compile(
        declared: &declaration::Request,
        names: &Names,
        env: Env,
        at: &Pointer,
        report: &mut Report,
    ) -> Option<Self> {
        let parts = Parts::compile(declared, names, env, at, report)?;
        let origin = parts.address.origin.clone();
        let plan = Arc::new(Plan::Declared(parts));

        let bare = identity::without_credentials(declared);
        let bare_env = identity::env_without_credentials(env);
        let has_credentials = Cell::new(bare != *declared);
        let noting_env = |name: &str| {
            has_credentials.set(has_credentials.get() || bare_env(name) != env(name));
            env(name)
        };
        let destination = identity::destination(&bare, &origin, &noting_env);
        let compile_bare = || Parts::compile(&bare, names, &bare_env, at, &mut Report::default());
        let plan_without_credentials = match has_credentials.get().then(compile_bare).flatten() {
            Some(parts) => Arc::new(Plan::Declared(parts)),
            None => plan.clone(),
        };
        let timeout = declared.timeout.map_or(DEFAULT_TIMEOUT, |Seconds(seconds)| Duration::from_secs_f64(seconds));
        Some(Self { timeout, origin, destination, plan, plan_without_credentials, link: None })
    }

    /// `credentials` are the headers and query keys that the document's security schemes use.
    pub(crate) fn of_operation(operation: Operation, credentials: &[String]) -> Self {
        let bare = operation.without_credentials(credentials);
        Self {
            timeout: DEFAULT_TIMEOUT,
            origin: operation.server.origin().ascii_serialization(),
            destination: bare.destination(),
            plan: Arc::new(Plan::Imported(operation)),
            plan_without_credentials: Arc::new(Plan::Imported(bare)),
            link: None,
        }
    }

    /// The scheme, host and port that it goes to, whatever the arguments: `https://api.example.com:8443`.
    pub fn origin(&self) -> &str {
        &self.origin
    }

    /// Puts `arguments`, nested as in the tool's schema, in their places.
    pub fn prepare<'a>(
        &self,
        arguments: &Map<String, Value>,
        sender: impl Into<Sender<'a>>,
    ) -> Result<Prepared, RequestError> {
        let own = self.plan.prepare(arguments, sender.into())?;
        Ok(Prepared { url: self.onward_from(own.url), ..own })
    }
}

impl Plan {
    fn prepare(&self, arguments: &Map<String, Value>, sender: Sender<'_>) -> Result<Prepared, RequestError> {
        match self {
            Self::Declared(parts) => parts.prepare(arguments, sender),
            Self::Imported(operation) => operation.prepare(arguments, sender),
        }
    }
}

impl Parts {
    fn compile(
        declared: &declaration::Request,
        names: &Names,
        env: Env,
        at: &Pointer,
        report: &mut Report,
    ) -> Option<Self> {
        let mut compiler = Compiler {
            names: names.with_user_and_approvers().with_secrets(),
            env,
            report,
            placed: Vec::new(),
            reads_people: false,
        };
        let address = declared.url.as_ref().and_then(|url| Address::compile(url, &at.join("url"), &mut compiler));
        let query = Tree::mapping(declared.query.iter().flatten(), true, &at.join("query"), &mut compiler);
        let headers = Headers::compile(declared.headers.iter().flatten(), &at.join("headers"), &mut compiler);
        // An address or a header can hold a file's name and not its bytes, so the file has yet to be placed.
        compiler.placed.retain(|field| !names.files.contains(field));
        let payload = Payload::compile(declared, headers.content_type(), &at.join("body"), &mut compiler);
        Some(Self {
            method: declared.method?,
            address: address?,
            query,
            headers,
            payload,
            // A computed value is sent only where a template puts it.
            placed: [compiler.placed, names.computed().to_vec()].concat(),
            reads_people: compiler.reads_people,
        })
    }

    fn prepare(&self, arguments: &Map<String, Value>, sender: Sender<'_>) -> Result<Prepared, RequestError> {
        let mut scope = arguments.clone();
        // Loading has made sure that no template reads askback's `user` if a parameter is called `user`.
        let is_parameter = |name: &str| self.placed.iter().any(|field| field.split('.').next() == Some(name));
        scope.extend(sender.in_templates().into_iter().filter(|(name, _)| !is_parameter(name)));
        let mut rest = arguments.clone();
        for field in &self.placed {
            crate::value::remove(&mut rest, &field.split('.').map(str::to_owned).collect::<Vec<_>>());
        }

        let mut url = self.address.fill(&scope)?;
        let mut query = pairs(&self.query.fill(&scope)?.unwrap_or_default());
        if self.payload.is_query() {
            // A second value for a declared key might override it at the backend.
            rest.retain(|key, _| !self.query.has_key(key) && !url.query_pairs().any(|(fixed, _)| fixed == *key));
            query.extend(pairs(&Value::Object(std::mem::take(&mut rest))));
        }
        if !query.is_empty() {
            url.query_pairs_mut().extend_pairs(query);
        }
        let mut headers = self.headers.fill(&scope)?;
        let (media_type, body) = self.payload.fill(&scope, rest)?.unzip();
        let is_declared = self.headers.content_type().is_some() && !self.payload.is_multipart();
        if let Some(media_type) = media_type.flatten().filter(|_| !is_declared) {
            headers.retain(|(name, _)| !name.eq_ignore_ascii_case("content-type"));
            headers.push(("Content-Type".to_owned(), media_type));
        }
        Ok(Prepared { method: self.method.name(), url, headers, body })
    }
}

/// An object as a query or a form: a list repeats its key, null is an empty value, and anything deeper is JSON.
fn pairs(object: &Value) -> Vec<(String, String)> {
    let entries = object.as_object().into_iter().flatten();
    entries.flat_map(|(key, value)| style::items(value).map(|text| (key.clone(), text))).collect()
}

impl fmt::Debug for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Request").field("origin", &self.origin).finish_non_exhaustive()
    }
}

impl fmt::Debug for Prepared {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let headers: Vec<_> = self.headers.iter().map(|(name, _)| name).collect();
        f.debug_struct("Prepared")
            .field("method", &self.method)
            .field("host", &self.url.host_str())
            .field("headers", &headers)
            .finish_non_exhaustive()
    }
}
