//! OpenAPI and Swagger documents as tools.

mod allowance;
mod arguments;
mod body;
mod document;
mod listers;
mod names;
mod parameters;
mod responses;
mod schemas;
mod security;
mod shape;
mod spelling;
mod swagger;
mod wording;

use std::sync::Arc;

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::{Value, json};
use url::Url;

use crate::declaration::Method;
use crate::request::{Layout, Operation, Request, SourceHeaders};
use crate::template::{Expression, text_of};
use crate::text::{is_one_of, singular, upper_first};
use crate::toolset::{Action, OpenApi, Purpose, Tool};
use arguments::Arguments;
pub use document::{Document, DocumentError, MAX_BYTES};
use schemas::Schemas;
pub use security::Scheme;

const METHODS: [&str; 9] = ["get", "head", "post", "put", "patch", "delete", "options", "trace", "query"];
/// The names of a parameter that searches a list.
const SEARCHES: &str = "search q query s keyword keywords";
/// The longest that the main model providers accept.
const MAX_DESCRIPTION_CHARS: usize = 1024;
/// No more of a server's variables are filled in once its URL is this long.
const MAX_SERVER_BYTES: usize = 4096;

/// What a document yields.
#[derive(Debug, Default)]
pub struct Imported {
    /// A tool for each operation that can be served, in the document's order.
    pub tools: Vec<Tool>,
    /// The name of each that can't, and the reason.
    pub skipped: Vec<(String, String)>,
    /// The names of those that were not wanted.
    pub unwanted: Vec<String>,
}

/// One operation, as the document has it.
struct Entry<'a> {
    path: &'a str,
    method: &'a str,
    item: &'a Value,
    operation: &'a Value,
}

impl<'a> Entry<'a> {
    /// Its `summary` or its `description`, or else that of its path.
    fn text(&self, key: &str) -> &'a str {
        self.operation[key].as_str().or(self.item[key].as_str()).unwrap_or_default().trim()
    }
}

/// One operation's tool while it is put together.
struct Draft<'s, 'a> {
    schemas: &'s mut Schemas<'a>,
    headers: &'a SourceHeaders,
    arguments: Arguments,
    layout: Layout,
}

impl Document {
    /// The tools of the operations that are wanted, given each one's name and tags.
    pub fn import(&self, api: &OpenApi, is_wanted: impl Fn(&str, &[Value]) -> bool) -> Imported {
        let mut imported = Imported::default();
        let mut all = Vec::new();
        for (path, item) in entries(&self.root["paths"]).filter(|(path, _)| !path.starts_with("x-")) {
            match self.follow(item) {
                Ok(item) => {
                    let operations = entries(item).filter(|(method, _)| METHODS.contains(&method.as_str()));
                    all.extend(operations.map(|(method, operation)| Entry { path, method, item, operation }));
                }
                Err(reason) => imported.skipped.push((path.clone(), reason)),
            }
        }
        for entry in &mut all {
            entry.operation = self.follow(entry.operation).unwrap_or(entry.operation);
        }
        let ids = all.iter().map(|entry| (entry.operation["operationId"].as_str(), entry.method, entry.path));
        let mut schemas = Schemas::new(self);
        let credentials = self.credential_names();
        let mut served = Vec::new();
        for (name, entry) in names::of_tools(ids).into_iter().zip(&all) {
            let is_wanted = is_wanted(&name, list(&entry.operation["tags"]));
            match is_wanted.then(|| self.tool(&name, entry, api, &credentials, &mut schemas)) {
                Some(Ok(tool)) => {
                    imported.tools.push(tool);
                    served.push(entry);
                }
                Some(Err(reason)) => imported.skipped.push((name, reason)),
                None => imported.unwanted.push(name),
            }
        }
        wording::tell_apart(&mut imported.tools);
        let listers = listers::of(self, &imported.tools, &served);
        for (purpose, listers) in imported.tools.iter_mut().filter_map(|tool| tool.purpose.as_mut()).zip(listers) {
            purpose.listers = listers;
        }
        imported
    }

