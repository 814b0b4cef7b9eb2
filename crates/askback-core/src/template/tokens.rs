//! A template's tokens, each word marked with the part that it plays.
//!
//! This is the only file that uses minijinja's `unstable_machinery`, and it uses only the tokenizer. The stable
//! interface can't say which filters a template names, where a URL's values start, or where a condition's `and` is.

use std::ops::Range;

use minijinja::machinery::{Token as Raw, tokenize};

use super::{BASE, TemplateError};

/// One token, and its bytes in the source.
pub(super) struct Token<'a> {
    pub kind: Kind<'a>,
    pub span: Range<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind<'a> {
    /// Text outside all braces, as it is printed.
    Text(&'a str),
    /// `{{`
    ValueStart,
    /// `}}`
    ValueEnd,
    /// `{%`
    StatementStart,
    /// `%}`
    StatementEnd,
    /// A variable, a function or the name of a keyword argument.
    Name(&'a str),
    /// A word after a dot.
    Attribute(&'a str),
    Filter(&'a str),
    Test(&'a str),
    /// A word of Jinja's own, such as `for`, `in` or `and`.
    Keyword(&'a str),
    /// An operator, a bracket or punctuation.
    Symbol(&'a str),
    /// A string, a number, `true`, `false`, `none` or the name of a block.
    Literal,
}

pub(super) fn of_template(source: &str) -> Result<Vec<Token<'_>>, TemplateError> {
    read(source, false)
}

pub(super) fn of_expression(source: &str) -> Result<Vec<Token<'_>>, TemplateError> {
    read(source, true)
}

fn read(source: &str, is_expression: bool) -> Result<Vec<Token<'_>>, TemplateError> {
    let mut tokens = Vec::new();
    for next in tokenize(source, is_expression, BASE.syntax().clone()) {
        let (raw, span) = next.map_err(|error| TemplateError::in_source(&error, source))?;
        let span = span.start_offset as usize..span.end_offset as usize;
        let kind = match raw {
            Raw::TemplateData(text) => Kind::Text(text),
            Raw::VariableStart => Kind::ValueStart,
            Raw::VariableEnd => Kind::ValueEnd,
            Raw::BlockStart => Kind::StatementStart,
            Raw::BlockEnd => Kind::StatementEnd,
            Raw::Ident(word) => kind_of_word(word, &tokens),
            Raw::Str(_) | Raw::String(_) | Raw::Int(_) | Raw::Int128(_) | Raw::Float(_) => Kind::Literal,
            _ => Kind::Symbol(source.get(span.clone()).unwrap_or_default()),
        };
        tokens.push(Token { kind, span });
    }
    Ok(tokens)
}

/// Jinja reserves almost no word, so that a parameter may be called `in`. What a word is depends on what precedes it.
fn kind_of_word<'a>(word: &'a str, before: &[Token]) -> Kind<'a> {
    use Kind::{Attribute, Filter, Keyword, Literal, Name, StatementStart, Symbol, Test};
    let back = |steps: usize| before.iter().rev().nth(steps).map(|token| token.kind);
    match (back(1), back(0), word) {
        (_, Some(Symbol(".")), _) => Attribute(word),
        (_, Some(Symbol("|")), _) | (Some(StatementStart), Some(Keyword("filter")), _) => Filter(word),
        (Some(StatementStart), Some(Keyword("block" | "endblock")), _) => Literal,
        (_, _, "not") | (_, Some(StatementStart), _) => Keyword(word),
        (_, Some(Keyword("is")), _) | (Some(Keyword("is")), Some(Keyword("not")), _) => Test(word),
        (_, Some(Keyword("not")), "in") | (_, Some(Test(_)), "and" | "or" | "else" | "is") => Keyword(word),
        // Two values never stand side by side.
        (_, Some(Name(_) | Attribute(_) | Filter(_) | Literal | Symbol(")" | "]" | "}")), _) => Keyword(word),
        (_, _, "true" | "True" | "false" | "False" | "none" | "None") => Literal,
        _ => Name(word),
    }
}

/// The source that `tokens` came from.
pub(super) fn source_of<'a>(source: &'a str, tokens: &[Token]) -> &'a str {
    let range = tokens.first().zip(tokens.last()).map(|(first, last)| first.span.start..last.span.end);
    range.and_then(|range| source.get(range)).unwrap_or_default()
}

/// How many brackets are open after each token.
pub(super) fn depths(tokens: &[Token]) -> impl Iterator<Item = i32> {
    tokens.iter().scan(0, |depth, token| {
        match token.kind {
            Kind::Symbol("(" | "[" | "{") => *depth += 1,
            Kind::Symbol(")" | "]" | "}") => *depth -= 1,
            _ => {}
        }
        Some(*depth)
    })
}

/// Splits at each `separator` that is outside all brackets.
pub(super) fn split<'a, 'b>(tokens: &'a [Token<'b>], separator: Kind) -> Vec<&'a [Token<'b>]> {
    let mut depths = depths(tokens);
    tokens.split(|token| depths.next() == Some(0) && token.kind == separator).collect()
}

/// What comes before and after the first `separator` that is outside all brackets. With none, all comes before.
pub(super) fn split_once<'a, 'b>(tokens: &'a [Token<'b>], separator: Kind) -> (&'a [Token<'b>], &'a [Token<'b>]) {
    match tokens.iter().zip(depths(tokens)).position(|(token, depth)| depth == 0 && token.kind == separator) {
        Some(at) => (&tokens[..at], &tokens[at + 1..]),
        None => (tokens, &[]),
    }
}

/// The tokens inside each `{{ value }}` and `{% statement %}`, in order.
pub(super) fn tags<'a, 'b>(tokens: &'a [Token<'b>]) -> impl Iterator<Item = Tag<'a, 'b>> {
    tokens.split(|token| matches!(token.kind, Kind::Text(_) | Kind::ValueEnd | Kind::StatementEnd)).filter_map(|tag| {
        match tag {
            [Token { kind: Kind::ValueStart, .. }, value @ ..] => Some(Tag::Value(value)),
            [_, Token { kind: Kind::Keyword(keyword), .. }, rest @ ..] => Some(Tag::Statement(keyword, rest)),
            _ => None,
        }
    })
}

pub(super) enum Tag<'a, 'b> {
    Value(&'a [Token<'b>]),
    /// Its first word, and the rest.
    Statement(&'b str, &'a [Token<'b>]),
}
