//! Channels: each translates between its clients and the runtime, and decides nothing.

pub mod chat;
mod elicitation;
pub mod mcp;
pub mod page;
pub mod reply;
pub mod terminal;
pub mod web;
