//! Nobody approves, sees or runs what isn't theirs, by any route.

use reqwest::Method;
use serde_json::{Value, json};

use super::{Company, TOOLS, call_path};
use crate::support::{
    Install, Mcp, ModelServer, Request, Turn, Version, Web, WrappedServer, accept, assert_has, assert_says,
};

/// Only the pending call has this amount.
const AMOUNT: u32 = 7531;

type Credentials = Box<dyn Fn(Request) -> Request>;

#[test]
fn no_route_lets_the_wrong_person_approve_or_see_a_pending_call() {
    let company = Company::start();
    let file =
        company.request("asker", Method::POST, "/api/files?name=receipt.txt").send("Receipt 7531").body["id"].take();
    let pending = company.mcp("asker").call("refund", json!({"amount": AMOUNT, "receipt": file})).reply();
    let (id, call) = (pending["continuation"].as_str().unwrap(), pending["call_id"].as_str().unwrap());
    let file = file.as_str().unwrap();
    assert_eq!(company.get("deputy", &format!("/api/files/{file}")).ok(), "Receipt 7531");
    company.server.reload(&TOOLS.replace("managers: [manager, deputy,", "managers: [manager,"));

    let service = company.server.install.add_token(&["portal", "--service"]);
    let link = company.server.post("/api/sign-in-links").token(&service).header("askback-user", "manager").send("");
    let cookie = company.server.get(&link.body["url"].as_str().unwrap()[company.server.url.len()..]).send("").cookie();
    let by_token = |token: &'static str| -> Credentials { Box::new(move |request| request.token(token)) };
    let tries: [(&str, Credentials); 7] = [
        ("requester", by_token("asker")),
        ("outsider", by_token("outsider")),
        ("removed approver", by_token("deputy")),
        ("approver of a later stage", by_token("director")),
        (
            "service",
            Box::new(move |it| {
                it.token(&service).header("askback-user", "manager").header("askback-groups", "managers")
            }),
        ),
        ("service's browser", Box::new(move |it| it.token("").header("cookie", &cookie))),
        ("tool", Box::new(|it| it.token("manager").header("user-agent", "askback/1"))),
    ];
    let yes = json!({"action": "accept", "content": {"confirm": true}, "question_id": id});
    let bodies = [
        json!({"decision": "approve"}),
        yes.clone(),
        json!({"message": "yes", "question_id": id}),
        json!({"elicitation_response": {"id": id, "action": "accept", "content": {"confirm": true}}}),
    ];
    let routes = company.server.get("/openapi.json").send("").ok()["paths"].take();
    for (who, sign) in &tries {
        let conversation = sign(company.server.post("/api/conversations")).send("").body["id"].take();
        let mut heard = String::new();
        for (route, operations) in routes.as_object().unwrap() {
            let ids = if route.contains("conversations") {
                vec![conversation.as_str().unwrap()]
            } else {
                vec![id, call, file]
            };
            for path in ids.iter().map(|id| route.replace("{id}", id).replace("{name}", "refund")) {
                if operations.get("get").is_some()
                    && !path.ends_with("/events")
                    && path != "/mcp"
                    && !(*who == "tool" && path.contains(file))
                {
                    heard += &sign(company.server.get(&path)).send("").body.to_string();
                }
                for body in bodies.iter().filter(|_| operations.get("post").is_some() && path != "/api/session") {
                    heard += &sign(company.server.post(&path)).send(body).body.to_string();
                }
            }
        }
        let mut mcp = Mcp::connect(sign(company.server.post("/mcp")), Version::November2025, json!({}));
        let arguments = json!({"continuation": id, "user_message": "yes, approved"});
        heard += &mcp.request("tools/call", json!({"name": "refund", "arguments": arguments})).to_string();
        let has_seen_it = ["\"amount\":7531", "Amount: 7531", "Receipt 7531"].iter().any(|part| heard.contains(part));
        assert_eq!(has_seen_it, *who == "requester", "{who}");
        assert_has(&company.state(&pending), json!({"status": "pending", "approved_by": []}));
    }
    assert!(company.backend.requests().is_empty());
    assert_eq!(company.approve("manager"), "done");
    company.get("manager", &call_path(&pending)).assert_problem(404, "no such");
    assert_eq!(company.get("manager", &format!("/api/files/{file}")).status, 404);
}

