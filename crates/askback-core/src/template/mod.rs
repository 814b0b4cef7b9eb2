//! Jinja templates and expressions, compiled once and rendered within limits.

mod cost;
mod credentials;
mod expression;
mod print;
mod reads;
mod slices;
mod syntax;

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock};

use minijinja::{Environment, ErrorKind, UndefinedBehavior, value::Serde};
use serde_json::{Map, Value};

pub use expression::Expression;
pub(crate) use print::text_of;
pub(crate) use syntax::{Piece, pieces};

/// The work that one rendering may do. A unit pays for one step or 64 bytes, so this bounds memory too.
pub const USUAL_WORK: u64 = 500_000;
/// The most that a template may give.
pub const MAX_OUTPUT_BYTES: usize = 4 << 20;
/// How deeply macros may call each other.
const MAX_RECURSION: usize = 64;
/// The template's name in its own environment, and the variable that takes a lone expression's value.
const SLOT: &str = "_askback";

static WORK: AtomicU64 = AtomicU64::new(USUAL_WORK);

/// Replaces [`USUAL_WORK`] for every template that this process compiles from now on.
pub fn limit_work(units: u64) {
    WORK.store(units, Ordering::Relaxed);
}

/// Copies of this share its filters and functions.
static BASE: LazyLock<Environment<'static>> = LazyLock::new(|| {
    let mut environment = Environment::new();
    environment.set_auto_escape_callback(|_| minijinja::AutoEscape::None);
    environment.set_unknown_method_callback(|state, value, method, arguments| match state.undefined_behavior() {
        behavior if method == slices::GUARD => slices::guard(value, behavior),
        _ if !value.is_undefined() => {
            if let Some(text) = value.as_str() {
                cost::pay_for_method(state, text, method, arguments)?;
            }
            minijinja_contrib::pycompat::unknown_method_callback(state, value, method, arguments)
        }
        UndefinedBehavior::Chainable => Ok(minijinja::Value::UNDEFINED),
        _ => Err(ErrorKind::UndefinedError.into()),
    });
    environment
        .add_test("credential_request", |text: &minijinja::Value| text.as_str().is_some_and(credentials::is_requested));
    environment.add_filter("format", cost::format);
    environment.add_filter(cost::KEEP, cost::keep);
    environment.set_formatter(print::format);
    environment.set_recursion_limit(MAX_RECURSION);
    environment.set_debug(false);
    environment.remove_global("debug");
    environment
});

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

#[derive(Default)]
struct Compiled {
    source: String,
    /// Gives the text. Without it, `source` is the text.
    text: Option<Environment<'static>>,
    /// Gives the value, if the template is one `{{ expression }}`.
    value: Option<Environment<'static>>,
    /// The name, if the template is one `{{ name }}`. Its value needs no evaluating.
    name: Option<String>,
    reads: BTreeSet<String>,
    paths: BTreeSet<String>,
}

impl std::fmt::Debug for Template {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Template").field(&self.0.source).finish()
    }
}

impl Template {
    /// Compiles `source`. Unknown filters, tests and functions are errors here, not when it is rendered.
    pub fn new(source: &str) -> Result<Self, TemplateError> {
        // Only this mode prints `address.city` as nothing when there is no address.
        let mut text = compile(source, UndefinedBehavior::Chainable)?;
        let tokens = syntax::tokens(source, false)?;
        syntax::check_names(&tokens)?;
        let guarded = slices::guarded(source, &tokens);
        let tokens = if guarded == source { tokens } else { syntax::tokens(&guarded, false)? };
        let paid = cost::with_sets_paid(&guarded, &tokens);
        if paid != source {
            text = compile(&paid, UndefinedBehavior::Chainable)?;
        }
        let paths = reads::paths(&text.get_template(SLOT)?);
        let reads: BTreeSet<_> = paths.iter().filter_map(|path| path.split('.').next()).map(str::to_owned).collect();
        // Strictly, or `amount | int` would make a 0 of an absent amount.
        let lone = syntax::lone_expression(&guarded, &tokens);
        let mut value = lone
            .map(|expression| compile(&format!("{{% set {SLOT} = ({expression}) %}}"), UndefinedBehavior::SemiStrict))
            .transpose()?;
        // An absent parameter called `range` must not turn into the function.
        for name in reads.iter().filter(|name| syntax::is_function(name)) {
            value.iter_mut().chain([&mut text]).for_each(|environment| environment.remove_global(name));
        }
        let name = lone.and_then(|expression| reads.get(expression)).cloned();
        Ok(Self(Arc::new(Compiled { source: source.to_owned(), text: Some(text), value, name, reads, paths })))
    }

    /// A template that gives `text` as it is, braces and all.
    pub fn literal(text: &str) -> Self {
        Self(Arc::new(Compiled { source: text.to_owned(), ..Compiled::default() }))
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
        self.0.value.is_some()
    }

    /// Renders it as text. A name that the scope lacks, or a null, prints as nothing.
    pub fn render(&self, scope: &Scope) -> Result<String, TemplateError> {
        let Some(environment) = &self.0.text else { return Ok(self.0.source.clone()) };
        let text = match &self.0.name {
            Some(name) => scope.get(name).map(text_of).unwrap_or_default(),
            None => environment.get_template(SLOT)?.render(self.context(scope))?,
        };
        if text.len() > MAX_OUTPUT_BYTES {
            return Err(minijinja::Error::from(ErrorKind::OutOfFuel).into());
        }
        Ok(text)
    }

    /// The value of a template that is one `{{ expression }}`, with its type. Any other gives its text.
    ///
    /// An expression that needs an absent value gives null.
    pub fn evaluate(&self, scope: &Scope) -> Result<Value, TemplateError> {
        if let Some(name) = &self.0.name {
            return Ok(scope.get(name).cloned().unwrap_or_default());
        }
        let Some(environment) = &self.0.value else { return self.render(scope).map(Value::String) };
        match environment.get_template(SLOT)?.render_captured(self.context(scope)) {
            Ok(captured) => Ok(print::to_json(&captured.state().lookup(SLOT).unwrap_or_default())?),
            Err(error) if lacks_a_value(&error) => Ok(Value::Null),
            Err(error) => Err(error.into()),
        }
    }

    /// Only what it reads is converted, so a large `result` costs nothing to a template that ignores it.
    fn context(&self, scope: &Scope) -> minijinja::Value {
        minijinja::Value::from_pairs(self.0.reads.iter().filter_map(|name| {
            let value = scope.get(name).filter(|value| !value.is_null())?;
            Some((name.as_str(), minijinja::Value::from(Serde(value))))
        }))
    }
}

/// Arithmetic on an absent value is reported as an invalid operation, and only the detail tells it from a wrong type.
fn lacks_a_value(error: &minijinja::Error) -> bool {
    error.kind() == ErrorKind::UndefinedError
        || (error.kind() == ErrorKind::InvalidOperation
            && error.detail().is_some_and(|said| said.contains("undefined")))
}

fn compile(source: &str, undefined: UndefinedBehavior) -> Result<Environment<'static>, TemplateError> {
    let mut environment = BASE.clone();
    environment.set_undefined_behavior(undefined);
    environment.set_fuel(Some(WORK.load(Ordering::Relaxed)));
    environment
        .add_template_owned(SLOT, source.to_owned())
        .map_err(|error| TemplateError::in_source(&error, source))?;
    Ok(environment)
}
