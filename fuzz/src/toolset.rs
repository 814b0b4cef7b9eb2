//! The toolset loader. An input is a toolset file.

use askback_core::toolset::Toolset;

use crate::exercise::{MOST_TOOLS, exercise};
use crate::fixtures::environment;

/// The file gives an error that names it, or tools that can be used.
pub fn check(text: &str) {
    match Toolset::parse("tools.yaml", text, &environment) {
        Ok(toolset) => {
            let _ = toolset.check_choices(true).map_err(|error| error.to_string());
            toolset.tools.values().take(MOST_TOOLS).for_each(|tool| exercise(tool));
        }
        Err(faults) => assert!(faults.to_string().contains("tools.yaml"), "{faults}"),
    }
}
