//! `askback init`.

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::Context;
use askback_core::{
    openapi::{Document, Imported, Scheme},
    toolset::{Need, OpenApi, Toolset},
};
use askback_runtime::{outbound::web_address, printable::printable, sources::openapi};
use serde_json::Value;

pub(super) const DEFAULT_FILE: &str = "tools.yaml";
const STARTER: &str = include_str!("../../assets/starter.yaml");
/// The starter's first line points editors at this file.
const SCHEMA_FILE: &str = "askback.schema.json";
/// Stands for the host of a service whose document names none.
const HOST_VARIABLE: &str = "API_URL";

#[derive(clap::Args)]
pub struct Init {
    /// The file to write; it must not exist yet
    #[arg(default_value = DEFAULT_FILE)]
    file: PathBuf,
    /// Serve the operations of this OpenAPI document: a file or a URL
    #[arg(long, value_name = "SPEC")]
    openapi: Option<String>,
    /// Where the operations are sent, in place of the document's servers
    #[arg(long, value_name = "URL", requires = "openapi")]
    base_url: Option<url::Url>,
}

impl Init {
    pub async fn run(self) -> anyhow::Result<()> {
        let name = self.file.display();
        anyhow::ensure!(
            !self.file.exists(),
            "{name} already exists; give another name, as in `askback init more.yaml`"
        );
        let (text, next) = match &self.openapi {
            Some(location) => self.for_document(location).await?,
            None => (STARTER.to_owned(), String::new()),
        };
        let write = fs::File::create_new(&self.file).and_then(|mut file| file.write_all(text.as_bytes()));
        write.with_context(|| format!("can't write {name}"))?;
        let schema = self.file.with_file_name(SCHEMA_FILE);
        fs::write(&schema, format!("{:#}\n", Toolset::json_schema()))
            .with_context(|| format!("can't write {}", schema.display()))?;
        println!("Wrote {name}, and {SCHEMA_FILE} for completion in your editor.\nNext: {next}askback serve {name}");
        Ok(())
    }

    /// The toolset's text, and what must be done before it is served.
    async fn for_document(&self, location: &str) -> anyhow::Result<(String, String)> {
        let mut api = OpenApi { location: location.to_owned(), ..OpenApi::default() };
        let document = openapi::read(&api, Path::new("")).await?;
        let server = self.base_url.as_ref().map_or_else(|| document.server(), ToString::to_string);
        let server = server.trim_end_matches('/');
        let mut next = String::new();
        let base_url = if server.contains('{') || web_address(server).is_none() {
            next = format!("set {HOST_VARIABLE} to the service's address, then ");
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
        let imported = document.import(&api, |_| true);
        openapi::ensure_served(&api, &imported.tools, &imported.skipped)?;
        println!("Operations to serve: {}.", imported.tools.len());
        for (name, reason) in &imported.skipped {
            println!("{}", printable(&format!("Left out {name}: {reason}.")));
        }
        let mut lines: Vec<_> = STARTER.lines().take_while(|line| line.starts_with('#')).map(str::to_owned).collect();
        lines.extend(document.title().map(|title| format!("name: {}", quoted(title))));
        let location = self.seen_from_file(location)?.replace("${", "$${");
        lines.extend(["sources:".into(), format!("  - openapi: {}", quoted(&location))]);
        let keys = [vec![base_url], headers(&document), include(&imported), overrides(&imported)];
        lines.extend(keys.concat().iter().map(|line| format!("    {line}")));
        Ok((printable(&lines.join("\n")) + "\n", next))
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

fn headers(document: &Document) -> Vec<String> {
    let (name, value) = match document.scheme() {
        Some(Scheme::Basic) => ("Authorization", "Basic ${API_CREDENTIALS}".to_owned()),
        Some(Scheme::Header(name)) => (name, "${API_KEY}".to_owned()),
        Some(Scheme::Cookie(name)) => ("Cookie", format!("{name}=${{API_KEY}}")),
        Some(Scheme::Query(_)) => {
            return vec!["# Each user is asked for their API key once, on askback's page.".into()];
        }
        Some(Scheme::Bearer) | None => ("Authorization", "Bearer ${API_TOKEN}".to_owned()),
    };
    let advice = match document.scheme() {
        Some(_) => "# Each user is asked for their own credentials once, on askback's page. To share one set:",
        None => "# Sent with every request:",
    };
    vec![advice.into(), "# headers:".into(), format!("#   {}: {}", quoted(name), quoted(&value))]
}

fn include(imported: &Imported) -> Vec<String> {
    let advice = "# Remove what users should not reach. Without `include`, every operation is served.";
    let tools = imported.tools.iter().map(|tool| {
        let note = if tool.confirm.is_some() { " (asks for approval)" } else { "" };
        format!("  - {}  # {}{note}", quoted(&tool.name), tool.title)
    });
    let skipped =
        imported.skipped.iter().map(|(name, reason)| format!("  # Left out {name}: {reason}.").replace('\n', " "));
    [advice.into(), "include:".into()].into_iter().chain(tools).chain(skipped).collect()
}

/// An example on one of the document's own tools, by preference one that writes.
fn overrides(imported: &Imported) -> Vec<String> {
    let candidates = imported.tools.iter().filter_map(|tool| {
        Some((tool, tool.fields.iter().find(|field| field.need == Need::Required && !field.sensitive)?))
    });
    let Some((tool, field)) = candidates.min_by_key(|(tool, _)| tool.read_only) else { return Vec::new() };
    vec![
        "# Reword a tool, or change how it asks:".into(),
        "# overrides:".into(),
        format!("#   {}:", quoted(&tool.name)),
        format!("#     examples: [{}]", Value::from(tool.title.as_str())),
        "#     confirm: true".into(),
        "#     parameters:".into(),
        format!("#       - name: {}", quoted(&field.name)),
        format!("#         question: {}", quoted(&format!("What is the {}?", field.title.to_lowercase()))),
    ]
}

/// `text` as a YAML value on one line, in quotes unless it is plainly a name.
fn quoted(text: &str) -> String {
    let is_word = ["true", "false", "null"].contains(&text.to_lowercase().as_str());
    let is_name = text.starts_with(|letter: char| letter.is_ascii_alphabetic())
        && text.chars().all(|letter| letter.is_ascii_alphanumeric() || "_-./".contains(letter));
    if is_name && !is_word { text.to_owned() } else { Value::from(text).to_string() }
}
