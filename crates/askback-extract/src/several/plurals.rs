//! "Close tickets 3 and 4", for a tool that takes one ticket, is two requests.

use askback_core::toolset::Tool;
use jiff::ZonedDateTime;

use crate::message::Message;
use crate::profile::Profile;
use crate::tokens::{Span, Token};

const MOST_ITEMS: usize = 10;

/// One request for each item of a list.
pub struct SpelledOut {
    pub texts: Vec<String>,
    /// "Smith and Sons" may be one name, and what follows a list may be for its last item alone.
    pub is_certain: bool,
}

/// Whether two names or numbers are joined anywhere in it.
pub fn may_be_in(message: &Message<'_>) -> bool {
    (1..message.tokens.len().saturating_sub(1)).any(|at| message.is(at, "and &") && is_in_item(&message.tokens[at + 1]))
}

/// One request for each item that follows the tool's noun, if it has several and the tool takes no list.
pub fn one_by_one(text: &str, tool: &Tool, now: &ZonedDateTime) -> Option<SpelledOut> {
    let (message, profile) = (Message::new(text, now), Profile::new(tool, &[]));
    let is_noun =
        |token: &Token| profile.is_named_by(token) && !token.stems.contains(&profile.verb) && !token.is_name();
    let noun_at = message.tokens.iter().position(is_noun).filter(|_| tool.fields.iter().all(|field| !field.list))?;
    let noun = &message.tokens[noun_at];
    let items = items_from(&message, message.skip(noun_at + 1, "called named :"))?;
    // "Vendor Smith and Sons" is one, and "compare orders 3 and 4" may have a field for each.
    let is_plural =
        noun.word.ends_with('s') && !noun.word.ends_with("ss") && !tool.name.to_lowercase().contains(&noun.word);
    let has_field_for_each =
        profile.fields.iter().filter(|field| field.is_required() && field.is_named_by(noun)).count() > 1;
    let are_numbers = items.iter().all(|item| item.len() == 1 && message.tokens[item.start].is_numeric());
    if !(is_plural || are_numbers)
        || has_field_for_each
        || tool.name.to_lowercase().contains(&noun.word) && noun.word.ends_with('s')
    {
        return None;
    }
    let before = &text[..noun.bytes.end - usize::from(is_plural)];
    let between = &text[noun.bytes.end..message.bytes(&items[0]).start];
    let after = &text[message.bytes(items.last()?).end..];
    Some(SpelledOut {
        texts: items.iter().map(|item| format!("{before}{between}{}{after}", message.slice(item))).collect(),
        is_certain: are_numbers && message.tokens[items.last()?.end..].iter().all(Token::is_padding),
    })
}

/// The items of "A, B and C". What goes on from the last, as in "3 and 4 boxes", must be no part of it.
fn items_from(message: &Message<'_>, mut at: usize) -> Option<Vec<Span>> {
    let mut items = Vec::new();
    loop {
        let length = message.tokens.get(at..)?.iter().take_while(|token| is_in_item(token)).count();
        let is_last = message.is(at - 1, "and &");
        items.push(Some(at..at + length).filter(|_| length > 0 && items.len() < MOST_ITEMS)?);
        at += length;
        if is_last {
            let ends_there = message.tokens.get(at).is_none_or(Token::is_padding);
            return (ends_there && items.len() > 1 && !message.is(at, "and &")).then_some(items);
        }
        at = Some(message.skip(at, ", and &")).filter(|next| *next > at)?;
    }
}

fn is_in_item(token: &Token) -> bool {
    token.is_name() || token.is_numeric()
}
