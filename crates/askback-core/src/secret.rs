//! Secrets: values that go from the page to a request, and nowhere else.

use std::fmt;

use indexmap::IndexMap;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::Value;

use crate::{
    toolset::{Field, Tool},
    value,
    value::Arguments,
};

/// What stands where a secret was.
const HIDDEN: &str = "[hidden]";
/// A header or a variable whose name holds one of these is a credential.
const CREDENTIALS: [&str; 6] = ["auth", "cookie", "key", "password", "secret", "token"];
/// Words that hold one only by chance.
const LOOK_ALIKES: [&str; 5] = ["author", "authors", "authority", "keyword", "keywords"];
/// A shorter value is more likely an ordinary word, and hiding it would spoil results.
const SHORTEST_CREDENTIAL: usize = 8;

/// What was sent from the page. It may hold secrets, so it can't be printed or serialised.
#[derive(Clone)]
pub struct PageContent(pub(crate) Arguments);

/// Sensitive fields' values, by field name. They can't be printed or serialised.
#[derive(Clone, Default)]
pub struct Secrets(IndexMap<String, Value>);

/// Takes secrets out of what a backend gives back.
#[derive(Clone, Default)]
pub struct Scrubber(Vec<String>);

impl fmt::Debug for PageContent {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(HIDDEN)
    }
}

impl From<Arguments> for PageContent {
    fn from(content: Arguments) -> Self {
        Self(content)
    }
}

impl PageContent {
    /// Its valid secrets.
    pub fn secrets(&self, tool: &Tool) -> Secrets {
        let fields = tool.fields.iter().filter(|field| field.sensitive);
        Secrets(fields.filter_map(|field| Some((field.name.clone(), self.read(field)?.ok()?))).collect())
    }

    /// None if the field was left blank.
    pub(crate) fn read(&self, field: &Field) -> Option<Result<Value, value::Invalid>> {
        Some(field.read(&[], self.0.get(&field.name).filter(|raw| !value::is_blank(raw))?))
    }
}

impl Secrets {
    /// Adds a secret, unless that field has one.
    pub fn add(&mut self, field: &str, secret: Value) {
        self.0.entry(field.to_owned()).or_insert(secret);
    }

    /// The secret of the field with this name.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.0.get(name)
    }

    /// The names of the fields that have a secret.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// Each field's name and secret, for the few places that may see them.
    pub fn expose(&self) -> impl Iterator<Item = (&String, &Value)> {
        self.0.iter()
    }

    /// `arguments` with the secrets in their places, for a request.
    pub fn added_to(&self, tool: &Tool, arguments: &Arguments) -> Arguments {
        let mut all = arguments.clone();
        for field in &tool.fields {
            if let Some(secret) = self.0.get(&field.name).filter(|_| field.applies_to(arguments)) {
                value::put(&mut all, &field.path, secret.clone());
            }
        }
        all
    }

    /// Hides these secrets.
    pub fn scrubber(&self) -> Scrubber {
        fn add(scrubber: &mut Scrubber, secret: &Value) {
            match secret {
                Value::Array(items) => items.iter().for_each(|item| add(scrubber, item)),
                Value::Object(members) => members.values().for_each(|member| add(scrubber, member)),
                Value::Null | Value::Bool(_) => {}
                other => scrubber.hide(&value::text(other)),
            }
        }
        let mut scrubber = Scrubber::default();
        self.0.values().for_each(|secret| add(&mut scrubber, secret));
        scrubber
    }
}

