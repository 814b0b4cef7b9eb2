//! A short toolset for an OpenAPI document, and what to do with it.

use std::path::Path;

use askback_core::{
    openapi::{Document, Imported, Scheme},
    toolset::{Deed, Need, OpenApi, Prominence, Tool},
};
use askback_runtime::{outbound::web_address, printable::printable, sources::openapi};
use serde_json::Value;

use super::{Init, STARTER, areas};

/// Stands for the host of a service whose document names none.
const HOST_VARIABLE: &str = "API_URL";
/// The most operations that are named as left out.
const MOST_NAMED: usize = 10;

#[derive(Default)]
pub(super) struct Guide {
    /// The toolset.
    pub text: String,
    /// What must be done before it is served.
    pub first: String,
    /// Requests to try.
    pub sentences: Vec<String>,
}

impl Init {
    pub(super) async fn for_document(&self, location: &str) -> anyhow::Result<Guide> {
        let mut api = OpenApi { location: location.to_owned(), ..OpenApi::default() };
        let document = openapi::read(&api, Path::new("")).await?;
        let server = self.base_url.as_ref().map_or_else(|| document.server(), ToString::to_string);
        let server = server.trim_end_matches('/');
        let mut first = String::new();
        let base_url = if server.contains('{') || web_address(server).is_none() {
            first = format!("set {HOST_VARIABLE} to the service's address, then ");
            // Nothing is sent: this only lets the operations be listed.
            api.base_url = Some("http://service.invalid".into());
            let path = Some(server).filter(|path| path.starts_with('/') && !path.contains('{')).unwrap_or_default();
            format!("base_url: {}", quoted(&format!("${{{HOST_VARIABLE}}}{path}")))
        } else if self.base_url.is_none() && document.has_several_servers() {
            format!("# base_url: {}", quoted(server))
        } else {
            api.base_url = Some(server.to_owned());
            format!("base_url: {}", quoted(server))
        };
        let areas = areas::choose(&document, &self.areas)?;
        let is_in_area =
            |tags: &[Value]| areas.is_empty() || areas.iter().any(|area| tags.contains(&area.as_str().into()));
        let imported = document.import(&api, |_, tags| is_in_area(tags));
        openapi::ensure_served(&api, &imported.tools, &imported.skipped)?;
        println!("Operations to serve: {}.", imported.tools.len());
        for (name, reason) in imported.skipped.iter().take(MOST_NAMED) {
            println!("{}", printable(&format!("Left out {name}: {reason}.")));
        }
        if imported.skipped.len() > MOST_NAMED {
            println!("`askback check` names the other {} that are left out.", imported.skipped.len() - MOST_NAMED);
        }
        let mut lines: Vec<_> = STARTER.lines().take_while(|line| line.starts_with('#')).map(str::to_owned).collect();
        lines.extend(document.title().map(|title| format!("name: {}", quoted(title))));
        let location = self.seen_from_file(location)?.replace("${", "$${");
        lines.extend(["sources:".into(), format!("  - openapi: {}", quoted(&location))]);
        let areas = (!areas.is_empty()).then(|| format!("areas: {}", Value::from(areas.clone())));
        let keys = [vec![base_url], areas.into_iter().collect(), credentials(&document), overrides(&imported)];
        lines.extend(keys.concat().iter().map(|line| format!("    {line}")));
        Ok(Guide { text: printable(&lines.join("\n")) + "\n", first, sentences: sentences(&imported.tools) })
    }

    /// A toolset's paths start from its own folder.
    fn seen_from_file(&self, location: &str) -> anyhow::Result<String> {
        if web_address(location).is_some() {
            return Ok(location.to_owned());
        }
        let (document, file) = (std::path::absolute(location)?, std::path::absolute(&self.file)?);
        let within = file.parent().and_then(|folder| document.strip_prefix(folder).ok());
        Ok(within.unwrap_or(&document).display().to_string())
    }
}

