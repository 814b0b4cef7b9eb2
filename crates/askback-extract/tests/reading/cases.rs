//! Evaluation cases.

use askback_extract::cases::{Case, Prediction, Scores, predict, score};
use serde_json::{Value, json};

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

/// The scores of one prediction of `copies` for a case that states 1,200 of them.
fn scored(copies: Value, confidence: f64) -> Scores {
    let case = json!({
        "id": 1, "now": "2027-03-10T09:00:00Z", "message": "print 1,200", "tool": "print", "values": {"copies": ["1,200"]},
        "tools": [{"name": "print", "parameters": {"required": ["copies"]}}],
    });
    let values = json!({"copies": {"value": copies, "confidence": confidence}});
    let prediction = json!({"id": 1, "tool": "print", "confidence": 0.9, "values": values});
    let case: Case = serde_json::from_value(case).expect("a case");
    let prediction: Prediction = serde_json::from_value(prediction).expect("a prediction");
    score(&[case], &[prediction])
}

#[test]
fn a_number_is_right_however_it_is_spelled() {
    let scores = scored(json!(1200.0), 0.9);
    assert_eq!((scores.right_runs, scores.wrong_runs, scores.verdicts[0].faults.len()), (1.0, 0.0, 0));
}

#[test]
fn a_sure_wrong_value_is_a_wrong_run_and_the_verdict_names_it() {
    let scores = scored(json!(12), 0.9);
    assert_eq!(scores.wrong_runs, 1.0);
    assert_eq!(scores.verdicts[0].faults, ["copies: read 12 (0.90), not \"1,200\""]);
}

#[test]
fn an_unsure_value_counts_for_recall_but_never_runs() {
    let scores = scored(json!(1200), 0.5);
    assert_eq!((scores.recall_any_confidence, scores.right_runs, scores.wrong_runs), (1.0, 0.0, 0.0));
}
