//! The names that a tool's templates and expressions may read.

use std::collections::BTreeSet;

use super::faults::{Pointer, Report};
use crate::template::{Expression, Template};
use crate::text::quoted;

pub(crate) const NOT_SECRET_HELP: &str = "if it is no secret, give its parameter `sensitive: false`";
const USER_KEYS: [&str; 5] = ["user.id", "user.name", "user.email", "user.groups", "user.claims"];

/// What is in scope at one place in a tool.
#[derive(Clone)]
pub(crate) struct Names {
    tool: String,
    fields: Vec<String>,
    /// Those of `fields` that are computed, and so can't be asked for.
    computed: Vec<String>,
    /// The fields that may not be read here.
    secrets: Vec<String>,
    /// The fields that take files.
    pub files: Vec<String>,
    /// The names that askback adds here, such as `result` or `user.id`.
    added: Vec<&'static str>,
    /// False if a fault has hidden a parameter, so that any name might be one.
    is_complete: bool,
}

impl Names {
    /// `fields` are the names of all the tool's fields, and `secrets` those of them that are secrets.
    pub(crate) fn new(tool: &str, fields: Vec<String>, secrets: Vec<String>, is_complete: bool) -> Self {
        Self {
            tool: tool.to_owned(),
            fields,
            computed: Vec::new(),
            secrets,
            files: Vec::new(),
            added: Vec::new(),
            is_complete,
        }
    }

    pub(crate) fn with(&self, added: &'static str) -> Self {
        Self { added: vec![added], ..self.clone() }
    }

    pub(crate) fn with_computed(mut self, name: &str) -> Self {
        self.fields.push(name.to_owned());
        self.computed.push(name.to_owned());
        self
    }

    pub(crate) fn computed(&self) -> &[String] {
        &self.computed
    }

    /// For a cell of a row, which sees the row's other cells too.
    pub(crate) fn with_columns(&self, columns: impl Iterator<Item = String>) -> Self {
        Self { fields: self.fields.iter().cloned().chain(columns).collect(), ..self.clone() }
    }

    /// For what sees its user and no argument. `what` names it in faults.
    pub(crate) fn only_user(what: &str) -> Self {
        Self::new(what, Vec::new(), Vec::new(), true).with_user()
    }

    /// For a condition, which sees its user unless a parameter has that name.
    pub(crate) fn with_user(&self) -> Self {
        let added = if self.has_field_called("user") { Vec::new() } else { USER_KEYS.to_vec() };
        Self { added, ..self.clone() }
    }

    /// For a request, which sees its approvers too. Beside a parameter called `user`, reading `user.id` is a fault.
    pub(crate) fn with_user_and_approvers(&self) -> Self {
        let mut names = self.with_user();
        if self.has_field_called("user") {
            names.added.push("user.id");
            names
                .added
                .extend(self.fields.iter().all(|field| !is_within(field, "user.groups")).then_some("user.groups"));
        }
        names.added.extend((!self.has_field_called("approvers")).then_some("approvers"));
        names
    }

    /// Whether it has a field, or an object of fields, with this name.
    pub(crate) fn has_field_called(&self, name: &str) -> bool {
        self.fields.iter().any(|field| head(field) == name)
    }

    /// For a tool whose question is repeated: these fields are seen only through the list called `answers`.
    pub(crate) fn repeating<'a>(mut self, repeated: impl Iterator<Item = &'a str> + Clone, answers: &str) -> Self {
        self.fields.retain(|field| repeated.clone().all(|name| name != field));
        self.fields.push(answers.to_owned());
        self
    }

    /// For a request, the one place where secrets go.
    pub(crate) fn with_secrets(self) -> Self {
        Self { secrets: Vec::new(), ..self }
    }

    /// The fields that a template reads.
    pub(crate) fn read_by(&self, template: &Template) -> Vec<String> {
        self.fields.iter().filter(|field| is_read(field, template.paths())).cloned().collect()
    }

    pub(crate) fn template(&self, source: &str, at: &Pointer, report: &mut Report) -> Option<Template> {
        let template = report.compiled(at, Template::with_work_limit(source, report.options.template_work))?;
        self.check(template.paths(), at, report);
        Some(template)
    }

    pub(crate) fn expression(&self, source: &str, at: &Pointer, report: &mut Report) -> Option<Expression> {
        let expression = report.compiled(at, Expression::with_work_limit(source, report.options.template_work))?;
        self.check(expression.paths(), at, report);
        Some(expression)
    }

    /// Reports a name that is not exactly a field's.
    pub(crate) fn check_field(&self, name: &str, at: &Pointer, report: &mut Report) {
        if self.computed.iter().any(|computed| computed == name) {
            report
                .fault(at, format!("`{name}` is computed, so it can't be asked for"))
                .help("name a parameter that it reads");
        } else if self.is_complete && !self.fields.iter().any(|field| field == name) {
            self.unknown(name, at, report);
        }
    }

    /// Reports each path that leads to nothing, or to a secret.
    pub(crate) fn check<'a>(&self, paths: impl IntoIterator<Item = &'a String>, at: &Pointer, report: &mut Report) {
        for path in paths {
            let leads_to = |name: &str| overlaps(name, path);
            if let Some(secret) = self.secrets.iter().find(|secret| leads_to(secret)) {
                let fault = report.fault(at, format!("`{secret}` is a secret, which only `request` may read"));
                fault.on(head(path)).help(NOT_SECRET_HELP);
                continue;
            }
            let is_field = self.fields.iter().any(|field| leads_to(field));
            match self.added.iter().find(|added| leads_to(added)) {
                Some(added) if is_within(path, added) && self.fields.iter().any(|field| head(field) == head(added)) => {
                    let fault = report.fault(at, format!("`{added}` may mean askback's own value or the parameter"));
                    fault.on(added).help("rename the parameter");
                }
                Some(_) => {}
                _ if is_field || !self.is_complete => {}
                _ => self.unknown(path, at, report),
            }
        }
    }

    fn unknown(&self, path: &str, at: &Pointer, report: &mut Report) {
        let first = head(path);
        let known = self.fields.iter().map(String::as_str).chain(self.added.iter().copied());
        let is_object = known.clone().any(|name| is_within(name, first));
        let name = if is_object { path } else { first };
        let fault = report.fault(at, format!("`{name}` is not a parameter of `{}`", self.tool)).on(name);
        match name {
            "result" => fault.help("only `reply` and `success` see `result`"),
            "user" if !is_object => fault.help("only `request` and conditions see `user`"),
            "approvers" => fault.help("only `request` sees `approvers`"),
            _ if self.fields.is_empty() && !self.added.contains(&"user.id") => {
                fault.suggest(name, known).help("declare it under `parameters`")
            }
            _ => fault.suggest(name, known.clone()).help(format!("the names here are {}", quoted(known))),
        };
    }
}

/// Whether any of `paths` reads the field, a part of it, or an object that holds it.
pub(crate) fn is_read(field: &str, paths: &BTreeSet<String>) -> bool {
    paths.iter().any(|path| overlaps(field, path))
}

fn head(path: &str) -> &str {
    path.split('.').next().unwrap_or(path)
}

fn overlaps(one: &str, other: &str) -> bool {
    is_within(one, other) || is_within(other, one)
}

fn is_within(inner: &str, outer: &str) -> bool {
    inner.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}
