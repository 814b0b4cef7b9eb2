//! Hands each channel's routes to the HTTP server.

use std::sync::Arc;

use askback_runtime::Runtime;
use axum::{Router, routing::post};
use serde_json::Value;

use crate::{
    channels::{accounts, calls, chat, files, inbox, mcp, page, reply::ChatReply, web},
    http::{Api, BrowserRoutes, Routes},
};

/// The routes of `askback serve`.
pub fn all(runtime: Arc<Runtime>, ask_with: Option<mcp::AskWith>) -> Routes {
    let for_users =
        Router::new().route("/chat", post(chat::post)).merge(mcp::router(runtime, ask_with)).merge(web::api());
    let for_users = for_users.merge(inbox::router());
    Routes { for_users, browser: for_browsers(), describe }
}

/// The question's page and what it needs, which are served beside stdio and the terminal too.
pub fn for_browsers() -> BrowserRoutes {
    BrowserRoutes {
        pages: page::router()
            .merge(accounts::router())
            .merge(web::secrets())
            .merge(web::waivers())
            .merge(calls::router())
            .merge(files::router()),
        assets: web::assets(),
    }
}

fn describe() -> Value {
    let mut api = Api::new::<ChatReply>();
    chat::describe(api.group("chat"));
    mcp::describe(api.group("mcp"));
    inbox::describe(api.group("approvals"));
    calls::describe(api.group("calls"));
    page::describe(api.group("page"));
    accounts::describe(api.group("page"));
    files::describe(api.group("files"));
    web::describe(api.group("web chat"));
    api.finish()
}
