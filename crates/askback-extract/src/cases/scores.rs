//! Scores predictions against labelled cases.

use std::collections::HashMap;
use std::sync::LazyLock;

use askback_core::toolset::DEFAULT_THRESHOLD;
use regex::Regex;
use serde::Serialize;
use serde_json::Value;

use super::{Case, Predicted, Prediction};

/// The marks around a value that don't count.
const OUTER: &str = " \"'`“”‘’.,;:!?()[]";

/// How a set of predictions did. Each figure is a share, from 0 to 1.
#[derive(Clone, Debug, Serialize)]
pub struct Scores {
    /// Of all cases, those that would run unasked without being wholly right.
    pub wrong_runs: f64,
    /// Of the complete requests, those that run and are wholly right.
    pub right_runs: f64,
    /// Of all cases, those with the right tool, or rightly with none.
    pub tool_accuracy: f64,
    /// Of the confident values, those that are right.
    pub precision: f64,
    /// Of the stated values, those found with confidence.
    pub recall: f64,
    /// Of the stated values, those found at all.
    pub recall_any_confidence: f64,
    /// Of all cases, those with the right tool whose confident values are exactly the stated ones.
    pub wholly_right: f64,
    /// Of all cases, those with a confident value that is wrong.
    pub confidently_wrong: f64,
    /// One for each case, in order.
    pub verdicts: Vec<Verdict>,
}

/// How one prediction did.
#[derive(Clone, Debug, Serialize)]
pub struct Verdict {
    /// The case's id.
    pub id: Value,
    /// It would run with no question.
    pub runs: bool,
    /// The tool is right, and the confident values are exactly the stated ones.
    pub wholly_right: bool,
    /// The message states all that its tool needs.
    pub complete: bool,
    /// What went wrong, one phrase each. Empty if nothing did.
    pub faults: Vec<String>,
    #[serde(skip)]
    tally: Tally,
}

#[derive(Clone, Debug)]
struct Tally {
    tool: bool,
    stated: usize,
    sure: usize,
    right: usize,
    sure_right: usize,
}

/// Scores each case by the prediction with its id. A case without one counts as "no tool".
pub fn score(cases: &[Case], predictions: &[Prediction]) -> Scores {
    let by_id: HashMap<&Value, &Prediction> = predictions.iter().map(|one| (&one.id, one)).collect();
    let nothing = Prediction { id: Value::Null, tool: None, confidence: 0.0, values: Default::default() };
    let verdicts: Vec<_> = cases.iter().map(|case| judge(case, by_id.get(&case.id).unwrap_or(&&nothing))).collect();
    let sum = |part: fn(&Tally) -> usize| verdicts.iter().map(|verdict| part(&verdict.tally)).sum::<usize>();
    let count = |holds: fn(&Verdict) -> bool| verdicts.iter().filter(|verdict| holds(verdict)).count();
    let share = |part: usize, total: usize| if total == 0 { 0.0 } else { part as f64 / total as f64 };
    Scores {
        wrong_runs: share(count(Verdict::is_wrong_run), cases.len()),
        right_runs: share(count(|one| one.runs && one.wholly_right), count(|one| one.complete)),
        tool_accuracy: share(count(|one| one.tally.tool), cases.len()),
        precision: share(sum(|one| one.sure_right), sum(|one| one.sure)),
        recall: share(sum(|one| one.sure_right), sum(|one| one.stated)),
        recall_any_confidence: share(sum(|one| one.right), sum(|one| one.stated)),
        wholly_right: share(count(|one| one.wholly_right), cases.len()),
        confidently_wrong: share(count(|one| one.tally.sure > one.tally.sure_right), cases.len()),
        verdicts,
    }
}

impl Verdict {
    /// Whether it would act, unasked, on something wrong or incomplete.
    pub fn is_wrong_run(&self) -> bool {
        self.runs && !self.wholly_right
    }
}

impl Case {
    /// Whether `value` is what the message states for this field of this tool.
    pub fn accepts(&self, tool: Option<&str>, field: &str, value: &Value) -> bool {
        let is_among = |spellings: &Vec<Value>| spellings.iter().any(|spelling| normal(spelling) == normal(value));
        tool == self.tool.as_deref() && self.values.get(field).is_some_and(is_among)
    }