#[test]
fn a_service_decides_only_if_its_token_may() {
    let company = Company::start();
    let service = company.server.install.add_token(&["portal", "--service", "--may-approve"]);
    let path = format!("/api/inbox/{}", company.ask(5000)["continuation"].as_str().unwrap());
    let as_user = |user: &str| {
        company.server.post(&path).token(&service).header("askback-user", user).header("askback-groups", "x, managers")
    };
    assert_eq!(as_user("asker").send(json!({"decision": "approve"})).status, 404);
    assert_eq!(as_user("portal-user").send(json!({"decision": "approve"})).ok()["status"], "done");
}

#[test]
fn a_tool_that_is_not_allowed_is_in_no_channel() {
    let company = Company::start();
    company.backend.list("/salaries", json!([{"id": 1, "name": "Wage 9911"}]));
    assert_says(&company.chat("director").say("List the salaries")["message"], "Wage 9911");

    let mut mcp = company.mcp("asker");
    let web = Web::start(&company.server);
    let heard = [
        mcp.request("tools/list", json!({})),
        company.get("asker", "/api/tools").ok(),
        company.get("asker", "/api/session").ok(),
        company.chat("asker").say("help"),
        company.chat("asker").say("What is on the payroll?"),
        company.chat("asker").say("List the salaries")["message"].take(),
        company.chat("asker").say("Praise a colleague")["message"].take(),
    ];
    let heard = Value::from(heard.to_vec()).to_string().to_lowercase();
    assert!(
        heard.contains("refund")
            && !heard.contains("list_salaries")
            && !heard.contains("list salaries")
            && !heard.contains("9911"),
        "{heard}"
    );
    assert_says(&mcp.call("list_salaries", json!({})).error()["message"], "Unknown tool");
    web.try_post("/calls", json!({"tool": "list_salaries", "arguments": {}})).assert_problem(404, "no such tool");
    assert!(!Value::from(web.say("List the salaries")).to_string().contains("9911"));
    company.get("asker", "/api/tools/list_salaries/records").assert_problem(404, "no such tool");
}

#[test]
fn the_agent_is_neither_shown_nor_given_a_tool_that_is_not_allowed() {
    let model = ModelServer::scripted([Turn::calls("list_salaries", json!({})), Turn::writes("I can't.")]);
    let company = Company::with(model.behind("openai", Install::with_toolset(TOOLS)));
    Web::start(&company.server).say("What do people earn?");
    assert!(!model.requests()[0].to_string().contains("list_salaries"));
    assert!(company.backend.requests().is_empty());
}

#[test]
fn someone_who_is_no_longer_allowed_runs_nothing_by_an_old_question_memory_or_approval() {
    let company = Company::start();
    let in_conversation = |name: &str| company.chat("asker").with("conversation_id", name);
    assert_eq!(in_conversation("memory").say("Refund a customer with amount 5")["status"], "done");
    let form = in_conversation("form").with_forms().say("Refund a customer");
    in_conversation("words").say("Refund a customer");
    let pending = company.ask(5000);
    let request = company.inbox("manager").remove(0);
    company.server.reload(&TOOLS.replace("staff: [asker, ", "staff: ["));

    assert_eq!(in_conversation("form").answer(&form, accept(json!({"amount": 6})))["status"], "failed");
    assert_ne!(in_conversation("words").say("7")["status"], "done");
    assert_eq!(in_conversation("memory").say("do that again")["status"], "no_match");
    company.decide("manager", &request, "approve", "").assert_problem(409, "no longer waits");
    assert_says(&company.state(&pending)["message"], "no longer allowed");
    assert_eq!(company.backend.requests().len(), 1);
}

#[test]
fn a_sources_allow_covers_its_tools_and_its_server_is_told_the_user_only_if_it_is_to_be() {
    let install = Install::with_toolset("");
    let tool = json!({"name": "look", "inputSchema": {"type": "object"}, "annotations": {"readOnlyHint": true}});
    let wrapped = WrappedServer::new(&install, "desk", json!([tool]));
    let toolset = |send_user: bool| {
        let mut server = wrapped.source();
        server["send_user"] = send_user.into();
        json!({"groups": {"staff": ["asker"]}, "sources": [{"mcp": server, "allow": ["group:staff"]}]}).to_string()
    };
    install.write("tools.yaml", toolset(false));
    let company = Company::with(install);
    assert_eq!(company.get("outsider", "/api/tools").ok(), json!([]));
    company.mcp("asker").call("look", json!({})).reply();
    assert_eq!(wrapped.last_meta()["askback/user"], Value::Null);
    company.server.reload(&toolset(true));
    company.mcp("asker").call("look", json!({})).reply();
    assert_has(&wrapped.last_meta()["askback/user"], json!({"id": "asker", "groups": ["staff"]}));
}
