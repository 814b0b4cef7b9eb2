//! Comparisons that can be undecided. Jinja's own always answer: to it, the text "5" is more than any number.

use std::cmp::Ordering;

use minijinja::value::ValueKind;
use minijinja::{Environment, Error, ErrorKind, Value};

use super::tokens::{self, Kind, Token};
use super::{absent, cost};

#[derive(Clone, Copy)]
pub(super) enum Operator {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
    NotIn,
}

/// Each operator's symbol, and then its other names as a test.
const SPELLINGS: [(Operator, &[&str]); 7] = [
    (Operator::Equal, &["==", "eq", "equalto"]),
    (Operator::NotEqual, &["!=", "ne"]),
    (Operator::Less, &["<", "lt", "lessthan"]),
    (Operator::AtMost, &["<=", "le"]),
    (Operator::Greater, &[">", "gt", "greaterthan"]),
    (Operator::AtLeast, &[">=", "ge"]),
    (Operator::In, &["in"]),
];

impl Operator {
    /// The operator that `tokens` start with, and the tokens after it.
    fn starting<'a, 'b>(tokens: &'a [Token<'b>]) -> Option<(Self, &'a [Token<'b>])> {
        match tokens {
            [Token { kind: Kind::Keyword("not"), .. }, Token { kind: Kind::Keyword("in"), .. }, rest @ ..] => {
                Some((Self::NotIn, rest))
            }
            [Token { kind: Kind::Symbol(symbol) | Kind::Keyword(symbol), .. }, rest @ ..] => {
                let (operator, _) = SPELLINGS.iter().find(|(_, spellings)| spellings[0] == *symbol)?;
                Some((*operator, rest))
            }
            _ => None,
        }
    }

    /// None if a side is absent, if their types differ, or if they are too large to compare.
    pub fn apply(self, left: &Value, right: &Value) -> Option<bool> {
        let sides = [left, right].map(|side| absent::unwatched(side).clone());
        cost::size_of(&sides).ok()?;
        let [left, right] = &sides;
        match self {
            Self::Equal => are_equal(left, right),
            Self::NotEqual => are_equal(left, right).map(|are_equal| !are_equal),
            Self::Less => order(left, right).map(Ordering::is_lt),
            Self::AtMost => order(left, right).map(Ordering::is_le),
            Self::Greater => order(left, right).map(Ordering::is_gt),
            Self::AtLeast => order(left, right).map(Ordering::is_ge),
            Self::In => is_in(left, right),
            Self::NotIn => is_in(left, right).map(|is_in| !is_in),
        }
    }
}

/// The operands of `a < b <= c`, and the operators between them.
pub(super) fn split<'a, 'b>(mut rest: &'a [Token<'b>]) -> (Vec<&'a [Token<'b>]>, Vec<Operator>) {
    let mut operands = Vec::new();
    let mut operators = Vec::new();
    let next_operator = |tokens: &'a [Token<'b>]| {
        let mut outside_brackets = tokens::depths(tokens).enumerate().filter(|(_, depth)| *depth == 0);
        outside_brackets.find_map(|(at, _)| Some((at, Operator::starting(&tokens[at..])?)))
    };
    while let Some((at, (operator, after))) = next_operator(rest) {
        operands.push(&rest[..at]);
        operators.push(operator);
        rest = after;
    }
    operands.push(rest);
    (operands, operators)
}

/// Makes the tests that compare, as in `selectattr('price', 'lt', 5)`, fail where they are undecided.
pub(super) fn add_tests(environment: &mut Environment) {
    for (operator, names) in SPELLINGS {
        for name in names {
            environment.add_test(*name, move |left: &Value, right: &Value| {
                operator.apply(left, right).ok_or_else(|| Error::from(ErrorKind::InvalidOperation))
            });
        }
    }
}

fn are_equal(left: &Value, right: &Value) -> Option<bool> {
    // `x == none` asks whether `x` is there.
    if left.is_none() || right.is_none() {
        return Some(absent::provide_for(left) && absent::provide_for(right));
    }
    are_comparable(left, right).then(|| left == right)
}

fn order(left: &Value, right: &Value) -> Option<Ordering> {
    let ordering = are_comparable(left, right).then(|| left.cmp(right))?;
    let number_in = |value: &Value| value.as_str()?.trim().parse::<f64>().ok();
    match number_in(left).zip(number_in(right)) {
        // As texts, "5000" comes before "600".
        Some((left, right)) if left.partial_cmp(&right) != Some(ordering) => None,
        _ => Some(ordering),
    }
}

fn is_in(part: &Value, whole: &Value) -> Option<bool> {
    match whole.kind() {
        ValueKind::String => Some(whole.as_str()?.contains(part.as_str()?)),
        ValueKind::Seq | ValueKind::Iterable | ValueKind::Map => {
            let mut verdict = Some(false);
            for item in whole.try_iter().ok()? {
                match are_equal(part, &item) {
                    Some(true) => return Some(true),
                    Some(false) => {}
                    None => verdict = None,
                }
            }
            verdict
        }
        _ => None,
    }
}

fn are_comparable(left: &Value, right: &Value) -> bool {
    let family = |value: &Value| match value.kind() {
        ValueKind::Bool => ValueKind::Number,
        ValueKind::Iterable => ValueKind::Seq,
        kind => kind,
    };
    !absent::is_absent(left) && !absent::is_absent(right) && family(left) == family(right)
}
