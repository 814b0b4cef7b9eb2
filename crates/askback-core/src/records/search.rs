//! Finds records by the words that a person sees in them, in any order, and whatever their capitals and accents.

use super::Cell;
use crate::{language::Language, toolset::Tool, vocabulary::without_accents};

/// Further words of a search are ignored, since each is looked for in every record.
const MOST_WORDS: usize = 12;

/// What someone has typed to find records.
#[derive(Clone, Debug)]
pub struct Search {
    words: Vec<String>,
    /// For some parts of those words, the texts of which a record must hold one, as it is stored, to show that part.
    stored_as: Vec<Vec<String>>,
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

/// Text that a cell of `tool` can show though it is stored in no form: the titles inside rows, and yes and no.
fn added_words(tool: &Tool, language: Language) -> String {
    let schemas = tool.fields.iter().map(|field| field.schema.to_string());
    let yes_and_no = ["web-yes", "web-no"].map(|id| language.text(id));
    fold(&schemas.chain(yes_and_no).collect::<Vec<_>>().join(" "))
}

/// A run of letters and digits is stored as itself, or as the value of an option that has it in its label.
fn ways_to_store(part: &str, tool: &Tool) -> Vec<String> {
    let options = tool.fields.iter().flat_map(|field| &field.options);
    let values =
        options.filter(|option| fold(&option.label).contains(part)).map(|option| fold(&option.value.to_string()));
    values.chain([part.to_owned()]).collect()
}

impl Search {
    /// A search among the records of `tool`, as they read in `language`.
    pub fn new(typed: &str, tool: &Tool, language: Language) -> Self {
        let words: Vec<_> = typed.split_whitespace().take(MOST_WORDS).map(fold).collect();
        let added = added_words(tool, language);
        let parts = words.iter().flat_map(|word| word.split(|letter: char| !letter.is_alphanumeric()));
        let stored_as = parts.filter(|part| !added.contains(part)).map(|part| ways_to_store(part, tool)).collect();
        Self { words, stored_as }
    }

    /// Whether it finds every record.
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// A quick first look at a record's `stored` text, which rules most records out before they are parsed.
    pub fn may_find(&self, stored: &str) -> bool {
        if self.stored_as.is_empty() {
            return true;
        }
        let stored = fold(stored);
        self.stored_as.iter().all(|ways| ways.iter().any(|way| stored.contains(way)))
    }

    /// Whether each word is in one of a record's `cells`, or in the name of the user who saved it.
    pub fn finds<'a>(&self, cells: impl Iterator<Item = &'a Cell>, saved_by: &'a str) -> bool {
        let lines = cells.flat_map(|cell| &cell.lines).map(String::as_str);
        let shown = fold(&lines.chain([saved_by]).collect::<Vec<_>>().join("\n"));
        self.words.iter().all(|word| shown.contains(word))
    }
}
