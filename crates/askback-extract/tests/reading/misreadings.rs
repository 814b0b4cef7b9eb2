//! Wordings that are easy to misread, and would then run a wrong action.

use askback_core::reading::Reading;
use askback_core::toolset::Tool;
use serde_json::json;

use crate::desk::{each, found, is_doubted, read, reply, reply_to, sure, tool, understands};

fn tools() -> Vec<Tool> {
    let (text, whole) = (json!({"type": "string"}), json!({"type": "integer"}));
    let degrees = json!({"temperature": {"type": "number", "description": "The temperature in degrees"}});
    let issue = json!({"owner": text, "repo": text, "title": text});
    let state = json!({"number": whole, "state": {"type": "string", "enum": ["open", "closed"]}});
    vec![
        tool("set_temperature", "Set the thermostat's temperature.", &["temperature"], degrees),
        tool("cancel_reservation", "Cancel a reservation.", &["reservation_id"], json!({"reservation_id": text})),
        tool("create_issue", "Create an issue in a repository.", &["owner", "repo", "title"], issue),
        tool("update_issue", "Update an issue.", &["number"], state),
        tool("close_tickets", "Close tickets.", &["ids"], json!({"ids": {"type": "array", "items": whole}})),
    ]
}

fn request(message: &str) -> Reading {
    read(tools(), message, None)
}

#[test]
fn a_change_is_not_the_new_value() {
    let messages = [
        "Raise the temperature by 2 degrees",
        "lower the temperature by 3",
        "Make it 2 degrees warmer",
        "turn the thermostat up 4 degrees",
        "set the temperature 2 degrees higher",
    ];
    each(request, &messages, |reading| is_doubted(reading) || reading.values.is_empty());
    understands(request, &[("Set the temperature to 21 degrees", json!({"temperature": 21}))]);
}

#[test]
fn a_dodge_is_no_value_in_any_language() {
    let messages = ["Keine Ahnung", "Je ne sais pas", "Ni idea", "Non lo so", "Não sei", "do you really need a name?"];
    each(|message| reply("add_customer", &["customer_name"], message), &messages, |reading| reading.values.is_empty());
    let refund = tool("refund_order", "Refund an order.", &["reason"], json!({"reason": {"type": "string"}}));
    let messages = ["must I give a reason?", "Is a reason required?", "does it matter why?"];
    each(|message| reply_to(&refund, &["reason"], &json!({}), message), &messages, |reading| reading.values.is_empty());
}

#[test]
fn a_word_before_a_list_is_no_part_of_it() {
    let avoid = json!({"avoid": {"type": "array", "items": {"type": "string"}, "description": "Foods to avoid"}});
    let diet = tool("set_diet", "Record a guest's diet.", &["avoid"], avoid);
    let examples = [
        ("Only mustard.", json!({"avoid": ["mustard"]})),
        ("just celery", json!({"avoid": ["celery"]})),
        ("Only sesame and soy, thanks", json!({"avoid": ["sesame", "soy"]})),
    ];
    understands(|message| reply_to(&diet, &["avoid"], &json!({}), message), &examples);
}

#[test]
fn the_kind_of_a_thing_is_not_its_id() {
    let messages =
        ["I want to cancel my room reservation", "cancel our dinner reservation", "Cancel the hotel reservation"];
    each(request, &messages, |reading| reading.tools[0].tool == "cancel_reservation" && sure(reading) == json!({}));
}

#[test]
#[ignore = "needs the reader"]
fn a_path_may_hold_two_values() {
    let all = json!({"owner": "oakline", "repo": "website", "title": "Login fails"});
    let messages = [
        r#"Create an issue in oakline/website called "Login fails""#,
        r#"open an issue "Login fails" on oakline/website"#,
        "New issue for oakline/website, titled 'Login fails'",
    ];
    each(request, &messages, |reading| found(reading) == all);
}

#[test]
#[ignore = "needs the reader"]
fn a_name_may_be_in_any_script_or_case() {
    let names = ["株式会社山田", "ООО Ромашка", "한빛상사", "oakline gmbh", "tidewater ltd"];
    understands(
        |message| reply("add_customer", &["customer_name"], message),
        &names.map(|name| (name, json!({"customer_name": name}))),
    );
}

#[test]
fn commas_with_no_spaces_part_the_ids_of_a_list() {
    let messages = ["Close tickets 101,102,103", "close tickets 101, 102 and 103"];
    understands(request, &messages.map(|message| (message, json!({"ids": [101, 102, 103]}))));
    assert_eq!(found(&request("Close tickets 7,8,9")), json!({"ids": [7, 8, 9]}));
    each(request, &["Close tickets 101,102", "Close tickets 1,200"], is_doubted);
}

