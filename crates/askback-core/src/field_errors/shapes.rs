//! The shapes in which frameworks write their errors.
//!
//! | Backend | Shape |
//! |---|---|
//! | Laravel | `{"errors": {"address.city": ["..."]}}` |
//! | FastAPI | `{"detail": [{"loc": ["body", "address", "city"], "msg": "..."}]}` |
//! | Django REST Framework | `{"address": {"city": ["..."]}}` |
//! | Rails | `{"address.city": ["..."]}`, bare or under `errors` |
//! | Spring | `{"errors": [{"field": "city", "defaultMessage": "..."}]}` |
//! | GitHub | `{"errors": [{"field": "city", "code": "invalid"}]}` |
//! | Stripe | `{"error": {"param": "address[city]", "message": "..."}}` |
//! | JSON:API | `{"errors": [{"source": {"pointer": "/data/attributes/city"}, "detail": "..."}]}` |
//! | RFC 9457 | `{"errors": [{"pointer": "#/address/city", "detail": "..."}]}` or `{"invalid-params": [{"name": "city", "reason": "..."}]}` |

use percent_encoding::percent_decode_str;
use serde_json::Value;

use super::{Complaint, steps};

/// Members that hold the errors. FastAPI's `detail` does so only when it is a list.
const HOLDERS: [&str; 5] = ["errors", "invalid-params", "invalid_params", "fieldErrors", "violations"];
/// Where a reply, or one error in it, has its words.
const WORDS: [&str; 9] = [
    "/detail",
    "/detail/message",
    "/defaultMessage",
    "/message",
    "/msg",
    "/reason",
    "/error/message",
    "/error",
    "/title",
];
/// Where one error in a list names its value.
const NAMES: [&str; 8] =
    ["/param", "/pointer", "/source/pointer", "/source/parameter", "/field", "/name", "/parameter", "/path"];
/// Keys for errors about the object that holds them.
const WHOLE: [&str; 4] = ["non_field_errors", "base", "__all__", "__root__"];
/// Keys whose text names the kind of error, even if a field has the same name.
const LABELS: [&str; 3] = ["code", "status", "type"];
/// The first step of FastAPI's `loc`.
const LOCATIONS: [&str; 5] = ["body", "query", "path", "header", "cookie"];

/// What the reply says as a whole.
pub(super) fn headline(body: &Value) -> Option<&str> {
    let plain = body.as_str().filter(|text| !text.trim_start().starts_with('<'));
    plain.or_else(|| first_text(body, &WORDS))
}

pub(super) fn complaints(body: &Value) -> Vec<Complaint> {
    let mut found = Vec::new();
    let is_located = body["detail"][0]["loc"].is_array();
    let held = HOLDERS.iter().find_map(|key| body.get(key)).or(body.get("detail").filter(|_| is_located));
    // Django REST Framework and Rails send the errors bare, each field with a list. Loose text marks an envelope.
    let is_bare = body.is_array() || (body.is_object() && holds_only_lists(body));
    if let Some(errors) = held.or(Some(body).filter(|_| is_bare)) {
        walk(errors, &[], &mut found);
    } else if let (Some(name), Some(text)) = (body["error"]["param"].as_str(), first_text(&body["error"], &WORDS)) {
        found.push(Complaint { path: steps(name).collect(), text: text.to_owned() });
    } else if let Some(sentences) = body.get("message").filter(|message| message.is_array()) {
        walk(sentences, &[], &mut found);
    } else if let Some(members) = body.as_object().filter(|_| headline(body).is_none()) {
        // With no headline, whatever text there is must be the reason.
        for (key, member) in members {
            let is_label = member.is_string() && LABELS.contains(&key.as_str());
            walk(member, &if is_label { Vec::new() } else { field_steps(key) }, &mut found);
        }
    }
    found
}

fn holds_only_lists(value: &Value) -> bool {
    value.as_object().map_or(value.is_array(), |members| members.values().all(holds_only_lists))
}

fn walk(errors: &Value, path: &[String], found: &mut Vec<Complaint>) {
    let under = |more: Vec<String>| [path, &more].concat();
    match errors {
        Value::String(text) if !text.trim().is_empty() => {
            found.push(Complaint { path: path.into(), text: text.clone() })
        }
        Value::Object(members) => {
            for (key, member) in members {
                walk(member, &under(field_steps(key)), found);
            }
        }
        Value::Array(items) => {
            for (at, item) in items.iter().enumerate() {
                match first_text(item, &WORDS).map(str::to_owned).or_else(|| code_in_words(item)) {
                    Some(text) => found.push(Complaint { path: under(named_by(item)), text }),
                    None if item.is_string() => walk(item, path, found),
                    None => walk(item, &under(vec![at.to_string()]), found),
                }
            }
        }
        _ => {}
    }
}

/// GitHub's errors name a field and a code, and most have no words.
fn code_in_words(error: &Value) -> Option<String> {
    Some(match error["code"].as_str().filter(|_| error["field"].is_string())? {
        "missing_field" => "is required".to_owned(),
        "missing" => "does not exist".to_owned(),
        "already_exists" => "has already been taken".to_owned(),
        code => format!("is not valid ({code})"),
    })
}

fn field_steps(key: &str) -> Vec<String> {
    steps(key).filter(|step| !WHOLE.contains(&step.as_str())).collect()
}

fn named_by(error: &Value) -> Vec<String> {
    if let Some(location) = error["loc"].as_array() {
        let location = location.iter().map(crate::value::text).enumerate();
        let is_name = |(at, step): &(usize, String)| *at > 0 || !LOCATIONS.contains(&step.as_str());
        return location.filter(is_name).map(|(_, step)| step).collect();
    }
    let name = first_text(error, &NAMES).unwrap_or_default();
    let pointer = match name.strip_prefix('#') {
        Some(fragment) => percent_decode_str(fragment).decode_utf8_lossy(),
        None if name.starts_with('/') => name.into(),
        None => return steps(name).collect(),
    };
    pointer.split('/').flat_map(steps).map(|step| step.replace("~1", "/").replace("~0", "~")).collect()
}

fn first_text<'a>(value: &'a Value, pointers: &[&str]) -> Option<&'a str> {
    pointers.iter().find_map(|pointer| value.pointer(pointer)?.as_str().filter(|text| !text.trim().is_empty()))
}
