//! Files, from the upload to the backend and back.

mod asking;
mod replies;
mod rows;
mod sending;
mod uploads;

use reqwest::Method;
use serde_json::Value;

use crate::support::{Backend, Install, Response, Server, Version};

const PDF: &[u8] = b"%PDF-1.7 a taxi ride";
const PNG: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR";

fn install(backend: &Backend) -> Install {
    Install::with_toolset(include_str!("tools.yaml")).env("BACKEND_URL", &backend.url)
}

fn serve() -> (Backend, Server) {
    let backend = Backend::start();
    let server = install(&backend).two_users().serve();
    (backend, server)
}

fn try_upload(server: &Server, token: &str, name: &str, bytes: &[u8]) -> Response {
    server.post(&format!("/api/files?name={name}")).token(token).try_send_bytes(bytes.to_vec()).unwrap()
}

/// Uploads a file of the first user's, and gives its id.
#[track_caller]
fn upload(server: &Server, name: &str, bytes: &[u8]) -> String {
    let response = try_upload(server, &server.install.token(), name, bytes);
    assert_eq!(response.status, 201, "{response:?}");
    response.body["id"].as_str().unwrap().to_owned()
}

fn download(server: &Server, token: &str, id: &str) -> Response {
    server.post(&format!("/api/files/{id}")).method(Method::GET).token(token).send("")
}

/// The reply to a call by the first user's MCP client, which has no forms.
fn call(server: &Server, tool: &str, arguments: Value) -> Value {
    server.mcp_without_forms(Version::July2026).call(tool, arguments).reply()
}

/// Text that fills several chunks, in which no stretch could be moved unnoticed.
fn long_text() -> String {
    (0..100_000).map(|number| format!("{number},")).collect()
}
