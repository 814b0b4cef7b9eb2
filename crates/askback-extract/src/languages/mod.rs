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

use askback_core::language::Language as Catalogue;

use crate::english::{self, Class};
use crate::tokens::{self, Token, overlap};
pub use foreign::is_foreign;
use glossary::Glossary;
pub use phrasing::{in_plain_english, in_words};

/// A language other than English.
pub struct Language {
    catalogue: Catalogue,
    glossary: Glossary,
    number_words: Option<fn() -> text2num::Language>,
    /// It writes `1.234,50`, and the day before the month.
    has_decimal_comma: bool,
    /// Letters and marks that give it away.
    own_letters: &'static str,
    /// It joins a small word to the next with an apostrophe, as in "l'ordre".
    elides: bool,
    /// A capital marks no name in it.
    pub capitalises_nouns: bool,
}

/// The languages that have a glossary, and so can be told from a message.
static LANGUAGES: LazyLock<[Language; 5]> = LazyLock::new(|| {
    let with_glossary = |code: &str, glossary| Language::new(code.parse().unwrap_or_default(), glossary);
    [
        Language {
            number_words: Some(text2num::Language::german),
            own_letters: "äöüß",
            capitalises_nouns: true,
            ..with_glossary("de", include_str!("glossaries/de.txt"))
        },
        Language {
            number_words: Some(text2num::Language::spanish),
            own_letters: "ñ¿¡áíóú",
            ..with_glossary("es", include_str!("glossaries/es.txt"))
        },
        Language {
            number_words: Some(text2num::Language::french),
            own_letters: "éèêçîôûœ",
            elides: true,
            ..with_glossary("fr", include_str!("glossaries/fr.txt"))
        },
        Language {
            number_words: Some(text2num::Language::italian),
            own_letters: "àèìòù",
            elides: true,
            ..with_glossary("it", include_str!("glossaries/it.txt"))
        },
        Language {
            number_words: Some(text2num::Language::portugese),
            own_letters: "ãõçáêíóú",
            ..with_glossary("pt", include_str!("glossaries/pt.txt"))
        },
    ]
});
/// Words of the glossaries that an English message may well have.
const ALSO_ENGLISH: &str = "bin car case chose come con date den die era fall fin fine finger halt hat hay idea imagine ignore \
    man mars moment nova opinion par pause plus possible pour pro problem question reduce sale sea sin son sub tag ton total \
    van war x n e o j";
/// A language is told from this many words at the start of a message.
const WORDS_LOOKED_AT: usize = 200;

impl Language {
    /// All that `catalogue` and the text of a `glossary` tell of a language.
    fn new(catalogue: Catalogue, glossary: &'static str) -> Self {
        Self {
            catalogue,
            glossary: Glossary::new(glossary, catalogue),
            number_words: None,
            has_decimal_comma: catalogue.has_decimal_comma(),
            own_letters: "",
            elides: false,
            capitalises_nouns: false,
        }
    }

    /// The language of one of askback's catalogues, unless that is English. It need not have a glossary.
    pub fn spoken_as(catalogue: Catalogue) -> Option<&'static Self> {
        static WITHOUT_GLOSSARY: LazyLock<Vec<Language>> = LazyLock::new(|| {
            let lacks_one = |other: &Catalogue| !other.is_english() && Language::all().all(|it| it.catalogue != *other);
            Catalogue::all().filter(lacks_one).map(|other| Language::new(other, "")).collect()
        });
        Self::all().chain(WITHOUT_GLOSSARY.iter()).find(|language| language.catalogue == catalogue)
    }

    /// Every language that has a glossary.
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
        text2num::text2digits(words, &(self.number_words?)()).ok()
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::profile::Role;

    #[test]
    fn a_catalogue_alone_gives_a_language_its_dates_and_its_notation() {
        let german = Language::new("de".parse().unwrap(), "");
        for (typed, english) in
            [("morgen", "tomorrow"), ("Montag", "monday"), ("3. März", "3 march"), ("3.4.2027", "3 april 2027")]
        {
            assert_eq!(in_plain_english(typed, Some(&german), Role::Date), english);
        }
        assert_eq!(in_words(&german.gloss("1.234,50", true)), "1234.50");
    }
}
