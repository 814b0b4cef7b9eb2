//! What a template's tokens show before it runs.

use super::tokens::{self, Kind, Token};
use super::{BASE, Template, TemplateError};
use crate::text::did_you_mean;

/// Candidates for "did you mean". minijinja can say whether it has a filter, but can't list them.
const COMMON_FILTERS: &str = "abs capitalize default first float format indent int items join last length list lower \
    map max min reject replace reverse round select selectattr sort split string sum title tojson trim unique upper";
const COMMON_TESTS: [&str; 5] = ["defined", "undefined", "none", "number", "string"];

/// A stretch of a template that has no `{% blocks %}`.
pub(crate) enum Piece {
    Text(String),
    Value(Template),
}

/// Refuses what would fail whenever it ran: an unknown filter or test, or a statement that reads another file.
pub(super) fn check(tokens: &[Token]) -> Result<(), TemplateError> {
    let exists = |kind: &str, name: &str| {
        BASE.empty_state().perform_test(kind, &[minijinja::Value::from(name)]).unwrap_or(false)
    };
    let fault =
        |word: &str, message: String, help| Err(TemplateError { message, excerpt: Some(word.to_owned()), help });
    for token in tokens {
        match token.kind {
            Kind::Filter(name) if !exists("filter", name) => {
                let help = did_you_mean(name, COMMON_FILTERS.split(' '));
                return fault(name, format!("there is no filter `{name}`"), help);
            }
            Kind::Test(name) if !exists("test", name) => {
                let help = did_you_mean(name, COMMON_TESTS).unwrap_or_else(|| "compare with `==`".into());
                return fault(name, format!("there is no test `{name}`"), Some(help));
            }
            Kind::Keyword(word @ ("include" | "extends" | "import" | "from")) => {
                return fault(word, "a template can't read other files".into(), None);
            }
            _ => {}
        }
    }
    Ok(())
}

/// The expression's tokens, if the template is one `{{ expression }}`.
pub(super) fn lone_expression<'a, 'b>(tokens: &'a [Token<'b>]) -> Option<&'a [Token<'b>]> {
    let [Token { kind: Kind::ValueStart, .. }, inner @ .., Token { kind: Kind::ValueEnd, .. }] = tokens else {
        return None;
    };
    inner.iter().all(|token| token.kind != Kind::ValueEnd).then_some(inner)
}

/// A template's text and `{{ values }}` in order, so that each can be escaped for its place. None if it has blocks.
pub(crate) fn pieces(template: &Template) -> Option<Vec<Piece>> {
    let source = &template.0.source;
    let piece = |tokens: &[Token]| match tokens {
        [Token { kind: Kind::Text(text), .. }] => Some(Piece::Text((*text).to_owned())),
        _ => {
            let expression = tokens::source_of(source, lone_expression(tokens)?);
            Template::with_work_limit(&format!("{{{{ {expression} }}}}"), template.0.work).ok().map(Piece::Value)
        }
    };
    let tokens = tokens::of_template(source).ok()?;
    tokens.split_inclusive(|token| matches!(token.kind, Kind::Text(_) | Kind::ValueEnd)).map(piece).collect()
}
