//! How a template's values become JSON and text.

use minijinja::{Error, ErrorKind, Output, State, value::ValueKind};
use serde_json::Value;

use super::{
    MAX_OUTPUT_BYTES,
    cost::{BYTES_PER_FUEL, MAX_DEPTH},
};

/// What each value counts towards the output limit, besides its text.
const BYTES_PER_VALUE: usize = 8;

/// A value as people write it: `true`, `5` for 5.0, `a, b` for a list, `key: value` for a map, nothing for null.
pub(crate) fn text_of(value: &Value) -> String {
    if let Some(files) = crate::file::in_words(value) {
        return files;
    }
    let inner = |value: &Value| match value {
        Value::Array(_) | Value::Object(_) => format!("({})", text_of(value)),
        _ => text_of(value),
    };
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Bool(truth) => truth.to_string(),
        Value::Number(number) => match number.as_f64() {
            Some(float) if number.is_f64() => float.to_string(),
            _ => number.to_string(),
        },
        Value::Array(items) => items.iter().filter(|item| !item.is_null()).map(inner).collect::<Vec<_>>().join(", "),
        Value::Object(entries) => {
            let present = entries.iter().filter(|(_, value)| !value.is_null());
            present.map(|(key, value)| format!("{key}: {}", inner(value))).collect::<Vec<_>>().join(", ")
        }
    }
}

/// Prints one `{{ value }}`.
pub(super) fn format(output: &mut Output, state: &mut State, value: &minijinja::Value) -> Result<(), Error> {
    let mut room = MAX_OUTPUT_BYTES;
    let text = text_of(&convert(value, 0, &mut room)?);
    state.consume_fuel(((MAX_OUTPUT_BYTES - room) / BYTES_PER_FUEL) as u64)?;
    Ok(output.write_str(&text)?)
}

pub(super) fn to_json(value: &minijinja::Value) -> Result<Value, Error> {
    convert(value, 0, &mut { MAX_OUTPUT_BYTES })
}

/// A list can hold another many times over at no cost in fuel, so its full size is counted here.
fn convert(value: &minijinja::Value, depth: usize, room: &mut usize) -> Result<Value, Error> {
    let size = BYTES_PER_VALUE + value.as_str().map_or(0, str::len);
    *room = room.checked_sub(size).filter(|_| depth <= MAX_DEPTH).ok_or(ErrorKind::OutOfFuel)?;
    match value.kind() {
        ValueKind::Undefined | ValueKind::None => Ok(Value::Null),
        ValueKind::Bool => Ok(value.is_true().into()),
        ValueKind::Number => {
            let number = serde_json::to_value(value).ok().filter(Value::is_number);
            number.ok_or_else(|| ErrorKind::InvalidOperation.into())
        }
        ValueKind::Seq | ValueKind::Iterable => value.try_iter()?.map(|item| convert(&item, depth + 1, room)).collect(),
        ValueKind::Map => value
            .try_iter()?
            .map(|key| {
                Ok((text_of(&convert(&key, depth + 1, room)?), convert(&value.get_item(&key)?, depth + 1, room)?))
            })
            .collect::<Result<_, _>>()
            .map(Value::Object),
        _ => Ok(value.to_string().into()),
    }
}
