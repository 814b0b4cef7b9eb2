//! OpenAPI's ways of writing a value as text. What would be read back as another value is refused.

use serde_json::Value;

use crate::{template::text_of, value};

/// How a list or an object is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Style {
    /// `a,b`, and exploded `k=v,l=w`.
    Simple,
    /// `.a,b`, and exploded `.a.b`.
    Label,
    /// `;name=a,b`, and exploded `;name=a;name=b`.
    Matrix,
    /// `name=a,b` with this in place of the comma, and exploded `name=a&name=b`.
    Delimited(char),
    /// `name[key]=a`.
    Deep,
    /// As JSON text.
    Json,
    /// A list repeats its name, and an object is JSON text.
    Repeated,
}

/// Where one argument goes, and how it is written there.
#[derive(Clone, Debug)]
pub(crate) struct Slot {
    pub argument: String,
    /// What the backend calls it.
    pub name: String,
    pub style: Style,
    pub explode: bool,
}

/// Why a value can't be written: the end of a sentence that starts "This value".
pub(super) type Refusal = String;

impl Slot {
    /// The value as one text, for a path or a header. `escape` is given each part that comes from the value.
    pub(super) fn text(&self, value: &Value, escape: fn(&str) -> String) -> Result<String, Refusal> {
        let named = format!(";{}=", escape(&self.name));
        let (start, separator) = match (self.style, self.explode) {
            (Style::Json, _) => return Ok(escape(&value.to_string())),
            (Style::Label, true) => (".", "."),
            (Style::Label, false) => (".", ","),
            (Style::Matrix, true) if value.is_object() => (";", ";"),
            (Style::Matrix, true) => (named.as_str(), named.as_str()),
            (Style::Matrix, false) => (named.as_str(), ","),
            _ => ("", ","),
        };
        if self.style == Style::Matrix {
            without(&text_of(value), ';')?;
        }
        Ok(format!("{start}{}", joined(value, separator, self.explode, escape)?))
    }

    /// The value as names and texts, for a query, a form or cookies.
    pub(super) fn pairs(&self, value: &Value) -> Result<Vec<(String, String)>, Refusal> {
        let named = |text| (self.name.clone(), text);
        Ok(match (self.style, value) {
            (Style::Json, _) => vec![named(value.to_string())],
            (Style::Deep, _) => nested(self.name.clone(), value)?,
            (Style::Delimited(mark), _) if !self.explode => {
                vec![named(joined(value, &mark.to_string(), false, str::to_owned)?)]
            }
            (Style::Delimited(_), Value::Object(entries)) => {
                entries.iter().flat_map(|(key, part)| items(part).map(|item| (key.clone(), item))).collect()
            }
            _ => items(value).map(named).collect(),
        })
    }
}

/// The text of each item, or of a value that is no list. Null is the empty text.
pub(super) fn items(value: &Value) -> impl Iterator<Item = String> {
    value::items(value).iter().map(atom)
}

fn atom(value: &Value) -> String {
    if value.is_object() || value.is_array() { value.to_string() } else { text_of(value) }
}

/// Most servers decode before they split, so escaping a separator is not enough.
fn without(text: &str, mark: char) -> Result<&str, Refusal> {
    if text.contains(mark) { Err(format!("can't have \"{mark}\" in any of its parts")) } else { Ok(text) }
}

fn joined(value: &Value, separator: &str, explode: bool, escape: fn(&str) -> String) -> Result<String, Refusal> {
    let mark = separator.chars().next().unwrap_or(',');
    let part = |text: &str| without(text, mark).map(escape);
    let parts: Result<Vec<_>, Refusal> = match value {
        Value::Array(_) => items(value).map(|item| part(&item)).collect(),
        Value::Object(entries) => {
            let link = if explode { '=' } else { mark };
            entries
                .iter()
                .map(|(key, value)| Ok(format!("{}{link}{}", part(without(key, link)?)?, part(&atom(value))?)))
                .collect()
        }
        _ => return Ok(escape(&text_of(value))),
    };
    Ok(parts?.join(separator))
}

fn nested(name: String, value: &Value) -> Result<Vec<(String, String)>, Refusal> {
    let mut pairs = Vec::new();
    match value {
        Value::Object(entries) => {
            for (key, part) in entries {
                pairs.extend(nested(format!("{name}[{}]", without(without(key, '[')?, ']')?), part)?);
            }
        }
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                let index = if item.is_object() || item.is_array() { index.to_string() } else { String::new() };
                pairs.extend(nested(format!("{name}[{index}]"), item)?);
            }
        }
        _ => pairs.push((name, text_of(value))),
    }
    Ok(pairs)
}
