//! Toolsets as files.

use std::{fs::File, io::Read, path::Path};

use anyhow::Context;
use askback_core::toolset::{LoadOptions, MAX_FILE_BYTES, Toolset};

/// The most bytes in a file that is not a toolset, such as one of cases.
const MOST_TEXT_BYTES: usize = 128 << 20;

pub(super) fn read(file: &Path, options: LoadOptions) -> anyhow::Result<Toolset> {
    let text = read_within(file, MAX_FILE_BYTES)?;
    Ok(Toolset::parse_with(&file.display().to_string(), &text, &variable, options)?)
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
