//! Options: making them from what a caller sent, and finding the one that an answer names.

use std::collections::{HashMap, HashSet};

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
    let entries = value.as_array()?;
    let mut seen = HashSet::with_capacity(entries.len());
    let options = entries.iter().filter_map(Choice::from_json);
    Some(options.filter(|option| !option.label.trim().is_empty() && seen.insert(option.label.clone())).collect())
}

/// Options by what they may be called, so that a long list of answers costs one pass over them.
pub(super) struct Index<'a> {
    pub options: &'a [Choice],
    by_value: HashMap<&'a Value, &'a Choice>,
    by_label: HashMap<&'a str, &'a Choice>,
    /// None where two options fold alike.
    by_folded: HashMap<String, Option<&'a Choice>>,
    numbered: bool,
}

impl<'a> Index<'a> {
    pub fn of(options: &'a [Choice]) -> Self {
        let mut by_folded = HashMap::new();
        for option in options {
            for name in [fold(&option.label), fold(&super::text(&option.value))] {
                let sole = by_folded.entry(name).or_insert(Some(option));
                *sole = sole.filter(|other| *other == option);
            }
        }
        let by_value = options.iter().rev().map(|option| (&option.value, option)).collect();
        let by_label = options.iter().rev().map(|option| (option.label.as_str(), option)).collect();
        Self { options, by_value, by_label, by_folded, numbered: Choice::are_numbered(options) }
    }

    /// For an answer from someone who saw no numbers beside the options.
    pub fn unnumbered(self) -> Self {
        Self { numbered: false, ..self }
    }

    /// The option that `answer` names: by its value, by its label, or by either in another case if unambiguous.
    pub fn named(&self, answer: &Value) -> Option<&'a Choice> {
        let text = super::text(answer);
        let exact = self.by_value.get(answer).or_else(|| self.by_label.get(text.as_str()));
        exact.copied().or_else(|| *self.by_folded.get(&fold(&text))?)
    }

    /// See [`pick`].
    pub fn pick(&self, text: &str) -> Option<&'a Choice> {
        self.named(&Value::String(text.to_owned())).or_else(|| {
            let number: usize = text.trim().trim_start_matches('#').trim_end_matches(['.', ')']).parse().ok()?;
            self.options.get(number.checked_sub(1)?).filter(|_| self.numbered)
        })
    }
}

fn fold(text: &str) -> String {
    text.trim().trim_end_matches(['.', '!']).to_lowercase()
}

/// The option that typed `text` names, or else numbers, counting from 1.
pub fn pick<'a>(options: &'a [Choice], text: &str) -> Option<&'a Choice> {
    Index::of(options).pick(text)
}

impl Choice {
    /// Whether these are listed with numbers. Among 10, 20 and 30, a "2" is a wrong value rather than the second.
    ///
    /// Nor are they if one option's number would be another's value.
    pub fn are_numbered(options: &[Self]) -> bool {
        options.iter().zip(1..).all(|(option, place)| {
            let number = fold(&super::text(&option.value)).parse::<usize>();
            let is_anothers_place = number.is_ok_and(|n| n != place && (1..=options.len()).contains(&n));
            !is_anothers_place && option.label.trim().parse::<f64>().is_err()
        })
    }
}
