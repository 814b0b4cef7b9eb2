//! Runs askback's calls: it asks `askback-core` what to do next, stores each step, and acts at most once.
//!
//! It serves no HTTP and has no command line. A program builds a [`submit::Runtime`] and puts its own channels in
//! front of it.

#![allow(missing_docs)]

pub mod actions;
pub mod agent;
pub mod insights;
pub mod json_lines;
pub mod limits;
pub mod models;
pub mod outbound;
pub mod printable;
pub mod random;
pub mod reader;
pub mod seal;
pub mod sources;
pub mod store;
pub mod submit;

pub use askback_core::user;