    /// Its tags, each with how many operations have it.
    pub fn areas(&self) -> IndexMap<&str, usize> {
        let items = entries(&self.root["paths"]).filter_map(|(_, item)| self.follow(item).ok());
        let tags = items.flat_map(entries).flat_map(|(_, operation)| list(&operation["tags"]));
        let mut areas = IndexMap::new();
        tags.filter_map(Value::as_str).for_each(|tag| *areas.entry(tag).or_default() += 1);
        areas
    }

    /// Its first server's URL with the variables filled in. It is only a path if the document does not say the host.
    pub fn server(&self) -> String {
        self.first_server(&[])
    }

    /// Whether an operation or a path has servers of its own, which a `base_url` would take the place of.
    pub fn has_several_servers(&self) -> bool {
        let items = entries(&self.root["paths"]).filter_map(|(_, item)| self.follow(item).ok());
        let mut holders = items.flat_map(|item| entries(item).map(|(_, operation)| operation).chain([item]));
        holders.any(|holder| !list(&holder["servers"]).is_empty())
    }

    fn first_server(&self, holders: &[&Value]) -> String {
        let holders = holders.iter().copied().chain([&self.root]);
        let server = { holders }.find_map(|holder| holder["servers"].get(0)).unwrap_or(&Value::Null);
        let url = filled(text_of(&server["url"]).trim(), &server["variables"]);
        let url = if url.is_empty() { "/".to_owned() } else { url };
        let resolved = self.location.join(&url).ok().filter(|joined| is_web(joined) && !url.contains('{'));
        resolved.map_or(url, String::from)
    }

    fn tool<'a>(
        &'a self,
        name: &str,
        entry: &Entry<'a>,
        api: &'a OpenApi,
        credentials: &[String],
        schemas: &mut Schemas<'a>,
    ) -> Result<Tool, String> {
        let Entry { path, method, item, operation } = *entry;
        self.follow(operation)?;
        let verb = method.to_uppercase();
        let method = Method::deserialize(Value::from(&*verb)).map_err(|_| format!("askback does not send {verb}"))?;
        if !path.starts_with('/') {
            return Err("its path does not start with `/`".into());
        }
        let server = api.base_url.clone().unwrap_or_else(|| self.first_server(&[operation, item]));
        let server = Url::parse(&server).ok().filter(|url| is_web(url) && !server.contains('{'));
        let server = server.ok_or("the document does not say where its server is: give the source a `base_url`")?;

        let own_bytes = allowance::of_texts(operation) + allowance::of_texts(item) + path.len() + server.as_str().len();
        schemas.allowance.spend(own_bytes)?;
        let (arguments, layout) = Default::default();
        let mut draft = Draft { schemas, headers: &api.headers, arguments, layout };
        draft.add_credentials(operation, api)?;
        draft.add_parameters(path, item, operation)?;
        draft.add_body(method, operation)?;

        draft.layout.accept = self.accept(operation);

        let (mut purpose, title) = wording::of(entry, self.listing(operation).is_some());
        let (summary, details) = (entry.text("summary").trim_end_matches('.'), entry.text("description"));
        let description = match (summary, details) {
            ("", "") => format!("{verb} {path}"),
            _ if !summary.is_empty() && !wording::is_telling(summary) => format!("{title}. {details}"),
            _ if details.starts_with(summary) => details.to_owned(),
            _ => format!("{summary}. {details}"),
        };
        let mut tool = draft.arguments.into_tool(name, &shortened(&description, MAX_DESCRIPTION_CHARS));
        tool.title = title;
        describe_path(&draft.layout, &mut tool, &mut purpose);
        describe_search(method, &mut tool, &mut purpose);
        tool.purpose = Some(Box::new(purpose));
        if draft.layout.content.as_ref().is_some_and(|content| content.takes_other_keys) {
            tool.take_other_arguments(json!({ "additionalProperties": true }));
        }
        tool.sign_in = api.sign_in.as_ref().map(|sign_in| self.with_endpoints(sign_in, api.scheme.as_deref(), &server));
        tool.read_only = matches!(method, Method::Get | Method::Head);
        tool.confirm = (method == Method::Delete).then(Expression::always);
        // `Source::adopt` makes a digest of this and the schema.
        tool.fingerprint = format!("{verb} {:?}", draft.layout);
        let operation =
            Operation { method, server, shared_headers: api.headers.clone(), layout: Arc::new(draft.layout) };
        let request = Request::of_operation(operation, credentials);
        request.destination().clone_into(&mut tool.destination);
        tool.action = Action::Http(request);
        Ok(tool)
    }
}

