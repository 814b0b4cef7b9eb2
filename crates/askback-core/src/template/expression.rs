//! Conditions: their `and`, `or` and `not`, and the questions that can be asked of one.

use std::collections::BTreeSet;
use std::sync::Arc;

use minijinja::value::Serde;

use super::term::{self, Term};
use super::tokens::{self, Kind, Token};
use super::{BASE, Scope, Template, TemplateError, USUAL_WORK};

/// A compiled condition.
#[derive(Clone)]
pub struct Expression {
    source: String,
    logic: Logic,
    reads: BTreeSet<String>,
    paths: BTreeSet<String>,
}

/// Jinja abandons a whole expression at the first absent value, which would make `amount > 9 or urgent` false for
/// an urgent call with no amount. So `and`, `or` and `not` are worked out here.
#[derive(Clone)]
enum Logic {
    Any(Vec<Logic>),
    All(Vec<Logic>),
    Not(Box<Logic>),
    Name(String),
    Term(Arc<Term>),
}

impl std::fmt::Debug for Expression {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Expression").field(&self.source).finish()
    }
}

impl Expression {
    /// Compiles `source`.
    pub fn new(source: &str) -> Result<Self, TemplateError> {
        Self::with_work_limit(source, USUAL_WORK)
    }

    /// As [`Self::new`], with `work` in place of [`USUAL_WORK`].
    pub fn with_work_limit(source: &str, work: u64) -> Result<Self, TemplateError> {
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
        let logic = Logic::new(source, &tokens::of_expression(source)?, work)?;
        Ok(Self { source: source.to_owned(), logic, reads: whole.reads().clone(), paths: whole.paths().clone() })
    }

    /// The condition that always holds.
    pub(crate) fn always() -> Self {
        Self { source: "true".into(), logic: Logic::All(Vec::new()), reads: BTreeSet::new(), paths: BTreeSet::new() }
    }

    /// The condition that both hold.
    pub(crate) fn and(&self, other: &Self) -> Self {
        Self {
            source: format!("({}) and ({})", self.source, other.source),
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
        let false_if_undecided = |term: &Term| Ok(term.verdict(scope)?.or(Some(false)));
        Ok(self.logic.verdict(scope, &false_if_undecided)? == Some(true))
    }

    /// Whether it is certainly false. A comparison with an absent value is neither true nor false here, so that a
    /// rule such as `end >= start` is not broken by leaving out an optional end.
    pub fn fails(&self, scope: &Scope) -> Result<bool, TemplateError> {
        Ok(self.logic.verdict(scope, &|term| term.verdict(scope))? == Some(false))
    }

    /// True unless it is certainly false: the question to ask before acting without approval.
    ///
    /// A part is undecided if it uses an absent or null value, compares values of different types, or fails. It is
    /// decided if its author provided for the absent value, as in `force`, `x is defined` or `x | default(0) > 5`.
    /// `false and undecided` is false.
    pub fn may_hold(&self, scope: &Scope) -> bool {
        self.logic.verdict(scope, &|term| Ok(term.certain_verdict(scope))) != Ok(Some(false))
    }

    /// False unless it is certainly true: the question to ask before letting someone in.
    pub fn must_hold(&self, scope: &Scope) -> bool {
        self.logic.verdict(scope, &|term| Ok(term.certain_verdict(scope))) == Ok(Some(true))
    }

    /// True, false or undecided, as in [`Self::may_hold`]. Each of the `unknown` names is undecided even by itself.
    pub(crate) fn verdict_without(&self, unknown: &[&str], scope: &Scope) -> Option<bool> {
        self.logic.verdict_without(unknown, scope, &|term| Ok(term.certain_verdict(scope))).ok().flatten()
    }

    /// True, false or undecided. Its parts are undecided as in [`Self::may_hold`], except that a lone path to nothing
    /// is false, so that `not result.error` holds for a result with no error.
    pub(crate) fn verdict(&self, scope: &Scope) -> Option<bool> {
        self.logic.verdict(scope, &|term| Ok(term.verdict_with_absent_paths_false(scope))).ok().flatten()
    }
}

/// True, false or undecided.
type Verdict = Result<Option<bool>, TemplateError>;

impl Logic {
    /// The parser has accepted `tokens`, and so bounded their depth.
    fn new(source: &str, tokens: &[Token], work: u64) -> Result<Self, TemplateError> {
        let compile = |part: &[Token]| Self::new(source, part, work);
        let as_term = || Ok(Self::Term(Arc::new(Term::new(source, tokens, work)?)));
        if term::is_conditional(tokens) {
            return as_term();
        }
        let alternatives = tokens::split(tokens, Kind::Keyword("or"));
        if alternatives.len() > 1 {
            return alternatives.into_iter().map(compile).collect::<Result<_, _>>().map(Self::Any);
        }
        let requirements = tokens::split(tokens, Kind::Keyword("and"));
        if requirements.len() > 1 {
            return requirements.into_iter().map(compile).collect::<Result<_, _>>().map(Self::All);
        }
        match tokens {
            [Token { kind: Kind::Keyword("not"), .. }, rest @ ..] => Ok(Self::Not(Box::new(compile(rest)?))),
            [Token { kind: Kind::Name(name), .. }] => Ok(Self::Name((*name).to_owned())),
            _ => inside_parentheses(tokens).map_or_else(as_term, compile),
        }
    }

    /// Combines what `judge` says of each term.
    fn verdict(&self, scope: &Scope, judge: &dyn Fn(&Term) -> Verdict) -> Verdict {
        self.verdict_without(&[], scope, judge)
    }

    fn verdict_without(&self, unknown: &[&str], scope: &Scope, judge: &dyn Fn(&Term) -> Verdict) -> Verdict {
        // One true part decides an `or`, and one false part an `and`.
        let (parts, decisive) = match self {
            Self::Any(parts) => (parts, true),
            Self::All(parts) => (parts, false),
            Self::Not(inner) => return Ok(inner.verdict_without(unknown, scope, judge)?.map(|held| !held)),
            Self::Name(name) if unknown.contains(&name.as_str()) => return Ok(None),
            Self::Name(name) => return Ok(Some(minijinja::Value::from(Serde(scope.get(name))).is_true())),
            Self::Term(term) => return judge(term),
        };
        let mut verdict = Some(!decisive);
        for part in parts {
            match part.verdict_without(unknown, scope, judge)? {
                Some(held) if held == decisive => return Ok(Some(decisive)),
                Some(_) => {}
                None => verdict = None,
            }
        }
        Ok(verdict)
    }
}

/// The `a` of `(a)`. None for `(a) + (b)`, and for a tuple.
fn inside_parentheses<'a, 'b>(tokens: &'a [Token<'b>]) -> Option<&'a [Token<'b>]> {
    let [Token { kind: Kind::Symbol("("), .. }, inner @ .., Token { kind: Kind::Symbol(")"), .. }] = tokens else {
        return None;
    };
    let is_tuple = inner.is_empty() || tokens::split(inner, Kind::Symbol(",")).len() > 1;
    (!is_tuple && tokens::depths(inner).all(|depth| depth >= 0)).then_some(inner)
}
