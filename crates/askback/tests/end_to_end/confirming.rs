//! Doubt needs approval, and an approval is for the very request that will be sent.

use serde_json::{Value, json};

use crate::support::{
    Backend, Install, ServedTool, Server, ToolType, Version, Web, WrappedServer, approval_field, approve, approve_form,
    assert_has, assert_says, calls, each_of, each_version,
};

const BUY: &str = "
name: buy
description: Buy stock.
confirm: price * quantity > 1000
parameters:
  - { name: price, type: integer, required: true }
  - { name: quantity, type: integer }
";
const PAY: &str = "
name: pay
description: Make a payment.
confirm: true
parameters:
  - { name: amount, type: integer, required: true }
";
const DEPLOY: &str = r#"
- name: deploy
  description: Deploy the site.
  type: http
  confirm: true
  request: { method: POST, url: "${BASE}/deployments", headers: { Authorization: "Bearer ${KEY}" } }
"#;

/// Two backends, and a server whose `deploy` goes to the first.
struct Sites {
    staging: Backend,
    production: Backend,
    server: Server,
}

impl Sites {
    fn start() -> Self {
        let (staging, production) = (Backend::start(), Backend::start());
        let server = Install::with_toolset(DEPLOY).env("BASE", &staging.url).env("KEY", "first-key").serve();
        Self { staging, production, server }
    }

    fn restart_with(&mut self, variable: &str, value: &str) {
        self.server.install = self.server.install.clone().env(variable, value);
        self.server.restart();
    }

    fn restart_on_production(&mut self) {
        self.restart_with("BASE", &self.production.url.clone());
    }

    #[track_caller]
    fn assert_requests(&self, to_staging: usize, to_production: usize) {
        assert_eq!((self.staging.requests().len(), self.production.requests().len()), (to_staging, to_production));
    }
}

/// Approves on `/chat` in words, once `change` has been made. That must bring the approval back.
#[track_caller]
fn assert_asked_again_after(server: &Server, change: impl FnOnce()) {
    assert_has(&server.chat().say("Deploy the site"), json!({"status": "follow_up"}));
    change();
    let again = server.chat().say("yes");
    assert_has(&again, json!({"status": "follow_up"}));
    assert_says(&again["message"], "changed");
}

#[test]
fn a_condition_that_cannot_be_decided_needs_approval_for_every_type_of_tool() {
    each_of(ToolType::ALL, |tool_type| {
        let tool = ServedTool::new(tool_type, BUY);
        let server = tool.install.serve();
        let mut client = server.mcp_with_forms(Version::July2026);
        let form = client.call("buy", json!({"price": 50000})).form();
        let reply = client.answer(&form, approve_form(&form.params)).reply();
        tool.assert_ran_once_with(&reply, json!({"price": 50000}));
    });
}

#[test]
fn a_comparison_with_an_absent_value_needs_approval_unless_the_rest_decides() {
    let conditions = [
        ("quantity > 10", "page"),
        ("not (quantity <= 10)", "page"),
        ("price > 100 or quantity > 10", "page"),
        ("price > 100 and quantity > 10", "done"),
    ];
    each_of(conditions, |(condition, status)| {
        let tool = ServedTool::new(ToolType::Http, &BUY.replace("price * quantity > 1000", condition));
        let server = tool.install.serve();
        let reply = server.mcp_without_forms(Version::July2026).call("buy", json!({"price": 5})).reply();
        assert_has(&reply, json!({"status": status}));
    });
}

#[test]
fn a_wrapped_tool_needs_approval_unless_it_says_that_it_destroys_nothing() {
    let tool = |name, hints: Value| json!({"name": name, "inputSchema": {"type": "object"}, "annotations": hints});
    let tools = json!([
        {"name": "drop_all", "inputSchema": {"type": "object"}},
        tool("drop_table", json!({"readOnlyHint": false})),
        tool("add_table", json!({"destructiveHint": false})),
    ]);
    let wrapped = WrappedServer::new(&Install::demo(), "database", tools);
    let server = wrapped.wrap().serve();
    let mut client = server.mcp_without_forms(Version::July2026);
    let statuses =
        ["drop_all", "drop_table", "add_table"].map(|name| client.call(name, json!({})).reply()["status"].take());
    assert_eq!(statuses, ["page", "page", "done"]);
    assert_eq!(wrapped.calls().len(), 1);
}

#[test]
fn a_trusted_server_needs_approval_only_for_what_it_marks_as_destructive() {
    let tools = json!([
        {"name": "add_table", "inputSchema": {"type": "object"}},
        {"name": "drop_table", "inputSchema": {"type": "object"}, "annotations": {"destructiveHint": true}},
    ]);
    let wrapped = WrappedServer::new(&Install::demo(), "database", tools);
    let server = wrapped.wrap().serving(&["wrap", "--trust", "sh", "wrapped.sh", "database"]).serve();
    let mut client = server.mcp_without_forms(Version::July2026);
    let statuses = ["add_table", "drop_table"].map(|name| client.call(name, json!({})).reply()["status"].take());
    assert_eq!(statuses, ["done", "page"]);
}

#[test]
fn an_approval_is_asked_again_when_the_file_names_another_url() {
    let sites = Sites::start();
    assert_asked_again_after(&sites.server, || sites.server.reload(&DEPLOY.replace("${BASE}", &sites.production.url)));
    sites.assert_requests(0, 0);
    assert_has(&sites.server.chat().say("yes"), json!({"status": "done"}));
    sites.assert_requests(0, 1);
}

