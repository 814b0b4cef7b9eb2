//! `type: list_records`, alone and as the source of `choices`.

use serde_json::{Value, json};

use crate::support::{Install, Server, accept, assert_has, assert_says};

const TOOLS: &str = "
- name: create_vendor
  description: Create a vendor.
  type: record
  parameters: [{ name: vendor_name, type: string, required: true }, { name: city, type: string }]
- { name: list_vendors, description: List the vendors., type: list_records, of: create_vendor }
- name: search_by_city
  description: Search by city.
  type: list_records
  of: create_vendor
  parameters: [{ name: city, type: string, required: true }]
- name: place_order
  description: Place an order.
  type: record
  parameters: [{ name: vendor_id, type: string, required: true, choices: { tool: list_vendors } }]
";

fn submit(server: &Server, request: &str, values: Value) -> Value {
    let chat = server.chat().with_forms();
    chat.answer(&chat.say(request), accept(values))
}

#[test]
fn a_user_sees_only_their_own_records() {
    let server = Install::with_toolset(TOOLS).two_users().serve();
    submit(&server, "Create a vendor", json!({"vendor_name": "Acme", "city": "Leith"}));
    assert_eq!(server.chat().say("List the vendors")["message"], "List vendors:\n- Acme (city: Leith)");
    assert_has(
        &server.chat().token("second-token").say("List the vendors"),
        json!({"result": {"items": [], "has_more": false}}),
    );
}

#[test]
fn a_long_list_is_cut_at_the_newest_and_a_lookup_still_finds_the_oldest() {
    let server = Install::with_toolset(TOOLS).serve();
    let oldest = submit(&server, "Create a vendor", json!({"vendor_name": "Acme", "city": "Leith"}));
    for number in 1..=50 {
        submit(&server, "Create a vendor", json!({"vendor_name": format!("Depot {number}")}));
    }
    let listed = server.chat().say("List the vendors");
    assert_eq!(listed["result"]["items"][0]["vendor_name"], "Depot 50");
    assert_says(&listed["message"], "These are the newest 50. There are more.");
    let ordered = submit(&server, "Place an order", json!({"vendor_id": "acme"}));
    assert_eq!(ordered["arguments"]["vendor_id"], oldest["result"]["id"]);
    let found = submit(&server, "Search by city", json!({"city": "leith"}));
    assert_eq!(found["message"], "Search by city:\n- Acme (city: Leith)");
}

#[test]
fn a_faulty_list_is_refused_with_its_line() {
    for (right, wrong, parts) in [
        ("of: create_vendor }", "of: create_vendr }", ["tools.yaml:6", "did you mean `create_vendor`"]),
        ("of: create_vendor }", "of: search_by_city }", ["tools.yaml:6", "is not a `record` tool"]),
        (", of: create_vendor }", " }", ["tools.yaml:6", "needs `of`"]),
        ("[{ name: city,", "[{ name: cty,", ["tools.yaml:11", "did you mean `city`"]),
        (
            "string, required: true, choices: {",
            "integer, choices: { allow_new: true,",
            ["tools.yaml:15", "is for text"],
        ),
    ] {
        let checked = Install::with_toolset(&TOOLS.replace(right, wrong)).run(&["check"]);
        assert!(!checked.success && parts.iter().all(|part| checked.stderr.contains(part)), "{}", checked.stderr);
    }
}
