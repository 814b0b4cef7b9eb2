//! Keeps the spelling of options such as `1.10`, which a parser takes for numbers although their schema says text.

use std::fmt;

use serde::de::{Deserialize, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::{Value, value::RawValue};

use super::{entries, list};

/// How the text is written.
#[derive(Clone, Copy)]
pub(super) enum Syntax {
    Json,
    Yaml,
}

/// Reads the text that `value` was parsed from once more, and puts each such option in as it is written there.
pub(super) struct Respelling<'a> {
    value: &'a mut Value,
    syntax: Syntax,
    /// It is, or is in, the `enum` or the `default` of a text.
    is_text: bool,
}

/// Whether `value` has such an option anywhere.
pub(super) fn is_lost_in(value: &Value) -> bool {
    (value["type"] == "string" && list(&value["enum"]).iter().chain([&value["default"]]).any(Value::is_f64))
        || entries(value).map(|(_, inner)| inner).chain(list(value)).any(is_lost_in)
}

impl<'a> Respelling<'a> {
    pub fn of(value: &'a mut Value, syntax: Syntax) -> Self {
        Self { value, syntax, is_text: false }
    }
}

impl<'de> DeserializeSeed<'de> for Respelling<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, text: D) -> Result<(), D::Error> {
        match (&*self.value, self.syntax) {
            (Value::Object(_), _) => return text.deserialize_map(self),
            (Value::Array(_), _) => return text.deserialize_seq(self),
            (Value::Number(_), Syntax::Json) if self.is_text => {
                *self.value = Box::<RawValue>::deserialize(text)?.get().into();
            }
            (Value::Number(_), Syntax::Yaml) if self.is_text => *self.value = String::deserialize(text)?.into(),
            _ => drop(IgnoredAny::deserialize(text)?),
        }
        Ok(())
    }
}

impl<'de> Visitor<'de> for Respelling<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("what was read the first time")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let declares_text = self.value["type"] == "string";
        while let Some(key) = map.next_key::<String>()? {
            let is_text = declares_text && (key == "enum" || key == "default");
            match self.value.get_mut(&key) {
                Some(value) => map.next_value_seed(Respelling { value, syntax: self.syntax, is_text })?,
                None => drop(map.next_value::<IgnoredAny>()?),
            }
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        for value in self.value.as_array_mut().into_iter().flatten() {
            items.next_element_seed(Respelling { value, syntax: self.syntax, is_text: self.is_text })?;
        }
        while items.next_element::<IgnoredAny>()?.is_some() {}
        Ok(())
    }
}
