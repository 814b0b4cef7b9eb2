//! Who may call, approval by someone else, and what is told and kept of that.

mod access;
mod approving;
mod audit;
mod guards;
mod notifications;
mod providers;
mod waiting;
mod waivers;

use reqwest::Method;
use serde_json::{Value, json};

use crate::support::{Backend, Chat, Install, Mcp, Request, Response, Server, Version, assert_has};

const TOOLS: &str = include_str!("tools.yaml");
/// Each one's token is their name. `boss` is the owner.
const USERS: &str = "asker:asker,manager:manager,deputy:deputy,director:director,outsider:outsider,boss:boss";

struct Company {
    backend: Backend,
    server: Server,
}

impl Company {
    fn start() -> Self {
        Self::with(Install::with_toolset(TOOLS))
    }

    fn with(install: Install) -> Self {
        let backend = Backend::start();
        let install =
            install.env("BACKEND_URL", &backend.url).env("ASKBACK_TOKENS", USERS).env("ASKBACK_OWNERS", "boss");
        Self { server: install.serve(), backend }
    }

    fn get(&self, user: &str, path: &str) -> Response {
        self.request(user, Method::GET, path).send("")
    }

    fn request(&self, user: &str, method: Method, path: &str) -> Request {
        self.server.post(path).method(method).token(user)
    }

    fn chat(&self, user: &str) -> Chat {
        self.server.chat().token(user)
    }

    fn mcp(&self, user: &str) -> Mcp {
        Mcp::connect(self.server.post("/mcp").token(user), Version::November2025, json!({}))
    }

    /// The asker asks for a refund over MCP. Gives the `pending` reply.
    #[track_caller]
    fn ask(&self, amount: u32) -> Value {
        let reply = self.mcp("asker").call("refund", json!({"amount": amount})).reply();
        assert_has(&reply, json!({"status": "pending"}));
        reply
    }

    #[track_caller]
    fn inbox(&self, user: &str) -> Vec<Value> {
        let inbox = self.get(user, "/api/inbox").ok().as_array().unwrap().clone();
        assert_eq!(self.get(user, "/api/inbox/count").ok()["count"], inbox.len());
        inbox
    }

    fn decide(&self, user: &str, request: &Value, decision: &str, comment: &str) -> Response {
        let path = format!("/api/inbox/{}", request["id"].as_str().unwrap());
        self.request(user, Method::POST, &path).send(json!({"decision": decision, "comment": comment}))
    }

    /// Approves the latest request in the user's inbox, and gives the status that they are told.
    #[track_caller]
    fn approve(&self, user: &str) -> Value {
        self.decide(user, &self.inbox(user)[0], "approve", "").ok()["status"].take()
    }

    /// Where the asker's call stands.
    #[track_caller]
    fn state(&self, pending: &Value) -> Value {
        self.get("asker", &call_path(pending)).ok()
    }

    fn audit(&self) -> Vec<Value> {
        serde_json::from_str(&self.server.install.run(&["audit", "--format", "json"]).stdout).unwrap()
    }

    fn events(&self) -> String {
        self.audit().iter().map(|entry| entry["event"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
    }
}

fn call_path(pending: &Value) -> String {
    format!("/api/calls/{}", pending["call_id"].as_str().unwrap())
}
