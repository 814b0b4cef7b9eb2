//! Recognises yes, no, cancel and the like in a language other than English, from its catalogue's `words-` lists.
//!
//! A message counts only if all of it is on those lists. "Ja, aber 500" has more to say, so it is no yes.

use std::{collections::HashMap, sync::LazyLock};

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use crate::{language::Language, text::words_of};

/// Something that users say in a few fixed words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum StockPhrase {
    /// "Ja", "d'accord".
    Yes,
    /// "Nein", "pas du tout".
    No,
    /// "Abbrechen".
    Cancel,
    /// "Überspringen".
    Skip,
    /// "Keine Ahnung".
    DontKnow,
    /// "Warum?", "¿qué pongo aquí?".
    Why,
    /// "Hilfe".
    Help,
    /// "Rückgängig".
    Undo,
    /// "Weitermachen", which takes up an offer to go back to a request.
    GoBack,
    /// "Guten Tag".
    Greeting,
    /// "Danke".
    Thanks,
    /// Several of these that don't go together, as in "sí, no".
    Mixed,
}

/// Each list's id, and what its entries say. Padding says nothing.
const LISTS: [(&str, Option<StockPhrase>); 12] = [
    ("words-yes", Some(StockPhrase::Yes)),
    ("words-no", Some(StockPhrase::No)),
    ("words-cancel", Some(StockPhrase::Cancel)),
    ("words-skip", Some(StockPhrase::Skip)),
    ("words-dont-know", Some(StockPhrase::DontKnow)),
    ("words-why", Some(StockPhrase::Why)),
    ("words-help", Some(StockPhrase::Help)),
    ("words-undo", Some(StockPhrase::Undo)),
    ("words-go-back", Some(StockPhrase::GoBack)),
    ("words-greeting", Some(StockPhrase::Greeting)),
    ("words-thanks", Some(StockPhrase::Thanks)),
    ("words-padding", None),
];
/// No message of stock phrases has more bytes.
const LONGEST: usize = 200;
/// The marks that end a clause.
const BREAKS: [char; 8] = [',', '.', ';', '!', '?', '¡', '¿', '\n'];
/// The marks that may be inside a phrase. Any other, such as a quotation mark or 👎, may change what is meant.
const INNER_MARKS: [char; 3] = ['\'', '\u{2019}', '-'];

/// One entry of a list, in one of the ways that it may be typed.
struct Entry {
    words: Vec<String>,
    says: Option<StockPhrase>,
    /// It is from the language's own lists, and not from the English ones.
    is_own: bool,
}

impl StockPhrase {
    /// What all of `text` says to someone who speaks `language`. English alone is left to the English reader.
    ///
    /// Where that language is English, another's plain word for yes, no or cancel counts if it is the whole message.
    pub fn of(text: &str, language: Language) -> Option<Self> {
        let is_plain = |letter: char| {
            letter.is_alphabetic()
                || letter.is_whitespace()
                || BREAKS.contains(&letter)
                || INNER_MARKS.contains(&letter)
        };
        if text.len() > LONGEST || !text.nfc().all(is_plain) {
            return None;
        }
        let said = if language.is_english() { Self::of_foreign_word(text) } else { Self::of_clauses(text, language) }?;
        // "Ja?" asks, and agrees to nothing.
        Some(if said == Self::Yes && text.contains(['?', '¿']) { Self::Mixed } else { said })
    }

    fn of_foreign_word(text: &str) -> Option<Self> {
        let said = plain_words(text);
        let lists = [("words-yes", Self::Yes), ("words-no", Self::No), ("words-cancel", Self::Cancel)];
        let is_first_of = |language: Language, id| language.words(id).first().is_some_and(|it| plain_words(it) == said);
        let is_foreign =
            |id| !is_first_of(Language::ENGLISH, id) && Language::all().any(|other| is_first_of(other, id));
        lists.into_iter().find(|(id, _)| said.len() == 1 && is_foreign(id)).map(|(_, phrase)| phrase)
    }

