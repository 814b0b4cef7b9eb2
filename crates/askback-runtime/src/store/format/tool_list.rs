//! What an MCP server has told one user.

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// Its parts are kept as MCP writes them.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredListing {
    /// The server's name, capabilities and instructions.
    pub server: Value,
    pub tools: Vec<Value>,
}
