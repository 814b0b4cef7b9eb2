//! Ways in which a toolset's guard could let a call through that its author meant to stop.

use serde_json::json;

use super::{Company, TOOLS};
use crate::support::Install;

const ORDERS: &str = "
- name: order
  type: record
  computed:
    big: price * quantity > 1000
    very_big: big and price > 5
    total: lines | default([]) | map(attribute='price') | sum
  approval: { when: CONDITION, by: manager }
  parameters:
    - { name: price, type: number }
    - { name: quantity, type: integer }
    - { name: lines, items: { properties: { product: { required: true }, price: { type: number } } } }
";

#[test]
fn a_computed_value_that_rests_on_an_absent_one_needs_approval() {
    for condition in ["big", "very_big", "big == true", "not (not big)"] {
        let company = Company::with(Install::with_toolset(&ORDERS.replace("CONDITION", condition)));
        let status = |arguments| company.mcp("asker").call("order", arguments).reply()["status"].take();
        assert_eq!(status(json!({"price": 5000})), "pending", "{condition}");
        assert_eq!(status(json!({"price": 50, "quantity": 2})), "done", "{condition}");
    }
}

#[test]
fn a_total_of_rows_with_a_price_left_out_needs_approval() {
    let company = Company::with(Install::with_toolset(&ORDERS.replace("CONDITION", "total > 1000")));
    let status = |lines| company.mcp("asker").call("order", json!({"lines": lines})).reply()["status"].take();
    assert_eq!(status(json!([{"product": "Bolt", "price": 2}, {"product": "Crane"}])), "pending");
    assert_eq!(status(json!([{"product": "Bolt", "price": 2}])), "done");
}

#[test]
fn a_guard_that_would_not_guard_is_a_fault() {
    let faults = [
        (r#"allow: ["group:staff"]"#, "allow:", "`allow` is empty"),
        ("approval: { by: manager }", "approval:", "`approval` is empty"),
        ("approval: { by: manager }", "approval: { by: managers }", "write `group:managers`"),
        (r#"allow: ["group:directors"]"#, "approval: { by: manager }", "need no approval"),
        (
            "approval: { by: manager }\n",
            "approval: { by: manager, when: user != 'boss' }\n",
            "the requester would choose",
        ),
    ];
    for (before, after, fault) in faults {
        let tools = TOOLS
            .replace(before, after)
            .replace("required: true }]\n  - name: list", "required: true }, { name: user }]\n  - name: list");
        let checked =
            Install::with_toolset(&tools).env("BACKEND_URL", "http://localhost").run(&["check", "tools.yaml"]);
        assert!(!checked.success && checked.stderr.contains(fault), "{after}: {}", checked.stderr);
    }
}
