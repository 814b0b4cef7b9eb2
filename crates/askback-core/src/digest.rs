//! Digests, and JSON that is written the same way whatever the order of its keys.

use std::collections::BTreeMap;

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD as BASE64};
use serde::{Serialize, Serializer};
use serde_json::{Map, Value};
use sha2::{Digest, Sha256};

/// Up to here, a float holds every whole number exactly.
const LARGEST_EXACT_FLOAT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

/// A hash of several parts, in which moving a byte from one part to the next makes a difference.
pub fn digest(parts: &[&[u8]]) -> [u8; 32] {
    let mut hash = Sha256::new();
    for part in parts {
        hash.update((part.len() as u64).to_le_bytes());
        hash.update(part);
    }
    hash.finalize().into()
}

/// [`digest`] as text.
pub fn digest_text(parts: &[&[u8]]) -> String {
    BASE64.encode(digest(parts))
}

/// An object of these members, as JSON that is the same whatever order a client put the keys in.
pub fn canonical<'a>(members: impl IntoIterator<Item = (&'a String, &'a Value)>) -> Vec<u8> {
    serde_json::to_vec(&sorted(members)).unwrap_or_default()
}

/// The digest of a value, as text. The order of keys makes no difference to it, and nor does 7 against 7.0.
pub(crate) fn digest_of_value(value: &Value) -> String {
    digest_text(&[normalized(value).to_string().as_bytes()])
}

/// A copy with sorted keys at every depth, and 7 in place of 7.0.
pub(crate) fn normalized_members(members: &Map<String, Value>) -> Map<String, Value> {
    sorted(members).into_iter().map(|(name, Sorted(value))| (name.clone(), normalized(value))).collect()
}

fn normalized(value: &Value) -> Value {
    match value {
        Value::Object(members) => normalized_members(members).into(),
        Value::Array(items) => items.iter().map(normalized).collect(),
        Value::Number(number) => match number.as_f64() {
            Some(float) if float.fract() == 0.0 && float.abs() < LARGEST_EXACT_FLOAT => (float as i64).into(),
            _ => value.clone(),
        },
        _ => value.clone(),
    }
}

fn sorted<'a>(members: impl IntoIterator<Item = (&'a String, &'a Value)>) -> BTreeMap<&'a String, Sorted<'a>> {
    members.into_iter().map(|(name, value)| (name, Sorted(value))).collect()
}

struct Sorted<'a>(&'a Value);

impl Serialize for Sorted<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::Object(members) => sorted(members).serialize(serializer),
            Value::Array(items) => serializer.collect_seq(items.iter().map(Sorted)),
            plain => plain.serialize(serializer),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn canonical_json_has_sorted_keys_at_every_depth_and_keeps_the_order_of_lists() {
        let value = json!({"b": [2, {"z": null, "y": "\""}, 1], "a": {"d": 1.5, "c": true}});
        assert_eq!(canonical(value.as_object().unwrap()), br#"{"a":{"c":true,"d":1.5},"b":[2,{"y":"\"","z":null},1]}"#);
    }

    #[test]
    fn long_numbers_that_round_to_one_float_have_different_digests() {
        assert_ne!(digest_of_value(&json!(9007199254740993_u64)), digest_of_value(&json!(9007199254740992_u64)));
    }
}
