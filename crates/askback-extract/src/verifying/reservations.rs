//! Looks for a denial or a condition in the words that no value has taken.
//!
//! It reads English, or a gloss into English. People also say "not" in corrections and asides, which call nothing off.

use super::Objection;
use crate::english::{Class, among, words_of};
use crate::message::Message;
use crate::pairing::Pairing;
use crate::profile::Role;
use crate::tokens::{Span, Token, overlap};
use crate::values::Pick;

/// These call a request off, unless they are part of a longer aside.
const CALLING_OFF: &str = "nevermind|never mind|nvm|forget it|forget that|forget about|forget i|scratch that|scrap that|\
    strike that|cancel that|ignore that|ignore this|ignore me|ignore my|ignore the above|disregard|belay|abort|\
    changed my mind|changed our minds|take that back|take it back|just kidding|jk|leave it|leave that|leave as|\
    leave things|leave them|let it be|skip it|skip that|drop it|drop that|hold off|hold that|hold fire|hold back|hang on to|back burner|\
    sit tight|stand down|on ice|off the table|called off|second thought|second thoughts|not yet|no need|no longer need|\
    no longer want|not needed|not necessary|not required|unnecessary|don't bother|dont bother|no point|refrain|\
    no circumstances|no account|no way|hands off|forbidden|better not|rather not|not anymore|not after all|decided against|\
    was about to|was going to";
/// These call it off if they open their clause.
const HOLDING_BACK: &str = "stop avoid wait forget";
/// With one of these in the tool's name, "stop" and its like ask for the tool.
const UNDOING: &str = "cancel delete remove end stop withdraw revoke terminate";
const ASKING_TO_UNDO: &str = "stop|abort|no longer|take it back|called off";
const CONDITIONS: &str = "if|unless|provided|providing|assuming|suppose|supposing|hypothetically|in case|in the event|\
    as soon as|as long as|so long as|subject to|on condition|depending|pending|only when|only after|only once|\
    what would happen|imagine";
const COURTEOUS_CONDITIONS: &str = "if you can|if you could|if you would|if possible|if poss|if u can|if you don't mind|\
    if that 's ok|if that 's okay|if that works|if you please|as soon as possible|as soon as you can|if you get a|\
    if you have a|if you're able|if it helps|if that helps|wondering if|wonder if|see if|check if|great if|good if|\
    grateful if";
/// A clause with one of these before its "not" tells of somebody else.
const OTHER_PEOPLE: &str = "he she they he's she's they're";
/// A clause with more words of its own than this is an aside.
const MOST_WORDS_OF_A_RETRACTION: usize = 3;
/// How many tokens from a word its clause is followed.
const CLAUSE_REACH: usize = 24;

/// A message, and which of its tokens are in values or quotations.
struct Remainder<'a> {
    pairing: &'a Pairing<'a>,
    message: &'a Message<'a>,
    is_value: Vec<bool>,
}

/// What the words around `picks` hold against running the request.
pub fn find(pairing: &Pairing<'_>, picks: &[Pick]) -> Option<Objection> {
    let message = pairing.message;
    let mut is_value = pairing.is_accounted.clone();
    for pick in picks.iter().filter(|pick| !may_hide_a_denial(pairing, pick, picks)) {
        is_value[message.span(&pick.bytes)].fill(true);
    }
    message.quotations.iter().for_each(|quotation| is_value[quotation.span.clone()].fill(true));
    let remainder = Remainder { pairing, message, is_value };
    let left = || (0..message.tokens.len()).filter(|at| !remainder.is_value[*at]);
    if left().any(|at| remainder.denies(at)) {
        return Some(Objection::Denial);
    }
    left().any(|at| remainder.sets_a_condition(at)).then_some(Objection::Condition)
}

