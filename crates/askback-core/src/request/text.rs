//! One text of a request: a template, and the values of its `${NAME}`s, which are never parsed.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde_json::Value;

use super::identity::any_user;
use super::{Env, RequestError, Sender};
use crate::declaration::{Names, Pointer, Report};
use crate::template::{Scope, Template, text_of};

/// Each `${NAME}` becomes a variable that starts with this, so Jinja prints its value and never reads it.
const VARIABLE: &str = "_askback_env_";

/// `$${`, `${NAME}`, `${NAME:-default}`, or a `${` that is none of them. `${{ price }}` is a dollar sign and Jinja.
static REFERENCE: LazyLock<Result<Regex, regex::Error>> =
    LazyLock::new(|| Regex::new(r"\$?\$\{[{%]|\$\$\{|\$\{([A-Za-z_][A-Za-z0-9_]*)(?::-([^{}]*))?\}|\$\{"));

#[derive(Clone)]
pub(super) struct Text {
    pub template: Template,
    /// The fields that it reads.
    pub fields: Vec<String>,
    pub environment: Scope,
}

/// What compiling the parts of one request shares.
pub(super) struct Compiler<'a> {
    pub names: Names,
    pub env: Env<'a>,
    pub report: &'a mut Report,
    /// The fields that some text has read.
    pub placed: Vec<String>,
    /// Whether some text has read `approvers`, or more of `user` than their id.
    pub reads_people: bool,
}

impl<'a> Compiler<'a> {
    /// For the texts of a source, which see no arguments.
    pub fn for_source(env: Env<'a>, report: &'a mut Report) -> Self {
        Self {
            names: Names::only_user("a source's headers").with_user_and_approvers(),
            env,
            report,
            placed: Vec::new(),
            reads_people: false,
        }
    }

    /// None if it has a fault.
    pub fn text(&mut self, source: &str, at: &Pointer) -> Option<Text> {
        let mut environment = Scope::new();
        let mut is_sound = true;
        let replace = |found: &Captures| match &found[0] {
            "$${" => "${{ '{' }}".to_owned(),
            jinja if jinja.ends_with("{{") || jinja.ends_with("{%") => jinja.to_owned(),
            _ => {
                let value = self.look_up(found, at);
                is_sound &= value.is_some();
                let variable = format!("{VARIABLE}{}", environment.len());
                environment.insert(variable.clone(), value.unwrap_or_default().into());
                format!("{{{{ {variable} }}}}")
            }
        };
        let jinja =
            if source.contains("${") { REFERENCE.as_ref().ok()?.replace_all(source, replace) } else { source.into() };
        let template =
            self.report.compiled(at, Template::with_work_limit(&jinja, self.report.options.template_work))?;
        if !environment.keys().all(|variable| template.reads().contains(variable)) {
            self.report.fault(at, "`${NAME}` can't be used inside Jinja's braces").on("$");
            return None;
        }
        self.names.check(template.paths().iter().filter(|path| !environment.contains_key(*path)), at, self.report);
        let fields = self.names.read_by(&template);
        self.placed.extend(fields.iter().cloned());
        let user_is_parameter = fields.iter().any(|field| field.split('.').next() == Some("user"));
        let is_about_user = |path: &String| path != "user.id" && path.split('.').next() == Some("user");
        self.reads_people |= !user_is_parameter && template.paths().iter().any(is_about_user);
        self.reads_people |= template.reads().contains("approvers") && !self.names.has_field_called("approvers");
        is_sound.then_some(Text { template, fields, environment })
    }

    fn look_up(&mut self, found: &Captures, at: &Pointer) -> Option<String> {
        let Some(name) = found.get(1).map(|name| name.as_str()) else {
            let fault = self.report.fault(at, "this is not `${NAME}` or `${NAME:-default}`");
            fault.on("$").help("write `$${` for the characters themselves");
            return None;
        };
        let value = match ((self.env)(name), found.get(2)) {
            (value, Some(default)) => value.filter(|value| !value.is_empty()).or(Some(default.as_str().to_owned())),
            (value, None) => value,
        };
        if value.is_none() {
            let fault = self.report.fault(at, format!("the environment variable `{name}` is not set"));
            fault.on(&found[0]).help(format!("set it, or give a default: `${{{name}:-value}}`"));
        }
        value
    }
}

/// Text that is no template, with each `${NAME}` replaced. None if it has a fault.
pub(crate) fn expand(source: &str, env: Env, at: &Pointer, report: &mut Report) -> Option<String> {
    let mut compiler = Compiler::for_source(env, report);
    let mut is_sound = true;
    let replace = |found: &Captures| match &found[0] {
        "$${" => "${".to_owned(),
        braces if braces.ends_with("{{") || braces.ends_with("{%") => braces.to_owned(),
        _ => compiler.look_up(found, at).unwrap_or_else(|| {
            is_sound = false;
            String::new()
        }),
    };
    let expanded = REFERENCE.as_ref().ok()?.replace_all(source, replace).into_owned();
    is_sound.then_some(expanded)
}

impl Text {
    /// It reads nothing but the environment.
    pub fn is_fixed(&self) -> bool {
        self.template.reads().iter().all(|name| self.environment.contains_key(name))
    }

    /// Whether it gives a value when no argument is given.
    pub fn has_value_without_arguments(&self) -> bool {
        let scope = Sender::from(&any_user()).in_templates();
        self.fill(&scope).is_ok_and(|value| value.is_some_and(|value| !crate::value::is_blank(&value)))
    }

    /// Its value, or None if it is a lone `{{ expression }}` whose value is absent. A null that was given stays null.
    pub fn fill(&self, scope: &Scope) -> Result<Option<Value>, RequestError> {
        let value = self.template.evaluate_with(|name| self.environment.get(name).or_else(|| scope.get(name)));
        let failed = |error| RequestError { field: None, message: format!("The request could not be made: {error}.") };
        Ok(Some(value.map_err(failed)?).filter(|value| !value.is_null() || self.reads_a_null(scope)))
    }

    /// Whether the one value that it reads was given as null, or lies inside one that was.
    fn reads_a_null(&self, scope: &Scope) -> bool {
        let mut paths = self.template.paths().iter();
        let (Some(path), None) = (paths.next(), paths.next()) else { return false };
        let mut steps = path.split('.');
        let first = steps.next().and_then(|name| scope.get(name));
        std::iter::successors(first, |value| value.get(steps.next()?)).any(Value::is_null)
    }

    /// Each field that it reads, with its value as text.
    pub fn values(&self, scope: &Scope) -> impl Iterator<Item = (&String, String)> {
        self.fields.iter().map(|field| {
            let mut steps = field.split('.');
            let first = steps.next().and_then(|name| scope.get(name)).unwrap_or(&Value::Null);
            (field, text_of(steps.fold(first, |value, step| &value[step])))
        })
    }

    /// The refusal of a value, laid on the field that `is_bad`, or else on the only one read.
    pub fn refuse(&self, scope: &Scope, is_bad: impl Fn(&str) -> bool, reason: &str) -> RequestError {
        let only = self.fields.first().filter(|_| self.template.paths().len() - self.environment.len() == 1);
        let field = self.values(scope).find(|(_, value)| is_bad(value)).map(|(field, _)| field).or(only).cloned();
        let subject = if field.is_some() { "This value" } else { "A value in the request" };
        RequestError { field, message: format!("{subject} {reason}.") }
    }
}
