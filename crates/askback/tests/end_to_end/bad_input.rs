//! Faulty requests get a clear error, and lose nothing.

use serde_json::json;

use crate::support::{Install, Mcp, Version, accept, assert_has, assert_says, each_way};

#[test]
fn a_faulty_chat_body_is_explained_and_the_question_stays_open() {
    let server = Install::demo().serve();
    server.chat().say("Create a vendor");
    for (body, detail) in [
        (r#"{"message": "Harb"#, "not valid JSON"),
        ("", "not valid JSON"),
        ("[]", "JSON object"),
        (r#"{"message": " "}"#, "not blank"),
        (r#"{"message": 7}"#, "message"),
        (r#"{"mesage": "Harbour Paints"}"#, "mesage"),
        (r#"{"message": "Harbour Paints", "timezone": "Moon/Base"}"#, "timezone"),
        (r#"{"elicitation_response": {"id": "a", "action": "maybe"}}"#, "maybe"),
    ] {
        server.post("/chat").send(body).assert_problem(400, detail);
    }
    server.chat().try_say(&"long ".repeat(7000)).assert_problem(413, "longer than");
    assert_has(&server.chat().say("Harbour Paints"), json!({"status": "done"}));
}

#[test]
fn a_stale_answer_is_refused_with_the_question_that_is_open() {
    let server = Install::demo().serve();
    let chat = server.chat();
    let first = chat.say("Create a contract");
    let second = chat.say("Harbour Paints");
    let refusal = chat.say_to(&first, "Quay Ropes");
    refusal.assert_problem(409, "already been answered");
    assert_eq!(refusal.body["question"], second);
    assert_has(&chat.say_to(&second, "4500").ok(), json!({"missing_fields": ["start_date"]}));
}

#[test]
fn a_stale_continuation_says_that_its_answer_was_not_used() {
    each_way([Version::July2026], |way| {
        let mut client = Mcp::without_forms(&Install::demo(), way);
        let first = client.call("create_contract", json!({})).result();
        let second = client.follow_up(&first, "Harbour Paints").reply();
        let stale = client.follow_up(&first, "Quay Ropes").result();
        assert_says(&stale["content"][0]["text"], "not used");
        assert_says(&stale["structuredContent"]["message"], "not used");
        assert_eq!(stale["structuredContent"]["continuation"], second["continuation"]);
    });
}

#[test]
fn malformed_json_over_mcp_is_a_parse_error_and_the_form_stays_open() {
    each_way(Version::ALL, |way| {
        let mut client = Mcp::with_forms(&Install::demo(), way);
        let form = client.call("create_vendor", json!({})).form();
        client.send_text(r#"{"jsonrpc": "2.0", "id": 9, "meth"#);
        assert_eq!(client.receive(|message| message.get("error").is_some())["error"]["code"], -32700);
        assert_has(
            &client.answer(&form, accept(json!({"vendor_name": "Harbour Paints"}))).reply(),
            json!({"status": "done"}),
        );
    });
}

#[test]
fn an_unknown_tool_or_argument_is_named() {
    each_way(Version::ALL, |way| {
        let mut client = Mcp::with_forms(&Install::demo(), way);
        let error = client.call("launch_rocket", json!({})).error();
        assert_eq!(error["code"], -32602);
        assert_says(&error["message"], "launch_rocket");
        let result =
            client.call("create_vendor", json!({"vendor_name": "Harbour Paints", "emial": "a@b.example"})).result();
        assert_eq!(result["isError"], true);
        assert_says(&result["content"][0]["text"], "Did you mean `email`?");
    });
}
