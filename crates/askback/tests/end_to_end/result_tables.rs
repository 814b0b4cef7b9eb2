//! A result that is a list, as a table.

use serde_json::{Value, json};

use crate::support::{Backend, Install, Version, assert_never_says, assert_says};

/// What a tool with these further keys says, in `/chat` and over MCP, when its backend gives `result`.
fn outcome(keys: &str, result: Value) -> (Value, Value) {
    let backend = Backend::start();
    backend.list("/bills", result);
    let request = "request: { method: GET, url: '${BACKEND_URL}/bills' }";
    let tool = format!("- {{ name: list_bills, description: List the bills., type: http, {request}, {keys} }}");
    let server = Install::with_toolset(&tool).env("BACKEND_URL", &backend.url).serve();
    let over_mcp = server.mcp_without_forms(Version::November2025).call("list_bills", json!({})).result();
    (server.chat().say("List the bills")["message"].take(), over_mcp)
}

fn bill(number: usize) -> Value {
    json!({
        "html_url": "https://bills.example/1", "owner_id": 4, "created_at": "2027-01-01", "api_key": "hush",
        "amount": 12.5, "payee": {"id": 3, "name": "Water | Gas"}, "status": "due", "title": "Two\nlines", "number": number,
    })
}

#[test]
fn a_long_list_is_a_short_table_of_its_most_telling_keys() {
    let bills: Vec<_> = (1..=200).map(bill).collect();
    let (message, over_mcp) = outcome("", json!({"data": bills, "next": null}));
    let opening = "List bills: 200 found.\n\n\
        | Number | Title     | Status | Amount | Payee        |\n\
        | ------ | --------- | ------ | ------ | ------------ |\n\
        | 1      | Two lines | due    | 12.5   | Water \\| Gas |\n";
    assert_says(&message, opening);
    assert_says(&message, "and 190 more.");
    assert_eq!(message.as_str().unwrap().lines().count(), 16);
    // A client may show its model only the text.
    assert_says(&over_mcp["content"][1]["text"], "\"number\":200");
}

#[test]
fn show_picks_the_columns_of_a_list_and_the_keys_of_an_object() {
    let (message, _) = outcome("show: [status, payee.id], reply: Your bills.", json!([bill(1)]));
    assert_eq!(message, "Your bills.\n\n| Status | Payee id |\n| ------ | -------- |\n| due    | 3        |");
    let (message, _) = outcome("show: [number, status]", bill(7));
    assert_eq!(message, "List bills: done.\n- Number: 7\n- Status: due");
}

#[test]
fn an_empty_list_says_so_and_a_thing_with_a_list_is_no_list() {
    assert_eq!(outcome("", json!({"items": [], "total": 0})).0, "List bills: nothing was found.");
    let (message, _) = outcome("", json!({"id": 5, "items": [{"name": "Gas"}]}));
    assert_says(&message, "- id: 5");
    assert_never_says(&message, "found");
}

#[test]
fn what_stands_beside_a_list_is_shown_with_it() {
    let (message, _) = outcome("", json!({"items": [bill(1)], "total": 250, "next": "x"}));
    assert_says(&message, "List bills: 250 found.\n\n|");
    assert_says(&message, "and 249 more.");
    assert_says(&outcome("", json!({"data": [bill(1)], "warning": "Half failed"})).0, "Half failed");
    assert_says(&outcome("", json!({"data": [], "status": "index offline"})).0, "index offline");
    let (message, _) =
        outcome("", json!({"number": "PO1", "status": "rejected", "total": 90, "items": [{"sku": "a"}]}));
    assert_says(&message, "rejected");
    assert_never_says(&message, "found");
}
