//! MCP: how tools are listed, and how calls and forms behave on the wire.

use serde_json::json;

use crate::support::{Install, Mcp, Version, accept, assert_has, each_way, keys};

#[test]
fn only_what_the_caller_alone_can_know_is_listed_as_required() {
    each_way(Version::ALL, |way| {
        let listed = Mcp::with_forms(&Install::demo(), way).request("tools/list", json!({}));
        let tools = listed["result"]["tools"].as_array().unwrap();
        let schema = |name: &str| &tools.iter().find(|tool| tool["name"] == name).unwrap()["inputSchema"];
        assert_has(
            schema("create_vendor"),
            json!({"required": null, "properties": {"vendor_name": {"type": "string"}}}),
        );
        assert_eq!(schema("ask_user_question")["required"], json!(["question"]));
        assert_eq!(
            keys(&schema("ask_user_question")["properties"]),
            ["question", "options", "multiple", "user_message", "continuation"]
        );
    });
}

#[test]
fn a_form_is_plain_and_keeps_its_fields_in_declared_order() {
    each_way(Version::ALL, |way| {
        let form = Mcp::with_forms(&Install::demo(), way).call("create_contract", json!({"currency": "EUR"})).form();
        let schema = &form.params["requestedSchema"];
        assert!(keys(schema).iter().all(|key| ["type", "properties", "required"].contains(key)), "{schema:#}");
        assert_eq!(
            keys(&schema["properties"]),
            ["vendor_name", "amount", "currency", "start_date", "end_date", "auto_renew"]
        );
        let (mode, prefill) = if way.1 == Version::June2025 { (None, None) } else { (Some("form"), Some("EUR")) };
        assert_has(
            &form.params,
            json!({"mode": mode, "requestedSchema": {"properties": {"currency": {"default": prefill}}}}),
        );
    });
}

#[test]
fn the_users_own_words_go_through_the_extractor() {
    each_way(Version::ALL, |way| {
        let arguments = json!({"user_message": "Add a vendor named \"Harbour Paints\"", "location": "Leith"});
        let reply = Mcp::with_forms(&Install::demo(), way).call("create_vendor", arguments).reply();
        assert_eq!(reply["arguments"], json!({"vendor_name": "Harbour Paints", "location": "Leith"}));
        assert_eq!(reply["provenance"]["location"]["source"], "caller");
    });
}

#[test]
fn forms_answered_out_of_order_each_reach_their_own_call() {
    each_way(Version::ALL, |way| {
        let mut client = Mcp::with_forms(&Install::demo(), way);
        let forms =
            ["Leith", "Cork"].map(|place| (place, client.call("create_vendor", json!({"location": place})).form()));
        for (place, form) in forms.iter().rev() {
            let name = format!("{place} Paints");
            let reply = client.answer(form, accept(json!({"vendor_name": name}))).reply();
            assert_eq!(reply["arguments"], json!({"vendor_name": name, "location": place}));
        }
    });
}

#[test]
fn a_client_that_fails_to_show_its_form_gets_a_follow_up() {
    each_way(Version::OF_2025, |way| {
        let mut client = Mcp::with_forms(&Install::demo(), way);
        let form = client.call("create_vendor", json!({})).form();
        let asked = client.fail(&form).result();
        assert_has(&client.follow_up(&asked, "Harbour Paints").reply(), json!({"status": "done"}));
    });
}

#[test]
fn a_client_that_accepts_every_form_empty_gets_a_follow_up() {
    each_way(Version::ALL, |way| {
        let mut client = Mcp::with_forms(&Install::demo(), way);
        let form = client.call("create_vendor", json!({})).form();
        let again = client.answer(&form, accept(json!({}))).form();
        let asked = client.answer(&again, accept(json!({}))).result();
        assert_has(&client.follow_up(&asked, "Harbour Paints").reply(), json!({"status": "done"}));
    });
}

#[test]
fn a_client_that_declares_only_links_is_sent_no_form() {
    each_way([Version::November2025, Version::July2026], |way| {
        let mut client = Mcp::start(&Install::demo(), way, json!({"elicitation": {"url": {}}}));
        assert_has(&client.call("create_vendor", json!({})).reply(), json!({"status": "follow_up"}));
        assert!(client.traffic.received.iter().all(|message| message.get("method").is_none()));
    });
}

#[test]
fn an_answer_after_its_call_was_cancelled_runs_nothing() {
    each_way(Version::OF_2025, |way| {
        let install = Install::demo();
        let mut client = Mcp::with_forms(&install, way);
        let form = client.call("create_vendor", json!({})).form();
        client.cancel(&form.call);
        client.send_answer(&form, accept(json!({"vendor_name": "Too Late"})));
        client.call("create_vendor", json!({"vendor_name": "Harbour Paints"})).result();
        let names: Vec<_> =
            install.records("create_vendor").iter().map(|record| record["vendor_name"].clone()).collect();
        assert_eq!(names, ["Harbour Paints"]);
    });
}
