//! The insights, for a scripted run with known outcomes.

use serde_json::{Value, json};

use crate::support::{
    Backend, Install, Mcp, Server, Transport, Version, Way, accept, assert_has, assert_says, choose, wait_until,
};

const DESK: &str = r#"
- name: create_vendor
  description: Create a vendor.
  type: record
  parameters:
    - { name: vendor_name, description: The vendor's name, type: string, required: true }
    - { name: email, description: Contact email, format: email }
- name: order_lunch
  description: Order lunch.
  type: record
  timeout: 1
  parameters: [{ name: dish, type: string, required: true }]
- { name: ring_bell, description: Ring the bell., type: template, template: "{{ 1 // 0 }}" }
"#;

fn stats(install: &Install, flags: &[&str]) -> Value {
    serde_json::from_str(&install.run(&[&["stats", "--format", "json"], flags].concat()).stdout).unwrap()
}

fn run_script(server: &Server) {
    let chat = |id: &str| server.chat().with("conversation_id", id);
    let form = |id: &str, said: &str, answer: Value| {
        chat(id).answer(&chat(id).with_forms().say(said), answer)["status"].clone()
    };
    assert_eq!(chat("sure").say("Create a vendor called \"Harbour Paints\"")["status"], "done");
    assert_eq!(chat("broken").say("Ring the bell")["status"], "failed");
    chat("words").with("prefer", "chat").say("Create a vendor");
    assert_eq!(chat("words").say("\"Tilbury Rope\"")["status"], "done");
    assert_eq!(chat("left").say("Order lunch")["status"], "follow_up");
    assert_eq!(chat("open").say("Create a vendor")["status"], "follow_up");
    let corrected = accept(json!({"vendor_name": "Oakline", "email": "desk@oakline.example"}));
    assert_eq!(form("corrected", "Create a vendor with email sales@oakline.example", corrected), "done");
    assert_eq!(
        form(
            "needless",
            "Create a vendor called \"Pier Nine\" but only after the audit",
            accept(json!({"vendor_name": "Pier Nine"}))
        ),
        "done"
    );
    assert_eq!(form("declined", "Create a vendor", choose("decline")), "declined");
}

#[test]
fn the_command_the_page_and_the_metrics_give_the_same_exact_figures() {
    let install = Install::with_toolset(DESK);
    let server = install.serve();
    run_script(&server);
    wait_until("the lunch is abandoned", || stats(&install, &[])["approaches"]["llm_followup"]["abandoned"] == 1);
    let figures = server.get("/api/insights").token(&install.token()).send("").ok();
    assert_eq!(figures, stats(&install, &[]));
    let expected = json!({
        "calls": 8,
        "tools": {"create_vendor": 6, "order_lunch": 1, "ring_bell": 1},
        "approaches": {
            "llm_only": {"calls": 2, "completed": 1, "failed": 1, "share": 0.25, "error_rate": 0.5},
            "llm_followup": {"calls": 3, "completed": 1, "abandoned": 1, "open": 1, "completion_rate": 0.5},
            "mcp_elicitation": {"calls": 3, "completed": 2, "declined": 1, "failed": 0},
        },
        "decision_accuracy": {
            "values_checked": 2, "values_changed": 1, "values_run_unchecked": 2,
            "questions_answered": 3, "needless_questions": 1,
        },
        "preference": {
            "form": {"asked": 3, "answered": 2, "refused": 1, "abandoned": 0},
            "words": {"asked": 3, "answered": 1, "abandoned": 1, "chosen": 1},
        },
        "questions_per_finished_call": 0.75,
        "time_to_answer": {"answers": 3},
    });
    assert_has(&figures, expected);
    let field = |name: &str| figures["fields"].as_array().unwrap().iter().find(|field| field["field"] == name).unwrap();
    assert_has(field("email"), json!({"corrected": 1}));
    assert_has(field("dish"), json!({"missing": 1, "abandoned": 1}));
    assert_eq!(stats(&install, &["--tool", "order_lunch", "--days", "2"])["calls"], 1);
    assert_says(&install.run(&["stats"]).stdout.into(), "Needless questions: 1 of 3 answered");

    let metrics = server.get("/metrics").token(&install.token()).send("").body;
    for line in [
        r#"askback_calls_total{tool="create_vendor",approach="mcp_elicitation"} 3"#,
        r#"askback_call_endings_total{tool="create_vendor",approach="mcp_elicitation",result="completed"} 2"#,
        r#"askback_call_endings_total{tool="order_lunch",approach="llm_followup",result="abandoned"} 1"#,
        r#"askback_call_endings_total{tool="ring_bell",approach="llm_only",result="failed"} 1"#,
        r#"askback_question_endings_total{tool="create_vendor",channel="form",result="refused"} 1"#,
        r#"askback_needless_questions_total{tool="create_vendor",channel="form"} 1"#,
        r#"askback_extracted_values_total{tool="create_vendor",result="changed"} 1"#,
    ] {
        assert_says(&metrics, &format!("{line}\n"));
    }
    let steps = install.run(&["stats", "--format", "steps"]).stdout;
    assert!(
        steps.contains("vendor_name")
            && !["Harbour", "Oakline", "oakline", "Tilbury"].iter().any(|value| steps.contains(value)),
        "{steps}"
    );
}

#[test]
fn only_owners_see_the_insights() {
    let server = Install::demo().two_users().serve();
    for path in ["/api/insights", "/metrics"] {
        assert_eq!(server.get(path).token("first-token").send("").status, 200);
        server.get(path).token("second-token").send("").assert_problem(403, "owners only");
    }
}

#[test]
fn clients_past_the_first_hundred_count_as_one() {
    let install = Install::with_toolset(DESK).flag("--rate-limit=0");
    let mut mcp = Mcp::with_forms(&install, Way(Transport::Http, Version::July2026));
    for number in 0..103 {
        mcp.client_name = format!("client {number}");
        let form = mcp.call("create_vendor", json!({"email": format!("sales{number}@oakline.example")})).form();
        if number >= 99 {
            mcp.answer(&form, json!({})).result();
        }
    }
    wait_until("the steps are written", || stats(&install, &[])["preference"]["words"]["asked"] == 4);
    let expected =
        json!([{"client": "other", "forms": 3, "unseen": 3}, {"client": "client 99", "forms": 1, "unseen": 1}]);
    assert_eq!(stats(&install, &[])["clients"], expected);
}

#[test]
fn a_client_whose_forms_never_show_is_named() {
    let install = Install::with_toolset(DESK);
    let mut mcp = Mcp::with_forms(&install, Way(Transport::Stdio, Version::November2025));
    let form = mcp.call("create_vendor", json!({})).form();
    mcp.fail(&form).result();
    wait_until("the steps are written", || stats(&install, &[])["preference"]["words"]["asked"] == 1);
    assert_has(&stats(&install, &[])["clients"][0], json!({"forms": 1, "unseen": 1}));
}

#[test]
fn one_id_follows_a_call_through_the_log_and_to_the_backend() {
    let backend = Backend::start();
    let server = backend.install().serve();
    assert_eq!(server.chat().say("Create a vendor called \"Harbour Paints\"")["status"], "done");
    assert_eq!(backend.requests()[0]["headers"]["x-request-id"], server.events("create_vendor_success")[0]["call"]);
}
