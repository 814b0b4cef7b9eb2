//! Toolsets as files, and those that are built in.

use std::path::Path;

use anyhow::Context;
use askback_core::toolset::Toolset;

const ASK: &str = include_str!("../../assets/ask.yaml");
const DEMO: &str = include_str!("../../assets/demo.yaml");

/// The tools that ask the user.
pub fn asking() -> anyhow::Result<Toolset> {
    parse("ask.yaml", ASK)
}

pub fn demo() -> anyhow::Result<Toolset> {
    let mut asking = asking()?;
    // One of them shows the idea, and a small model chooses better among fewer tools.
    asking.tools.truncate(1);
    Ok(parse("demo.yaml", DEMO)?.merge(asking)?)
}

pub(super) fn read(file: &Path) -> anyhow::Result<Toolset> {
    parse(&file.display().to_string(), &read_text(file)?)
}

pub fn read_text(file: &Path) -> anyhow::Result<String> {
    let text = std::fs::read_to_string(file).map_err(|error| match error.kind() {
        std::io::ErrorKind::InvalidData => anyhow::anyhow!("it is not UTF-8 text; save it as UTF-8"),
        _ => error.into(),
    });
    text.with_context(|| format!("can't read {}", file.display()))
}

fn parse(name: &str, text: &str) -> anyhow::Result<Toolset> {
    Ok(Toolset::parse(name, text, &|name| std::env::var(name).ok())?)
}
