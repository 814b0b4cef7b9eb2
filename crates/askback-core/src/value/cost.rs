//! Refuses a value that would cost too much to check or to keep.

use regex_syntax::hir::{Hir, HirKind, Look};
use serde_json::Value;

use super::{Invalid, Rules};
use crate::nesting::{DEEPEST, depth_of};

/// Patterns never backtrack, so each byte takes at most a step for each place in the pattern.
const MOST_STEPS: usize = 10_000_000;
/// Text of no more bytes than this is cheap for any pattern that compiles.
const SHORT_TEXT: usize = 256;

pub(super) fn check(rules: &Rules<'_>, value: &Value) -> Result<(), Invalid> {
    check_depth(rules.depth, value)?;
    let bytes = text_bytes(value);
    if bytes > SHORT_TEXT && bytes.saturating_mul(most_places(rules.schema)) > MOST_STEPS {
        return Err(Invalid::TooLongForPattern);
    }
    Ok(())
}

/// JSON may be given as text, which no channel has measured. `depth` is how many objects it lies inside.
pub(crate) fn check_depth(depth: usize, value: &Value) -> Result<(), Invalid> {
    if depth + depth_of(value) > DEEPEST { Err(Invalid::TooDeep) } else { Ok(()) }
}

fn text_bytes(value: &Value) -> usize {
    match value {
        Value::String(text) => text.len(),
        Value::Array(items) => items.iter().map(text_bytes).sum(),
        Value::Object(entries) => entries.iter().map(|(key, value)| key.len() + text_bytes(value)).sum(),
        _ => 0,
    }
}

/// Of any one pattern in `schema`.
fn most_places(schema: &Value) -> usize {
    let inner = match schema {
        Value::Array(items) => items.iter().map(most_places).max(),
        Value::Object(entries) => entries.values().map(most_places).max(),
        _ => return 0,
    };
    let for_keys = schema["patternProperties"].as_object().into_iter().flat_map(|all| all.keys().map(String::as_str));
    let own = schema["pattern"].as_str().into_iter().chain(for_keys);
    own.filter_map(|pattern| regex_syntax::parse(pattern).ok()).map(|hir| places(&hir)).chain(inner).max().unwrap_or(0)
}

/// How many places in the pattern a match can be at, at once.
fn places(hir: &Hir) -> usize {
    let sum = |parts: &[Hir]| parts.iter().map(places).fold(0, usize::saturating_add);
    match hir.kind() {
        HirKind::Concat(parts) => match parts.as_slice() {
            // `^.{1,9999}` only counts, so it is at one place at a time.
            [start, run, rest @ ..]
                if *start.kind() == HirKind::Look(Look::Start)
                    && matches!(run.kind(), HirKind::Repetition(run) if places(&run.sub) == 1) =>
            {
                sum(rest).saturating_add(1)
            }
            parts => sum(parts),
        },
        HirKind::Alternation(parts) => sum(parts),
        HirKind::Repetition(run) => places(&run.sub).saturating_mul(run.max.unwrap_or(run.min).max(1) as usize),
        HirKind::Capture(group) => places(&group.sub),
        HirKind::Literal(_) | HirKind::Class(_) => 1,
        HirKind::Empty | HirKind::Look(_) => 0,
    }
}
