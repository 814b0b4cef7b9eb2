//! Toolsets as files.

use std::{fs::File, io::Read, path::Path};

use anyhow::Context;
use askback_core::toolset::{LoadOptions, MAX_FILE_BYTES, Origin, Source, Toolset};
use indexmap::IndexMap;

/// The most bytes in a file that is not a toolset, such as one of cases.
const MOST_TEXT_BYTES: usize = 128 << 20;

/// What an unset variable stands for in a flow. No host can have this name.
const UNSET_HOST: &str = "unset.invalid";

/// Where a toolset's `${NAME}` gets its value. By default, that is the environment.
#[derive(Default)]
pub struct Variables {
    given: IndexMap<String, String>,
    may_be_unset: bool,
}

impl Variables {
    /// For tools that will send nothing: `given` comes before the environment, and what is in neither is made up.
    pub fn for_flows(given: IndexMap<String, String>) -> Self {
        Self { given, may_be_unset: true }
    }

    fn get(&self, name: &str) -> Option<String> {
        self.given.get(name).cloned().or_else(|| variable(name))
    }
}

pub(super) fn read(file: &Path, options: LoadOptions, variables: &Variables) -> anyhow::Result<Toolset> {
    let text = read_within(file, MAX_FILE_BYTES)?;
    let parse =
        |env: &dyn Fn(&str) -> Option<String>| Toolset::parse_with(&file.display().to_string(), &text, env, options);
    if variables.may_be_unset {
        let toolset = parse(&|name| variables.get(name).or_else(|| made_up(name, &text)))?;
        if !toolset.sources.iter().any(needs_real_values) {
            return Ok(toolset);
        }
    }
    Ok(parse(&|name| variables.get(name))?)
}

/// A value that fits where the toolset `text` has the variable. None if it has a default there.
fn made_up(name: &str, text: &str) -> Option<String> {
    let reference = format!("${{{name}}}");
    let is_host = text.contains(&format!("://{reference}"));
    text.contains(&reference).then(|| if is_host { UNSET_HOST.to_owned() } else { format!("https://{UNSET_HOST}") })
}

/// A source's tools can only be listed by reading its document, or by asking its server.
fn needs_real_values(source: &Source) -> bool {
    match &source.origin {
        Origin::Mcp(_) => true,
        Origin::OpenApi(api) => api.location.contains(UNSET_HOST),
    }
}

/// The text of a toolset file or an OpenAPI document.
pub fn read_text(file: &Path) -> anyhow::Result<String> {
    read_within(file, MOST_TEXT_BYTES)
}

fn read_within(file: &Path, most: usize) -> anyhow::Result<String> {
    let read = || {
        let mut bytes = Vec::new();
        File::open(file)?.take(most as u64 + 1).read_to_end(&mut bytes)?;
        anyhow::ensure!(bytes.len() <= most, "it can have at most {} MiB", most >> 20);
        String::from_utf8(bytes).ok().context("it is not UTF-8 text; save it as UTF-8")
    };
    // An MCP client starts askback in a folder of its own choosing.
    read().with_context(|| format!("can't read {}", std::path::absolute(file).as_deref().unwrap_or(file).display()))
}

/// A toolset from its text. `${NAME}` in it is read from the environment.
pub fn parse(name: &str, text: &str) -> anyhow::Result<Toolset> {
    Ok(Toolset::parse(name, text, &variable)?)
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok()
}
