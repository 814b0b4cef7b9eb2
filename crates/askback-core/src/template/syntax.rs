//! What a template's tokens show before it runs.

use std::ops::Range;

use minijinja::machinery::{Token, tokenize};

use super::{BASE, Template, TemplateError};
use crate::text::did_you_mean;

/// Candidates for "did you mean". minijinja can say whether it has a filter, but can't list them.
const COMMON_FILTERS: &str = "abs capitalize default first float format indent int items join last length list lower \
    map max min reject replace reverse round select selectattr sort split string sum title tojson trim unique upper";

pub(super) type Tokens<'a> = [(Token<'a>, Range<usize>)];

/// A stretch of a template that has no `{% blocks %}`.
pub(crate) enum Piece {
    Text(String),
    Value(Template),
}

pub(super) fn tokens(source: &str, is_expression: bool) -> Result<Vec<(Token<'_>, Range<usize>)>, TemplateError> {
    tokenize(source, is_expression, BASE.syntax().clone())
        .map(|token| token.map(|(token, span)| (token, span.start_offset as usize..span.end_offset as usize)))
        .collect::<Result<_, _>>()
        .map_err(|error| TemplateError::in_source(&error, source))
}

pub(super) fn is_function(name: &str) -> bool {
    BASE.globals().any(|(global, _)| global == name)
}

/// The source that `tokens` came from.
pub(super) fn source_of<'a>(source: &'a str, tokens: &Tokens) -> &'a str {
    let range = tokens.first().zip(tokens.last()).map(|(first, last)| first.1.start..last.1.end);
    range.and_then(|range| source.get(range)).unwrap_or_default()
}

/// Refuses what would fail whenever it ran.
pub(super) fn check_names(tokens: &Tokens) -> Result<(), TemplateError> {
    let token = |at: Option<usize>| at.and_then(|at| tokens.get(at)).map(|(token, _)| token);
    let exists = |kind: &str, name: &str| {
        BASE.empty_state().perform_test(kind, &[minijinja::Value::from(name)]).unwrap_or(false)
    };
    for (at, (current, _)) in tokens.iter().enumerate() {
        let Token::Ident(name) = *current else { continue };
        let fault = |message: String, help| TemplateError { message, excerpt: Some(name.to_owned()), help };
        match (token(at.checked_sub(2)), token(at.checked_sub(1))) {
            (_, Some(Token::Pipe)) | (Some(Token::BlockStart), Some(Token::Ident("filter")))
                if !exists("filter", name) =>
            {
                return Err(fault(
                    format!("there is no filter `{name}`"),
                    did_you_mean(name, COMMON_FILTERS.split(' ')),
                ));
            }
            (_, Some(Token::Ident("is"))) | (Some(Token::Ident("is")), Some(Token::Ident("not")))
                if name != "not" && !exists("test", name) =>
            {
                let help = did_you_mean(name, ["defined", "undefined", "none", "number", "string"]);
                return Err(fault(format!("there is no test `{name}`"), help.or(Some("compare with `==`".into()))));
            }
            (_, Some(Token::BlockStart)) if matches!(name, "include" | "extends" | "import" | "from") => {
                return Err(fault("a template can't read other files".into(), None));
            }
            _ => {}
        }
    }
    Ok(())
}

/// The expression, if the template is one `{{ expression }}`.
pub(super) fn lone_expression<'a>(source: &'a str, tokens: &Tokens) -> Option<&'a str> {
    let [(Token::VariableStart, _), inner @ .., (Token::VariableEnd, _)] = tokens else { return None };
    inner.iter().all(|(token, _)| !matches!(token, Token::VariableEnd)).then(|| source_of(source, inner))
}

/// A template's text and `{{ values }}` in order, so that each can be escaped for its place. None if it has blocks.
pub(crate) fn pieces(template: &Template) -> Option<Vec<Piece>> {
    let source = &template.0.source;
    let tokens = tokens(source, false).ok()?;
    tokens
        .split_inclusive(|(token, _)| matches!(token, Token::TemplateData(_) | Token::VariableEnd))
        .map(|run| match run {
            [(Token::TemplateData(text), _)] => Some(Piece::Text((*text).to_owned())),
            [(Token::VariableStart, _), ..] => {
                Template::new(&format!("{{{{ {} }}}}", lone_expression(source, run)?)).ok().map(Piece::Value)
            }
            _ => None,
        })
        .collect()
}
