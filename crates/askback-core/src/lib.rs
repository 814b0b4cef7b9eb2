//! Toolsets, values, questions and the engine of askback.
//!
//! Nothing here does I/O or reads a clock: time is an argument, and the engine says what must happen next.

pub mod approval;
pub mod call;
mod declaration;
pub mod digest;
pub mod engine;
pub mod field_errors;
pub mod file;
pub mod flow;
pub mod language;
pub mod lookup;
mod messages;
pub mod nesting;
pub mod notification;
pub mod openapi;
pub mod outcome;
pub mod party;
pub mod question;
pub mod reading;
pub mod records;
mod references;
pub mod request;
pub mod secret;
pub mod success;
pub mod template;
mod text;
pub mod toolset;
pub mod user;
pub mod value;
pub mod vocabulary;
