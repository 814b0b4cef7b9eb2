//! `/chat` against the demo: when it acts, when it asks, and how.

use serde_json::json;

use crate::support::{Install, accept, assert_has, assert_says, choose, keys};

const CLEAR: &str = "Add a vendor named \"Harbour Paints\" with email sales@paints.example";
const NAMELESS: &str = "Set up a new vendor";
const PARTIAL: &str = "Create a vendor with email sales@paints.example, if the audit goes well";
const DOUBTFUL: &str = "Add a vendor named \"Harbour Paints\" but only after the audit is finished";

#[test]
fn a_clear_request_runs_at_once_with_or_without_forms() {
    let server = Install::demo().serve();
    for chat in [server.chat(), server.chat().with_forms()] {
        let expected = json!({
            "conversation_id": "default", "status": "done", "success": true, "tool": "create_vendor",
            "message": "Vendor 'Harbour Paints' created successfully!",
            "arguments": {"vendor_name": "Harbour Paints", "email": "sales@paints.example"},
            "data_sources": ["llm_extraction"], "extraction_method": "llm_only",
        });
        let reply = chat.say(CLEAR);
        assert_has(&reply, expected);
        assert!(reply["provenance"]["vendor_name"]["confidence"].as_f64().unwrap() >= 0.7);
    }
}

#[test]
fn a_missing_name_is_asked_for_in_a_form_if_the_client_has_forms() {
    let server = Install::demo().serve();
    let form = server.chat().with_forms().say(NAMELESS);
    let schema =
        json!({"properties": {"vendor_name": {"type": "string", "title": "Vendor Name"}}, "required": ["vendor_name"]});
    let request = json!({"jsonrpc": "2.0", "method": "elicitation/create", "params": {"mode": "form", "requestedSchema": schema}});
    assert_has(
        &form,
        json!({"requires_elicitation": true, "elicitation_type": "mcp_form", "elicitation_request": request}),
    );
    assert_eq!(form["missing_fields"], json!(["vendor_name"]));

    let reply = server.chat().answer(&form, accept(json!({"vendor_name": "Harbour Paints"})));
    let sources = ["llm_extraction", "mcp_elicitation"];
    assert_has(&reply, json!({"status": "done", "data_sources": sources, "extraction_method": "hybrid_elicitation"}));
}

#[test]
fn a_missing_name_is_asked_for_in_words_if_the_client_has_no_forms() {
    let server = Install::demo().serve();
    let question = server.chat().say(NAMELESS);
    assert_has(
        &question,
        json!({"status": "follow_up", "follow_up_required": true, "elicitation_type": "llm_followup"}),
    );
    assert_eq!(question["follow_up_prompt"], "What is the vendor's name?");
    assert_eq!(
        server.chat().say("It is called 'Harbour Paints'")["message"],
        "Vendor 'Harbour Paints' created successfully!"
    );
}

#[test]
fn an_unsure_and_partial_request_gets_a_form_with_what_is_known() {
    let server = Install::demo().serve();
    let params = &server.chat().with_forms().say(PARTIAL)["elicitation_request"]["params"];
    assert_has(&params["requestedSchema"], json!({"properties": {"email": {"default": "sales@paints.example"}}}));
    assert_says(&params["message"], "sales@paints.example");
}

#[test]
fn an_unsure_and_partial_request_gets_a_follow_up_without_forms() {
    let server = Install::demo().serve();
    assert_has(&server.chat().say(PARTIAL), json!({"status": "follow_up", "tool": "create_vendor"}));
    assert!(server.install.records("create_vendor").is_empty());
}

#[test]
fn a_request_with_words_left_over_runs_only_after_a_yes() {
    let server = Install::demo().serve();
    assert_says(&server.chat().say(DOUBTFUL)["message"], "Harbour Paints");
    assert!(server.install.records("create_vendor").is_empty());
    assert_has(&server.chat().say("yes"), json!({"status": "done", "arguments": {"vendor_name": "Harbour Paints"}}));
}

#[test]
fn a_user_who_prefers_chat_gets_no_form() {
    let server = Install::demo().serve();
    assert_has(&server.chat().with_forms().with("prefer", "chat").say(NAMELESS), json!({"status": "follow_up"}));
}

