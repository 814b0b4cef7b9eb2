//! Options: making them from what a caller sent, and finding the one that an answer names.

use std::collections::HashSet;

use serde_json::Value;

use crate::toolset::Choice;

/// The options in a list, or in text that holds a JSON list. Blank and repeated ones are left out.
pub fn options_from(mut value: Value) -> Option<Vec<Choice>> {
    // Twice, because a model may send the list as a string, to which the template then applies `tojson`.
    for _ in 0..2 {
        if let Value::String(text) = &value {
            value = serde_json::from_str(text).ok()?;
        }
    }
    let mut seen = HashSet::new();
    let options = value.as_array()?.iter().filter_map(Choice::from_json);
    Some(options.filter(|option| !option.label.trim().is_empty() && seen.insert(option.label.clone())).collect())
}

/// The option that `answer` names: by its value, by its label, or by either in another case if that is unambiguous.
pub(super) fn named<'a>(options: &'a [Choice], answer: &Value) -> Option<&'a Choice> {
    if let Some(option) = options.iter().find(|option| option.value == *answer) {
        return Some(option);
    }
    let answer = super::text(answer);
    if let Some(option) = options.iter().find(|option| option.label == answer) {
        return Some(option);
    }
    let fold = |text: &str| text.trim().trim_end_matches(['.', '!']).to_lowercase();
    let answer = fold(&answer);
    let mut near = options.iter().filter(|o| fold(&o.label) == answer || fold(&super::text(&o.value)) == answer);
    near.next().filter(|_| near.next().is_none())
}

/// The option that typed `text` names, or else numbers, counting from 1.
pub fn pick<'a>(options: &'a [Choice], text: &str) -> Option<&'a Choice> {
    named(options, &Value::String(text.to_owned())).or_else(|| {
        let number: usize = text.trim().trim_start_matches('#').trim_end_matches(['.', ')']).parse().ok()?;
        options.get(number.checked_sub(1)?).filter(|_| Choice::are_numbered(options))
    })
}

impl Choice {
    /// Whether these are listed with numbers. Among 10, 20 and 30, a "2" is a wrong value rather than the second.
    pub fn are_numbered(options: &[Self]) -> bool {
        !options.iter().any(|option| option.label.trim().parse::<f64>().is_ok())
    }
}
