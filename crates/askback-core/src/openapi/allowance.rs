//! How much an import may write out. References let a short document name one large part any number of times.

use serde_json::Value;

/// What any document may grow to, in bytes of memory, roughly.
const BASE_BYTES: usize = 192 << 20;
/// What each byte of its text adds to that.
const BYTES_PER_BYTE: usize = 128;
/// A schema becomes a field, and a part of its tool's schema.
const SCHEMA_BYTES: usize = 1024;
/// A key that is only looked at.
const KEY_BYTES: usize = 16;
/// A listed value, less its text.
const VALUE_BYTES: usize = 256;
/// How often a tool holds each text.
const COPIES: usize = 4;

/// What is left of it, for all of a document's operations together.
pub(super) struct Allowance(usize);

impl Allowance {
    pub fn for_text(bytes: usize) -> Self {
        Self(BASE_BYTES.saturating_add(bytes.saturating_mul(BYTES_PER_BYTE)))
    }

    /// The error is the reason why an operation is not served.
    pub fn covers(&self, bytes: usize) -> Result<(), String> {
        let reason = "the document is too large once its references are written out: `include` fewer operations";
        if bytes > self.0 { Err(reason.into()) } else { Ok(()) }
    }

    pub fn spend(&mut self, bytes: usize) -> Result<(), String> {
        let covered = self.covers(bytes);
        self.0 = self.0.saturating_sub(bytes);
        covered
    }
}

/// The cost of a schema without its parts, under property names of this total length.
pub(super) fn of_schema(schema: &Value, name_bytes: usize) -> usize {
    let keys = super::entries(schema).map(|(key, value)| match key.as_str() {
        "enum" | "const" | "required" | "pattern" | "type" => of_value(value),
        _ => KEY_BYTES + value.as_str().map_or(0, str::len),
    });
    SCHEMA_BYTES + COPIES * name_bytes + keys.sum::<usize>()
}

/// The cost of reading a mapping's own keys and texts.
pub(super) fn of_texts(mapping: &Value) -> usize {
    let texts = super::entries(mapping).map(|(_, value)| KEY_BYTES + value.as_str().map_or(0, str::len));
    VALUE_BYTES + texts.sum::<usize>()
}

fn of_value(value: &Value) -> usize {
    match value {
        Value::String(text) => COPIES * text.len(),
        Value::Array(items) => items.iter().map(|item| VALUE_BYTES + of_value(item)).sum(),
        Value::Object(entries) => {
            entries.iter().map(|(key, item)| VALUE_BYTES + COPIES * key.len() + of_value(item)).sum()
        }
        _ => 0,
    }
}
