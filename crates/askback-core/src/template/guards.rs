//! Two calls that are put into a template's source, where minijinja has no hook and the manual makes a promise.
//!
//! - An absent value prints as nothing and is left out of a request. But minijinja makes an empty list of its slice,
//!   so `{{ name[:1] | upper }}` would send `[]`. Its one mode that refuses the slice also refuses `{% if name %}`.
//! - A template's work is limited. But minijinja charges nothing for a list that holds another twice, so a loop of
//!   `{% set %}` could double one until memory runs out.
//!
//! A source with no slice and no such `{% set %}` is compiled as it was written. The tests below fail when minijinja
//! closes either gap, and that guard can then go.

use minijinja::{Error, ErrorKind, State, UndefinedBehavior, Value};

use super::cost;
use super::tokens::{self, Kind, Tag, Token};

/// The method that is called on a value before it is sliced.
pub(super) const BEFORE_SLICE: &str = "_askback_before_slice";
/// The filter that a value passes before it is assigned.
pub(super) const BEFORE_SET: &str = "_askback_before_set";
/// Measuring a value copies nothing, so it is this many times cheaper than making it.
const MEASURING_DISCOUNT: usize = 4;

/// `source` with the guards that it needs. None if it needs none.
pub(super) fn added_to(source: &str, tokens: &[Token]) -> Option<String> {
    let mut insertions: Vec<(usize, String)> =
        slice_starts(tokens).into_iter().map(|start| (start, format!(" .{BEFORE_SLICE}()"))).collect();
    for value in repeating_values(tokens) {
        insertions.extend(value.first().map(|first| (first.span.start, "(".to_owned())));
        insertions.extend(value.last().map(|last| (last.span.end, format!(")|{BEFORE_SET}"))));
    }
    if insertions.is_empty() {
        return None;
    }
    insertions.sort();
    let mut guarded = String::new();
    let mut copied = 0;
    for (at, insertion) in insertions {
        guarded.push_str(&source[copied..at]);
        guarded.push_str(&insertion);
        copied = at;
    }
    Some(guarded + &source[copied..])
}

/// Where the `[` of each slice is.
fn slice_starts(tokens: &[Token]) -> Vec<usize> {
    let mut starts = Vec::new();
    // For each open bracket, where it is if it may still turn out to be a slice.
    let mut open = Vec::new();
    for token in tokens {
        match token.kind {
            Kind::Symbol("[") => open.push(Some(token.span.start)),
            Kind::Symbol("(" | "{") => open.push(None),
            Kind::Symbol("]" | ")" | "}") => _ = open.pop(),
            Kind::Symbol(":") => starts.extend(open.last_mut().and_then(Option::take)),
            _ => {}
        }
    }
    starts
}

/// The value of each `{% set %}` that may hold one part more than once.
fn repeating_values<'a, 'b>(tokens: &'a [Token<'b>]) -> impl Iterator<Item = &'a [Token<'b>]> {
    let values = tokens::tags(tokens).filter_map(|tag| match tag {
        Tag::Statement("set", rest) => Some(tokens::split_once(rest, Kind::Symbol("=")).1),
        _ => None,
    });
    values.filter(|value| value.iter().any(|token| matches!(token.kind, Kind::Symbol("," | "+" | "*"))))
}

/// Makes a slice of an absent value empty in a text, and absent as a value.
pub(super) fn before_slice(state: &State, value: &Value) -> Result<Value, Error> {
    if !value.is_undefined() && !value.is_none() {
        return Ok(value.clone());
    }
    match state.undefined_behavior() {
        UndefinedBehavior::Chainable => Ok("".into()),
        _ => Err(ErrorKind::UndefinedError.into()),
    }
}

/// Pays for the whole of a list or a mapping, with each part counted as often as it appears.
pub(super) fn before_set(state: &State, value: Value) -> Result<Value, Error> {
    if value.as_str().is_none() {
        cost::pay(state, cost::size_of(std::slice::from_ref(&value))? / MEASURING_DISCOUNT)?;
    }
    Ok(value)
}

#[cfg(test)]
mod tests {
    use minijinja::{Environment, context};

    #[test]
    fn minijinja_alone_makes_a_list_of_an_absent_values_slice() {
        assert_eq!(Environment::new().render_str("{{ name[:1] | upper }}", context! {}).unwrap(), "[]");
    }

    #[test]
    fn minijinja_alone_lets_a_little_fuel_make_a_huge_list() {
        let mut environment = Environment::new();
        environment.set_fuel(Some(1000));
        let doubling = "{% set n = namespace(s=[0]) %}{% for _ in range(16) %}{% set n.s = n.s + n.s %}{% endfor %}";
        assert_eq!(environment.render_str(&format!("{doubling}{{{{ n.s | length }}}}"), context! {}).unwrap(), "65536");
    }
}
