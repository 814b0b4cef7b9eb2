//! From what a source's origin has to the tools that are served: chosen, derived, changed, linked and named.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    Action, Allow, MAX_NAME_BYTES, Prominence, Purpose, Source, Tool, Upstream, choices, compile, overrides,
    source::matches,
};
use crate::{
    declaration::{self, Faults, Pointer, Report},
    template::Expression,
    text::{nearest, title_from},
};

/// What an override says of its own tool alone. A tool that is made `from` it gets the rest.
const NOT_INHERITED: [&str; 7] = ["title", "description", "examples", "translations", "reply", "expose", "allow"];

impl Source {
    /// The imported tools that are served, each with its overrides and its fingerprint.
    pub fn adopt(&self, tools: Vec<Tool>) -> Result<Vec<Tool>, Faults> {
        self.adopt_among(tools, &[])
    }

    /// As [`Self::adopt`], for an origin that also has `others`, of which no tools were made.
    pub fn adopt_among(&self, mut tools: Vec<Tool>, others: &[&str]) -> Result<Vec<Tool>, Faults> {
        let mut report = Report::new(self.file.options);
        report.places.clone_from(&self.file.places);
        self.check_names(&tools, others, &mut report);
        let derived: Vec<_> =
            self.derivations().filter_map(|(name, from)| self.derive(name, from, &tools, &mut report)).collect();
        tools.retain(|tool| {
            let areas = tool.purpose.iter().flat_map(|purpose| &purpose.areas);
            self.admits(&tool.name, areas.map(String::as_str))
        });
        tools.extend(derived);
        tools.iter_mut().for_each(|tool| self.change(tool, &mut report));
        choices::link_imported(&mut tools);
        self.add_prefix(&mut tools, &mut report);
        report.finish(&self.file.name, &self.file.text, Some(tools))
    }

    /// The one tool of an MCP server that lists nothing to a user who has not signed in. To call it is to sign in.
    pub fn sign_in_tool(&self, upstream: Upstream) -> Tool {
        let host = upstream.server.rsplit('/').next().unwrap_or_default().to_owned();
        let plain_host = host.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
        let mut name = format!("{}sign_in_{plain_host}", self.prefix.as_deref().unwrap_or_default());
        name.truncate(MAX_NAME_BYTES);
        let description = format!("Sign in to {host}. Its tools are listed after that.");
        let mut tool = Tool {
            title: format!("Connect to {host}"),
            read_only: true,
            action: Action::Upstream(upstream),
            sign_in: self.sign_in.clone(),
            allow: self.allow.iter().cloned().collect(),
            ..Tool::from_schema(&name, &description, json!({ "type": "object" }))
        };
        tool.add_own_fields();
        tool
    }

    /// Whether a tool is made `from` the one with this name.
    pub fn derives_from(&self, name: &str) -> bool {
        self.derivations().any(|(_, from)| from == name)
    }

    pub(super) fn derivations(&self) -> impl Iterator<Item = (&str, &str)> {
        let all = self.overrides.as_object().into_iter().flatten();
        all.filter_map(|(name, declared)| Some((name.as_str(), declared["from"].as_str()?)))
    }

    fn derive(&self, name: &str, from: &str, tools: &[Tool], report: &mut Report) -> Option<Tool> {
        let at = self.at.join("overrides").join(name);
        compile::check_name(name, &at, report);
        if tools.iter().any(|tool| tool.name == name) {
            report.fault(&at, format!("this source already has a tool called `{name}`")).on_key();
            return None;
        }
        let Some(original) = tools.iter().find(|tool| tool.name == from) else {
            let fault =
                report.fault(&at.join("from"), format!("this source has no tool called `{from}` that can be served"));
            fault.suggest(from, tools.iter().map(|tool| tool.name.as_str()));
            return None;
        };
        let title = title_from(name);
        let mut tool = Tool { name: name.to_owned(), description: format!("{title}."), title, ..original.clone() };
        if let Some(purpose) = &mut tool.purpose {
            purpose.name = Purpose::name_from(&tool.title);
            purpose.summary.clone_from(&tool.title);
            purpose.prominence = Prominence::Chosen;
        }
        if let Ok(allow) = declaration::Allow::deserialize(&self.overrides[from]["allow"]) {
            tool.allow.push(Allow::compile(&allow, &self.at.join("overrides").join(from).join("allow"), report));
        }
        Some(tool)
    }

