//! Takes a whole reply as the text that was asked for.

use super::{GUESSED, JOINTS, LIKELY, MARKED, Marker};
use crate::english::{Class, among};
use crate::languages;
use crate::profile::{FieldProfile, Role};
use crate::tokens::Token;

/// What may come before the value, besides the field's own name.
const LEAD_INS: &str = ": = , it its that the their they they're 's is use only just for in at called named";
/// Marks that a name or a list may have inside it.
const INNER_MARKS: &str = ", . - ; \" '";
/// A longer reply in lower case is more likely a remark than a name.
const MOST_BARE_NAME_TOKENS: usize = 4;

impl Marker<'_> {
    /// If one text was asked for or flagged, and the reply gives nothing else, it is that text, less any "it's" or "please".
    pub(super) fn point_at_whole_reply(&mut self, applies: impl Fn(&FieldProfile<'_>) -> bool) {
        let (pairing, message) = (self.pairing, self.pairing.message);
        let in_question = pairing.fields().filter(|(_, field)| pairing.is_in_question(field)).count();
        let asked =
            self.open_fields(|_, field| pairing.is_in_question(field) && field.role.is_worded() && applies(field));
        let gives_nothing_else = in_question == 1 && self.fields.iter().all(|marks| marks.not_stated > 0.0);
        let Some(&(position, field)) = asked.first().filter(|_| gives_nothing_else) else { return };

        let start = if field.role == Role::Prose { 0 } else { self.end_of_lead_in() };
        let span = self.trimmed(start..message.tokens.len());
        let says_something = span.clone().any(|at| !self.is_used[at] && !message.tokens[at].is_padding());
        let is_answer = says_something && !message.is_question();
        // A tool's own question takes any words.
        let chance = match field.declared.elicited {
            Some(_) => Some(MARKED).filter(|_| !span.is_empty()),
            None => is_answer.then(|| chance_of(field, &message.tokens[span.clone()])).flatten(),
        };
        if let Some(chance) = chance {
            // At a review, the words may be a remark, so the user sees them as the value first.
            self.mark(position, span, if pairing.is_asked(field) { chance } else { chance.min(GUESSED) });
        }
    }

    fn end_of_lead_in(&self) -> usize {
        let (pairing, tokens) = (self.pairing, &self.pairing.message.tokens);
        let is_lead_in = |(at, token): &(usize, &Token)| {
            let opens_name = token.is_name()
                || (token.word == "the" && token.capital && tokens.get(at + 1).is_some_and(Token::is_name));
            pairing.is_accounted[*at] || (!opens_name && (among(&token.word, LEAD_INS) || pairing.names(token)))
        };
        tokens.iter().enumerate().take_while(is_lead_in).count()
    }
}

/// None if the words read as a sentence, and the field doesn't take one.
fn chance_of(field: &FieldProfile<'_>, words: &[Token]) -> Option<f64> {
    let is_foreign = |token: &Token| languages::is_foreign(&token.word);
    let is_greeting = words.len() <= 2 && words[0].class == Class::Filler;
    let is_doubtful =
        is_greeting || words.iter().all(is_foreign) || words.iter().any(|token| !token.capital && is_foreign(token));
    let is_joint = |token: &Token| among(&token.word, JOINTS) || among(&token.word, INNER_MARKS);
    let may_be_in_name = |token: &Token| {
        let is_in_list = field.declared.list && token.class == Class::Function;
        token.class == Class::Content
            || (token.is_name() && token.class != Class::Negation)
            || is_joint(token)
            || is_in_list
    };
    let is_capitalised = words.iter().all(|token| {
        token.capital || token.is_numeric() || !token.word.starts_with(char::is_lowercase) || is_joint(token)
    });
    let chance = match field.role {
        Role::Prose => MARKED,
        _ if !words.iter().all(may_be_in_name) => return None,
        // A lookup will show whether it is a name.
        _ if is_capitalised || field.declared.list || field.declared.takes_only_listed_names() => MARKED,
        _ if words.len() <= MOST_BARE_NAME_TOKENS => LIKELY,
        _ => return None,
    };
    Some(if is_doubtful { GUESSED } else { chance })
}
