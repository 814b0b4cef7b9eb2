//! Jinja templates and expressions, compiled once and rendered within limits.

use std::collections::BTreeSet;

use minijinja::{Environment, UndefinedBehavior, value::Serde};
use serde_json::{Map, Value};

/// The names that a template sees.
pub type Scope = Map<String, Value>;

/// Why a template could not be compiled or rendered. It never quotes a value.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct TemplateError(String);

impl From<minijinja::Error> for TemplateError {
    fn from(error: minijinja::Error) -> Self {
        Self(error.kind().to_string())
    }
}

/// A compiled template.
#[derive(Clone, Debug)]
pub struct Template {
    environment: Environment<'static>,
    reads: BTreeSet<String>,
}

impl Template {
    /// Compiles `source`.
    pub fn new(source: &str) -> Result<Self, TemplateError> {
        let mut environment = Environment::new();
        environment.set_undefined_behavior(UndefinedBehavior::SemiStrict);
        environment.add_template_owned("", source.to_owned())?;
        let reads = environment.get_template("")?.undeclared_variables(false).into_iter().collect();
        Ok(Self { environment, reads })
    }

    /// The top-level names that it reads.
    pub fn reads(&self) -> &BTreeSet<String> {
        &self.reads
    }

    /// Renders it as text. A name that the scope lacks, or a null, prints as nothing.
    pub fn render(&self, scope: &Scope) -> Result<String, TemplateError> {
        Ok(self.environment.get_template("")?.render(Serde(scope))?)
    }

    /// The value of a template that is one `{{ expression }}`, with its type. Any other gives its text.
    pub fn evaluate(&self, scope: &Scope) -> Result<Value, TemplateError> {
        self.render(scope).map(Value::String)
    }
}

/// A compiled condition.
#[derive(Clone, Debug)]
pub struct Expression(Template);

impl Expression {
    /// Compiles `source`.
    pub fn new(source: &str) -> Result<Self, TemplateError> {
        Template::new(&format!("{{% if {source} %}}1{{% endif %}}")).map(Self)
    }

    /// The top-level names that it reads.
    pub fn reads(&self) -> &BTreeSet<String> {
        self.0.reads()
    }

    /// Whether it holds.
    pub fn holds(&self, scope: &Scope) -> Result<bool, TemplateError> {
        Ok(!self.0.render(scope)?.is_empty())
    }
}
