//! The languages besides English whose numbers, dates and denials are understood.
//!
//! None has parsers of its own. A message is glossed into English word by word, and the English parsers read that.

mod foreign;
mod gloss;
mod glossary;
mod notations;
mod phrasing;

use std::ops::Range;
use std::sync::LazyLock;

use crate::english::{self, Class};
use crate::tokens::{self, Token, overlap};
pub use foreign::is_foreign;
use glossary::Glossary;
pub use phrasing::in_plain_english;

/// A language other than English.
pub struct Language {
    glossary: LazyLock<Glossary>,
    number_words: fn() -> text2num::Language,
    /// Letters and marks that give it away.
    own_letters: &'static str,
    /// It joins a small word to the next with an apostrophe, as in "l'ordre".
    elides: bool,
    /// A capital marks no name in it.
    pub capitalises_nouns: bool,
}

macro_rules! glossary {
    ($code:literal) => {
        LazyLock::new(|| Glossary::parse(include_str!(concat!("glossaries/", $code, ".txt"))))
    };
}

static LANGUAGES: [Language; 5] = [
    Language {
        glossary: glossary!("de"),
        number_words: text2num::Language::german,
        own_letters: "äöüß",
        elides: false,
        capitalises_nouns: true,
    },
    Language {
        glossary: glossary!("es"),
        number_words: text2num::Language::spanish,
        own_letters: "ñ¿¡áíóú",
        elides: false,
        capitalises_nouns: false,
    },
    Language {
        glossary: glossary!("fr"),
        number_words: text2num::Language::french,
        own_letters: "éèêçîôûœ",
        elides: true,
        capitalises_nouns: false,
    },
    Language {
        glossary: glossary!("it"),
        number_words: text2num::Language::italian,
        own_letters: "àèìòù",
        elides: true,
        capitalises_nouns: false,
    },
    Language {
        glossary: glossary!("pt"),
        number_words: text2num::Language::portugese,
        own_letters: "ãõçáêíóú",
        elides: false,
        capitalises_nouns: false,
    },
];
/// Words of the glossaries that an English message may well have.
const ALSO_ENGLISH: &str = "bin car case chose come con date den die era fall fin fine finger halt hat hay idea imagine ignore \
    man mars moment nova opinion par pause plus possible pour pro problem question reduce sale sea sin son sub tag ton total \
    van war x n e o j";
/// A language is told from this many words at the start of a message.
const WORDS_LOOKED_AT: usize = 200;

impl Language {
    /// Every language besides English.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        LANGUAGES.iter()
    }

    /// The languages that `text` is likeliest to be in. There are none if it seems to be English, or gives nothing away.
    ///
    /// The bytes in `names` count only if the rest says nothing, since a name or a title may be in any language.
    pub fn of(text: &str, names: &[Range<usize>]) -> Vec<&'static Self> {
        let mut words = tokens::split(text);
        // "LA" and "DE" are names of places.
        let is_code = |word: &Token| word.word.len() == 2 && !text[word.bytes.clone()].contains(char::is_lowercase);
        words.retain(|word| !is_code(word));
        let is_in_name = |word: &Token| names.iter().any(|name| overlap(name, &word.bytes));
        let outside_names = words.iter().filter(|word| !is_in_name(word));
        // A denial or a condition may have been taken into a name.
        let with_reservations =
            words.iter().filter(|word| !is_in_name(word) || (!word.capital && is_foreign(&word.word)));
        Self::likeliest(outside_names).or_else(|| Self::likeliest(with_reservations)).unwrap_or_default()
    }

    /// The languages that `words` speak for most. It is empty for English, and none if they speak for no language.
    fn likeliest<'a>(words: impl Iterator<Item = &'a Token>) -> Option<Vec<&'static Self>> {
        let words: Vec<_> = words.take(WORDS_LOOKED_AT).collect();
        // "In" and "no" speak for neither of two languages that both have them.
        let lead = |language: &Self| -> isize {
            let speaks_for = |word: &Token| match language.has(word) {
                true => isize::from(!is_common_in_english(word) && !may_be_english(word)),
                false => -isize::from(is_common_in_english(word)),
            };
            words.iter().copied().map(speaks_for).sum()
        };
        let leads = LANGUAGES.each_ref().map(lead);
        let most = leads.into_iter().max().unwrap_or(0);
        let likeliest = Self::all().zip(leads).filter(|(_, lead)| *lead == most && most > 0);
        (most != 0).then(|| likeliest.map(|(language, _)| language).collect())
    }

    /// Whether this word speaks for the language.
    fn has(&self, token: &Token) -> bool {
        let word = token.word.as_str();
        let has_own_letter = !token.is_name() && word.contains(|letter| self.own_letters.contains(letter));
        let head = word.split_inclusive('\'').next().filter(|_| self.elides).unwrap_or(word);
        has_own_letter || self.glossary.has(head) || (word.len() > 3 && self.number(word).is_some())
    }

    /// The digits of a number in words.
    fn number(&self, words: &str) -> Option<String> {
        text2num::text2digits(words, &(self.number_words)()).ok()
    }
}

fn may_be_english(token: &Token) -> bool {
    let word = token.word.as_str();
    english::among(word, ALSO_ENGLISH)
        || english::month_of(word).is_some()
        || english::unit_of(word).is_some()
        || english::currency_of(word).is_some()
}

fn is_common_in_english(token: &Token) -> bool {
    // English has "non" only as part of a word.
    let is_a_small_word = !matches!(token.class, Class::Content | Class::Mark) && token.word != "non";
    is_a_small_word || token.is_verb() || token.word == "'s"
}
