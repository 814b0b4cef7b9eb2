//! Stages, decisions, and what an approval is for.

use serde_json::{Value, json};

use super::{Company, TOOLS};
use crate::support::{Install, accept, assert_has, assert_says, at_once, wait_until};

#[test]
fn an_approved_call_runs_once_as_the_requester_even_after_a_restart() {
    let mut company = Company::start();
    assert_has(&company.mcp("asker").call("refund", json!({"amount": 50})).reply(), json!({"status": "done"}));
    let pending = company.ask(5000);
    assert_says(&pending["message"], "waiting for approval by the group managers");
    assert_says(&pending["message"], "- Amount: 5000");
    company.server.restart();

    let request = company.inbox("manager").remove(0);
    assert_has(&request, json!({"requester": {"id": "asker"}, "arguments": {"amount": 5000, "currency": "EUR"}}));
    assert_eq!([&request["fields"][0]["source"], &request["fields"][1]["source"]], ["caller", "default"]);
    assert_eq!(company.backend.requests().len(), 1);
    for _ in 0..2 {
        let told = company.decide("manager", &request, "approve", "").ok();
        assert_eq!(told, json!({"status": "done", "message": "You approved it, and it is done."}));
    }
    assert_eq!(company.backend.requests().len(), 2);
    assert_has(&company.backend.requests()[1]["headers"], json!({"x-user": "asker", "x-approvers": "manager"}));
    assert_has(&company.state(&pending), json!({"status": "done", "message": "Refund 2 is on its way."}));
    assert!(company.inbox("deputy").is_empty());
}

#[test]
fn stages_are_taken_in_order_and_one_person_approves_one() {
    let company = Company::start();
    let pending = company.ask(10_000);
    assert!(company.inbox("director").is_empty());
    assert_eq!(company.approve("manager"), "pending");
    assert_has(&company.state(&pending), json!({"status": "pending", "approved_by": ["manager"], "stages": 2}));
    assert!(company.inbox("manager").is_empty() && company.inbox("deputy").is_empty());
    company.decide("manager", &company.inbox("director")[0], "approve", "").assert_problem(404, "No such request");
    assert_eq!(company.approve("director"), "done");
    assert_eq!(company.backend.requests()[0]["headers"]["x-approvers"], "manager,director");
}

#[test]
fn a_refusal_reaches_the_requesters_model_with_its_reason() {
    let company = Company::start();
    let pending = company.ask(5000);
    let request = company.inbox("manager").remove(0);
    assert_eq!(company.decide("manager", &request, "reject", "Over budget").ok()["status"], "declined");
    company.decide("deputy", &request, "approve", "").assert_problem(409, "no longer waits");
    for id in ["continuation", "call_id"] {
        let collected = company.mcp("asker").call("refund", json!({"continuation": pending[id]})).reply();
        assert_has(&collected, json!({"status": "declined"}));
        assert_says(&collected["message"], "manager did not approve it, and wrote “Over budget”. Nothing was done.");
    }
    assert!(company.backend.requests().is_empty());
}

#[test]
fn of_approvers_who_race_one_counts_and_the_others_are_told() {
    let company = Company::start();
    for amount in 5000..5005 {
        let pending = company.ask(amount);
        let request = company.inbox("manager").remove(0);
        let votes = [("manager", "approve"), ("deputy", if amount % 2 == 0 { "approve" } else { "reject" })];
        let replies = at_once(2, |at| company.decide(votes[at].0, &request, votes[at].1, ""));
        let winner = replies.iter().position(|reply| reply.status == 200).unwrap();
        assert_eq!(replies[1 - winner].status, 409);
        assert_eq!(company.state(&pending)["status"], replies[winner].body["status"]);
        let sent = company.backend.bodies().iter().filter(|body| body["amount"] == amount).count();
        assert_eq!(sent, usize::from(votes[winner].1 == "approve"));
    }
}

#[test]
fn changed_values_start_every_stage_again() {
    let company = Company::start();
    let pending = company.ask(10_000);
    company.approve("deputy");
    let seen = company.inbox("director").remove(0);
    let changed =
        company.mcp("asker").call("refund", json!({"continuation": pending["continuation"], "amount": 20_000}));
    assert_has(&changed.reply(), json!({"status": "pending", "approved_by": []}));
    company.decide("director", &seen, "approve", "").assert_problem(409, "no longer waits");
    assert_eq!([company.approve("deputy"), company.approve("director")], ["pending", "done"]);
    assert_eq!(company.backend.bodies(), [json!({"amount": 20_000, "currency": "EUR"})]);
}