impl Scrubber {
    /// Hides `secret`, as it is and as a URL, JSON, HTML or Base64 would spell it.
    pub fn hide(&mut self, secret: &str) {
        use base64::{
            Engine,
            engine::general_purpose::{STANDARD_NO_PAD, URL_SAFE_NO_PAD},
        };
        let quoted = Value::from(secret).to_string();
        let json = &quoted[1..quoted.len() - 1];
        let ascii = json.encode_utf16().map(|unit| match u8::try_from(unit) {
            Ok(byte) if byte.is_ascii() => char::from(byte).to_string(),
            _ => format!("\\u{unit:04x}"),
        });
        let ascii: String = ascii.collect();
        let html = secret.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;");
        let in_url = utf8_percent_encode(secret, NON_ALPHANUMERIC).to_string();
        let unreserved = [("%2D", "-"), ("%2E", "."), ("%5F", "_"), ("%7E", "~")];
        self.0.extend([
            secret.to_owned(),
            secret.trim().to_owned(),
            json.to_owned(),
            ascii.replace('/', "\\/"),
            ascii,
            html.replace('\'', "&#39;"),
            html.replace('\'', "&#x27;"),
            html,
            unreserved.iter().fold(in_url.clone(), |text, (code, letter)| text.replace(code, letter)),
            in_url,
            url::form_urlencoded::byte_serialize(secret.as_bytes()).collect(),
            STANDARD_NO_PAD.encode(secret),
            URL_SAFE_NO_PAD.encode(secret),
        ]);
        self.0.retain(|spelling| !spelling.is_empty());
        // The longest first, so that a secret inside another leaves nothing of the other.
        self.0.sort_by(|one, other| other.len().cmp(&one.len()).then_with(|| one.cmp(other)));
        self.0.dedup();
    }

    /// Whether a header or an environment variable with this name holds a credential.
    pub fn is_credential(name: &str) -> bool {
        let names_a_credential =
            |word: &str| CREDENTIALS.iter().any(|part| word.contains(part)) && !LOOK_ALIKES.contains(&word);
        name.to_lowercase().split(['-', '_']).any(names_a_credential)
    }

    /// Hides the values of those headers or environment variables that are credentials, going by their names.
    pub fn hide_credentials(&mut self, settings: &[(String, String)]) {
        for (name, value) in settings {
            // A server may quote the secret without the "Bearer" before it.
            let secret = value.split_whitespace().last().unwrap_or_default();
            if secret.len() >= SHORTEST_CREDENTIAL && Self::is_credential(name) {
                self.hide(value);
                self.hide(secret);
            }
        }
    }

    /// `text` with no secret in it.
    pub fn text(&self, text: String) -> String {
        let hide =
            |text: String, secret: &String| if text.contains(secret) { text.replace(secret, HIDDEN) } else { text };
        self.0.iter().fold(text, hide)
    }

    /// `value` with no secret in its texts, numbers or keys.
    pub fn value(&self, value: Value) -> Value {
        match value {
            _ if self.0.is_empty() => value,
            Value::String(text) => self.text(text).into(),
            Value::Number(number) if self.0.contains(&number.to_string()) => HIDDEN.into(),
            Value::Array(items) => items.into_iter().map(|item| self.value(item)).collect(),
            Value::Object(members) => {
                members.into_iter().map(|(key, member)| (self.text(key), self.value(member))).collect()
            }
            other => other,
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_setting_is_hidden_if_its_name_says_that_it_is_a_credential() {
        let is_hidden = |name: &str| {
            let mut scrubber = Scrubber::default();
            scrubber.hide_credentials(&[(name.to_owned(), "Ada Lovelace".to_owned())]);
            scrubber.text("by Lovelace".into()) == "by [hidden]"
        };
        assert_eq!(["Authorization", "X-Auth", "X-Api-Key-V2", "GITHUB_TOKEN", "PGPASSWORD"].map(is_hidden), [true; 5]);
        assert_eq!(["X-Author", "GIT_AUTHOR_NAME", "X-Keywords", "Accept"].map(is_hidden), [false; 4]);
    }

    #[test]
    fn a_secret_is_hidden_however_a_backend_spells_it() {
        let mut secrets = Secrets::default();
        secrets.add("key", "s3/c é\"t".into());
        secrets.add("pin", 4711.into());
        let echoed = json!({"s3/c é\"t": ["is s3%2Fc%20%C3%A9%22t", "s3%2Fc+%C3%A9%22t", r#"s3\/c \u00e9\"t"#, "s3/c é&quot;t", "czMvYyDDqSJ0", 4711, 47]});
        assert_eq!(
            secrets.scrubber().value(echoed),
            json!({HIDDEN: ["is [hidden]", HIDDEN, HIDDEN, HIDDEN, HIDDEN, HIDDEN, 47]})
        );
    }
}