/// Says how users will be known to the service, and gives the lines for the other ways.
fn credentials(document: &Document) -> Vec<String> {
    let schemes = document.schemes();
    let Some((name, scheme)) = schemes.first() else {
        return ["# Sent with every request:", "# headers: { Authorization: \"Bearer ${API_TOKEN}\" }"]
            .map(Into::into)
            .into();
    };
    let (what, shared) = match *scheme {
        Scheme::Bearer => ("access token", Some(("Authorization", "Bearer ${API_TOKEN}".to_owned()))),
        Scheme::Basic => ("name and password", Some(("Authorization", "Basic ${API_CREDENTIALS}".to_owned()))),
        Scheme::Header(header) => ("API key", Some((header, "${API_KEY}".to_owned()))),
        Scheme::Cookie(cookie) => ("API key", Some(("Cookie", format!("{cookie}=${{API_KEY}}")))),
        Scheme::Query(_) => ("API key", None),
    };
    let advice = format!("Each user is asked for their own {what} once, on askback's page (scheme {}).", quoted(name));
    println!("{}", printable(&advice));
    let mut lines = vec![format!("# {advice}")];
    if let Some((header, value)) = shared {
        lines.extend([
            "# To share one instead:".into(),
            format!("# headers: {{ {}: {} }}", quoted(header), quoted(&value)),
        ]);
    }
    let offers =
        if document.offers_sign_in() { "The service offers OAuth." } else { "The service may offer OAuth too." };
    lines.push(format!("# {offers} To have users sign in, register http://127.0.0.1:8001/oauth/callback there:"));
    lines.push(
        "# auth: { oauth: { client_id: \"${CLIENT_ID}\", client_secret: \"${CLIENT_SECRET}\", scopes: [] } }".into(),
    );
    lines
}

/// An example on one of the document's own tools, by preference one that writes.
fn overrides(imported: &Imported) -> Vec<String> {
    let Some(tool) = most_everyday(&imported.tools, Deed::Create).chain(&imported.tools).next() else {
        return Vec::new();
    };
    vec![
        "# Reword a tool, or change how it asks:".into(),
        "# overrides:".into(),
        format!("#   {}: {{ examples: [{}], confirm: true }}", quoted(&tool.name), Value::from(tool.title.as_str())),
    ]
}

fn sentences(tools: &[Tool]) -> Vec<String> {
    let tools = most_everyday(tools, Deed::List).take(3).chain(most_everyday(tools, Deed::Create).take(2));
    tools.map(|tool| printable(&tool.title)).collect()
}

/// The tools that do `deed`, first those whose things have the most operations and that need the least.
fn most_everyday(tools: &[Tool], deed: Deed) -> impl Iterator<Item = &Tool> {
    let mut uses = std::collections::HashMap::<&str, usize>::new();
    for purpose in tools.iter().filter_map(|tool| tool.purpose.as_ref()) {
        purpose.context.iter().chain([&purpose.noun]).for_each(|noun| *uses.entry(noun).or_default() += 1);
    }
    let mut ranked: Vec<_> = tools.iter().filter_map(|tool| Some((tool, tool.purpose.as_ref()?))).collect();
    ranked.retain(|(tool, purpose)| {
        purpose.deed == deed && purpose.prominence != Prominence::Plumbing && !tool.title.contains('(')
    });
    let needs = |tool: &Tool| tool.fields.iter().filter(|field| field.need == Need::Required).count();
    ranked
        .sort_by_key(|(tool, purpose)| (std::cmp::Reverse(uses[purpose.noun.as_str()]), needs(tool), tool.title.len()));
    ranked.dedup_by_key(|(_, purpose)| purpose.noun.clone());
    ranked.into_iter().map(|(tool, _)| tool)
}

/// `text` as a YAML value on one line, in quotes unless it is plainly a name.
fn quoted(text: &str) -> String {
    let is_word = ["true", "false", "null"].contains(&text.to_lowercase().as_str());
    let is_name = text.starts_with(|letter: char| letter.is_ascii_alphabetic())
        && text.chars().all(|letter| letter.is_ascii_alphanumeric() || "_-./".contains(letter));
    if is_name && !is_word { text.to_owned() } else { Value::from(text).to_string() }
}
