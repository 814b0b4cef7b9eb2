//! Channels: each translates between its clients and the runtime, and decides nothing.

pub mod accounts;
pub mod calls;
pub mod chat;
mod elicitation;
pub mod files;
pub mod flow;
mod idempotency;
pub mod inbox;
mod language;
mod local_files;
pub mod mcp;
pub mod page;
pub mod reply;
pub mod terminal;
pub mod web;

/// How long a client that comes back waits for a page that is still open.
const PAGE_PATIENCE: std::time::Duration = std::time::Duration::from_secs(10);