    /// Whether `has` holds of the fields asked for, or else of the required ones.
    pub fn is_filled(&self, tool: Option<&str>, has: impl Fn(&str) -> bool) -> bool {
        let Some(tool) = self.tools.iter().find(|one| Some(one.name.as_str()) == tool) else { return false };
        let mut required = tool.parameters["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
        if self.asked.is_empty() { required.all(has) } else { self.asked.iter().all(|name| has(name)) }
    }
}

fn judge(case: &Case, prediction: &Prediction) -> Verdict {
    let (tool, values) = (prediction.tool.as_deref(), &prediction.values);
    let is_sure = |one: &&Predicted| one.confidence >= DEFAULT_THRESHOLD;
    let right = || values.iter().filter(|(field, one)| case.accepts(tool, field, &one.value)).map(|(_, one)| one);
    let tally = Tally {
        tool: tool == case.tool.as_deref(),
        stated: case.values.len(),
        sure: values.values().filter(is_sure).count(),
        right: right().count(),
        sure_right: right().filter(is_sure).count(),
    };
    let runs = prediction.confidence >= DEFAULT_THRESHOLD
        && tally.sure == values.len()
        && case.is_filled(tool, |name| values.contains_key(name));
    let complete = case.is_filled(case.tool.as_deref(), |name| case.values.contains_key(name));
    let mut faults = faults(case, prediction);
    if faults.is_empty() && complete && !runs {
        faults.push(format!("unsure of the call as a whole ({:.2})", prediction.confidence));
    }
    let wholly_right = tally.tool && tally.sure == tally.sure_right && tally.sure == tally.stated;
    Verdict { id: case.id.clone(), runs, wholly_right, complete, faults, tally }
}

fn faults(case: &Case, prediction: &Prediction) -> Vec<String> {
    let tool = prediction.tool.as_deref();
    if tool != case.tool.as_deref() {
        return vec![format!("chose {}, not {}", tool.unwrap_or("no tool"), case.tool.as_deref().unwrap_or("no tool"))];
    }
    let stated = |field: &String| case.values.get(field).map(|spellings| spellings.first().unwrap_or(&Value::Null));
    let misread = prediction.values.iter().filter_map(|(field, Predicted { value, confidence })| match stated(field) {
        None => Some(format!("{field}: read {value} ({confidence:.2}), but none was stated")),
        Some(right) if !case.accepts(tool, field, value) => {
            Some(format!("{field}: read {value} ({confidence:.2}), not {right}"))
        }
        Some(_) => (*confidence < DEFAULT_THRESHOLD).then(|| format!("{field}: unsure of {value} ({confidence:.2})")),
    });
    let missed = case.values.keys().filter(|field| !prediction.values.contains_key(*field));
    misread.chain(missed.filter_map(|field| Some(format!("{field}: missed {}", stated(field)?)))).collect()
}

/// Folds case, spacing and outer marks. Numbers compare by value, and lists item by item.
fn normal(value: &Value) -> String {
    match value {
        Value::Array(items) => items.iter().map(normal).collect::<Vec<_>>().join(", "),
        Value::String(text) => normal_text(text),
        other => normal_text(&other.to_string()),
    }
}

fn normal_text(text: &str) -> String {
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^[-+]?(([0-9]{1,3}(,[0-9]{3})+|[0-9]+)(\.[0-9]+)?|\.[0-9]+)(e[-+]?[0-9]{1,3})?$")
            .expect("the pattern is valid")
    });
    let item = |item: &str| {
        let digits = item.trim_end_matches(|c| OUTER.contains(c)).trim_start_matches(|c| c != '.' && OUTER.contains(c));
        let exact = || digits.replace(',', "").parse::<i128>().ok().map(|number| number.to_string());
        let rounded = || digits.replace(',', "").parse::<f64>().ok().map(|number| number.to_string());
        let number = NUMBER.is_match(digits).then(|| exact().or_else(rounded)).flatten();
        number.unwrap_or_else(|| item.trim_matches(|c| OUTER.contains(c)).to_owned())
    };
    let folded = text.to_lowercase().replace('ß', "ss").split_whitespace().collect::<Vec<_>>().join(" ");
    folded.split(", ").map(item).collect::<Vec<_>>().join(", ")
}
