//! Reads the toolsets that a command is given, or has built in.

use std::path::{Path, PathBuf};

use anyhow::Context;
use askback_core::toolset::Toolset;

const ASK: &str = include_str!("../../assets/ask.yaml");
const DEMO: &str = include_str!("../../assets/demo.yaml");

/// The tools of all these files. With none, the tools that ask the user.
pub fn load(files: &[PathBuf]) -> anyhow::Result<Toolset> {
    let Some((first, others)) = files.split_first() else { return parse("ask.yaml", ASK) };
    others.iter().try_fold(read(first)?, |toolset, file| {
        toolset.merge(read(file)?).with_context(|| format!("can't add {}", file.display()))
    })
}

/// The tools of all these files. With none, the demo's, since only a model can use the tools that ask.
pub fn load_or_demo(files: &[PathBuf]) -> anyhow::Result<Toolset> {
    if files.is_empty() { demo() } else { load(files) }
}

pub fn demo() -> anyhow::Result<Toolset> {
    let mut asking = load(&[])?;
    // One of them shows the idea, and a small model chooses better among fewer tools.
    asking.tools.truncate(1);
    Ok(parse("demo.yaml", DEMO)?.merge(asking)?)
}

pub fn read(file: &Path) -> anyhow::Result<Toolset> {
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
