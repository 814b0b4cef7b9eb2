//! The held-out cases, on which the reader must not get worse. Only the totals are shown: see eval/README.md.

use askback_extract::cases::{Case, predict, predict_with_evidence, score};
use serde_json::{Value, json};

use crate::desk::MODEL;

/// What the committed reader scores. The last three leave room for a case or two that another processor rounds differently.
const MOST_WRONG_RUNS: f64 = 0.01;
const LEAST_RIGHT_RUNS: f64 = 0.745;
const LEAST_RECALL: f64 = 0.94;
const LEAST_TOOL_ACCURACY: f64 = 0.97;

#[test]
#[ignore = "needs the reader"]
fn the_held_out_cases_score_no_worse() {
    let lines = include_str!("../../../../eval/held-out.jsonl").lines();
    let cases: Vec<Case> = lines.map(|line| serde_json::from_str(line).unwrap()).collect();
    let predictions: Vec<_> = cases.iter().map(|case| predict(case, MODEL.as_ref())).collect();
    let scores = score(&cases, &predictions);
    let totals = [scores.wrong_runs, scores.right_runs, scores.recall_any_confidence, scores.tool_accuracy];
    let holds = scores.wrong_runs <= MOST_WRONG_RUNS
        && scores.right_runs >= LEAST_RIGHT_RUNS
        && scores.recall_any_confidence >= LEAST_RECALL
        && scores.tool_accuracy >= LEAST_TOOL_ACCURACY;
    assert!(holds, "wrong runs, right runs, recall and tool are {totals:.3?}");
}

#[test]
#[ignore = "needs the reader"]
fn the_calibrator_was_fitted_on_the_evidence_that_it_is_given() {
    let case = json!({
        "id": 1, "now": "2027-03-10T09:00:00Z", "message": "Print 12 copies",
        "tools": [{"name": "print", "parameters": {"properties": {"copies": {"type": "integer"}}}}],
    });
    let evidence = predict_with_evidence(&serde_json::from_value(case).unwrap(), MODEL.as_ref().unwrap()).1.unwrap();
    let calibration: Value = serde_json::from_str(include_str!("../../src/judging/calibration.json")).unwrap();
    for (regression, signs) in [("call", &evidence.call), ("value", &evidence.values["copies"])] {
        let fitted = calibration[regression]["weights"].as_object().unwrap().keys();
        assert!(fitted.eq(signs.numbers.keys()), "fit it again: see training/README.md");
    }
}
