//! Imported APIs as people use them: by name, reshaped by a toolset, and with a source that is down.

mod backends;
mod choices;
mod reshaping;
mod sources;

use serde_json::{Value, json};

use crate::support::{Backend, Install, Server, Version};

const DOCUMENT: &str = include_str!("api.yaml");

struct Tracker {
    backend: Backend,
    server: Server,
}

/// An installation whose one source has these keys too.
fn install(backend: &Backend, document: &str, keys: &str) -> Install {
    let install =
        Install::with_toolset(&format!("sources: [{{openapi: api.yaml, base_url: '{}', {keys}}}]", backend.url));
    install.write("api.yaml", document);
    install
}

impl Tracker {
    fn start(keys: &str) -> Self {
        Self::of(DOCUMENT, keys)
    }

    fn of(document: &str, keys: &str) -> Self {
        let backend = Backend::start();
        Self { server: install(&backend, document, keys).serve(), backend }
    }

    fn call(&self, tool: &str, arguments: Value) -> Value {
        self.server.mcp_without_forms(Version::July2026).call(tool, arguments).reply()
    }

    /// Each request so far, as "METHOD /path".
    fn sent(&self) -> Vec<String> {
        let line = |request: &Value| {
            format!("{} {}", request["method"].as_str().unwrap(), request["target"].as_str().unwrap())
        };
        self.backend.requests().iter().map(line).collect()
    }
}

fn listed(server: &Server) -> Vec<Value> {
    let mut reply = server.mcp_without_forms(Version::July2026).request("tools/list", json!({}));
    serde_json::from_value(reply["result"]["tools"].take()).unwrap()
}

fn tool_names(server: &Server) -> Vec<String> {
    listed(server).iter().map(|tool| tool["name"].as_str().unwrap().to_owned()).collect()
}