    fn of_clauses(text: &str, language: Language) -> Option<Self> {
        let clauses: Vec<_> = text.split(BREAKS).map(|clause| entries_in(clause, language)).collect::<Option<_>>()?;
        if !clauses.iter().flatten().any(|entry| entry.is_own) {
            return None;
        }
        let said = distinct(clauses.iter().flatten().copied());
        // With no comma, the Spanish "no cancelar" means "don't cancel".
        let has_one_in_each_clause = clauses.iter().all(|clause| distinct(clause.iter().copied()).len() <= 1);
        Some(match said[..] {
            [] => return None,
            [only] => only,
            [Self::Yes, Self::GoBack] => Self::GoBack,
            [Self::Yes | Self::No, Self::Cancel] if has_one_in_each_clause => Self::Cancel,
            [Self::No, other @ (Self::Skip | Self::DontKnow)] if has_one_in_each_clause => other,
            _ => Self::Mixed,
        })
    }
}

/// What `entries` say, in the order of the enum. A greeting or thanks counts only where nothing else is said.
fn distinct<'a>(entries: impl Iterator<Item = &'a Entry>) -> Vec<StockPhrase> {
    let mut said: Vec<_> = entries.filter_map(|entry| entry.says).collect();
    said.sort();
    said.dedup();
    let is_courtesy = |phrase: &StockPhrase| matches!(phrase, StockPhrase::Greeting | StockPhrase::Thanks);
    said.truncate(said.iter().filter(|phrase| !is_courtesy(phrase)).count().max(1));
    said
}

/// Whether `text` opens with a yes or a no that is not English, and goes on to say more: "oui, mais 500".
pub(crate) fn has_rider(text: &str, language: Language) -> bool {
    let opening: String = text.chars().take(LONGEST).collect();
    let is_answer = |phrase: Option<StockPhrase>| matches!(phrase, Some(StockPhrase::Yes | StockPhrase::No));
    let opens_with_answer = if language.is_english() {
        // With no comma after it, "Sim" or "Non" may open a name.
        opening.split(BREAKS).next().is_some_and(|clause| is_answer(StockPhrase::of(clause, language)))
    } else {
        entry_at_start(&plain_words(&opening), language).is_some_and(|entry| entry.is_own && is_answer(entry.says))
    };
    opens_with_answer && StockPhrase::of(text, language).is_none()
}

/// The topic of a message such as "Hilfe zu vendor".
pub(crate) fn help_topic(text: &str, language: Language) -> Option<String> {
    let mut said = if text.len() <= LONGEST && !language.is_english() { plain_words(text) } else { return None };
    let topic = said.pop()?;
    language.words("words-help-with").iter().any(|opening| plain_words(opening) == said).then_some(topic)
}

/// The entries that a clause is made of. None if it has any other word.
fn entries_in(clause: &str, language: Language) -> Option<Vec<&'static Entry>> {
    let words = plain_words(clause);
    let (mut entries, mut rest) = (Vec::new(), &words[..]);
    while !rest.is_empty() {
        let entry = entry_at_start(rest, language)?;
        rest = &rest[entry.words.len()..];
        entries.push(entry);
    }
    Some(entries)
}

/// The longest entry that `words` open with. Of two that are the same, it is the language's own.
fn entry_at_start(words: &[String], language: Language) -> Option<&'static Entry> {
    static ENTRIES: LazyLock<HashMap<Language, Vec<Entry>>> = LazyLock::new(|| {
        let with_english = |own| entries_of(own, true).into_iter().chain(entries_of(Language::ENGLISH, false));
        Language::all().map(|language| (language, with_english(language).collect())).collect()
    });
    let fitting = ENTRIES.get(&language)?.iter().filter(|entry| words.starts_with(&entry.words));
    fitting.max_by_key(|entry| (entry.words.len(), entry.is_own))
}

fn entries_of(language: Language, is_own: bool) -> Vec<Entry> {
    let mut entries = Vec::new();
    for (id, says) in LISTS {
        for phrase in language.words(id) {
            let spellings = [plain_words(&phrase), plain_words(&with_umlauts_spelled_out(&phrase))];
            let spellings = spellings.into_iter().filter(|words| !words.is_empty());
            entries.extend(spellings.map(|words| Entry { words, says, is_own }));
        }
    }
    entries
}

fn plain_words(text: &str) -> Vec<String> {
    words_of(&without_accents(text))
}

/// `text` as it is typed on a keyboard that has no accents.
pub fn without_accents(text: &str) -> String {
    text.replace('ß', "ss").nfd().filter(|letter| !is_combining_mark(*letter)).collect()
}

/// `text` as German is typed on such a keyboard: "ueberspringen".
pub fn with_umlauts_spelled_out(text: &str) -> String {
    text.replace('ä', "ae").replace('ö', "oe").replace('ü', "ue").replace('ß', "ss")
}
