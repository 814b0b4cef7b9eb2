//! Jinja templates and expressions, compiled once and rendered within limits.

mod absent;
mod comparison;
mod cost;
mod credentials;
mod expression;
mod formula;
mod guards;
mod names;
mod print;
mod syntax;
mod term;
mod tokens;

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use minijinja::{Environment, ErrorKind, State, UndefinedBehavior};
use serde_json::{Map, Value};

use formula::Formula;
use names::Spelled;
use tokens::{Kind, Token};

pub use expression::Expression;
pub(crate) use print::text_of;
pub(crate) use syntax::{Piece, pieces};

/// The work that one rendering may do. A unit pays for one step or 64 bytes, so this bounds memory too.
pub const USUAL_WORK: u64 = 500_000;
/// The most that a template may give.
pub const MAX_OUTPUT_BYTES: usize = 4 << 20;
/// How deeply macros may call each other.
const MAX_RECURSION: usize = 64;
/// A template's name in its own environment.
const TEMPLATE_NAME: &str = "template";

/// Copies of this share its filters and functions.
static BASE: LazyLock<Environment<'static>> = LazyLock::new(|| {
    let mut environment = Environment::new();
    environment.set_auto_escape_callback(|_| minijinja::AutoEscape::None);
    environment.set_unknown_method_callback(call_method);
    environment
        .add_test("credential_request", |text: &minijinja::Value| text.as_str().is_some_and(credentials::is_requested));
    environment.add_filter("format", cost::format);
    environment.add_filter(guards::BEFORE_SET, guards::before_set);
    environment.set_formatter(print::format);
    environment.set_recursion_limit(MAX_RECURSION);
    environment.set_debug(false);
    environment.remove_global("debug");
    environment
});

/// Python's methods of strings, lists and dicts. A method of an absent value gives an absent value.
fn call_method(
    state: &mut State,
    value: &minijinja::Value,
    method: &str,
    arguments: &[minijinja::Value],
) -> Result<minijinja::Value, minijinja::Error> {
    if method == guards::BEFORE_SLICE {
        return guards::before_slice(state, value);
    }
    if value.is_undefined() {
        return match state.undefined_behavior() {
            UndefinedBehavior::Chainable => Ok(minijinja::Value::UNDEFINED),
            _ => Err(ErrorKind::UndefinedError.into()),
        };
    }
    if let Some(text) = value.as_str() {
        cost::pay_for_method(state, text, method, arguments)?;
    }
    minijinja_contrib::pycompat::unknown_method_callback(state, value, method, arguments)
}

/// The names that a template sees.
pub type Scope = Map<String, Value>;

/// Why a template could not be compiled or rendered. It never quotes a value.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{message}")]
pub struct TemplateError {
    message: String,
    /// The part of the source at fault.
    pub(crate) excerpt: Option<String>,
    pub(crate) help: Option<String>,
}

impl TemplateError {
    fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), excerpt: None, help: None }
    }

    /// No value is in reach while compiling, so the details are safe to show.
    fn in_source(error: &minijinja::Error, source: &str) -> Self {
        let line = error.line().and_then(|line| source.lines().nth(line.saturating_sub(1)));
        Self {
            excerpt: line.map(|line| line.trim().to_owned()),
            ..Self::new(format!("this is not valid Jinja: {}", error.detail().unwrap_or("syntax error")))
        }
    }
}

impl From<minijinja::Error> for TemplateError {
    fn from(error: minijinja::Error) -> Self {
        match (error.kind(), error.line()) {
            (ErrorKind::OutOfFuel, _) => Self::new("the template does too much work or gives too much text"),
            (kind, Some(line)) => Self::new(format!("{kind} on line {line} of the template")),
            (kind, None) => Self::new(kind.to_string()),
        }
    }
}

/// A compiled template. Cloning it is cheap.
#[derive(Clone)]
pub struct Template(Arc<Compiled>);

struct Compiled {
    source: String,
    form: Form,
    work: u64,
    reads: BTreeSet<String>,
    paths: BTreeSet<String>,
}

enum Form {
    /// The source is the text.
    Literal,
    /// One `{{ name }}`, which needs no evaluating.
    Name(String),
    /// One `{{ expression }}`, which has a value as well as a text.
    Expression(Text, Box<Formula>),
    Text(Text),
}

/// A template that is compiled to give its text.
struct Text {
    environment: Environment<'static>,
    spelled: Spelled,
}

impl std::fmt::Debug for Template {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Template").field(&self.0.source).finish()
    }
}

