//! Finds a quote in a text. Capitals, the amount of space and the style of quotation marks don't count.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

/// The most places at which one quote is tried.
const MOST_PLACES: usize = 16;
/// Between letters or digits, these make one word of them: `12,500`, `BP-26`, `ann@example.com`.
const JOINERS: [char; 6] = ['.', ',', '-', '_', '@', ':'];

/// A text that quotes are looked for in.
pub struct Searchable<'a> {
    text: &'a str,
    folded: String,
    /// For each byte of `folded`, and for its end, the place in `text`.
    places: Vec<usize>,
}

impl<'a> Searchable<'a> {
    pub fn new(text: &'a str) -> Self {
        let (mut folded, mut places) = (String::new(), Vec::new());
        for (place, letter) in text.char_indices() {
            match letter {
                _ if letter.is_whitespace() && folded.ends_with(' ') => {}
                _ if letter.is_whitespace() => folded.push(' '),
                '‘' | '’' => folded.push('\''),
                '“' | '”' | '„' => folded.push('"'),
                _ => folded.extend(letter.to_lowercase().nfd()),
            }
            places.resize(folded.len(), place);
        }
        places.push(text.len());
        Self { text, folded, places }
    }

    /// The places where `quote` stands, even as part of a word.
    pub fn places_of(&self, quote: &str) -> Vec<Range<usize>> {
        self.matches(quote).take(MOST_PLACES).collect()
    }

    /// The places where `words` stand whole: 500 is not in "12,500", nor "ann" in "ann@example.com".
    pub fn places_of_words(&self, words: &str) -> Vec<Range<usize>> {
        let is_whole = |bytes: &Range<usize>| {
            let (before, inside, after) =
                (&self.text[..bytes.start], &self.text[bytes.clone()], &self.text[bytes.end..]);
            !runs_on(inside.chars().next(), before.chars().rev()) && !runs_on(inside.chars().next_back(), after.chars())
        };
        self.matches(words).filter(is_whole).take(MOST_PLACES).collect()
    }

    fn matches(&self, quote: &str) -> impl Iterator<Item = Range<usize>> {
        let quote = Searchable::new(quote.trim()).folded;
        let mut from = 0;
        let starts = std::iter::from_fn(move || {
            let start = from + self.folded[from..].find(&quote).filter(|_| !quote.is_empty())?;
            from = start + quote.len();
            Some(start..from)
        });
        // A match may end between a letter and its accent.
        let ends_a_letter = |found: &Range<usize>| self.places[found.end] != self.places[found.end - 1];
        starts.filter(ends_a_letter).map(|found| self.places[found.start]..self.places[found.end])
    }
}

/// Whether the word that has `edge` as its outermost letter goes on into `beyond`.
fn runs_on(edge: Option<char>, mut beyond: impl Iterator<Item = char>) -> bool {
    let Some(edge) = edge.filter(|edge| edge.is_alphanumeric()) else { return false };
    match beyond.next() {
        // People leave out the space after a comma or a colon, so those join only digits.
        Some(',' | ':') => edge.is_numeric() && beyond.next().is_some_and(char::is_numeric),
        Some(next) if JOINERS.contains(&next) => beyond.next().is_some_and(char::is_alphanumeric),
        next => next.is_some_and(char::is_alphanumeric),
    }
}
