//! The catalogues, and the stock phrases that are recognised from them.

use std::collections::{BTreeMap, BTreeSet};

use askback_core::{language::Language, vocabulary::StockPhrase};

fn said(code: &str, text: &str) -> Option<StockPhrase> {
    StockPhrase::of(text, code.parse().unwrap())
}

/// The variables of each message in a catalogue, by its id.
fn variables(language: Language) -> BTreeMap<&'static str, BTreeSet<&'static str>> {
    let (mut messages, mut id) = (BTreeMap::<_, BTreeSet<_>>::new(), "");
    for line in language.catalogue().lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        if !line.starts_with(' ') {
            id = line.split(' ').next().unwrap();
            assert!(!messages.contains_key(id), "{language}.ftl has `{id}` twice");
        }
        let names = line.split('$').skip(1).filter_map(|rest| rest.split([' ', '}']).next());
        // A language need not have plural forms where English has them.
        messages.entry(id).or_default().extend(names.filter(|_| !line.ends_with("->")));
    }
    messages
}

#[test]
fn every_catalogue_parses() {
    for language in Language::all() {
        if let Err((_, errors)) = fluent_bundle::FluentResource::try_new(language.catalogue().to_owned()) {
            panic!("{language}.ftl: {errors:?}");
        }
    }
}

#[test]
fn every_catalogue_has_exactly_the_ids_and_variables_of_english() {
    let english = variables(Language::ENGLISH);
    for language in Language::all() {
        let own = variables(language);
        let differing: BTreeSet<_> =
            english.keys().chain(own.keys()).filter(|id| own.get(*id) != english.get(*id)).collect();
        assert!(differing.is_empty(), "{language}.ftl differs from en.ftl in {differing:?}");
    }
}

#[test]
fn every_listed_phrase_says_what_its_list_does() {
    let lists = [
        ("words-yes", StockPhrase::Yes),
        ("words-no", StockPhrase::No),
        ("words-cancel", StockPhrase::Cancel),
        ("words-skip", StockPhrase::Skip),
        ("words-dont-know", StockPhrase::DontKnow),
        ("words-why", StockPhrase::Why),
        ("words-help", StockPhrase::Help),
        ("words-undo", StockPhrase::Undo),
        ("words-go-back", StockPhrase::GoBack),
        ("words-greeting", StockPhrase::Greeting),
        ("words-thanks", StockPhrase::Thanks),
        // The terminal says these for the user.
        ("terminal-yes", StockPhrase::Yes),
        ("terminal-no", StockPhrase::No),
        ("terminal-skip", StockPhrase::Skip),
    ];
    for language in Language::all().filter(|language| !language.is_english()) {
        for (id, meaning) in lists {
            for phrase in language.words(id) {
                assert_eq!(StockPhrase::of(&phrase, language), Some(meaning), "{language}: {phrase}");
            }
        }
    }
}

#[test]
fn every_word_that_a_sentence_tells_the_user_to_say_is_understood() {
    for language in Language::all().filter(|language| !language.is_english()) {
        let marks = language.quoted("|");
        let (opening, closing) = marks.split_once('|').unwrap();
        let sentences =
            language.catalogue().lines().filter(|line| !line.starts_with("web-") && !line.starts_with("page-"));
        let quotations =
            sentences.flat_map(|line| line.split(opening).skip(1)).filter_map(|rest| rest.split(closing).next());
        let words: BTreeSet<_> = quotations.filter(|quotation| !quotation.contains('$')).collect();
        assert!(words.len() >= 5, "{language}: {words:?}");
        for word in words {
            assert!(StockPhrase::of(word, language).is_some(), "{language}: {word}");
        }
    }
}

#[test]
fn capitals_accents_and_courtesies_make_no_difference() {
    for (code, text) in [("de", "JA, bitte!"), ("de", "ok danke"), ("es", "si, gracias"), ("fr", "Oui, c’est ça.")] {
        assert_eq!(said(code, text), Some(StockPhrase::Yes), "{text}");
    }
    assert_eq!(said("de", "bitte ueberspringen"), Some(StockPhrase::Skip));
    assert_eq!(said("pt", "nao, obrigado"), Some(StockPhrase::No));
    assert_eq!(said("fr", "non, annulez s'il vous plaît"), Some(StockPhrase::Cancel));
}

#[test]
fn a_yes_with_anything_more_is_no_yes() {
    for (code, text) in [
        ("de", "ja, aber erst morgen"),
        ("de", "ja 👎"),
        ("de", "ja?"),
        ("de", "ja, nein"),
        ("de", "stimmt nicht"),
        ("fr", "oui mais 500"),
        ("es", "sí, no"),
        ("es", "claro que no"),
        ("es", "si está bien el precio"),
        ("it", "non va bene"),
        ("en", "ja, aber"),
    ] {
        assert_ne!(said(code, text), Some(StockPhrase::Yes), "{text}");
    }
}

#[test]
fn a_denied_cancel_is_no_cancel() {
    assert_eq!(said("es", "no cancelar"), Some(StockPhrase::Mixed));
    assert_eq!(said("de", "nicht abbrechen"), None);
}

#[test]
fn in_english_only_another_languages_plainest_words_count() {
    for yes in ["ja", "Oui.", "sí", "sì", "sim"] {
        assert_eq!(said("en", yes), Some(StockPhrase::Yes), "{yes}");
    }
    assert_eq!(said("en", "nein"), Some(StockPhrase::No));
    assert_eq!(said("en", "annuler"), Some(StockPhrase::Cancel));
    for other in ["Dale", "vale", "halt", "no"] {
        assert_eq!(said("en", other), None, "{other}");
    }
}
