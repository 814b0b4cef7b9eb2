//! A source: where tools are brought in from, and which of them are served.

use std::fmt;
use std::sync::Arc;

use serde_json::{Value, json};

use super::{Action, Allow, McpServer, Tool, compile, overrides};
use crate::declaration::{self, Faults, Mcp, Pointer, Report, yaml::Places};
use crate::request::{Env, SourceHeaders, expand};
use crate::template::Expression;
use crate::text::nearest;

/// Tools that are declared elsewhere, and what a toolset says of them.
#[derive(Clone)]
pub struct Source {
    /// Where they come from.
    pub origin: Origin,
    include: Option<Vec<String>>,
    exclude: Vec<String>,
    /// As declared, by tool name. They are compiled once the tools are known.
    overrides: Value,
    threshold: Option<f64>,
    /// A tool that does not say whether it is destructive runs without approval.
    is_trusted: bool,
    allow: Option<Arc<Allow>>,
    /// Its MCP server is told whom each call is for.
    sends_user: bool,
    at: Pointer,
    pub(super) file: Arc<DeclaringFile>,
}

/// The file that a source stands in, kept so that a fault found later still has its line.
#[derive(Default)]
pub(super) struct DeclaringFile {
    pub name: String,
    pub text: String,
    pub places: Places,
    /// Overrides are compiled later, with the same limits.
    pub options: super::LoadOptions,
}

/// Where a source's tools come from.
#[derive(Clone, Debug)]
pub enum Origin {
    /// The operations of an OpenAPI document.
    OpenApi(OpenApi),
    /// The tools of an MCP server.
    Mcp(McpServer),
}

/// An OpenAPI document, and how its service is reached.
#[derive(Clone, Default)]
pub struct OpenApi {
    /// A path from the toolset's folder, or a URL.
    pub location: String,
    /// Takes the place of the document's `servers`.
    pub base_url: Option<String>,
    /// Sent with every operation.
    pub headers: SourceHeaders,
}

impl Source {
    /// Every tool of `server`, as it is.
    pub fn mcp(server: McpServer) -> Self {
        Self::of(Origin::Mcp(server))
    }

    /// The same source, whose tools need approval only if their server says that they are destructive.
    pub fn trusted(self) -> Self {
        Self { is_trusted: true, ..self }
    }

    fn of(origin: Origin) -> Self {
        Self {
            origin,
            include: None,
            exclude: Vec::new(),
            overrides: Value::Null,
            threshold: None,
            is_trusted: false,
            allow: None,
            sends_user: false,
            at: Pointer::default(),
            file: Arc::default(),
        }
    }

    /// Whether `include` and `exclude` let a tool of this name through.
    pub fn admits(&self, name: &str) -> bool {
        let any = |patterns: &[String]| patterns.iter().any(|pattern| matches(pattern, name));
        self.include.as_deref().is_none_or(any) && !any(&self.exclude)
    }

    /// The imported tools that are served, each with its overrides and its fingerprint.
    pub fn adopt(&self, tools: Vec<Tool>) -> Result<Vec<Tool>, Faults> {
        self.adopt_among(tools, &[])
    }

    /// As [`Self::adopt`], for an origin that also has `others`, of which no tools were made.
    pub fn adopt_among(&self, mut tools: Vec<Tool>, others: &[&str]) -> Result<Vec<Tool>, Faults> {
        let mut report = Report::new(self.file.options);
        report.places.clone_from(&self.file.places);
        self.check_names(&tools, others, &mut report);
        tools.retain(|tool| self.admits(&tool.name));
        for tool in &mut tools {
            let declared = &self.overrides[&tool.name];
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
            }
            if !declared.is_null() {
                let at = self.at.join("overrides").join(&tool.name);
                overrides::apply(tool, declared.clone(), &at, &mut report);
            }
        }
        report.finish(&self.file.name, &self.file.text, Some(tools))
    }

    fn check_names(&self, tools: &[Tool], others: &[&str], report: &mut Report) {
        let names = || tools.iter().map(|tool| tool.name.as_str()).chain(others.iter().copied());
        let mut refuse = |name: &str, at: Pointer| {
            report.fault(&at, format!("this source has no tool called `{name}`")).on_key().suggest(name, names());
        };
        let is_idle = |pattern: &str| !names().any(|name| matches(pattern, name));
        for (index, pattern) in self.include.iter().flatten().enumerate().filter(|(_, pattern)| is_idle(pattern)) {
            refuse(pattern, self.at.join("include").join(index));
        }
        // Leaving out what is not there does no harm, unless it is a slip that leaves the real tool in.
        for (index, pattern) in self.exclude.iter().enumerate().filter(|(_, pattern)| is_idle(pattern)) {
            if nearest(pattern, names().filter(|name| self.admits(name))).is_some() {
                refuse(pattern, self.at.join("exclude").join(index));
            }
        }
        for (name, _) in self.overrides.as_object().into_iter().flatten() {
            if names().all(|other| other != name) {
                refuse(name, self.at.join("overrides").join(name));
            }
        }
    }

    /// `raw` is the data that `declared` was read from.
    pub(super) fn compile(
        declared: &declaration::Source,
        raw: &Value,
        threshold: Option<f64>,
        env: Env,
        at: &Pointer,
        report: &mut Report,
    ) -> Option<Self> {
        let origin = match (&declared.openapi, &declared.mcp) {
            (Some(location), None) => Origin::OpenApi(open_api(location, declared, env, at, report)?),
            (None, Some(server)) => {
                let keys = [("base_url", declared.base_url.is_some()), ("headers", declared.headers.is_some())];
                refuse_keys(&keys, "`openapi`", at, report);
                Origin::Mcp(mcp_server(server, env, &at.join("mcp"), report)?)
            }
            _ => return one_of("a source", ["openapi", "mcp"], at, report),
        };
        Some(Self {
            include: declared.include.clone(),
            exclude: declared.exclude.clone().unwrap_or_default(),
            overrides: declared.overrides.as_ref().map_or(Value::Null, |_| raw["overrides"].clone()),
            threshold,
            allow: declared.allow.as_ref().map(|allow| Allow::compile(allow, &at.join("allow"), report)),
            sends_user: declared.mcp.as_ref().is_some_and(|server| server.send_user == Some(true)),
            at: at.clone(),
            ..Self::of(origin)
        })
    }
}