#[test]
fn a_bad_value_brings_the_form_back_with_the_good_ones_kept() {
    let server = Install::demo().serve();
    let form = server.chat().with_forms().say(NAMELESS);
    let again = server.chat().answer(&form, accept(json!({"vendor_name": "Harbour Paints", "email": "nowhere"})));
    assert_has(&again, json!({"status": "form", "missing_fields": ["email"]}));
    let reply = server.chat().answer(&again, accept(json!({"email": "sales@paints.example"})));
    assert_eq!(reply["arguments"], json!({"vendor_name": "Harbour Paints", "email": "sales@paints.example"}));
}

#[test]
fn declining_and_cancelling_each_end_the_call_under_their_own_status() {
    let server = Install::demo().serve();
    let chat = server.chat().with_forms();
    for (action, status) in [("decline", "declined"), ("cancel", "cancelled")] {
        assert_has(&chat.answer(&chat.say(NAMELESS), choose(action)), json!({"status": status, "success": false}));
    }
    assert!(server.install.records("create_vendor").is_empty());
}

#[test]
fn a_request_for_no_tool_is_no_match() {
    let server = Install::demo().serve();
    assert_has(&server.chat().say("Will it rain on the coast?"), json!({"status": "no_match", "success": false}));
}

#[test]
fn each_conversation_has_its_own_open_question() {
    let server = Install::demo().serve();
    let [vendors, users] = ["vendors", "users"].map(|name| server.chat().with("conversation_id", name));
    vendors.say(NAMELESS);
    users.say("Create a user");
    assert_has(
        &vendors.say("Harbour Paints"),
        json!({"conversation_id": "vendors", "status": "done", "tool": "create_vendor"}),
    );
}

#[test]
fn a_contract_is_made_one_question_at_a_time() {
    let server = Install::demo().serve();
    let chat = server.chat();
    assert_says(&chat.say("Create a contract")["follow_up_prompt"], "Which vendor is the contract with?");
    assert_says(&chat.say("Harbour Paints")["follow_up_prompt"], "How much is the contract worth?");
    assert_says(&chat.say("4500")["follow_up_prompt"], "When does the contract start?");
    assert_has(&chat.say("2031-05-17"), json!({"status": "done"}));
    let saved = json!({"vendor_name": "Harbour Paints", "amount": 4500, "start_date": "2031-05-17"});
    assert_has(&server.install.records("create_contract")[0], saved);
}

#[test]
fn a_user_is_made_from_a_form_with_its_fields_in_declared_order() {
    let server = Install::demo().serve();
    let form = server.chat().with_forms().say("Create a user");
    assert_eq!(
        keys(&form["elicitation_request"]["params"]["requestedSchema"]["properties"]),
        ["full_name", "email", "role"]
    );
    let user = json!({"full_name": "Night Desk", "email": "desk@office.example", "role": "viewer"});
    server.chat().answer(&form, accept(user.clone()));
    assert_has(&server.install.records("create_user")[0], user);
}

#[test]
fn another_request_takes_the_place_of_the_open_question() {
    let server = Install::demo().serve();
    let dropped = server.chat().say(NAMELESS);
    assert_has(&server.chat().say("Create a user"), json!({"status": "follow_up", "tool": "create_user"}));
    assert_has(&server.chat().say_to(&dropped, "Harbour Paints").ok(), json!({"status": "cancelled"}));
}

#[test]
fn an_expired_question_refuses_its_answer_but_not_a_new_request() {
    let toolset = include_str!("../../assets/demo.yaml").replace("type: record", "type: record\n    timeout: 1");
    let server = Install::with_toolset(&toolset).serve();
    let [late, afresh] = ["late", "afresh"].map(|name| server.chat().with("conversation_id", name));
    late.say(NAMELESS);
    afresh.say(NAMELESS);
    std::thread::sleep(std::time::Duration::from_millis(1100));
    assert_has(&late.say("Harbour Paints"), json!({"status": "expired"}));
    assert_has(&afresh.say(CLEAR), json!({"status": "done"}));
}

#[test]
fn a_request_in_place_of_an_answer_is_never_taken_as_the_value() {
    let server = Install::demo().serve();
    let chat = server.chat();
    for _ in 0..2 {
        assert_has(&chat.say(NAMELESS), json!({"follow_up_prompt": "What is the vendor's name?"}));
    }
    assert_has(
        &chat.say("Create a contract with Harbour Paints"),
        json!({"status": "follow_up", "tool": "create_contract"}),
    );
}
