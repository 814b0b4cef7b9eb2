//! Compares what a step expects with what came of it.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use url::Url;

use super::{SentRequest, Step};
use crate::value;

/// The keys of `expect` that a reply does not have.
pub(super) const OWN_KEYS: [&str; 5] = ["request", "body", "headers", "missing", "omits"];

/// One way in which a step did not go as expected.
#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    /// What differs, such as `status` or `arguments.amount`.
    pub subject: String,
    /// What the flow says.
    pub expected: String,
    /// What there was.
    pub got: String,
}

impl Difference {
    fn new(subject: &str, expected: impl Into<String>, got: impl Into<String>) -> Self {
        Self { subject: subject.to_owned(), expected: expected.into(), got: got.into() }
    }
}

impl Step {
    /// How `reply`, which is that of `/chat`, and the requests that were `sent` differ from what it expects.
    pub fn differences(&self, reply: &Value, sent: &[SentRequest]) -> Vec<Difference> {
        let mut all = Vec::new();
        for (key, expected) in &self.expected {
            match key.as_str() {
                "request" => all.extend(compare_requests(expected, sent)),
                "body" if self.expected.get("request").is_some_and(Value::is_array) && expected.is_array() => {
                    let bodies = sent.iter().map(|request| request.body.clone()).collect();
                    all.extend(compare(key, expected, &bodies));
                }
                "body" => all.extend(compare(key, expected, sent.last().map_or(&Value::Null, |last| &last.body))),
                "headers" => all.extend(compare_headers(expected, sent.last())),
                "missing" | "missing_fields" => all.extend(compare_names(key, expected, &reply["missing_fields"])),
                "message" => all.extend(compare_words(expected, reply, true)),
                "omits" => all.extend(compare_words(expected, reply, false)),
                _ => all.extend(compare(key, expected, &reply[key])),
            }
        }
        if sent.len() < self.responses.len() && all.is_empty() {
            let expected = format!("a request for each response ({})", self.responses.len());
            all.push(Difference::new("respond", expected, sent.len().to_string()));
        }
        all
    }
}

/// A mapping may have more keys than are expected, at any depth. A list must have as many items, in that order.
fn compare(subject: &str, expected: &Value, got: &Value) -> Vec<Difference> {
    let is_same = match (expected, got) {
        (Value::Object(members), Value::Object(_)) => {
            return members
                .iter()
                .flat_map(|(key, part)| compare(&format!("{subject}.{key}"), part, &got[key]))
                .collect();
        }
        (Value::Array(items), Value::Array(others)) if items.len() == others.len() => {
            let pairs = items.iter().zip(others).enumerate();
            return pairs.flat_map(|(at, (item, other))| compare(&format!("{subject}[{at}]"), item, other)).collect();
        }
        (Value::Number(one), Value::Number(other)) if one.is_f64() || other.is_f64() => one.as_f64() == other.as_f64(),
        // A reply leaves out a flag that is off, and a list that is empty. In a tool's own data, those differ.
        (_, Value::Null) if !subject.contains(['.', '[']) => [Value::Null, json!(false), json!([])].contains(expected),
        _ => expected == got,
    };
    if is_same { Vec::new() } else { vec![Difference::new(subject, shown(expected), shown(got))] }
}

fn shown(value: &Value) -> String {
    if value.is_null() { "nothing".to_owned() } else { value.to_string() }
}

fn texts(given: &Value) -> Vec<String> {
    value::items(given).iter().filter(|item| !item.is_null()).map(value::text).collect()
}

fn listed(texts: impl IntoIterator<Item = String>) -> String {
    texts.into_iter().reduce(|all, next| format!("{all}, {next}")).unwrap_or_else(|| "none".to_owned())
}

fn compare_names(subject: &str, expected: &Value, got: &Value) -> Option<Difference> {
    let [expected, got] = [expected, got].map(|names| BTreeSet::from_iter(texts(names)));
    (expected != got).then(|| Difference::new(subject, listed(expected), listed(got)))
}

fn compare_words(words: &Value, reply: &Value, are_wanted: bool) -> Vec<Difference> {
    let message = reply["message"].as_str().unwrap_or_default().to_lowercase();
    let wrong = texts(words).into_iter().filter(|words| message.contains(&words.to_lowercase()) != are_wanted);
    let difference = |words: String| match are_wanted {
        true => Difference::new("message", format!("the words {words:?}"), "a message without them"),
        false => Difference::new("omits", format!("a message without {words:?}"), "one with those words"),
    };
    wrong.map(difference).collect()
}

fn compare_headers(expected: &Value, request: Option<&SentRequest>) -> Vec<Difference> {
    let compare_one = |(name, expected): (&String, &Value)| {
        let mut headers = request.iter().flat_map(|request| &request.headers);
        let got = headers.find(|(other, _)| other.eq_ignore_ascii_case(name)).map(|(_, got)| got);
        let expected = (!expected.is_null()).then(|| value::text(expected));
        compare(&format!("headers.{name}"), &json!(expected), &json!(got))
    };
    expected.as_object().into_iter().flatten().flat_map(compare_one).collect()
}

fn compare_requests(expected: &Value, sent: &[SentRequest]) -> Option<Difference> {
    let expected = if expected == "none" { Vec::new() } else { texts(expected) };
    let is_same = expected.len() == sent.len() && expected.iter().zip(sent).all(|(line, sent)| names(line, sent));
    (!is_same).then(|| Difference::new("request", listed(expected), listed(sent.iter().map(SentRequest::line))))
}

/// Whether `line` names this request. Its host and its query count only if it has them, the query in any order.
fn names(line: &str, sent: &SentRequest) -> bool {
    let (Some((method, url)), Some((expected_method, target))) = (&sent.http, line.trim().split_once(' ')) else {
        return sent.http.is_none() && line.trim() == sent.tool;
    };
    let query = |url: &Url| {
        let mut pairs: Vec<_> = url.query_pairs().into_owned().collect();
        pairs.sort();
        pairs
    };
    let is_same_address = |expected: Url| {
        expected.origin() == url.origin()
            && expected.path() == url.path()
            && (expected.query().is_none() || query(&expected) == query(url))
    };
    expected_method.eq_ignore_ascii_case(method)
        && url.join("/").and_then(|root| root.join(target.trim())).is_ok_and(is_same_address)
}
