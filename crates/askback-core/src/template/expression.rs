//! Conditions, in which a comparison with an absent value is false and the rest still counts.

use std::collections::BTreeSet;

use minijinja::{machinery::Token, value::Serde};
use serde_json::Value;

use super::syntax::{self, Tokens};
use super::{BASE, Scope, Template, TemplateError};

/// A compiled condition.
#[derive(Clone, Debug)]
pub struct Expression {
    logic: Logic,
    reads: BTreeSet<String>,
    paths: BTreeSet<String>,
}

/// Jinja abandons a whole expression at the first absent value, which would make `amount > 9 or urgent` false for
/// an urgent call with no amount. So `and`, `or` and `not` are worked out here.
#[derive(Clone, Debug)]
enum Logic {
    Any(Vec<Logic>),
    All(Vec<Logic>),
    Not(Box<Logic>),
    Name(String),
    Term(Template),
}

impl Expression {
    /// Compiles `source`.
    pub fn new(source: &str) -> Result<Self, TemplateError> {
        if source.trim_start().starts_with("{{") {
            let help = Some("leave out the `{{` and `}}`".to_owned());
            return Err(TemplateError { help, ..TemplateError::new("this is an expression, not a template") });
        }
        // Compiled as a template first: the expression parser doesn't expect a stray `}}`.
        let whole = Template::new(&format!("{{{{ {source} }}}}"))?;
        if !whole.is_lone() {
            return Err(TemplateError::new("this is not one expression"));
        }
        BASE.compile_expression(source).map_err(|error| TemplateError::in_source(&error, source))?;
        let logic = Logic::new(source, &syntax::tokens(source, true)?)?;
        Ok(Self { logic, reads: whole.reads().clone(), paths: whole.paths().clone() })
    }

    /// The condition that always holds.
    pub(crate) fn always() -> Self {
        Self { logic: Logic::All(Vec::new()), reads: BTreeSet::new(), paths: BTreeSet::new() }
    }

    /// The condition that both hold.
    pub(crate) fn and(&self, other: &Self) -> Self {
        Self {
            logic: Logic::All(vec![self.logic.clone(), other.logic.clone()]),
            reads: &self.reads | &other.reads,
            paths: &self.paths | &other.paths,
        }
    }

    /// The top-level names that it reads.
    pub fn reads(&self) -> &BTreeSet<String> {
        &self.reads
    }

    /// The names that it reads, with their attributes: `address.city`.
    pub fn paths(&self) -> &BTreeSet<String> {
        &self.paths
    }

    /// Whether it holds. A comparison with an absent value doesn't.
    pub fn holds(&self, scope: &Scope) -> Result<bool, TemplateError> {
        self.logic.holds(scope)
    }

    /// Whether it is certainly false. A comparison with an absent value is neither true nor false here, so that a
    /// rule such as `end >= start` is not broken by leaving out an optional end.
    pub fn fails(&self, scope: &Scope) -> Result<bool, TemplateError> {
        Ok(self.logic.verdict(scope)? == Some(false))
    }

    /// True unless it is certainly false. A condition that needs an absent value, or can't be evaluated, may hold.
    pub fn may_hold(&self, scope: &Scope) -> bool {
        self.fails(scope) != Ok(true)
    }
}

impl Logic {
    /// The parser has accepted `tokens`, and so bounded their depth.
    fn new(source: &str, tokens: &Tokens) -> Result<Self, TemplateError> {
        let each = |parts: Vec<&Tokens>| parts.iter().map(|part| Self::new(source, part)).collect::<Result<_, _>>();
        let at_word = |word| split(tokens, |token| matches!(token, Token::Ident(name) if *name == word));
        let is_whole = split(tokens, |token| matches!(token, Token::Ident("if") | Token::Comma)).len() > 1;
        let (any, all) = (at_word("or"), at_word("and"));
        match tokens {
            _ if is_whole => {}
            _ if any.len() > 1 => return each(any).map(Self::Any),
            _ if all.len() > 1 => return each(all).map(Self::All),
            [(Token::Ident("not"), _), rest @ ..] => return Ok(Self::Not(Box::new(Self::new(source, rest)?))),
            [(Token::ParenOpen, _), inner @ .., (Token::ParenClose, _)] if depths(inner).all(|depth| depth >= 0) => {
                return Self::new(source, inner);
            }
            _ => {}
        }
        let source = syntax::source_of(source, tokens);
        let term = Template::new(&format!("{{{{ true if ({source}) else false }}}}"))?;
        Ok(term.reads().get(source).cloned().map_or(Self::Term(term), Self::Name))
    }

    fn verdict(&self, scope: &Scope) -> Result<Option<bool>, TemplateError> {
        let (parts, decisive) = match self {
            Self::Any(parts) => (parts, true),
            Self::All(parts) => (parts, false),
            Self::Not(inner) => return Ok(inner.verdict(scope)?.map(|held| !held)),
            Self::Name(_) => return self.holds(scope).map(Some),
            Self::Term(term) => return Ok(term.evaluate(scope)?.as_bool()),
        };
        let mut verdict = Some(!decisive);
        for part in parts {
            match part.verdict(scope)? {
                Some(held) if held == decisive => return Ok(Some(decisive)),
                Some(_) => {}
                None => verdict = None,
            }
        }
        Ok(verdict)
    }

    fn holds(&self, scope: &Scope) -> Result<bool, TemplateError> {
        match self {
            Self::Any(parts) => parts.iter().try_fold(false, |held, part| Ok(held || part.holds(scope)?)),
            Self::All(parts) => parts.iter().try_fold(true, |held, part| Ok(held && part.holds(scope)?)),
            Self::Not(inner) => Ok(!inner.holds(scope)?),
            Self::Name(name) => Ok(minijinja::Value::from(Serde(scope.get(name))).is_true()),
            Self::Term(term) => Ok(term.evaluate(scope)? == Value::Bool(true)),
        }
    }
}

/// How many brackets are open after each token.
fn depths(tokens: &Tokens) -> impl Iterator<Item = i32> {
    tokens.iter().scan(0, |depth, (token, _)| {
        match token {
            Token::ParenOpen | Token::BracketOpen | Token::BraceOpen => *depth += 1,
            Token::ParenClose | Token::BracketClose | Token::BraceClose => *depth -= 1,
            _ => {}
        }
        Some(*depth)
    })
}

/// Splits at the separators that are outside all brackets.
fn split<'a, 'b>(tokens: &'a Tokens<'b>, is_separator: impl Fn(&Token) -> bool) -> Vec<&'a Tokens<'b>> {
    let mut depths = depths(tokens);
    tokens.split(|(token, _)| depths.next() == Some(0) && is_separator(token)).collect()
}