#[test]
fn a_changed_default_or_approver_is_asked_afresh_and_a_new_description_is_not() {
    let company = Company::start();
    company.ask(5000);
    let first = company.inbox("manager").remove(0);
    company.server.reload(&TOOLS.replace("Refund a customer.", "Pay a customer back."));
    assert_eq!(company.inbox("manager")[0]["id"], first["id"]);
    company.server.reload(&TOOLS.replace("default: EUR", "default: USD"));
    company.decide("manager", &first, "approve", "").assert_problem(409, "no longer waits");
    assert_eq!(company.inbox("manager")[0]["arguments"]["currency"], "USD");
    company.server.reload(&TOOLS.replace(r#"by: ["group:managers"]"#, "by: [boss]"));
    wait_until("the new approver is asked", || company.get("boss", "/api/inbox/count").ok()["count"] == 1);
    assert!(company.inbox("manager").is_empty() && company.backend.requests().is_empty());
}

#[test]
fn a_call_whose_approval_is_taken_out_of_the_toolset_does_not_run_by_itself() {
    let company = Company::start();
    let pending = company.ask(5000);
    company.server.reload(&TOOLS.replace("amount > 1000", "amount > 8000"));
    wait_until("it ends", || company.state(&pending)["status"] == "failed");
    assert!(company.backend.requests().is_empty());
}

#[test]
fn it_is_said_at_once_if_nobody_could_approve() {
    let status = |approval: &str| {
        let groups = "groups: { solo: [asker], pair: [asker, manager] }";
        let tool =
            format!("{{ name: pay, type: record, approval: {approval}, parameters: [{{ name: sum, type: number }}] }}");
        let company = Company::with(Install::with_toolset(&format!("{groups}\ntools: [{tool}]")));
        company.mcp("asker").call("pay", json!({})).reply()
    };
    for nobody in [
        "{ by: [asker] }",
        "{ by: ['group:solo'] }",
        "{ by: ['group:unheard-of'] }",
        "{ by: ['{{ user.claims.manager }}', 'group:{{ user.claims.team }}pair'] }",
        "[{ by: ['group:pair'] }, { by: [manager] }]",
    ] {
        assert_says(&status(nobody)["message"], "nobody who could give it");
    }
    // A condition that can't be decided holds.
    assert_eq!(status("{ when: sum > 5, by: ['group:pair'] }")["status"], "pending");
}

#[test]
fn a_secret_waits_sealed_and_the_approver_never_sees_it() {
    let mut company = Company::start();
    let page = company.server.page(&company.mcp("asker").call("open_vault", json!({})).reply());
    let shown = page.submit(accept(json!({"code": "sesame-4711"}))).ok();
    assert_says(&shown["pending"]["message"], "waiting for approval by manager");
    company.server.restart();
    assert!(!Value::from(company.inbox("manager")).to_string().contains("code"));
    company.server.install.assert_in_no_file("sesame-4711");
    assert_eq!(company.approve("manager"), "done");
    assert_eq!(company.backend.requests()[0]["headers"]["x-code"], "sesame-4711");
    assert!(!Value::from(company.audit()).to_string().contains("sesame"));
}

#[test]
fn a_value_that_the_backend_refuses_goes_back_to_the_requester_and_then_to_the_approver() {
    let company = Company::start();
    company.backend.reply_once(422, json!({"errors": {"amount": ["At most 4000."]}}));
    let pending = company.ask(5000);
    assert_eq!(company.approve("manager"), "pending");
    let asked = company.state(&pending);
    assert_eq!(company.get("asker", "/api/calls").ok(), json!([asked]));
    let shown = company.server.page(&asked).submit(accept(json!({"amount": 4000, "currency": "EUR"}))).ok();
    assert!(shown["pending"].is_object() && company.backend.requests().len() == 1, "{shown:#}");
    assert_eq!(company.approve("manager"), "done");
    assert_eq!(company.events(), "requested approved started sent_back requested approved started done");
}

#[test]
fn a_repeat_of_an_unknown_outcome_is_pointed_out_to_both() {
    let company = Company::start();
    company.backend.reply_once(500, json!({}));
    let first = company.ask(5000);
    assert_eq!(company.approve("manager"), "unknown");
    company.state(&first);
    let again = company.mcp("asker").call("refund", json!({"amount": 5000})).reply();
    assert!(company.server.page(&again).approve()["pending"].is_object());
    assert_eq!(company.inbox("manager")[0]["may_repeat"], true);
    assert_eq!(company.approve("manager"), "done");
}

#[test]
fn a_claim_names_the_approver_and_conditions_see_the_user() {
    let tools = r#"
- name: take_leave
  type: record
  allow: user.claims.site == 'north'
  approval: { when: "'leads' not in user.groups", by: ["{{ user.claims.manager }}"] }
"#;
    let company = Company::with(Install::with_toolset(tools));
    let token = |flags: &[&str]| company.server.install.add_token(flags);
    let lead = token(&["lead", "--group", "leads", "--email", "Lead@example.com", "--claim", "site=north"]);
    let clerk =
        token(&["clerk", "--claim", "site=north", "--claim", "manager=lead@example.com", "--full-name", "A Clerk"]);
    assert_eq!(company.mcp(&lead).call("take_leave", json!({})).reply()["status"], "done");
    assert_eq!(company.mcp(&clerk).call("take_leave", json!({})).reply()["status"], "pending");
    assert_eq!(company.inbox(&lead)[0]["requester"]["name"], "A Clerk");
    assert_eq!(company.approve(&lead), "done");
    // An `allow` that can't be decided denies.
    assert_eq!(company.get("outsider", "/api/tools").ok(), json!([]));
}

#[test]
fn faulty_declarations_are_refused_with_the_cause() {
    for (right, wrong, cause) in [
        ("by: manager", "by: '{{ code }}'", "`code` is not a parameter of `by`"),
        ("by: manager", "by: []", "names nobody"),
        ("by: manager", "when: true", "needs `by`"),
        ("by: manager", "by: 'manager, deputy'", "between `[` and `]`"),
        (r#"allow: ["group:staff"]"#, "allow: manager", "write `[manager]`"),
        (r#"allow: ["group:staff"]"#, "allow: amount > 5", "`amount` is not a parameter of `allow`"),
        ("[director, manager]", "['group:managers']", "not other groups"),
        ("groups:", "notify: [{ email: 'smtp://localhost' }]\ngroups:", "needs `from`"),
    ] {
        let install = Install::with_toolset(&TOOLS.replace(right, wrong)).env("BACKEND_URL", "http://backend.example");
        let checked = install.run(&["check"]);
        assert!(!checked.success && checked.stderr.contains(cause), "{wrong}: {}", checked.stderr);
    }
}
