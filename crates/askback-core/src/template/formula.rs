//! One Jinja expression, compiled to give its value.

use minijinja::{Environment, ErrorKind, UndefinedBehavior};
use serde_json::Value;

use super::names::Spelled;
use super::{TemplateError, guards, tokens};

type Compiled<'environment> = minijinja::Expression<'environment, 'static>;

self_cell::self_cell!(
    /// An expression borrows its environment, which holds the limit on its work.
    struct WithEnvironment {
        owner: Environment<'static>,
        #[covariant]
        dependent: Compiled,
    }
);

/// A compiled expression. It is strict about absent values, or `amount | int` would make a 0 of an absent amount.
pub(super) struct Formula {
    compiled: WithEnvironment,
    pub spelled: Spelled,
}

impl Formula {
    /// Compiles `source` with the filters and tests of `environment`.
    pub fn new(source: &str, environment: &Environment<'static>, work: u64) -> Result<Self, TemplateError> {
        let tokens = tokens::of_expression(source)?;
        let guarded = guards::added_to(source, &tokens).unwrap_or_else(|| source.to_owned());
        let mut environment = environment.clone();
        environment.set_undefined_behavior(UndefinedBehavior::SemiStrict);
        environment.set_fuel(Some(work));
        let compiled = WithEnvironment::try_new(environment, |owner| owner.compile_expression_owned(guarded))
            .map_err(|error| TemplateError::in_source(&error, source))?;
        Ok(Self { compiled, spelled: Spelled::of(&tokens) })
    }

    /// Its value, or None if it needs a value that is absent.
    pub fn value<'a>(
        &self,
        look_up: impl Fn(&str) -> Option<&'a Value>,
    ) -> Result<Option<minijinja::Value>, TemplateError> {
        match self.value_in(self.spelled.context(look_up)) {
            Ok(value) => Ok(Some(value)),
            Err(error) if lacks_a_value(&error) => Ok(None),
            Err(error) => Err(error.into()),
        }
    }

    /// Its value where `context` holds the variables.
    pub fn value_in(&self, context: minijinja::Value) -> Result<minijinja::Value, minijinja::Error> {
        self.compiled.borrow_dependent().eval(context)
    }
}

/// Arithmetic on an absent value is reported as an invalid operation, and only the detail tells it from a wrong type.
fn lacks_a_value(error: &minijinja::Error) -> bool {
    match error.kind() {
        ErrorKind::UndefinedError => true,
        ErrorKind::InvalidOperation => error.detail().is_some_and(|detail| detail.contains("undefined")),
        _ => false,
    }
}
