//! Small operations on words: capitals and suggestions.

use std::ops::Range;

/// A message is looked through for this many words.
const MOST_WORDS: usize = 400;
/// Nobody mistypes a longer word, and comparing costs the square of its length.
const MAX_SUGGESTED_BYTES: usize = 128;

/// `text` as it reads inside a sentence. "Vendor Name" loses both capitals, and "URL" keeps its own.
pub(crate) fn lower_first(text: &str) -> String {
    let is_capitalised =
        |word: &str| word.starts_with(char::is_uppercase) && !word.chars().skip(1).any(char::is_uppercase);
    let is_title = text.split(' ').all(|word| word.starts_with(char::is_uppercase));
    let words = text.split(' ').enumerate().map(|(at, word)| {
        if (at == 0 || is_title) && is_capitalised(word) { word.to_lowercase() } else { word.to_owned() }
    });
    words.collect::<Vec<_>>().join(" ")
}

/// `text` as it reads at the start of a sentence.
pub(crate) fn upper_first(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

/// "Vendor name" from `vendor_name`, `vendorName` or `vendor.name`.
pub(crate) fn title_from(name: &str) -> String {
    let letters: Vec<char> = name.chars().collect();
    let mut spaced = String::with_capacity(name.len() + 2);
    for (at, &letter) in letters.iter().enumerate() {
        let starts_word = letter.is_uppercase() && at > 0 && letters[at - 1].is_lowercase();
        if starts_word {
            spaced.push(' ');
        }
        match letter {
            '_' | '-' | '.' => spaced.push(' '),
            _ if spaced.is_empty() => spaced.extend(letter.to_uppercase()),
            _ if starts_word && letters.get(at + 1).is_some_and(|next| next.is_lowercase()) => {
                spaced.extend(letter.to_lowercase());
            }
            _ => spaced.push(letter),
        }
    }
    let spelt =
        |word: &str| if is_one_of(&word.to_lowercase(), INITIALISMS) { word.to_uppercase() } else { word.into() };
    spaced.split_whitespace().map(spelt).collect::<Vec<_>>().join(" ")
}

/// Written in capitals in a title. None of them is also an ordinary word.
const INITIALISMS: &str = "api csv dns html http iban ip json mfa otp pdf sku sms sql ssh ssl tls totp uri url";

/// The one of `known` that `word` is most likely a slip for. Case, `_` and `-` don't count.
pub(crate) fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let plain = |word: &str| word.to_lowercase().replace(['_', '-'], "");
    let word = Some(plain(word)).filter(|word| word.len() <= MAX_SUGGESTED_BYTES)?;
    let distance = |other: &'a str| {
        let plain = plain(other);
        let edits = strsim::osa_distance(&word, &plain);
        let is_short_for = word.len().min(plain.len()) >= 3 && (plain.starts_with(&word) || word.starts_with(&plain));
        (edits <= (word.len() / 3).max(1) || is_short_for).then_some((edits, other))
    };
    known.into_iter().filter_map(distance).min_by_key(|(edits, _)| *edits).map(|(_, other)| other)
}

/// The hint for a `word` that is probably a slip for one of `known`.
pub(crate) fn did_you_mean<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    nearest(word, known).map(|other| format!("did you mean `{other}`?"))
}

/// Words in backquotes, with commas between.
pub(crate) fn quoted<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    words.into_iter().map(|word| format!("`{word}`")).collect::<Vec<_>>().join(", ")
}

/// The words of `text` in lower case, with their apostrophes.
pub(crate) fn words_of(text: &str) -> Vec<String> {
    let text = text.to_lowercase().replace('\u{2019}', "'");
    let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '\'');
    words.map(|word| word.trim_matches('\'')).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// Whether `word` is among `words`, which are separated by spaces.
pub(crate) fn is_one_of(word: &str, words: &str) -> bool {
    words.split_whitespace().any(|other| other == word)
}

/// A word in lower case, and its bytes.
pub(crate) type Word = (String, Range<usize>);

/// The first few hundred words of `text`.
pub(crate) fn words_with_places(text: &str) -> Vec<Word> {
    let is_apart = |letter: char| !letter.is_alphanumeric() && !"'\u{2019}@-_".contains(letter);
    let mut start = 0;
    let word = |piece: &str| {
        let word = piece.trim_end_matches(is_apart);
        let bytes = start..start + word.len();
        start += piece.len();
        (!word.is_empty()).then(|| (word.to_lowercase().replace('\u{2019}', "'"), bytes))
    };
    text.split_inclusive(is_apart).filter_map(word).take(MOST_WORDS).collect()
}

/// An English noun in the singular.
pub(crate) fn singular(word: &str) -> String {
    let word = word.strip_suffix("'s").unwrap_or(word);
    let after_hiss =
        word.strip_suffix("es").filter(|stem| ["ss", "x", "ch", "sh"].iter().any(|end| stem.ends_with(end)));
    let plain = word.strip_suffix('s').filter(|stem| stem.len() > 1 && !stem.ends_with(['s', 'u', 'i']));
    match word.strip_suffix("ies") {
        Some(stem) if stem.len() > 1 => format!("{stem}y"),
        _ => after_hiss.or(plain).unwrap_or(word).to_owned(),
    }
}
