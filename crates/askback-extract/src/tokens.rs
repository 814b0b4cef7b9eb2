//! Splits a message into words and marks, keeping addresses, numbers and identifiers whole.

use std::ops::Range;
use std::sync::LazyLock;

use linkify::{LinkFinder, LinkKind};
use regex::Regex;

use crate::english::{self, Class, among};

/// A word or a mark.
#[derive(Clone, Debug)]
pub struct Token {
    pub bytes: Range<usize>,
    /// In lower case, with plain apostrophes.
    pub word: String,
    /// One for each part of a compound such as `auto-renewal`.
    pub stems: Vec<String>,
    pub class: Class,
    /// It has an upper-case letter.
    pub capital: bool,
    pub opens_sentence: bool,
}

/// A run of tokens, by position.
pub type Span = Range<usize>;

/// Whether two spans, of tokens or of bytes, share one.
pub fn overlap(a: &Span, b: &Span) -> bool {
    a.start < b.end && b.start < a.end
}

static PIECE: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?x)
        www\.[^\s<>"“”]*[^\s<>"“”'’.,;:!?)\]]
        | \w[^\s@<>()\[\],;:"=/]{0,63}@[\w-]+(?:\.[\w-]+)*
        | (?:[0-9a-fA-F]{1,4}:){1,6}(?::[0-9a-fA-F]{1,4}){1,6}\b | (?:[0-9a-fA-F]{1,4}:){5,7}[0-9a-fA-F]{1,4}\b
        | [aApP]\.[mM]\b\.?
        | [0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9:.]*[0-9](?:Z|[+-][0-9:]{5})?
        | [0-9]{1,2}(?::[0-9]{2}){1,2}
        | [0-9]{1,3}(?:,[0-9]{3})+(?:\.[0-9]+)?\b
        | (?:[A-Za-z]:[\\/]|~/|\.{1,2}/|\B[/\#@+.-])? \w+(?:[-./\\'’&+]\w+)*(?:\+\+)?
        | \S | \n"#;
    Regex::new(pattern).expect("the pattern is valid")
});

/// The tokens of `text`.
pub fn split(text: &str) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut in_brackets = false;
    for Range { start, end } in pieces(text) {
        let piece = &text[start..end];
        let follows_month = tokens.last().is_some_and(|last| english::month_of(&last.word).is_some());
        let days = piece.split_once('-').filter(|(first, last)| is_range(first, last, follows_month, &text[end..]));
        if let Some((first, _)) = days {
            let dash = start + first.len();
            push_cut(text, start..dash, &mut tokens);
            push(text, dash..dash + 1, &mut tokens);
            push_cut(text, dash + 1..end, &mut tokens);
            continue;
        }
        // In "[100,200]" the comma parts two items.
        in_brackets = piece == "[" || (in_brackets && piece != "]");
        if in_brackets && piece.len() > 1 && piece.bytes().all(|b| b.is_ascii_digit() || b",.".contains(&b)) {
            let mut from = start;
            for (comma, _) in piece.match_indices(',') {
                push(text, from..start + comma, &mut tokens);
                push(text, start + comma..start + comma + 1, &mut tokens);
                from = start + comma + 1;
            }
            push(text, from..end, &mut tokens);
            continue;
        }
        push_cut(text, start..end, &mut tokens);
    }
    if is_shouted(&tokens) {
        tokens.iter_mut().for_each(|token| token.capital = false);
    }
    tokens
}

/// The same, with a word such as the "l'" of "l'ordre" apart from the one that it is joined to.
pub fn split_after_apostrophes(text: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    for whole in split(text) {
        let mut start = whole.bytes.start;
        for part in text[whole.bytes].split_inclusive(['\'', '’']) {
            push(text, start..start + part.len(), &mut tokens);
            start += part.len();
        }
    }
    tokens
}

/// Each link whole, and the words and marks between them.
fn pieces(text: &str) -> Vec<Range<usize>> {
    let words = |gap: Range<usize>| {
        PIECE.find_iter(&text[gap.clone()]).map(move |m| gap.start + m.start()..gap.start + m.end())
    };
    let (mut pieces, mut from) = (Vec::new(), 0);
    for link in LinkFinder::new().kinds(&[LinkKind::Url]).links(text) {
        pieces.extend(words(from..link.start()));
        from = link.start() + link.as_str().trim_end_matches(['”', '’', '»', '.', ',']).len();
        pieces.push(link.start()..from);
    }
    pieces.extend(words(from..text.len()));
    pieces
}

fn push_cut(text: &str, bytes: Range<usize>, tokens: &mut Vec<Token>) {
    let (head, tail) = cuts(&text[bytes.clone()]).unwrap_or((bytes.len(), bytes.len()));
    push(text, bytes.start..bytes.start + head, tokens);
    push(text, bytes.start + tail..bytes.end, tokens);
}

fn push(text: &str, bytes: Range<usize>, tokens: &mut Vec<Token>) {
    if !bytes.is_empty() {
        tokens.push(token(text, bytes, tokens));
    }
}

/// Whether a dash parts two days or two hours, as in "March 3-7", "3rd-7th May" and "3-5pm".
fn is_range(first: &str, last: &str, follows_month: bool, rest: &str) -> bool {
    let suffix = |end: &str| {
        let suffix = end.trim_start_matches(|c: char| c.is_ascii_digit());
        (1..=2).contains(&(end.len() - suffix.len())).then(|| suffix.to_lowercase())
    };
    let (Some(opening), Some(closing)) = (suffix(first), suffix(last)) else { return false };
    let next: String = rest.trim_start_matches(' ').chars().take_while(|c| c.is_alphabetic()).take(12).collect();
    let next = next.to_lowercase();
    let is_day = |suffix: &str| suffix.is_empty() || among(suffix, "st nd rd th");
    let is_days = is_day(&opening) && is_day(&closing) && (follows_month || english::month_of(&next).is_some());
    is_days || among(&closing, "am pm") || (closing.is_empty() && among(&next, "am pm"))
}

/// Whether a request capitalises every word, so that capitals mark no name.
fn is_shouted(tokens: &[Token]) -> bool {
    let words = || tokens.iter().filter(|token| token.word.starts_with(char::is_alphabetic));
    let opens_request = tokens.first().is_some_and(|first| english::verb_of(&first.word).is_some());
    opens_request
        && words().all(|token| token.capital)
        && words().any(|token| among(&token.word, "a an to called named"))
}

/// Where the head of "Dana's", "40k" or "3-day" ends, and where its tail starts.
fn cuts(piece: &str) -> Option<(usize, usize)> {
    if let Some(owner) = piece.strip_suffix("'s").or(piece.strip_suffix("’s")) {
        return Some((owner.len(), owner.len()));
    }
    let digits = piece.find(|c: char| !c.is_ascii_digit() && c != '.').filter(|&at| at > 0)?;
    let tail = piece[digits..].to_lowercase();
    if tail.strip_prefix('-').is_some_and(|word| word.chars().all(char::is_alphabetic)) {
        return Some((digits, digits + 1));
    }
    let is_suffix = among(&tail, "k bn am pm") || english::unit_of(&tail).is_some();
    (is_suffix || english::currency_of(&tail).is_some()).then_some((digits, digits))
}

fn token(text: &str, bytes: Range<usize>, before: &[Token]) -> Token {
    let raw = &text[bytes.clone()];
    let word = raw.to_lowercase().replace('’', "'");
    let opens_sentence = match before {
        [] => true,
        [.., short, dot] if dot.word == "." && is_abbreviation(short) => false,
        [.., last] => among(&last.word, ". ! ? \n"),
    };
    // "US" and "IT" are names, though "us" and "it" are not.
    let is_acronym = among(raw, "US IT WHO");
    let class = if is_acronym { Class::Content } else { english::class_of(&word) };
    let stems = if class == Class::Function { Vec::new() } else { english::stems_of(raw) };
    let capital = raw.chars().any(char::is_uppercase) && word != "i" && !word.starts_with("i'");
    Token { bytes, word, stems, class, capital, opens_sentence }
}

/// Whether a full stop after this token leaves the sentence open.
fn is_abbreviation(token: &Token) -> bool {
    let is_initial = token.capital && token.word.rsplit('.').next().is_some_and(|last| last.len() == 1);
    (is_initial && !token.is_numeric())
        || (token.capital && among(&token.word, "st dr mr mrs ms mt ft prof rev sgt capt gen lt hon"))
        || among(&token.word, "v vs approx")
}

impl Token {
    /// Whether it is written as a name: with a capital that the start of a sentence doesn't explain.
    pub fn is_name(&self) -> bool {
        self.capital && !self.opens_sentence
    }

    /// Whether it has a digit.
    pub fn is_numeric(&self) -> bool {
        self.word.bytes().any(|byte| byte.is_ascii_digit())
    }

    /// Whether it ends a clause.
    pub fn is_break(&self) -> bool {
        among(&self.word, ", . ; ! ? \n / | —")
    }

    /// Whether it adds nothing to what is said.
    pub fn is_padding(&self) -> bool {
        matches!(self.class, Class::Mark | Class::Function | Class::Filler)
    }

    /// Whether it is one of the commonest verbs of a request.
    pub fn is_verb(&self) -> bool {
        english::verb_of(&self.word).is_some()
    }

    /// Whether it denies something, makes it depend on something else, or shows doubt.
    pub fn is_reservation(&self) -> bool {
        matches!(self.class, Class::Negation | Class::Condition | Class::Hedge)
    }
}
