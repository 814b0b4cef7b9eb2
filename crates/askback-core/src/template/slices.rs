//! Makes a slice of an absent value absent too. minijinja makes an empty list of it, which a request would send.

use minijinja::{Error, ErrorKind, UndefinedBehavior, Value, machinery::Token};

use super::syntax::Tokens;

/// The method that is called on a value before it is sliced.
pub(super) const GUARD: &str = "_askback_sliced";

/// `source`, with a call of [`GUARD`] before each slice.
pub(super) fn guarded(source: &str, tokens: &Tokens) -> String {
    // For each open bracket, where it is if it may still turn out to be a slice.
    let (mut open, mut starts) = (Vec::new(), Vec::new());
    for (token, span) in tokens {
        match token {
            Token::BracketOpen => open.push(Some(span.start)),
            Token::ParenOpen | Token::BraceOpen => open.push(None),
            Token::BracketClose | Token::ParenClose | Token::BraceClose => _ = open.pop(),
            Token::Colon => starts.extend(open.last_mut().and_then(Option::take)),
            _ => {}
        }
    }
    starts.sort_unstable();
    let ends = starts.iter().copied().chain([source.len()]);
    let parts: Vec<_> = [0].iter().chain(&starts).zip(ends).map(|(start, end)| &source[*start..end]).collect();
    parts.join(&format!(" .{GUARD}()"))
}

pub(super) fn guard(value: &Value, behavior: UndefinedBehavior) -> Result<Value, Error> {
    match behavior {
        _ if !(value.is_undefined() || value.is_none()) => Ok(value.clone()),
        UndefinedBehavior::Chainable => Ok("".into()),
        _ => Err(ErrorKind::UndefinedError.into()),
    }
}
