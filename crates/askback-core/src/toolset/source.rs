//! A source: where tools are brought in from, and which of them are served.

use std::fmt;
use std::sync::Arc;

use serde_json::{Value, json};

use super::{Allow, McpServer, SignIn, compile};
use crate::declaration::{self, Faults, Mcp, Pointer, Report, yaml::Places};
use crate::request::{Env, SourceHeaders, expand};
use crate::text::quoted;

/// Tools that are declared elsewhere, and what a toolset says of them.
#[derive(Clone)]
pub struct Source {
    /// Where they come from.
    pub origin: Origin,
    /// Set if each user signs in to it.
    pub sign_in: Option<Arc<SignIn>>,
    pub(super) prefix: Option<String>,
    areas: Option<Vec<String>>,
    pub(super) include: Option<Vec<String>>,
    pub(super) exclude: Vec<String>,
    /// As declared, by tool name. They are compiled once the tools are known.
    pub(super) overrides: Value,
    pub(super) threshold: Option<f64>,
    /// A tool that does not say whether it is destructive runs without approval.
    pub(super) is_trusted: bool,
    pub(super) allow: Option<Arc<Allow>>,
    /// Its MCP server is told whom each call is for.
    pub(super) sends_user: bool,
    pub(super) at: Pointer,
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
    /// The name of the document's security scheme to use.
    pub scheme: Option<String>,
    /// Set if each user signs in, in place of any such scheme.
    pub sign_in: Option<Arc<SignIn>>,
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
            sign_in: None,
            prefix: None,
            areas: None,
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

    /// Whether `include`, `exclude` and `areas` let a tool with this name and these tags through.
    pub fn admits<'a>(&self, name: &str, mut tags: impl Iterator<Item = &'a str>) -> bool {
        let Some(areas) = &self.areas else { return self.admits_name(name) };
        let is_in_area = tags.any(|tag| areas.iter().any(|area| area.eq_ignore_ascii_case(tag)));
        let is_included = self.include.iter().flatten().any(|pattern| matches(pattern, name));
        (is_in_area || is_included) && !self.excludes(name)
    }

    pub(super) fn admits_name(&self, name: &str) -> bool {
        let is_included = |patterns: &[String]| patterns.iter().any(|pattern| matches(pattern, name));
        self.include.as_deref().is_none_or(is_included) && !self.excludes(name)
    }

    fn excludes(&self, name: &str) -> bool {
        self.exclude.iter().any(|pattern| matches(pattern, name))
    }

    /// Reports the `areas` and the `auth.scheme` that are not among a document's `tags` and `schemes`.
    pub fn check_against(&self, tags: &[&str], schemes: &[&str]) -> Result<(), Faults> {
        let mut report = Report::new(self.file.options);
        report.places.clone_from(&self.file.places);
        let mut check = |name: &str, known: &[&str], what: &str, at: Pointer| {
            if !known.iter().any(|other| other == &name || (what == "tag" && other.eq_ignore_ascii_case(name))) {
                let fault = report.fault(&at, format!("the document has no {what} `{name}` that askback can use"));
                fault.suggest(name, known.iter().copied()).help(format!("it has {}", quoted(known.iter().copied())));
            }
        };
        for (index, area) in self.areas.iter().flatten().enumerate() {
            check(area, tags, "tag", self.at.join("areas").join(index));
        }
        if let Origin::OpenApi(OpenApi { scheme: Some(scheme), .. }) = &self.origin {
            check(scheme, schemes, "security scheme", self.at.join("auth").join("scheme"));
        }
        report.finish(&self.file.name, &self.file.text, Some(()))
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
        let auth = declared.auth.as_ref();
        let place = declared.openapi.as_ref().or(declared.mcp.as_ref().and_then(|server| server.url.as_ref()));
        let identity = json!([declared.prefix, place]).to_string();
        let oauth = auth.and_then(|auth| auth.oauth.as_ref());
        let sign_in = oauth.map(|oauth| SignIn::compile(oauth, &identity, env, &at.join("auth").join("oauth"), report));
        let scheme = auth.and_then(|auth| auth.scheme.clone());
        if let Some(prefix) = &declared.prefix {
            compile::check_name(prefix, &at.join("prefix"), report);
        }
        let origin = match (&declared.openapi, &declared.mcp) {
            (Some(location), None) => {
                let api = open_api(location, declared, env, at, report)?;
                Origin::OpenApi(OpenApi { scheme, sign_in: sign_in.clone(), ..api })
            }
            (None, Some(server)) => {
                let keys = [
                    ("base_url", declared.base_url.is_some()),
                    ("headers", declared.headers.is_some()),
                    ("areas", declared.areas.is_some()),
                ];
                refuse_keys(&keys, "`openapi`", at, report);
                refuse_keys(&[("scheme", scheme.is_some())], "`openapi`", &at.join("auth"), report);
                refuse_keys(&[("auth", server.command.is_some() && auth.is_some())], "a `url`", at, report);
                Origin::Mcp(mcp_server(server, env, &at.join("mcp"), report)?)
            }
            _ => return one_of("a source", ["openapi", "mcp"], at, report),
        };
        Some(Self {
            sign_in,
            prefix: declared.prefix.clone(),
            areas: declared.areas.clone(),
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
    Some(OpenApi { location, base_url, headers, ..OpenApi::default() })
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
