//! The moves of a conversation: yes, no, skip, "I don't know", "why?", cancel, and withdrawing a value.

use askback_core::reading::Act;

use crate::english::{Class, among};
use crate::message::Message;
use crate::pairing::Pairing;
use crate::profile::Role;
use crate::tokens::Span;

const YES: &str = "yes|y|yeah|yep|yup|sure|ok|okay|correct|right|true|confirm|confirmed|approve|approved|absolutely|\
    definitely|of course|go ahead|go for it|do it|proceed|please do|that 's right|that 's correct|that is right|\
    that is correct|looks good|looks right|sounds good|all good|perfect|fine|that 's fine|exactly|alright|\
    all right|thats right|thats correct|thats fine|thats it|that 's it|spot on|lgtm|yea|ya|yes sir|affirmative|indeed|agreed|sounds right|looks fine|that works|works for me|👍|✅";
const NO: &str = "no|n|nope|nah|false|wrong|incorrect|that 's wrong|that is wrong|that 's not right|that is not right|\
    not right|not correct|not quite|not really|absolutely not|definitely not|of course not|don't|do not|\
    dont|no dont|no don't|no wait|thats wrong|no way|not at all|not yet|👎";
const MOVES: &[(Act, &str)] = &[
    (
        Act::DontKnow,
        "don't know|do not know|dont know|dunno|idk|no idea|no clue|not sure|unsure|not certain|\
        can't remember|don't remember|can't recall|i forget|i forgot|who knows|haven't decided|can't say|don't have it|\
        don't have that|let me check|let me think|let me look|one moment|one sec|hold on|hang on|unknown|tbd|\
        you decide|you choose|up to you|keine ahnung|weiß nicht|weiss nicht|ich weiß nicht|ich weiss nicht|\
        je ne sais pas|je sais pas|aucune idée|no sé|no lo sé|ni idea|non lo so|non so|não sei|nao sei",
    ),
    (
        Act::Why,
        "why|what for|what do you mean|what does that mean|what does it mean|what is that|what 's that|\
        what is this|don't understand|do not understand|explain|huh|what are the options|what are my options|\
        what do you need|like what|what ?|help|what can i say|what should i say|what format|which format|\
        for example ?|such as ?|how come|what are the choices|i'm confused|i'm lost|what do i put|what should i put|\
        what goes here|what goes there|what do i enter|what should i enter|what do i type|what should i type|what do i write|\
        what do you want|give me an example|an example|what am i supposed to|where do i find|where can i find",
    ),
    (
        Act::Cancel,
        "cancel|never mind|nevermind|nvm|stop|abort|quit|exit|forget it|forget about it|forget that|\
        forget the whole thing|changed my mind|don't bother|scrap that|scrap it|drop it|call it off|\
        start over|stop asking|scratch that|forget i asked|don't do it|do not do it|not anymore|no longer needed",
    ),
    (
        Act::Skip,
        "skip|none|n/a|pass|blank|empty|leave it blank|leave it empty|leave blank|leave it out|leave it|nothing|\
        don't have one|do not have one|there isn't one|rather not|prefer not|not now|not needed|not applicable|\
        doesn't matter|don't care|no preference|no comment|move on|next question|i have none|there is none|\
        not relevant|does not matter|do not care|dont care|dont have one",
    ),
    (Act::No, NO),
    (Act::Yes, YES),
];

/// The moves that `message` seems to make, in order. Each opens its clause, but for padding.
pub fn all(message: &Message<'_>) -> Vec<(Act, Span)> {
    let mut found: Vec<(Act, Span)> = Vec::new();
    let mut opens = true;
    for (at, token) in message.tokens.iter().enumerate() {
        if found.last().is_some_and(|(_, span)| at < span.end) {
            continue;
        }
        let matches = MOVES.iter().filter_map(|(act, phrases)| Some((*act, at..message.phrase(at, phrases)?)));
        let longest = if opens { matches.max_by_key(|(_, span)| span.end) } else { None };
        match longest.filter(|(act, span)| stands(message, *act, span)) {
            Some(one) => found.push(one),
            None => opens = token.is_break() || (opens && token.is_padding()),
        }
    }
    found
}

/// Whether the words are the move, and not the start of "Stop & Shop" or "no email".
fn stands(message: &Message<'_>, act: Act, span: &Span) -> bool {
    let next = message.tokens.get(span.end);
    let starts_name = message.is(span.end, "&") || next.is_some_and(|t| t.is_name() && span.len() == 1);
    let is_closed = next.is_none_or(|next| next.is_padding() || next.is_numeric() || next.is_verb());
    match act {
        Act::No if message.is(span.start, "don't dont do") => {
            message.tokens[span.end..].iter().take(4).all(|t| t.is_padding())
        }
        // "Help me find one" is a request, and "scratch that, Porto" a correction.
        Act::Why if message.is(span.start, "help") => {
            message.tokens[span.end..].iter().take(4).all(|t| t.class == Class::Mark || among(&t.word, "me please"))
        }
        Act::Cancel if message.is(span.start, "scratch") => {
            message.skip(span.end, ". ! please") == message.tokens.len()
        }
        Act::DontKnow | Act::Why => !starts_name,
        _ => is_closed && !starts_name,
    }
}

/// A yes or a no, as the answer to a question that takes one.
pub fn yes_or_no(message: &Message<'_>) -> Option<(Span, bool)> {
    let mut answers = all(message).into_iter().filter(|(act, _)| matches!(act, Act::Yes | Act::No));
    let (act, span) = answers.next()?;
    answers.all(|(other, _)| other == act).then_some((span, act == Act::Yes))
}

/// The fields whose values the user withdraws, by position, each with the words that do it.
pub fn withdrawals(pairing: &Pairing<'_>) -> Vec<(usize, Span)> {
    const LEADS: &str = "no|without|remove|clear|drop|delete|forget|skip|omit|unset|leave out|leave off|take out|\
        don't include|don't need|don't have|doesn't have";
    let message = pairing.message;
    let withdrawal = |at: usize| {
        let (start, is_led) = match message.phrase(at, LEADS) {
            Some(end) => (message.skip(end, "the a an their its my that any"), true),
            None => (message.is(at, "leave").then(|| message.skip(at + 1, "the their"))?, false),
        };
        let words =
            message.tokens.get(start..)?.iter().take(4).take_while(|t| t.class == Class::Content && pairing.names(t));
        let stems: Vec<_> = words.clone().flat_map(|token| &token.stems).collect();
        let end = message.skip(start + words.count(), "address number field");
        let end = message.phrase(end, "after all|blank|empty|out").or(is_led.then_some(end))?;
        let is_closed =
            message.tokens.get(end).is_none_or(|next| next.is_break() || message.is(end, "and please then thanks"));
        let is_tool = stems.iter().all(|stem| pairing.profile.name.contains(*stem));
        let mut named = pairing.fields().filter(|(_, field)| stems.iter().all(|stem| field.label.contains(stem)));
        let (position, field) = named.next().filter(|_| is_closed && !is_tool)?;
        (named.next().is_none() && field.role != Role::Boolean).then_some((position, at..end))
    };
    (0..message.tokens.len()).filter_map(withdrawal).collect()
}
