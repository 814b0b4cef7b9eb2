//! Finds records by the words that a person sees in them, in any order, and whatever their capitals and accents.

use super::Cell;
use crate::{language::Language, toolset::Tool, vocabulary::without_accents};

/// Further words of a search are ignored, since each is looked for in every record.
const MOST_WORDS: usize = 12;

/// What someone has typed to find records.
#[derive(Clone, Debug)]
pub struct Search {
    words: Vec<String>,
    /// Runs of letters and digits that a record must hold as it is stored, since nothing else could put them in a cell.
    stored_parts: Vec<String>,
}

/// `text` in lower case and without accents. Most of a record is ASCII, which is far quicker to copy than to normalise.
fn fold(text: &str) -> String {
    let (mut folded, mut rest) = (String::with_capacity(text.len()), text);
    while let Some(start) = rest.bytes().position(|byte| !byte.is_ascii()) {
        let (ascii, others) = rest.split_at(start);
        let end = others.bytes().position(|byte| byte.is_ascii()).unwrap_or(others.len());
        folded.push_str(ascii);
        // Greek has a second sigma for the end of a word, and a search may be for part of one.
        folded.push_str(&without_accents(&others[..end].to_lowercase()).replace('ς', "σ"));
        rest = &others[end..];
    }
    folded.push_str(rest);
    folded.make_ascii_lowercase();
    folded
}

/// All that a cell of `tool` can show that is not stored in the record: labels, titles, yes and no.
fn added_words(tool: &Tool, language: Language) -> String {
    let labels = tool.fields.iter().flat_map(|field| &field.options).map(|option| option.label.clone());
    let schemas = tool.fields.iter().map(|field| field.schema.to_string());
    let yes_and_no = ["web-yes", "web-no"].map(|id| language.text(id));
    fold(&labels.chain(schemas).chain(yes_and_no).collect::<Vec<_>>().join(" "))
}

impl Search {
    /// A search among the records of `tool`, as they read in `language`.
    pub fn new(typed: &str, tool: &Tool, language: Language) -> Self {
        let words: Vec<_> = typed.split_whitespace().take(MOST_WORDS).map(fold).collect();
        let added = added_words(tool, language);
        let parts = words.iter().flat_map(|word| word.split(|letter: char| !letter.is_alphanumeric()));
        let stored_parts = parts.filter(|part| !added.contains(part)).map(str::to_owned).collect();
        Self { words, stored_parts }
    }

    /// Whether it finds every record.
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// A quick first look at a record's `stored` text, which rules most records out before they are parsed.
    pub fn may_find(&self, stored: &str) -> bool {
        if self.stored_parts.is_empty() {
            return true;
        }
        let stored = fold(stored);
        self.stored_parts.iter().all(|part| stored.contains(part))
    }

    /// Whether each word is in one of a record's `cells`, or in the name of the user who saved it.
    pub fn finds<'a>(&self, cells: impl Iterator<Item = &'a Cell>, saved_by: &'a str) -> bool {
        let lines = cells.flat_map(|cell| &cell.lines).map(String::as_str);
        let shown = fold(&lines.chain([saved_by]).collect::<Vec<_>>().join("\n"));
        self.words.iter().all(|word| shown.contains(word))
    }
}
