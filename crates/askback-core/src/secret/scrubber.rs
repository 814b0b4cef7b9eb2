//! Takes secrets out of what a backend gives back.

use std::ops::Range;

use serde_json::{Number, Value};

use super::{Blanker, HIDDEN, blanking::SHORTEST_KEY, escapes, spellings::Spellings};

/// A header or a variable whose name holds one of these is a credential.
const CREDENTIALS: [&str; 6] = ["auth", "cookie", "key", "password", "secret", "token"];
/// Words that hold one only by chance.
const LOOK_ALIKES: [&str; 5] = ["author", "authors", "authority", "keyword", "keywords"];
/// A shorter value is more likely an ordinary word, and hiding it would spoil results.
const SHORTEST_CREDENTIAL: usize = 8;

/// Hides each echo of some secrets, however it is spelled.
///
/// A long secret is hidden wherever it stands. A short one is hidden only where it stands alone: to mark the `202` in
/// `2027-01-02` would spoil the date and give the secret away. The work is linear in the size of what is scrubbed.
#[derive(Clone, Default)]
pub struct Scrubber {
    secrets: Vec<Spellings>,
    /// The secrets that are long enough to look for in a file.
    keys: Vec<String>,
    /// The secrets that a backend could return as numbers, as it might return 42 for the PIN `0042`.
    numbers: Vec<f64>,
    /// A secret has a letter that starts an escape, such as the `%` of `p%41`.
    looks_escaped: bool,
}

impl Scrubber {
    /// Hides `secret`, in either case of letters and as a URL, JSON, HTML, hex or Base64 would spell it.
    pub fn hide(&mut self, secret: &str) {
        let secret = secret.trim();
        if !secret.is_empty() {
            self.secrets.push(Spellings::of(secret));
            self.keys.extend((secret.len() >= SHORTEST_KEY).then(|| secret.to_owned()));
            self.looks_escaped |= secret.contains(escapes::MARKS);
            self.numbers.extend(secret.parse::<f64>().ok().filter(|_| !secret.contains(char::is_alphabetic)));
        }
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
                self.hide(secret);
                if value != secret {
                    self.hide(value);
                }
            }
        }
    }

    /// `text` with no secret in it.
    pub fn text(&self, text: String) -> String {
        let mut echoes = self.echoes(&text, escapes::MAX_LAYERS);
        if echoes.is_empty() {
            return text;
        }
        echoes.sort_by_key(|echo| echo.start);
        let mut scrubbed = String::new();
        let mut done = 0;
        for echo in echoes {
            // Echoes that overlap get one mark.
            if echo.start >= done {
                scrubbed.push_str(&text[done..echo.start]);
                scrubbed.push_str(HIDDEN);
            }
            done = done.max(echo.end);
        }
        scrubbed + &text[done..]
    }

    /// `value` with no secret in its texts, numbers or keys.
    pub fn value(&self, value: Value) -> Value {
        match value {
            _ if self.secrets.is_empty() => value,
            Value::String(text) => self.text(text).into(),
            Value::Number(number) if self.is_echo(&number) => HIDDEN.into(),
            Value::Array(items) => items.into_iter().map(|item| self.value(item)).collect(),
            Value::Object(members) => {
                members.into_iter().map(|(key, member)| (self.text(key), self.value(member))).collect()
            }
            other => other,
        }
    }

    /// Takes the longer secrets out of one file.
    pub fn blanker(&self) -> Blanker {
        Blanker::new(self.keys.clone())
    }

    fn is_echo(&self, number: &Number) -> bool {
        if self.numbers.is_empty() {
            return false;
        }
        let digits = number.to_string();
        number.as_f64().is_some_and(|number| self.numbers.contains(&number))
            || self.secrets.iter().any(|secret| secret.is_long_and_within(&digits))
    }

    /// Where secrets are in `text`, as it is or with up to `layers` of escapes undone.
    fn echoes(&self, text: &str, layers: usize) -> Vec<Range<usize>> {
        let candidates: Vec<_> = self.secrets.iter().filter(|secret| secret.could_be_in(text)).collect();
        if candidates.is_empty() {
            return Vec::new();
        }
        let mut echoes: Vec<_> = candidates.iter().flat_map(|secret| secret.find_in(text)).collect();
        if layers == 0 {
            return echoes;
        }
        // To undo all kinds of escape at once is quicker, but would also undo what in a secret only looks like one.
        let kinds_at_once = if self.looks_escaped { 1 } else { escapes::MARKS.len() };
        for marks in escapes::MARKS.chunks(kinds_at_once) {
            if let Some(unescaped) = escapes::undo(text, marks) {
                echoes.extend(escapes::ranges_in_escaped(text, marks, self.echoes(&unescaped, layers - 1)));
            }
        }
        echoes
    }
}