impl Template {
    /// Compiles `source`. Unknown filters, tests and functions are errors here, not when it is rendered.
    pub fn new(source: &str) -> Result<Self, TemplateError> {
        Self::with_work_limit(source, USUAL_WORK)
    }

    /// As [`Self::new`], with `work` in place of [`USUAL_WORK`].
    pub fn with_work_limit(source: &str, work: u64) -> Result<Self, TemplateError> {
        let mut environment = compile(source, work)?;
        let tokens = tokens::of_template(source)?;
        syntax::check(&tokens)?;
        if let Some(guarded) = guards::added_to(source, &tokens) {
            environment = compile(&guarded, work)?;
        }
        let text = Text { environment, spelled: Spelled::of(&tokens) };
        let form = match syntax::lone_expression(&tokens) {
            Some([Token { kind: Kind::Name(name), .. }]) => Form::Name((*name).to_owned()),
            Some(expression) => {
                let expression = tokens::source_of(source, expression);
                Form::Expression(text, Box::new(Formula::new(expression, &BASE, work)?))
            }
            None => Form::Text(text),
        };
        let paths = names::paths_read(&tokens);
        let reads = paths.iter().filter_map(|path| path.split('.').next()).map(str::to_owned).collect();
        Ok(Self(Arc::new(Compiled { source: source.to_owned(), form, work, reads, paths })))
    }

    /// A template that gives `text` as it is, braces and all.
    pub fn literal(text: &str) -> Self {
        Self(Arc::new(Compiled {
            source: text.to_owned(),
            form: Form::Literal,
            work: USUAL_WORK,
            reads: BTreeSet::new(),
            paths: BTreeSet::new(),
        }))
    }

    /// The top-level names that it reads.
    pub fn reads(&self) -> &BTreeSet<String> {
        &self.0.reads
    }

    /// The names that it reads, with their attributes: `address.city`.
    pub fn paths(&self) -> &BTreeSet<String> {
        &self.0.paths
    }

    /// It is one `{{ expression }}` and nothing else.
    pub(crate) fn is_lone(&self) -> bool {
        matches!(self.0.form, Form::Name(_) | Form::Expression(..))
    }

    /// Renders it as text. A name that the scope lacks, or a null, prints as nothing.
    pub fn render(&self, scope: &Scope) -> Result<String, TemplateError> {
        self.render_with(|name| scope.get(name))
    }

    /// The value of a template that is one `{{ expression }}`, with its type. Any other gives its text.
    ///
    /// An expression that needs an absent value gives null.
    pub fn evaluate(&self, scope: &Scope) -> Result<Value, TemplateError> {
        self.evaluate_with(|name| scope.get(name))
    }

    /// As [`Self::evaluate`], for a scope that is not one mapping.
    pub(crate) fn evaluate_with<'a>(
        &self,
        look_up: impl Fn(&str) -> Option<&'a Value>,
    ) -> Result<Value, TemplateError> {
        match &self.0.form {
            Form::Name(name) => Ok(look_up(name).cloned().unwrap_or_default()),
            Form::Expression(_, formula) => Ok(print::to_json(&formula.value(look_up)?.unwrap_or_default())?),
            Form::Literal | Form::Text(_) => self.render_with(look_up).map(Value::String),
        }
    }

    fn render_with<'a>(&self, look_up: impl Fn(&str) -> Option<&'a Value>) -> Result<String, TemplateError> {
        let rendered = match &self.0.form {
            Form::Literal => return Ok(self.0.source.clone()),
            Form::Name(name) => look_up(name).map(text_of).unwrap_or_default(),
            Form::Expression(text, _) | Form::Text(text) => {
                text.environment.get_template(TEMPLATE_NAME)?.render(text.spelled.context(look_up))?
            }
        };
        if rendered.len() > MAX_OUTPUT_BYTES {
            return Err(minijinja::Error::from(ErrorKind::OutOfFuel).into());
        }
        Ok(rendered)
    }
}

/// An environment that holds this one template.
fn compile(source: &str, work: u64) -> Result<Environment<'static>, TemplateError> {
    let mut environment = BASE.clone();
    // Only this mode prints `address.city` as nothing when there is no address.
    environment.set_undefined_behavior(UndefinedBehavior::Chainable);
    environment.set_fuel(Some(work));
    environment
        .add_template_owned(TEMPLATE_NAME, source.to_owned())
        .map_err(|error| TemplateError::in_source(&error, source))?;
    Ok(environment)
}
