//! The audit trail, by its command and by its routes.

use serde_json::{Value, json};

use super::Company;
use crate::support::{Install, assert_has};

#[test]
fn it_has_who_asked_who_decided_which_values_and_how_it_ended() {
    let company = Company::start();
    company.ask(5000);
    company.decide("manager", &company.inbox("manager")[0], "approve", "Fine").ok();
    company.ask(6000);
    company.decide("deputy", &company.inbox("deputy")[0], "reject", "=cmd|' /C calc'!A0").ok();
    assert_eq!(company.events(), "requested approved started done requested rejected declined");
    let audit = company.audit();
    assert_has(&audit[0], json!({"user": {"id": "asker"}, "asked": ["group:managers"], "tool": "refund"}));
    assert_has(&audit[1], json!({"approver": {"id": "manager"}, "comment": "Fine", "values": {"amount": 5000}}));
    assert_has(&audit[3], json!({"approved_by": ["manager"], "host": company.backend.url}));
    assert_has(&audit[5], json!({"approver": {"id": "deputy"}, "values": {"amount": 6000, "currency": "EUR"}}));

    let csv = company.server.install.run(&["audit", "--format", "csv", "--user", "deputy"]).stdout;
    assert!(csv.lines().count() == 2 && csv.contains(",'=cmd"), "{csv}");
    let downloaded = company.get("boss", "/api/audit/download?format=csv&user=deputy").ok();
    assert_eq!(downloaded.as_str().unwrap().trim_start_matches('\u{feff}'), csv);
    let text = company.server.install.run(&["audit", "--event", "approved"]).stdout;
    assert!(text.contains("refund  for asker  by manager"), "{text}");
}

#[test]
fn only_owners_page_through_it_and_each_filter_holds() {
    let company = Company::start();
    let mut mcp = company.mcp("asker");
    (1..=30).for_each(|amount| drop(mcp.call("refund", json!({"amount": amount})).reply()));
    let pending = company.ask(5000);
    for path in ["/api/audit", "/api/audit/download"] {
        company.get("manager", path).assert_problem(403, "owners");
    }
    let page = |query: &str| company.get("boss", &format!("/api/audit?{query}")).ok();
    let entries = |page: &Value| page["entries"].as_array().unwrap().clone();
    let first = page("");
    let second = page(&format!("after={}", first["next"].as_str().unwrap()));
    let all: Vec<_> = [entries(&first), entries(&second)].concat().into_iter().rev().collect();
    assert_eq!((all, &second["next"]), (company.audit(), &Value::Null));
    let today = jiff::Timestamp::now().strftime("%F");
    let by_call = format!("call={}", pending["call_id"].as_str().unwrap());
    for (query, count) in [
        ("event=started&user=asker&tool=refund", 30),
        (&by_call, 1),
        ("user=manager", 0),
        ("tool=open_vault", 0),
        ("until=2001-01-01", 0),
        (&format!("since=2001-01-01&until={today}&event=requested"), 1),
    ] {
        assert_eq!(entries(&page(query)).len(), count, "{query}");
    }
    company.get("boss", "/api/audit?since=yesterday").assert_problem(400, "neither a day");
}

#[test]
fn a_process_that_is_started_without_the_setting_keeps_it_as_long_as_the_last_one_said() {
    let mut company = Company::with(Install::with_toolset(super::TOOLS).env("ASKBACK_KEEP_AUDIT", "3650"));
    company.server.install = company.server.install.clone().without_env("ASKBACK_KEEP_AUDIT");
    company.server.restart();
    assert_eq!(company.get("boss", "/api/audit").ok()["kept_days"], 3650);
}