#[test]
#[ignore = "needs the reader"]
fn a_verb_may_pick_an_option() {
    for (message, state) in
        [("Close issue 4", "closed"), ("please close issue #4", "closed"), ("Reopen issue 4", "open")]
    {
        assert_eq!(
            found(&read(tools()[2..4].to_vec(), message, None)),
            json!({"number": 4, "state": state}),
            "{message}"
        );
    }
}

/// Each message leads to a question, or to no call.
#[track_caller]
fn is_not_run(tool: Tool, messages: &[&str]) {
    let runs = |reading: &Reading| !reading.tools.is_empty() && !is_doubted(reading);
    each(
        |message| read(vec![tool.clone()], message, None),
        messages,
        |reading| !runs(reading) || reading.values.is_empty(),
    );
}

#[test]
fn an_option_that_two_fields_have_goes_to_the_one_that_is_named() {
    let level = json!({"enum": ["low", "high"]});
    let fields = json!({"id": {"type": "integer"}, "severity": level, "priority": level});
    let ticket = tool("update_ticket", "Update a ticket.", &["id"], fields);
    assert_eq!(sure(&read(vec![ticket.clone()], "Update ticket 5, priority high", None)).get("severity"), None);
    assert_eq!(found(&reply_to(&ticket, &[], &json!({"id": 5}), "priority high")), json!({"priority": "high"}));
}

#[test]
fn a_list_of_options_takes_none_from_a_quoted_title() {
    let fields =
        json!({"title": {"type": "string"}, "labels": {"type": "array", "items": {"enum": ["bug", "docs", "urgent"]}}});
    let issue = tool("create_issue", "Create an issue.", &["title"], fields);
    assert_eq!(
        found(&read(vec![issue], r#"Create an issue "Fix bug in docs" with label urgent"#, None))["labels"],
        json!(["urgent"])
    );
}

#[test]
fn one_currency_is_not_both_ends_of_a_conversion() {
    let currency = json!({"enum": ["USD", "EUR"]});
    let convert = tool(
        "convert",
        "Convert money.",
        &["amount", "from", "to"],
        json!({"amount": {"type": "number"}, "from": currency, "to": currency}),
    );
    assert_ne!(
        sure(&read(vec![convert], "Convert 100 dollars", None)),
        json!({"amount": 100, "from": "USD", "to": "USD"})
    );
}

#[test]
fn money_is_no_quantity() {
    let bolts = tool("order_bolts", "Order bolts.", &["quantity"], json!({"quantity": {"type": "integer"}}));
    assert_eq!(sure(&reply_to(&bolts, &["quantity"], &json!({}), "$50")), json!({}));
    is_not_run(bolts, &["Order bolts for $50", "Order up to 5 bolts"]);
}

#[test]
fn a_secret_does_not_use_up_a_number_that_is_for_another_field() {
    let mut charge =
        tool("charge", "Charge a card.", &["pin"], json!({"amount": {"type": "integer"}, "pin": {"type": "integer"}}));
    charge.fields[1].sensitive = true;
    let reading = read(vec![charge], "Charge 50", None);
    assert!(found(&reading) == json!({"amount": 50}) || is_doubted(&reading), "{reading:?}");
}

#[test]
fn a_time_that_the_tool_has_no_field_for_is_not_passed_over() {
    let restart = tool("restart_server", "Restart the server.", &[], json!({}));
    each(|message| read(vec![restart.clone()], message, None), &["Restart the server tomorrow at 5pm"], is_doubted);
    is_not_run(
        tool("set_mode", "Set the mode.", &["mode"], json!({"mode": {"enum": ["eco", "boost"]}})),
        &["Set the mode to eco at 5pm"],
    );
}

#[test]
fn the_opposite_of_a_tool_does_not_run_it() {
    let door = json!({"door": {"type": "string"}});
    is_not_run(tool("lock_door", "Lock a door.", &["door"], door.clone()), &["unlock the Garage door"]);
    is_not_run(tool("unlock_door", "Unlock a door.", &["door"], door), &["lock the Garage door"]);
    is_not_run(tool("zoomIn", "Zoom in.", &["percent"], json!({"percent": {"type": "integer"}})), &["zoom out to 30%"]);
}

#[test]
fn what_is_asked_of_my_things_is_not_done_to_everyones() {
    let close = tool("close_tickets", "Close tickets.", &[], json!({"assignee": {"type": "string"}}));
    each(|message| read(vec![close.clone()], message, None), &["Close my tickets"], is_doubted);
}
