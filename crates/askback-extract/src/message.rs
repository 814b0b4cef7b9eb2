//! A message, with all that can be known of it without a tool.

use std::ops::Range;

use jiff::ZonedDateTime;

use crate::english::{self, Verb, among};
use crate::languages::Language;
use crate::parse::{self, Candidate, Shape};
use crate::tokens::{self, Span, Token};

pub struct Message<'a> {
    pub text: &'a str,
    pub now: &'a ZonedDateTime,
    /// The language that its tokens were glossed from. With none, they are as typed.
    pub language: Option<&'static Language>,
    pub tokens: Vec<Token>,
    /// What the parsers find with no tool in view, in order.
    pub typed: Vec<Candidate>,
    /// Those of them that are quotations.
    pub quotations: Vec<Candidate>,
}

impl<'a> Message<'a> {
    pub fn new(text: &'a str, now: &'a ZonedDateTime) -> Self {
        Self::in_language(text, now, None)
    }

    /// With a `language`, its words are glossed into English. Their bytes are still those of `text`.
    pub fn in_language(text: &'a str, now: &'a ZonedDateTime, language: Option<&'static Language>) -> Self {
        let tokens = language.map_or_else(|| tokens::split(text), |language| language.gloss(text, false));
        let mut message = Self { text, now, language, tokens, typed: Vec::new(), quotations: Vec::new() };
        message.typed = parse::typed(&message);
        message.quotations = message.typed.iter().filter(|one| one.shape == Shape::Quoted).cloned().collect();
        message
    }

    /// The family of the verb that it opens with, if that is a common one.
    pub fn verb(&self) -> Option<Verb> {
        const MOST_OPENING_WORDS: usize = 12;
        let mut opening = self.tokens.iter().take(MOST_OPENING_WORDS);
        english::verb_of(&opening.find(|token| token.is_verb() || !token.is_padding())?.word)
    }

    pub fn is_question(&self) -> bool {
        self.text.trim_end().ends_with('?')
    }

    /// The word at a position, or nothing past either end.
    pub fn word(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", |token| &token.word)
    }

    /// The word `steps` before a position.
    pub fn back(&self, at: usize, steps: usize) -> &str {
        self.word(at.wrapping_sub(steps))
    }

    /// Whether the word at a position is one of `list`.
    pub fn is(&self, at: usize, list: &str) -> bool {
        among(self.word(at), list)
    }

    /// The first position from `at` whose word isn't in `list`, looking no further than a phrase is long.
    pub fn skip(&self, at: usize, list: &str) -> usize {
        const MAX_SKIPPED: usize = 6;
        at + (at..at + MAX_SKIPPED).take_while(|&at| self.is(at, list)).count()
    }

    /// The last position before `at` whose word isn't in `list`. It is past the end if there is none.
    pub fn skip_back(&self, at: usize, list: &str) -> usize {
        const MAX_SKIPPED: usize = 4;
        at.wrapping_sub(1 + (1..=MAX_SKIPPED).take_while(|steps| among(self.back(at, *steps), list)).count())
    }

    /// The end of the longest of `phrases`, separated by `|`, that starts at `at`.
    pub fn phrase(&self, at: usize, phrases: &str) -> Option<usize> {
        let end = |phrase: &str| phrase.split(' ').try_fold(at, |at, word| (self.word(at) == word).then(|| at + 1));
        phrases.split('|').filter_map(end).max()
    }

    /// The first place where the words of `text` stand.
    pub fn find(&self, text: &str) -> Option<Span> {
        const WORDS_SOUGHT: usize = 16;
        let words = if text.len() <= self.text.len() { tokens::split(text) } else { Vec::new() };
        let stand_at = |words: &[Token], at: usize| words.iter().zip(at..).all(|(one, at)| self.word(at) == one.word);
        // Only the first place where a long text begins is tried, so that the time stays in step with the length.
        let at = (0..self.tokens.len()).find(|at| stand_at(&words[..words.len().min(WORDS_SOUGHT)], *at))?;
        (!words.is_empty() && stand_at(&words, at)).then_some(at..at + words.len())
    }

    /// What the parsers found that starts within `span`.
    pub fn typed_in(&self, span: &Span) -> &[Candidate] {
        let first_from = |at: usize| self.typed.partition_point(|one| one.span.start < at);
        &self.typed[first_from(span.start)..first_from(span.end)]
    }

    /// The quotation that the token at `at` is part of.
    pub fn quotation_at(&self, at: usize) -> Option<&Candidate> {
        self.quotations
            .get(self.quotations.partition_point(|one| one.span.end <= at))
            .filter(|one| one.span.contains(&at))
    }

    pub fn bytes(&self, span: &Span) -> Range<usize> {
        self.tokens[span.start].bytes.start..self.tokens[span.end - 1].bytes.end
    }

    /// The tokens that have any of these bytes.
    pub fn span(&self, bytes: &Range<usize>) -> Span {
        let start = self.tokens.partition_point(|token| token.bytes.end <= bytes.start);
        start..self.tokens.partition_point(|token| token.bytes.start < bytes.end).max(start)
    }

    /// A span as the user typed it.
    pub fn slice(&self, span: &Span) -> &str {
        &self.text[self.bytes(span)]
    }
}
