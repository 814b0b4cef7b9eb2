//! One of the values that a field allows.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::options::fold;

/// One allowed value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Choice {
    /// What the tool gets.
    pub value: Value,
    /// What the user sees.
    pub label: String,
    /// What choosing it means.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
}

impl Choice {
    /// An option with no description.
    pub fn new(value: impl Into<Value>, label: impl Into<String>) -> Self {
        Self { value: value.into(), label: label.into(), description: None }
    }

    /// The option that an entry of a list stands for: a value, or `{label, description?, value?}`. Null is none.
    pub fn from_json(entry: &Value) -> Option<Self> {
        let Some(named) = Self::of_value(&entry["label"]).or_else(|| Self::of_value(&entry["value"])) else {
            return Self::of_value(entry);
        };
        let value = Some(&entry["value"]).filter(|value| !value.is_null()).cloned().unwrap_or(named.value);
        let description = entry["description"].as_str().map(str::trim).filter(|text| !text.is_empty());
        Some(Self { value, label: named.label, description: description.map(str::to_owned) })
    }

    /// Its label, and its description if it has one.
    pub fn described(&self) -> String {
        self.description.as_ref().map_or_else(|| self.label.clone(), |more| format!("{}: {more}", self.label))
    }

    /// The option whose label is its own value. Null is none.
    pub(crate) fn of_value(value: &Value) -> Option<Self> {
        let label = match value {
            Value::Null => return None,
            Value::String(text) => text.clone(),
            other => other.to_string(),
        };
        Some(Self::new(value.clone(), label))
    }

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
