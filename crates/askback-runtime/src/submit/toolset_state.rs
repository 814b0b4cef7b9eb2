//! Whether the toolset that is served is the one that was saved last.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Serialize;

use super::Runtime;

/// The toolset as this process has it.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct ToolsetState {
    /// When the tools that are served were loaded.
    #[schemars(with = "String")]
    pub loaded_at: Timestamp,
    /// How many there are.
    pub tools: usize,
    /// The last time that the toolset could not be loaded again. Only owners get it.
    pub last_fault: Option<ToolsetFault>,
}

/// Why a saved toolset was not loaded.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct ToolsetFault {
    /// When that was.
    #[schemars(with = "String")]
    pub at: Timestamp,
    /// What is wrong and where, as `askback check` prints it.
    pub message: String,
    /// A later save has loaded.
    pub is_mended: bool,
}

impl Runtime {
    /// The state of the toolset.
    pub fn toolset_state(&self) -> ToolsetState {
        let catalog = self.whole_catalog();
        let last_fault = self.toolset_fault.lock().clone();
        ToolsetState { loaded_at: catalog.loaded_at, tools: catalog.toolset.tools.len(), last_fault }
    }

    /// Notes why a saved toolset could not be loaded. The last good one is still served.
    pub fn note_toolset_fault(&self, message: String) {
        *self.toolset_fault.lock() = Some(ToolsetFault { at: Timestamp::now(), message, is_mended: false });
    }
}