/// Notes the values in the path, and says what a bare `id` there is the id of.
fn describe_path(layout: &Layout, tool: &mut Tool, purpose: &mut Purpose) {
    purpose.in_path = layout.path.iter().map(|(_, slot)| slot.argument.clone()).collect();
    let is_text = |name: &str| tool.field(name).is_some_and(|field| field.takes_any_text() && field.options.is_empty());
    let mut runs = layout.path.chunk_by(|_, (before, _)| before == "/");
    let pair = runs.find(|run| run.len() == 2 && run.iter().all(|(_, slot)| is_text(&slot.argument)));
    purpose.pair = pair.map(|pair| (pair[0].1.argument.clone(), pair[1].1.argument.clone()));
    for (before, slot) in layout.path.iter().filter(|(_, slot)| is_one_of(&slot.name, "id item_id pk uuid index")) {
        let field = tool.fields.iter_mut().find(|field| field.name == slot.argument);
        if let Some((field, things)) = field.zip(wording::steps_of(before).pop()) {
            let what = if slot.name == "index" { "number" } else { "ID" };
            field.title = format!("{} {what}", upper_first(&singular(&things)));
        }
    }
}

/// Finds the field that searches, and gives it a title if its name is one letter.
fn describe_search(method: Method, tool: &mut Tool, purpose: &mut Purpose) {
    let mut fields = tool.fields.iter_mut().filter(|field| field.takes_any_text() && field.options.is_empty());
    if let Some(field) = fields.find(|field| method == Method::Get && is_one_of(&field.name, SEARCHES)) {
        purpose.search = Some(field.name.clone());
        if field.title.len() == 1 {
            "Search words".clone_into(&mut field.title);
        }
    }
}

/// A server's URL with its variables' defaults. One pass, so that a default is never filled in itself.
fn filled(template: &str, variables: &Value) -> String {
    let mut pieces = template.split('{');
    let mut url = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let known = piece.split_once('}').and_then(|(name, rest)| Some((variables[name].get("default")?, rest)));
        match known.filter(|_| url.len() < MAX_SERVER_BYTES) {
            Some((default, rest)) => url.extend([&text_of(default), rest]),
            None => url.extend(["{", piece]),
        }
    }
    url
}

fn is_web(url: &Url) -> bool {
    matches!(url.scheme(), "http" | "https")
}

/// A list's items. Anything else has none.
fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// A mapping's entries. Anything else has none.
fn entries(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

/// `text` on one line, and cut at a word if it has more than `most` characters.
fn shortened(text: &str, most: usize) -> String {
    let is_gap = |letter: char| letter.is_whitespace() || letter.is_control();
    let line = text.split(is_gap).filter(|word| !word.is_empty()).take(most).collect::<Vec<_>>().join(" ");
    match line.char_indices().nth(most - 1).filter(|_| line.chars().count() > most) {
        Some((end, _)) => format!("{}…", line[..end].rsplit_once(' ').map_or(&line[..end], |(start, _)| start)),
        None => line,
    }
}
