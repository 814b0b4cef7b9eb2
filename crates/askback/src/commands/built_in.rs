//! The toolsets that are built in.

use askback_core::toolset::Toolset;
use askback_runtime::sources::files::parse;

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
