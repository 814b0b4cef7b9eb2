//! Whether a backend's reply means that the action worked.
//!
//! Many backends answer 200 and put the failure in the body. A tool's `success` condition says how its backend does
//! that. Without one, the usual ways are recognised.

use serde_json::{Map, Value};

use crate::template::Expression;
use crate::toolset::Tool;
use crate::value::Arguments;

/// Members that are false when a request has failed.
const SUCCESS_FLAGS: [&str; 2] = ["ok", "success"];
/// Members that are empty unless it has.
const ERROR_MEMBERS: [&str; 2] = ["error", "errors"];
/// What `status` is then.
const FAILED_STATUSES: [&str; 4] = ["error", "fail", "failed", "failure"];
/// Members that hold what a read was for.
const DATA_MEMBERS: [&str; 4] = ["data", "items", "result", "results"];

/// What the body of a reply says of the action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It worked.
    Succeeded,
    /// The tool's `success` is false.
    Failed,
    /// The tool's `success` can't be worked out from this body.
    Undecided,
    /// The tool has no `success`, and the body reports a failure. Part of a write may have been done all the same.
    ReportsFailure,
}

impl Verdict {
    /// Judges `result`, which a backend gave with a status of success.
    pub fn of(tool: &Tool, arguments: &Arguments, result: &Value) -> Self {
        match (&tool.success, result) {
            (Some(condition), _) => Self::of_condition(condition, arguments, result),
            (None, Value::Object(body)) if reports_failure(tool, arguments, body) => Self::ReportsFailure,
            (None, _) => Self::Succeeded,
        }
    }

    /// Judges `result` by a `success` condition.
    pub fn of_condition(condition: &Expression, arguments: &Arguments, result: &Value) -> Self {
        let mut scope = arguments.clone();
        scope.insert("result".into(), result.clone());
        match condition.verdict(&scope) {
            Some(true) => Self::Succeeded,
            // "Nothing was done" must not rest on a reply that has none of what the condition looks for.
            Some(false) if !lacks_all_that_is_read(condition, result) => Self::Failed,
            _ => Self::Undecided,
        }
    }
}

fn lacks_all_that_is_read(condition: &Expression, result: &Value) -> bool {
    let paths = condition.paths().iter().filter_map(|path| path.strip_prefix("result."));
    let mut members = paths.filter_map(|path| path.split('.').next()).peekable();
    members.peek().is_some() && members.all(|member| result.get(member).is_none())
}

fn reports_failure(tool: &Tool, arguments: &Arguments, body: &Map<String, Value>) -> bool {
    // A record that comes back with `status: error` because that is what was sent is no failure.
    let member = |name: &str| body.get(name).filter(|value| arguments.get(name) != Some(value));
    let is_false = |value: &Value| *value == false || *value == 0 || *value == "false";
    let is_failed = |status: &str| FAILED_STATUSES.iter().any(|failed| status.eq_ignore_ascii_case(failed));

    let is_flagged = SUCCESS_FLAGS.into_iter().filter_map(member).any(is_false);
    let has_failed_status = member("status").and_then(Value::as_str).is_some_and(is_failed);
    let has_errors = ERROR_MEMBERS.into_iter().filter_map(member).any(has_content);
    if !is_flagged && !has_failed_status && !has_errors {
        return false;
    }
    if !tool.read_only {
        return true;
    }
    let has_data = DATA_MEMBERS.iter().filter_map(|name| body.get(*name)).any(has_content);
    let has_data_beside_errors = has_data && !is_flagged && !has_failed_status;
    !has_data_beside_errors && !is_record(body, arguments)
}

/// Whether the body is a record of something that failed, such as a job, and no failure of the request for it.
fn is_record(body: &Map<String, Value>, arguments: &Arguments) -> bool {
    // The id in a reply of JSON-RPC is the request's.
    if body.contains_key("jsonrpc") {
        return false;
    }
    let has_id = ["id", "_id", "uuid"].iter().any(|name| body.get(*name).is_some_and(|id| !id.is_null()));
    let repeats_an_argument = arguments.iter().any(|(name, value)| !value.is_null() && body.get(name) == Some(value));
    has_id || repeats_an_argument
}

/// False for what backends write to mean "none": null, false, 0, and what is empty or holds only nulls.
fn has_content(value: &Value) -> bool {
    match value {
        Value::Null => false,
        Value::Bool(truth) => *truth,
        Value::Number(number) => number.as_f64() != Some(0.0),
        Value::String(text) => !text.trim().is_empty(),
        Value::Array(items) => !items.is_empty(),
        Value::Object(members) => members.values().any(|member| !member.is_null()),
    }
}