#[test]
fn an_approval_is_asked_again_when_a_documents_base_url_changes() {
    let (staging, production) = (Backend::start(), Backend::start());
    let toolset = |backend: &Backend| {
        let source =
            json!({"openapi": "api.json", "base_url": backend.url, "overrides": {"deploy": {"confirm": true}}});
        json!({"sources": [source]}).to_string()
    };
    let install = Install::with_toolset(&toolset(&staging));
    let paths = json!({"/deployments": {"post": {"operationId": "deploy", "summary": "Deploy the site"}}});
    install.write("api.json", json!({"openapi": "3.1.0", "paths": paths}).to_string());
    let server = install.serve();
    assert_asked_again_after(&server, || server.reload(&toolset(&production)));
    assert!(staging.requests().is_empty() && production.requests().is_empty());
}

#[test]
fn an_approval_is_asked_again_when_another_server_is_wrapped() {
    let install = Install::with_toolset("");
    let tools = json!([{"name": "deploy", "description": "Deploy the site.", "inputSchema": {"type": "object"}}]);
    let [staging, production] = ["staging", "production"].map(|name| WrappedServer::new(&install, name, tools.clone()));
    let toolset = |wrapped: &WrappedServer| {
        json!({"sources": [{"mcp": wrapped.source(), "overrides": {"deploy": {"confirm": true}}}]}).to_string()
    };
    install.write("tools.yaml", toolset(&staging));
    let server = install.serve();
    assert_asked_again_after(&server, || server.reload(&toolset(&production)));
    assert!(staging.calls().is_empty() && production.calls().is_empty());
}

#[test]
fn after_a_restart_with_another_base_chat_asks_again() {
    let mut sites = Sites::start();
    sites.server.chat().say("Deploy the site");
    sites.restart_on_production();
    assert_has(&sites.server.chat().say("yes"), json!({"status": "follow_up"}));
    sites.assert_requests(0, 0);
    assert_has(&sites.server.chat().say("yes"), json!({"status": "done"}));
    sites.assert_requests(0, 1);
}

#[test]
fn after_a_restart_with_another_base_a_form_that_the_client_carries_is_put_again() {
    let mut sites = Sites::start();
    let form = sites.server.mcp_with_forms(Version::July2026).call("deploy", json!({})).form();
    sites.restart_on_production();
    let again = sites.server.mcp_with_forms(Version::July2026).answer(&form, approve_form(&form.params)).form();
    assert!(approval_field(&again.params).is_some(), "{again:?}");
    sites.assert_requests(0, 0);
}

#[test]
fn after_a_restart_with_another_base_the_page_asks_again() {
    let mut sites = Sites::start();
    let asked = sites.server.mcp_without_forms(Version::July2026).call("deploy", json!({})).reply();
    let shown = sites.server.page(&asked).question();
    sites.restart_on_production();
    sites.server.page(&asked).submit(approve(&shown));
    sites.assert_requests(0, 0);
    assert_has(&sites.server.page(&asked).approve(), json!({"outcome": {"status": "done"}}));
    sites.assert_requests(0, 1);
}

#[test]
fn after_a_restart_with_another_base_the_web_chat_asks_again() {
    let mut sites = Sites::start();
    let web = Web::start(&sites.server);
    let call = calls(&web.say("Deploy the site")).remove(0);
    sites.restart_on_production();
    let items = web.through(&sites.server).answer(&call, approve(&call["question"])["content"].take());
    assert_has(&calls(&items)[0], json!({"question": {"approval": true}}));
    sites.assert_requests(0, 0);
}

#[test]
fn a_new_credential_does_not_ask_again() {
    let mut sites = Sites::start();
    sites.server.chat().say("Deploy the site");
    sites.restart_with("KEY", "second-key");
    assert_has(&sites.server.chat().say("yes"), json!({"status": "done"}));
    assert_eq!(sites.staging.requests()[0]["headers"]["authorization"], "Bearer second-key");
}

#[test]
fn a_value_that_a_continuation_changes_gets_a_new_approval_for_every_type_of_tool() {
    each_of(ToolType::ALL, |tool_type| {
        let tool = ServedTool::new(tool_type, PAY);
        let server = tool.install.serve();
        let mut client = server.mcp_without_forms(Version::July2026);
        let first = client.call("pay", json!({"amount": 6})).reply();
        let second = client.call("pay", json!({"continuation": first["continuation"], "amount": 50})).result();
        let page = server.page(&second["structuredContent"]);
        assert_has(&page.question()["fields"][0], json!({"name": "amount", "value": 50}));
        page.approve();
        tool.assert_ran_once_with(&client.follow_up(&second, "done").reply(), json!({"amount": 50}));
    });
}

#[test]
fn the_page_that_showed_the_old_value_cannot_approve_the_new() {
    each_version(|version| {
        let tool = ServedTool::new(ToolType::Http, PAY);
        let server = tool.install.serve();
        let mut client = server.mcp_without_forms(version);
        let first = client.call("pay", json!({"amount": 6})).reply();
        let shown = server.page(&first).question();
        client.call("pay", json!({"continuation": first["continuation"], "amount": 50})).reply();
        server.page(&first).submit(approve(&shown));
        assert_eq!(tool.received(), [] as [Value; 0]);
    });
}

#[test]
fn a_continuation_that_repeats_its_arguments_leaves_the_page_as_it_is() {
    let tool = ServedTool::new(ToolType::Http, PAY);
    let server = tool.install.serve();
    let mut client = server.mcp_without_forms(Version::July2026);
    let asked = client.call("pay", json!({"amount": 6})).reply();
    let shown = server.page(&asked).question();
    let repeat = json!({"continuation": asked["continuation"], "amount": 6});
    assert_eq!(client.call("pay", repeat.clone()).reply()["url"], asked["url"]);
    server.page(&asked).submit(approve(&shown)).ok();
    tool.assert_ran_once_with(&client.call("pay", repeat).reply(), json!({"amount": 6}));
}
