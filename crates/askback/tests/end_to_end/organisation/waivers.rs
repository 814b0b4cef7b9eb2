//! Allowing a wrapped tool for good.

use reqwest::Method;
use serde_json::{Value, json};

use super::Company;
use crate::support::{Install, Response, WrappedServer};

fn tools(description: &str) -> Value {
    let tool = |name: &str, hints: Value| json!({"name": name, "description": description, "inputSchema": {"type": "object"}, "annotations": hints});
    json!([
        tool("plain", json!({})),
        tool("other", json!({})),
        tool("wipe", json!({"destructiveHint": true})),
        tool("guarded", json!({}))
    ])
}

fn start() -> (WrappedServer, Company) {
    let install = Install::with_toolset("");
    let wrapped = WrappedServer::new(&install, "desk", tools("Does it."));
    let source = json!({"mcp": wrapped.source(), "overrides": {"guarded": {"confirm": true}}});
    install.write("tools.yaml", json!({"sources": [source]}).to_string());
    (wrapped, Company::with(install))
}

impl Company {
    fn status_of(&self, user: &str, tool: &str) -> Value {
        self.mcp(user).call(tool, json!({})).reply()["status"].take()
    }

    fn waive(&self, tool: &str, version: &Value) -> Response {
        let request = self.request("", Method::PUT, &format!("/api/waivers/{tool}"));
        request.header("cookie", &self.server.cookie_for("asker")).send(json!({"version": version}))
    }

    fn version(&self) -> Value {
        self.get("asker", "/api/waivers").ok()[0]["version"].take()
    }
}

#[test]
fn it_is_for_one_user_and_one_tool_is_audited_and_can_be_taken_back() {
    let (wrapped, company) = start();
    let question = company.server.page(&company.mcp("asker").call("plain", json!({})).reply()).question();
    assert_eq!(company.waive("plain", &question["waiver"]).status, 204);
    assert_eq!(company.status_of("asker", "plain"), "page", "the question that is open is still to be answered");
    company
        .request(
            "asker",
            Method::DELETE,
            &format!("/api/calls/{}", question["id"].as_str().unwrap().split('-').next().unwrap()),
        )
        .send("")
        .ok();
    assert_eq!(company.status_of("asker", "plain"), "done");
    assert_eq!([company.status_of("asker", "other"), company.status_of("manager", "plain")], ["page", "page"]);
    assert_eq!(company.request("asker", Method::DELETE, "/api/waivers/plain").send("").status, 204);
    assert_eq!((company.status_of("asker", "plain"), wrapped.calls().len()), (json!("page"), 1));
    assert_eq!(company.events(), "waived cancelled started done waiver_ended");
    assert_eq!(company.audit()[2]["consent"], "waived");
}

#[test]
fn nothing_else_can_be_waived_and_no_token_can_waive() {
    let (_wrapped, company) = start();
    let listed = company.get("asker", "/api/waivers").ok();
    assert_eq!(listed.as_array().unwrap().iter().map(|tool| &tool["tool"]).collect::<Vec<_>>(), ["plain", "other"]);
    for tool in ["wipe", "guarded", "other"] {
        company.waive(tool, &company.version()).assert_problem(409, "can't be allowed");
    }
    let by_token =
        company.request("asker", Method::PUT, "/api/waivers/plain").send(json!({"version": company.version()}));
    by_token.assert_problem(403, "own pages");
}

#[test]
fn it_lapses_when_the_tool_changes_and_stays_lapsed() {
    let (_wrapped, mut company) = start();
    company.waive("plain", &company.version());
    for description in ["Does it, and more.", "Does it."] {
        WrappedServer::new(&company.server.install, "desk", tools(description));
        company.server.restart();
        assert_eq!(company.status_of("asker", "plain"), "page");
    }
    assert_eq!(company.events(), "waived waiver_ended");
}