/// "Don't notify them" may be the value of a switch. The "don't" of "don't delete it" is not, whatever a model says.
fn may_hide_a_denial(pairing: &Pairing<'_>, pick: &Pick, all: &[Pick]) -> bool {
    let (message, field) = (pairing.message, &pairing.profile.fields[pick.field]);
    let span = message.span(&pick.bytes);
    let words = &message.tokens[span.clone()];
    let is_implied = pick.is_inexact || field.role == Role::Boolean;
    if !is_implied || pairing.is_asked(field) || !words.iter().any(Token::is_reservation) {
        return false;
    }
    let opens_request = pairing.open.is_none() && message.tokens[..span.start].iter().all(Token::is_padding);
    let is_bare = words.iter().all(|token| token.class != Class::Content);
    let has_another_value = all
        .iter()
        .any(|other| !pairing.profile.fields[other.field].role.is_picked() && overlap(&other.bytes, &pick.bytes));
    opens_request || is_bare || has_another_value
}

impl Remainder<'_> {
    fn denies(&self, at: usize) -> bool {
        let (message, token) = (self.message, &self.message.tokens[at]);
        let is_reminder = message.is(at + 1, "forget worry mind worries rush hurry problem");
        if self.pairing.profile.is_named_by(token) || is_reminder || self.asks_to_undo(at) {
            return false;
        }
        if let Some(end) = message.phrase(at, CALLING_OFF) {
            let clause = self.clause(at);
            let is_aside = !self.is_in_request(&clause) && self.own_words(&clause) > MOST_WORDS_OF_A_RETRACTION;
            return !is_aside && !self.is_correction(at..end);
        }
        if among(&token.word, HOLDING_BACK) && !self.pairing.knows(token) {
            let opens_clause = message.tokens[self.clause(at).start..at].iter().all(Token::is_padding);
            return (opens_clause || message.language.is_some()) && !self.is_correction(at..at + 1);
        }
        let is_negation = token.class == Class::Negation && !among(&token.word, "without except excluding non");
        is_negation && !self.is_correction(at..at + 1) && self.negates_the_request(at)
    }

    fn asks_to_undo(&self, at: usize) -> bool {
        self.message.phrase(at, ASKING_TO_UNDO).is_some()
            && words_of(self.pairing.profile.tool.spoken_name()).iter().any(|word| among(word, UNDOING))
            && self.is_value[self.clause(at)].contains(&true)
    }

    fn negates_the_request(&self, at: usize) -> bool {
        let (message, clause) = (self.message, self.clause(at));
        let is_about_another = (clause.start..at).any(|before| message.is(before, OTHER_PEOPLE));
        let own_words = self.own_words(&clause);
        // In another language the tool's verb can't be told, so a denial may be all that a short clause holds.
        if message.language.is_some() {
            return self.is_in_request(&clause) || (own_words < MOST_WORDS_OF_A_RETRACTION && !is_about_another);
        }
        let is_an_order = message.is(at, "don't dont never") || message.is(at.wrapping_sub(1), "do 's lets please");
        let has_verb =
            message.tokens[at..clause.end].iter().any(|token| token.stems.contains(&self.pairing.profile.verb));
        let is_bare =
            message.tokens[clause.clone()].iter().all(|token| token.class != Class::Content) && !is_about_another;
        let is_about_a_value = self.is_value[clause.clone()].contains(&true) && !is_about_another;
        let answers_own_question = message.is(at, "no nah nope") && message.is(at.wrapping_sub(1), "?");
        is_bare
            || is_about_a_value
            || has_verb
            || answers_own_question
            || (is_an_order && (self.is_in_request(&clause) || own_words <= 1))
    }

    /// "Tuesday, no, Thursday" and "Thursday, not Tuesday" put one value in the place of another.
    fn is_correction(&self, words: Span) -> bool {
        let message = self.message;
        let is_small = |at: &usize| {
            let token = &message.tokens[*at];
            let names_a_field = || self.pairing.fields().any(|(_, field)| field.is_named_by(token));
            !self.is_value[*at] && (token.is_padding() || among(&token.word, "no wait make change") || names_a_field())
        };
        let next = words.end + (words.end..message.tokens.len()).take(CLAUSE_REACH).take_while(is_small).count();
        let last = (0..words.start)
            .rev()
            .take(CLAUSE_REACH)
            .find(|at| self.is_value[*at] || !message.tokens[*at].is_padding());
        let is_parsed = |at: usize| !self.is_value[at] && self.pairing.candidates().any(|one| one.span.contains(&at));
        let is_new_value_next = self.is_value.get(next) == Some(&true);
        match message.word(words.start) {
            "don't" | "dont" | "never" if words.len() == 1 => false,
            // "Not to Ana" denies, unless it is set off from what it corrects.
            "not" if words.len() == 1 => {
                let is_set_off = message.tokens.get(words.end).is_some_and(Token::is_break);
                let gives_new =
                    is_new_value_next && (last.is_some_and(is_parsed) || (is_set_off && self.follows_something(last)));
                let names_old = next < self.clause(words.start).end
                    && (is_parsed(next)
                        || (!self.is_value[next] && message.tokens[next].is_name() && message.language.is_none()))
                    && !message.is(next, "today tomorrow");
                let names_another = message.is(words.end, "the me of")
                    && self.clause(words.start).start == words.start
                    && last.is_some();
                gives_new || names_old || (names_another && !self.is_value[self.clause(words.start)].contains(&true))
            }
            _ => is_new_value_next && self.follows_something(last),
        }
    }

    /// Whether there is something for a correction to take back: the words at `last`, or the question's own values.
    fn follows_something(&self, last: Option<usize>) -> bool {
        last.is_some_and(|at| !self.is_value[at]) || self.pairing.open.is_some()
    }

    fn sets_a_condition(&self, at: usize) -> bool {
        let (message, token) = (self.message, &self.message.tokens[at]);
        let is_courtesy = [at, at.wrapping_sub(1)].iter().any(|at| message.phrase(*at, COURTEOUS_CONDITIONS).is_some());
        let is_condition = message.phrase(at, CONDITIONS).is_some() && !is_courtesy && !self.pairing.knows(token);
        // "Once" and "when" make a condition if a clause follows: "once legal signs".
        let is_when = message.is(at, "once when")
            && !message.is_question()
            && !self.pairing.profile.tool.read_only
            && !message.is(at + 1, "you u is 's are does do did will was")
            && self.is_a_statement(&(at + 1..self.clause(at).end));
        is_condition || is_when || (message.is(at, "maybe perhaps") && self.is_in_request(&self.clause(at)))
    }

    fn is_a_statement(&self, words: &Span) -> bool {
        let has_verb = words.clone().any(|at| self.message.is(at, "is 's are has have"));
        self.own_words(words) + usize::from(has_verb) >= 2
    }

    /// The tokens between two marks or joining words.
    fn clause(&self, at: usize) -> Span {
        let goes_on = |at: &usize| {
            let token = &self.message.tokens[*at];
            self.is_value[*at] || !(token.is_break() || among(&token.word, "- – ( ) : because so but"))
        };
        let back = (0..at).rev().take(CLAUSE_REACH).take_while(goes_on).count();
        at - back..at + 1 + (at + 1..self.message.tokens.len()).take(CLAUSE_REACH).take_while(goes_on).count()
    }

    /// Whether the clause has a value or the tool's verb, or opens the message.
    fn is_in_request(&self, clause: &Span) -> bool {
        let tokens = &self.message.tokens;
        self.is_value[clause.clone()].contains(&true)
            || tokens[clause.clone()].iter().any(|token| token.stems.contains(&self.pairing.profile.verb))
            || tokens[..clause.start].iter().rev().take(CLAUSE_REACH).all(Token::is_padding)
    }

    /// How many words of the clause mean something, and are neither a value nor the tool's.
    fn own_words(&self, clause: &Span) -> usize {
        let is_own = |at: &usize| {
            let token = &self.message.tokens[*at];
            !self.is_value[*at] && token.class == Class::Content && !self.pairing.knows(token) && !token.is_verb()
        };
        clause.clone().filter(is_own).count()
    }
}
