//! One part of a condition, between its `and`s and `or`s.

use std::sync::LazyLock;

use minijinja::{Environment, Value};

use super::absent::{self, Doubts};
use super::comparison::{self, Operator};
use super::formula::Formula;
use super::tokens::{self, Kind, Token};
use super::{BASE, Scope, TemplateError};

/// A null argument is an absent one, so `x is none` holds for both.
static PLAIN: LazyLock<Environment<'static>> = LazyLock::new(|| {
    let mut environment = BASE.clone();
    environment.add_test("none", absent::is_absent);
    environment
});

/// For finding out whether a term is certain.
static DOUBTING: LazyLock<Environment<'static>> = LazyLock::new(|| {
    let mut environment = BASE.clone();
    absent::add_ways_to_provide(&mut environment);
    comparison::add_tests(&mut environment);
    environment
});

pub(super) struct Term {
    whole: Formula,
    /// The sides of its comparisons. A term that compares nothing is its own single operand.
    operands: Vec<Formula>,
    /// What stands between the operands.
    operators: Vec<Operator>,
    /// It is a name with attributes and nothing else: `result.error`.
    is_path: bool,
}

impl Term {
    pub fn new(source: &str, tokens: &[Token], work: u64) -> Result<Self, TemplateError> {
        let compile = |part: &[Token], environment| Formula::new(tokens::source_of(source, part), environment, work);
        let (operands, operators) =
            if is_conditional(tokens) { (vec![tokens], Vec::new()) } else { comparison::split(tokens) };
        let operands = operands.into_iter().map(|operand| compile(operand, &DOUBTING)).collect::<Result<_, _>>()?;
        let is_path =
            tokens.iter().all(|token| matches!(token.kind, Kind::Name(_) | Kind::Symbol(".") | Kind::Attribute(_)));
        Ok(Self { whole: compile(tokens, &PLAIN)?, operands, operators, is_path })
    }

    /// As [`Self::certain_verdict`], but a path that leads to nothing is false, as a name that is absent is.
    pub fn verdict_with_absent_paths_false(&self, scope: &Scope) -> Option<bool> {
        if self.is_path { Some(self.verdict(scope) == Ok(Some(true))) } else { self.certain_verdict(scope) }
    }

    /// Whether it holds as Jinja sees it. None if Jinja stops at an absent value.
    pub fn verdict(&self, scope: &Scope) -> Result<Option<bool>, TemplateError> {
        Ok(self.whole.value(|name| scope.get(name))?.map(|value| value.is_true()))
    }

    /// Whether it holds. None if that rests on an absent value or on types that differ, or if evaluating it fails.
    pub fn certain_verdict(&self, scope: &Scope) -> Option<bool> {
        let doubts = Doubts::default();
        let evaluate = |operand: &Formula| -> Option<Value> {
            operand.value_in(doubts.context(operand.spelled.values(|name| scope.get(name)))).ok()
        };
        let mut left = evaluate(self.operands.first()?)?;
        let mut holds = !self.operators.is_empty() || left.is_true();
        for (operator, operand) in self.operators.iter().zip(&self.operands[1..]) {
            let right = evaluate(operand)?;
            holds = operator.apply(&left, &right)?;
            if !holds {
                break;
            }
            left = right;
        }
        (!doubts.remain()).then_some(holds)
    }
}

/// `a if b else c`, which binds more loosely than any operator in its parts.
pub(super) fn is_conditional(tokens: &[Token]) -> bool {
    tokens::split(tokens, Kind::Keyword("if")).len() > 1
}
