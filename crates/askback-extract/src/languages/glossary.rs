//! One language's words, each with the English that the parsers know it by.
//!
//! A glossary is a text file with lines such as `tomorrow = demain, dmn`. A `?` marks a phrase that has that meaning only
//! where a number or a date is expected, as "un" does. A `*` stands for any ending.
//! Accents count, but a word that is typed without them is found too.

use std::collections::{HashMap, HashSet};

use askback_core::language::Language;
use askback_core::vocabulary::{with_umlauts_spelled_out, without_accents};

/// No phrase has more words.
pub const MOST_WORDS: usize = 6;

#[derive(Default)]
pub struct Glossary {
    anywhere: HashMap<String, &'static str>,
    where_expected: HashMap<String, &'static str>,
    /// The starts of words that may have any ending.
    stems: Vec<(String, &'static str)>,
    /// Each word of each phrase.
    words: HashSet<String>,
}

impl Glossary {
    /// The glossary in `text`, with the months and days of `language`'s catalogue where it lacks them.
    pub fn new(text: &'static str, language: Language) -> Self {
        let lines = text.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(" = "));
        let from_catalogue = dates_in_catalogue(language);
        let mut entries: Vec<_> =
            lines.flat_map(|(english, phrases)| phrases.split(", ").map(move |phrase| (phrase, english))).collect();
        entries.extend(from_catalogue.iter().map(|(phrase, english)| (phrase.as_str(), *english)));
        let mut glossary = Self::default();
        // A word as it is spelled comes before another that is the same without its accents: "si" before "sí".
        for spell in [str::to_owned, without_accents, with_umlauts_spelled_out] {
            for (phrase, english) in &entries {
                if let Some(stem) = phrase.strip_suffix('*') {
                    glossary.stems.push((spell(stem), english));
                    continue;
                }
                let (table, phrase) = match phrase.strip_prefix('?') {
                    Some(phrase) => (&mut glossary.where_expected, phrase),
                    None => (&mut glossary.anywhere, *phrase),
                };
                // A message's words are looked up with a space after each elided one.
                table.entry(spell(phrase.replace('\'', "' ").trim_end())).or_insert(english);
            }
        }
        glossary.words = glossary.anywhere.keys().flat_map(|phrase| phrase.split(' ')).map(str::to_owned).collect();
        glossary
    }

    /// The English for a phrase in lower case.
    pub fn english(&self, phrase: &str, is_expected: bool) -> Option<&'static str> {
        self.where_expected.get(phrase).filter(|_| is_expected).or(self.anywhere.get(phrase)).copied().or_else(|| {
            let stem = self.stems.iter().find(|(stem, _)| phrase.starts_with(stem) && !phrase.contains(' '));
            stem.map(|(_, english)| *english)
        })
    }

    /// Whether any phrase has this word.
    pub fn has(&self, word: &str) -> bool {
        word.starts_with(char::is_alphabetic) && (self.words.contains(word) || self.english(word, false).is_some())
    }
}

/// Each word for a month or a day in a language's catalogue, with its English.
fn dates_in_catalogue(language: Language) -> Vec<(String, &'static str)> {
    const MONTHS: &str = "january february march april may june july august september october november december";
    const WEEKDAYS: &str = "monday tuesday wednesday thursday friday saturday sunday";
    let words = |id| language.words(id).into_iter().map(|word| word.to_lowercase());
    let months = words("months").zip(MONTHS.split(' '));
    let weekdays = words("weekdays").zip(WEEKDAYS.split(' '));
    let today = words("words-today").map(|word| (word, "today"));
    let tomorrow = words("words-tomorrow").map(|word| (word, "tomorrow"));
    months.chain(weekdays).chain(today).chain(tomorrow).collect()
}
