//! The words of the web pages. The server hands them over, so that a new language needs no new bundle.

use askback_core::language::Language;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::json;

/// The ids of the messages that the pages use start with this.
const PREFIX: &str = "web-";

/// The web pages' messages in one language.
#[derive(Serialize, JsonSchema)]
pub struct WebMessages {
    /// The language's code, such as `de`.
    language: &'static str,
    /// The messages, as Fluent text. English stands in for any that the language lacks.
    fluent: String,
}

impl WebMessages {
    pub fn of(language: Language) -> Self {
        Self { language: language.code(), fluent: merged(language.catalogue(), Language::ENGLISH.catalogue()) }
    }
}

/// Puts a built page into `language`, by filling the places that its HTML leaves for that.
pub(super) fn page_in(language: Language, html: &str) -> String {
    // With no `<` in it, a message can't end the element that holds it.
    let messages = json!(WebMessages::of(language)).to_string().replace('<', "\\u003c");
    let needs_script = language.text("web-needs-javascript").replace('&', "&amp;").replace('<', "&lt;");
    html.replacen("{{language}}", language.code(), 1).replacen("{{needs-javascript}}", &needs_script, 1).replacen(
        "{{messages}}",
        &messages,
        1,
    )
}

/// The pages' messages in the catalogue `own`, and those of `fallback` that it lacks.
fn merged(own: &str, fallback: &str) -> String {
    let mut messages = web_messages(own);
    for (id, text) in web_messages(fallback) {
        if !messages.iter().any(|(known, _)| *known == id) {
            messages.push((id, text));
        }
    }
    messages.into_iter().map(|(_, text)| text).collect()
}

/// The id and the whole text of each of the pages' messages in a catalogue.
fn web_messages(catalogue: &str) -> Vec<(&str, String)> {
    let mut messages: Vec<(&str, String)> = Vec::new();
    for line in catalogue.lines().filter(|line| !line.starts_with('#')) {
        // A message starts with its id, in the first column, and runs until the next one does.
        if line.starts_with(|first: char| first.is_ascii_alphabetic() || first == '-') {
            messages.push((line.split([' ', '=']).next().unwrap_or_default(), String::new()));
        }
        if let Some((_, text)) = messages.last_mut() {
            text.push_str(line);
            text.push('\n');
        }
    }
    messages.retain(|(id, _)| id.starts_with(PREFIX));
    messages
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn english_stands_in_for_a_missing_message() {
        assert_eq!(merged("web-yes = Ja", "web-yes = Yes\nweb-no = No"), "web-yes = Ja\nweb-no = No\n");
    }

    #[test]
    fn only_the_pages_messages_are_handed_over_each_with_all_its_lines() {
        let plural = "web-rows = { $count ->\n    [one] One row\n   *[other] Rows\n}\n";
        let catalogue = format!("before = A\n    and more\n# A comment\n{plural}after = B\n");
        assert_eq!(merged(&catalogue, ""), plural);
    }
}
