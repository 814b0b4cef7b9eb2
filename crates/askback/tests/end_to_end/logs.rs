//! The log tells what was decided, and holds no values.

use serde_json::json;

use crate::support::{Backend, Install, Mcp, Version, accept, assert_has};

#[test]
fn a_form_logs_its_decision_its_question_and_its_success() {
    let server = Install::demo().serve();
    let form = server.chat().with_forms().say("Create a vendor");
    server.chat().answer(&form, accept(json!({"vendor_name": "Harbour Paints"})));
    for (event, fields) in [
        ("hybrid_decision", json!({"approach": "mcp_elicitation", "missing_critical": true, "client_supports": true})),
        ("mcp_elicitation", json!({"missing_fields": ["vendor_name"], "elicitation_id": form["question_id"]})),
        (
            "success_with_elicitation",
            json!({"data_sources": ["llm_extraction", "mcp_elicitation"], "extraction_method": "hybrid_elicitation"}),
        ),
    ] {
        assert_has(&server.events(&format!("create_vendor_{event}"))[0], fields);
    }
}

#[test]
fn a_follow_up_logs_its_decision_and_its_question() {
    let server = Install::demo().serve();
    server.chat().say("Create a vendor");
    assert_has(
        &server.events("create_vendor_hybrid_decision")[0],
        json!({"approach": "llm_followup", "client_supports": false}),
    );
    let asked = &server.events("create_vendor_llm_followup")[0];
    assert!(asked["missing_fields"] == json!(["vendor_name"]) && asked["confidence"].is_number(), "{asked}");
}

#[test]
fn no_value_or_credential_is_logged_at_any_level() {
    let backend = Backend::start();
    backend.reply_once(409, json!({"message": "Zanzibar exists"}));
    let server = backend.install().env("ASKBACK_LOG_LEVEL", "trace").env("RUST_LOG", "trace").serve();
    server.chat().say("Add a vendor named \"Zanzibar\"");
    server.post("/chat").send("{\"Zanzibar");
    let mut client = Mcp::connect(server.post("/mcp"), Version::November2025, json!({"elicitation": {}}));
    let form = client.call("create_vendor", json!({"email": "Zanzibar"})).form();
    client.answer(&form, accept(json!({"vendor_name": "Zanzibar", "email": "Zanzibar@spice.example"})));
    let log = server.log();
    assert!(log.contains("create_vendor_success_with_elicitation"), "{log}");
    for value in ["Zanzibar", Backend::KEY, &server.install.token()] {
        assert!(!log.contains(value), "{value} is in {log}");
    }
}
