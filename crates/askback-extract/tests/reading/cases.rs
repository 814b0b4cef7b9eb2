//! Evaluation cases.

use askback_extract::cases::predict;
use serde_json::json;

#[test]
fn a_case_with_asked_fields_is_a_reply_to_the_tool_that_has_them() {
    let tool =
        |name: &str, field: &str| json!({"name": name, "parameters": {"properties": {field: {"type": "integer"}}}});
    let case = json!({
        "id": "a", "now": "2027-03-10T09:00:00Z", "message": "twelve", "asked": ["copies"],
        "tools": [tool("scan", "pages"), tool("print", "copies")],
    });
    let prediction = predict(&serde_json::from_value(case).unwrap(), None);
    assert_eq!((prediction.tool.as_deref(), &prediction.values["copies"].value), (Some("print"), &json!(12)));
}