fn open_api(
    location: &str,
    declared: &declaration::Source,
    env: Env,
    at: &Pointer,
    report: &mut Report,
) -> Option<OpenApi> {
    let base_url = declared.base_url.as_ref().and_then(|url| web_address(url, env, &at.join("base_url"), report));
    let headers = SourceHeaders::compile(declared.headers.iter().flatten(), env, &at.join("headers"), report);
    let location = expand(location, env, &at.join("openapi"), report)?.trim().to_owned();
    Some(OpenApi { location, base_url, headers })
}

fn mcp_server(declared: &Mcp, env: Env, at: &Pointer, report: &mut Report) -> Option<McpServer> {
    let mut pairs = |key: &str, entries: &Option<indexmap::IndexMap<String, String>>| -> Vec<_> {
        let one = |(name, value): (&String, &String)| {
            let at = at.join(key).join(name);
            if key == "headers" && value.contains("{{") {
                report.fault(&at, "all users share an MCP server's connection, so its headers can't be templates");
            }
            Some((name.clone(), expand(value, env, &at, report)?))
        };
        entries.iter().flatten().filter_map(one).collect()
    };
    let (variables, headers) = (pairs("env", &declared.env), pairs("headers", &declared.headers));
    match (&declared.command, &declared.url) {
        (Some(command), None) => {
            refuse_keys(&[("headers", declared.headers.is_some())], "`url`", at, report);
            let one = |(index, arg): (usize, &String)| expand(arg, env, &at.join("args").join(index), report);
            let args = declared.args.iter().flatten().enumerate().filter_map(one).collect();
            Some(McpServer::Command {
                command: expand(command, env, &at.join("command"), report)?,
                args,
                env: variables,
            })
        }
        (None, Some(url)) => {
            refuse_keys(&[("args", declared.args.is_some()), ("env", declared.env.is_some())], "`command`", at, report);
            Some(McpServer::Url { url: web_address(url, env, &at.join("url"), report)?, headers })
        }
        _ => one_of("`mcp`", ["command", "url"], at, report),
    }
}

pub(super) fn web_address(source: &str, env: Env, at: &Pointer, report: &mut Report) -> Option<String> {
    let address = expand(source, env, at, report)?.trim().to_owned();
    if !url::Url::parse(&address).is_ok_and(|url| matches!(url.scheme(), "http" | "https")) {
        report.fault(at, "this is not a URL that starts with http:// or https://");
    }
    Some(address)
}

pub(super) fn one_of<T>(what: &str, keys: [&str; 2], at: &Pointer, report: &mut Report) -> Option<T> {
    if !keys.iter().any(|key| report.is_dropped(&at.join(key))) {
        report.fault(at, format!("{what} needs one of `{}` and `{}`", keys[0], keys[1]));
    }
    None
}

/// Reports each of `keys` that is given.
pub(super) fn refuse_keys(keys: &[(&str, bool)], owner: &str, at: &Pointer, report: &mut Report) {
    for (key, _) in keys.iter().filter(|(_, is_given)| *is_given) {
        report.fault(&at.join(key), format!("`{key}` here goes only with {owner}")).on_key();
    }
}

/// `*` stands for any run of characters.
pub(super) fn matches(pattern: &str, name: &str) -> bool {
    let Some((start, others)) = pattern.split_once('*') else { return pattern == name };
    let (middle, end) = others.rsplit_once('*').unwrap_or(("", others));
    let between = name.strip_prefix(start).and_then(|rest| rest.strip_suffix(end));
    between.and_then(|rest| middle.split('*').try_fold(rest, |rest, part| Some(rest.split_once(part)?.1))).is_some()
}

// Addresses and headers may hold credentials.

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Source").field("origin", &self.origin).finish_non_exhaustive()
    }
}

impl fmt::Debug for OpenApi {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OpenApi").finish_non_exhaustive()
    }
}
