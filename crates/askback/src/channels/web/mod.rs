//! The web chat: its page, and the API behind it.

mod assets;
mod audit;
mod conversations;
mod description;
mod insights;
mod messages;
mod records;
#[cfg(test)]
mod schema;
mod secrets;
mod tools;
mod waivers;

use axum::{
    Router,
    routing::{get, post},
};

pub use assets::{built_file, built_page, router as assets};
pub use description::describe;
pub use messages::WebMessages;
pub use secrets::router as secrets;
pub use waivers::router as waivers;

use crate::http::Shared;

/// The routes that need a user.
pub fn api() -> Router<Shared> {
    Router::new()
        .route("/api/session", get(tools::session))
        .route("/api/insights", get(insights::report))
        .route("/api/insights/thresholds", get(insights::thresholds))
        .route("/api/audit", get(audit::page))
        .route("/api/audit/download", get(audit::download))
        .route("/api/notifications", get(audit::failing_notifications))
        .route("/api/toolset", get(tools::toolset))
        .route("/metrics", get(insights::metrics))
        .route("/api/tools", get(tools::list))
        .route("/api/tools/{name}/records", get(tools::records))
        .route("/api/tools/{name}/records/table", get(records::table))
        .route("/api/tools/{name}/records/download", get(records::download))
        .route("/api/conversations", get(conversations::list).post(conversations::create))
        .route("/api/conversations/{id}", get(conversations::show).delete(conversations::delete))
        .route("/api/conversations/{id}/events", get(conversations::events))
        .route("/api/conversations/{id}/messages", post(conversations::say))
        .route("/api/conversations/{id}/calls", post(conversations::call))
        .route("/api/conversations/{id}/answers", post(conversations::answer))
        .route("/api/conversations/{id}/stop", post(conversations::stop))
        .route("/api/conversations/{id}/retry", post(conversations::retry))
}
