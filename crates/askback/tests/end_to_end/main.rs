//! Drives the built binary as its users do. Rules are tested in the core; these tests cover the wiring.

// A helper's panic is the failure of the test that called it.
#![allow(clippy::unwrap_used)]

mod support;
mod understanding;

mod access;
mod agent;
mod agent_faults;
mod answers;
mod approvals;
mod at_most_once;
mod bad_input;
mod chat;
mod choices;
mod clock_steps;
mod commands;
mod connections;
mod credentials;
mod description;
mod dialogues;
mod disagreeing_sources;
mod empty_values;
mod every_client;
mod exact_values;
mod fallbacks;
mod false_outcomes;
mod http_field_errors;
mod http_text;
mod http_tools;
mod insights;
mod isolation;
mod joining;
mod limits;
mod logs;
mod mcp;
mod mcp_versions;
mod model_claims;
mod models;
mod numbers;
mod oidc_browser;
mod oidc_tokens;
mod openapi;
mod origins;
mod pages;
mod questions;
mod read_only_tools;
mod real_model;
mod reloading;
mod repair;
mod request_state;
mod restarts;
mod restores;
mod stopping;
mod stored_data;
mod structure;
mod summaries;
mod terminal;
mod tokens;
mod tuning;
mod unknown_outcomes;
mod unsafe_text;
mod upgrades;
mod web_access;
mod web_chat;
mod wrap;
