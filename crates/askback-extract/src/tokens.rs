//! Splits a message into words and marks, keeping addresses, numbers and identifiers whole.

use std::ops::Range;
use std::sync::LazyLock;

use linkify::{LinkFinder, LinkKind};
use regex::Regex;

use crate::english::{self, Class, Verb, among};
use crate::thesaurus::Senses;
use crate::{languages, verbs};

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
    /// Set only where the word is used as a verb.
    pub verb: Option<Verb>,
    /// All that it may ask for, where it is used as a verb.
    pub senses: Senses,
    /// It is a word of another language's grammar, and no part of a name.
    borrowed: bool,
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
    mark_courtesies(&mut tokens);
    verbs::mark(&mut tokens);
    for at in 0..tokens.len() {
        let token = &tokens[at];
        let is_name = token.capital && (!token.opens_sentence || tokens.get(at + 1).is_some_and(|next| next.capital));
        tokens[at].borrowed = !is_name && languages::is_foreign(&token.word);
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
    Token { bytes, word, stems, class, capital, opens_sentence, verb: None, senses: Senses::default(), borrowed: false }
}

/// Whether a full stop after this token leaves the sentence open.
pub fn is_abbreviation(token: &Token) -> bool {
    let is_initial = token.capital && token.word.rsplit('.').next().is_some_and(|last| last.len() == 1);
    (is_initial && !token.is_numeric())
        || (token.capital && among(&token.word, "st dr mr mrs ms mt ft prof rev sgt capt gen lt hon"))
        || among(&token.word, "v vs approx")
}

/// Makes padding of set phrases that only soften a request, though their words would deny it or put it off.
fn mark_courtesies(tokens: &mut [Token]) {
    const COURTESIES: &str = "when you get a chance|when you get a sec|when you get a second|when you get a moment|\
        when you get a minute|when you have a chance|when you have a sec|when you have a moment|when you have a minute|\
        when you have time|when you can|if you don't mind|if you wouldn't mind|would you mind|do you mind|\
        if it 's not too much trouble|at your earliest convenience|as soon as possible|as soon as you can|\
        thanks in advance|thank you in advance|good morning|good afternoon|good evening|i'm afraid|my bad|\
        do me a favor|do me a favour|should do|will do|sadly|unfortunately|apologies|oops|btw|fyi|u";
    static PHRASES: LazyLock<Vec<Vec<&str>>> =
        LazyLock::new(|| COURTESIES.split('|').map(|phrase| phrase.split(' ').collect()).collect());
    for at in 0..tokens.len() {
        let is_here = |phrase: &&Vec<&str>| {
            let is_word = |(token, word): (&Token, &&str)| token.word == *word && !token.is_name();
            let is_closed = || {
                let next = tokens.get(at + phrase.len());
                phrase[0] != "when" || next.is_none_or(|next| next.is_break() || among(&next.word, "please thanks"))
            };
            tokens.get(at..at + phrase.len()).is_some_and(|said| said.iter().zip(*phrase).all(is_word)) && is_closed()
        };
        let length = PHRASES.iter().find(is_here).map_or(0, Vec::len);
        tokens[at..at + length].iter_mut().for_each(|token| token.class = Class::Filler);
    }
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
        among(&self.word, ", , . ; ! ? \n / | —")
    }

    /// Whether it adds nothing to what is said.
    pub fn is_padding(&self) -> bool {
        matches!(self.class, Class::Mark | Class::Function | Class::Filler)
    }

    /// Whether it is an everyday word, and not written as a name.
    pub fn is_ordinary(&self) -> bool {
        !self.is_name() && english::is_ordinary(&self.word)
    }

    /// Whether it is another language's word, or has letters that English doesn't, other than the accents of a name.
    pub fn is_foreign(&self) -> bool {
        let is_latin = |c: char| matches!(c, '\u{c0}'..='\u{24f}' | '\u{1e00}'..='\u{1eff}');
        self.borrowed || self.word.chars().any(|c| c.is_alphabetic() && !c.is_ascii() && !(self.capital && is_latin(c)))
    }
}
