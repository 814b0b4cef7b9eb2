//! Backends' errors, as their frameworks write them.

use askback_core::field_errors::FieldErrors;
use serde_json::{Value, json};

use crate::{object, tool};

/// The reasons by field, or null, for a tool whose request ends with `body`.
fn reasons(body: &str, reply: Value) -> Value {
    let tool = tool(&format!(
        "- name: order
  type: http
  request: {{ method: POST, url: 'https://api.test/orders', {body} }}
  parameters:
    - {{ name: buyer }}
    - {{ name: email }}
    - {{ name: owner_id }}
    - {{ name: tenant, ask: never }}
    - {{ name: vat, when: \"buyer == 'firm'\" }}
    - {{ name: lines, type: array, items: {{ type: object }} }}
    - name: address
      type: object
      properties: {{ city: {{ type: string, required: true }}, floor: {{ type: string }} }}"
    ));
    json!(FieldErrors::read(&reply).by_field(&tool, &object(json!({"buyer": "me"}))))
}

#[test]
fn each_frameworks_errors_reach_nested_and_indexed_fields() {
    let replies = [
        json!({"message": "Invalid.", "errors": {"address.city": ["Unknown."], "lines.1.sku": ["Sold out."]}}),
        json!({"detail": [
            {"loc": ["body", "address", "city"], "msg": "Value error, unknown", "type": "value_error"},
            {"loc": ["body", "lines", 1, "sku"], "msg": "Sold out"}]}),
        json!({"address": {"city": ["Unknown."]}, "lines": [{}, {"sku": ["Sold out."]}]}),
        json!({"address.city": ["unknown"], "lines[1].sku": ["sold out"]}),
        json!({"title": "Invalid", "errors": [
            {"pointer": "#/address/city", "detail": "unknown"}, {"pointer": "/lines/1/sku", "detail": "sold out"}]}),
        json!({"invalid-params": [
            {"name": "address.city", "reason": "unknown"}, {"name": "lines[1][sku]", "reason": "sold out"}]}),
    ];
    for reply in replies {
        let expected = json!({"address.city": "Unknown.", "lines": "Item 2, sku: Sold out."});
        assert_eq!(reasons("", reply.clone()), expected, "{reply}");
    }
}

#[test]
fn a_declared_body_leads_back_to_the_parameter() {
    let body = "body: { email: '{{ buyer }}', contact: '{{ email }}', ship_to: '{{ address }}' }";
    let reply = json!({"errors": {"email": ["One."], "contact": ["Two.", "Three."], "ship_to.floor": ["Four."]}});
    assert_eq!(reasons(body, reply), json!({"buyer": "One.", "email": "Two. Three.", "address.floor": "Four."}));
}

#[test]
fn rails_names_and_fragments_are_completed() {
    let body = "body: { order: { name: '{{ buyer }}', owner_id: '{{ owner_id }}', site_attributes: '{{ address }}' } }";
    let reply = json!({"name": ["has already been taken"], "owner": ["must exist"], "site.city": ["can't be blank"]});
    let expected = json!({
        "buyer": "It has already been taken.", "owner_id": "It must exist.", "address.city": "It can't be blank."});
    assert_eq!(reasons(body, reply), expected);
}

#[test]
fn an_error_about_an_object_asks_for_its_required_fields() {
    let reply = json!({"detail": [{"loc": ["body", "address"], "msg": "Field required"}]});
    assert_eq!(reasons("", reply), json!({"address.city": "Field required."}));
}

#[test]
fn an_error_that_no_answer_can_mend_is_no_question_and_all_is_said() {
    for name in ["tenant", "vat", "unheard_of", "non_field_errors"] {
        let reply = json!({"email": ["Taken."], name: ["Closed."]});
        assert_eq!(reasons("", reply.clone()), Value::Null);
        let said = FieldErrors::read(&reply).in_words().unwrap();
        assert!(said.starts_with("`email`: Taken. ") && said.ends_with("Closed."), "{said}");
    }
    assert_eq!(reasons("body: { email: fixed }", json!({"email": ["Taken."]})), Value::Null);
}

#[test]
fn an_envelope_is_not_taken_for_fields() {
    let reply = json!({"email": "help@shop.test", "error": {"message": "Closed today"}});
    assert_eq!(reasons("", reply.clone()), Value::Null);
    assert_eq!(FieldErrors::read(&reply).in_words().unwrap(), "Closed today.");
}

#[test]
fn a_reason_outside_any_list_is_not_dropped() {
    assert_eq!(reasons("", json!({"email": "Taken.", "status_code": 400})), json!({"email": "Taken."}));
    assert_eq!(FieldErrors::read(&json!({"code": "OVER_QUOTA"})).in_words().unwrap(), "OVER_QUOTA.");
}