    /// What is declared of a tool, on top of what is declared of the one that it is made from.
    fn overrides_of(&self, name: &str) -> Value {
        let own = &self.overrides[name];
        let Some(Value::Object(inherited)) = own["from"].as_str().map(|from| &self.overrides[from]) else {
            return own.clone();
        };
        let mut all = own.clone();
        for (key, value) in inherited.iter().filter(|(key, _)| !NOT_INHERITED.contains(&key.as_str())) {
            match (&mut all[key], value) {
                (absent @ Value::Null, _) => *absent = value.clone(),
                (Value::Object(own), Value::Object(more)) if key == "fixed" || key == "computed" => {
                    *own = more.clone().into_iter().chain(std::mem::take(own)).collect();
                }
                (own, _) if key == "confirm" => *own = either(value, own),
                (own, _) if key == "approval" || key == "checks" => {
                    *own = [crate::value::items(value), crate::value::items(own)].concat().into();
                }
                (Value::Array(own), Value::Array(more)) if key == "parameters" => add_parameters(own, more),
                _ => {}
            }
        }
        all
    }

    fn change(&self, tool: &mut Tool, report: &mut Report) {
        let declared = self.overrides_of(&tool.name);
        let imported = json!([tool.fingerprint, tool.name, tool.schema, tool.read_only, tool.confirm.is_some()]);
        tool.fingerprint = compile::fingerprint(&json!([imported, declared]));
        tool.declare_threshold(self.threshold);
        if tool.may_be_destructive() && !self.is_trusted && declared["read_only"] != true {
            tool.is_waivable = tool.confirm.is_none();
            tool.confirm = Some(Expression::always());
        }
        tool.allow.extend(self.allow.clone());
        if let Action::Upstream(upstream) = &mut tool.action {
            upstream.sends_user = self.sends_user;
            tool.sign_in.clone_from(&self.sign_in);
        }
        if !declared.is_null() {
            overrides::apply(tool, declared, &self.at.join("overrides").join(&tool.name), report);
        }
        tool.add_own_fields();
    }

    fn add_prefix(&self, tools: &mut [Tool], report: &mut Report) {
        let Some(prefix) = &self.prefix else { return };
        let renamed: HashMap<_, _> =
            tools.iter().map(|tool| (tool.name.clone(), format!("{prefix}{}", tool.name))).collect();
        if let Some((name, _)) = renamed.iter().find(|(_, renamed)| renamed.len() > MAX_NAME_BYTES) {
            let fault =
                report.fault(&self.at.join("prefix"), format!("with this, `{name}` has over {MAX_NAME_BYTES} letters"));
            fault.help("shorten the prefix, or `exclude` that tool and make one with a shorter name `from` it");
        }
        for tool in tools {
            tool.name.clone_from(&renamed[&tool.name]);
            choices::rename_listers(&mut tool.fields, &renamed);
        }
    }

    fn check_names(&self, tools: &[Tool], others: &[&str], report: &mut Report) {
        let derived = || self.derivations().map(|(name, _)| name);
        let names = || tools.iter().map(|tool| tool.name.as_str()).chain(others.iter().copied()).chain(derived());
        let mut refuse = |name: &str, at: Pointer| {
            report.fault(&at, format!("this source has no tool called `{name}`")).on_key().suggest(name, names());
        };
        let is_idle = |pattern: &str| !names().any(|name| matches(pattern, name));
        for (index, pattern) in self.include.iter().flatten().enumerate().filter(|(_, pattern)| is_idle(pattern)) {
            refuse(pattern, self.at.join("include").join(index));
        }
        // Leaving out what is not there does no harm, unless it is a slip that leaves the real tool in.
        for (index, pattern) in self.exclude.iter().enumerate().filter(|(_, pattern)| is_idle(pattern)) {
            if nearest(pattern, names().filter(|name| self.admits_name(name))).is_some() {
                refuse(pattern, self.at.join("exclude").join(index));
            }
        }
        for (name, _) in self.overrides.as_object().into_iter().flatten() {
            if names().all(|other| other != name) {
                refuse(name, self.at.join("overrides").join(name));
            }
        }
    }
}

/// A `confirm` that holds when either of two does.
fn either(one: &Value, other: &Value) -> Value {
    let bare = |text: &str| text.trim().trim_start_matches("{{").trim_end_matches("}}").to_owned();
    match (one, other) {
        (Value::String(one), Value::String(other)) => format!("({}) or ({})", bare(one), bare(other)).into(),
        (Value::Bool(true), _) | (_, Value::Bool(false)) => one.clone(),
        _ => other.clone(),
    }
}

/// Adds what is declared of the original's parameters, where `own` says nothing else.
fn add_parameters(own: &mut Vec<Value>, inherited: &[Value]) {
    for parameter in inherited {
        match (own.iter_mut().find(|own| own["name"] == parameter["name"]), parameter) {
            (Some(Value::Object(own)), Value::Object(more)) => {
                *own = more.clone().into_iter().chain(std::mem::take(own)).collect();
            }
            _ => own.push(parameter.clone()),
        }
    }
}
