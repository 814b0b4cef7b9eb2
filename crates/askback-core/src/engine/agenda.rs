//! Several requests in one message, and a request in the middle of another.
//!
//! Each request is a call of its own. What is left to do goes from a call to its outcome, and from there to the next call.

use jiff::Timestamp;

use super::{Capabilities, Input, asking, guessing, routing, tool_changes};
use crate::{
    call::{Agenda, Call, Consent, History, NextRequest, ParameterState, Phase, Sequel, SetAside, Understanding},
    digest::digest,
    language::Language,
    outcome::{Outcome, Status},
    reading::{LaterRequest, Words},
    text::{is_one_of, words_of},
    toolset::{Tool, Toolset},
    value::Arguments,
    vocabulary::StockPhrase,
};

/// The most requests that wait for one call.
const MOST_LATER: usize = 16;
/// How many interrupted requests are kept, one inside the other.
const MOST_SET_ASIDE: usize = 3;
/// The bytes of a digest that make a call's id.
const ID_BYTES: usize = 12;
/// Words with which someone takes up an offer to go back, turns it down, or goes with either.
const ACCEPTING: &str = "yes yeah yep yup y sure ok okay please continue resume back carry finish ahead";
const PLAIN_YES: &str = "yes yeah yep yup sure";
const DECLINING: &str = "no nope nah n not don't dont cancel skip forget never nevermind drop leave later";
const COURTESIES: &str = "pls plz thx go to it that on do let's lets up now thanks thank you mind bother need";

/// What a message says to an offer to go back.
#[derive(Debug, PartialEq)]
pub enum OfferReply<'a> {
    /// With whatever else it says, which may answer the question that comes back.
    Yes(&'a str),
    /// The user doesn't want to.
    No,
}

/// What is kept of a waiting call that the user leaves for another request.
pub fn set_aside(tool: &Tool, call: &Call, now: Timestamp) -> Option<SetAside> {
    let mut call = call.clone();
    forget_beyond(&mut call.agenda, MOST_SET_ASIDE - 1);
    match &call.phase {
        Phase::ChoosingTool(choice, _) => {
            call.agenda
                .later
                .insert(0, LaterRequest { text: choice.request.clone(), said_at: now, needs_review: false });
            Some(SetAside::Requests(call.agenda))
        }
        Phase::Asking(_) if tool.can_start_from_words() => {
            let question = asking::question(tool, &call)?;
            let given = question.known().filter(|(entry, _)| call.state(&entry.name).known().is_some());
            let values = given.map(|(entry, value)| (entry.title.clone(), value)).collect();
            Some(SetAside::Call { call: Box::new(call), title: tool.title.clone(), values })
        }
        _ => None,
    }
}

fn forget_beyond(agenda: &mut Agenda, depth: usize) {
    match agenda.set_aside.as_deref_mut() {
        _ if depth == 0 => agenda.set_aside = None,
        Some(SetAside::Call { call, .. }) => forget_beyond(&mut call.agenda, depth - 1),
        Some(SetAside::Requests(inner)) => forget_beyond(inner, depth - 1),
        None => {}
    }
}

/// The agenda that a new request takes over from its conversation's latest call, which ended with this `sequel`.
pub fn taken_over(sequel: Option<Sequel>, words: &Words) -> Agenda {
    let is_same_tool = |call: &Call| words.reading.tools.first().is_some_and(|guess| guess.tool == call.tool);
    let set_aside = match sequel {
        _ if routing::calls_off_what_came_before(&words.text) => None,
        // To start the same tool over, with nothing known, leaves nothing behind.
        Some(Sequel::Interrupted(SetAside::Call { call, values, .. }))
            if values.is_empty() && call.agenda.later.is_empty() && is_same_tool(&call) =>
        {
            call.agenda.set_aside.map(|inner| *inner)
        }
        Some(Sequel::Interrupted(set_aside)) => Some(set_aside),
        // The next request would be the latest call if it had started.
        Some(Sequel::Next(next)) => Some(SetAside::Requests(next.agenda)),
        Some(Sequel::Offer { .. }) | None => None,
    };
    Agenda { later: Vec::new(), set_aside: set_aside.map(Box::new) }
}

/// Puts the later requests of a message before any that were waiting. Those past the limit are named as unused.
pub(super) fn add_later(call: &mut Call, words: &Words) {
    let (reading, waiting) = (&words.reading, &mut call.agenda.later);
    let is_new = |request: &&LaterRequest| waiting.iter().all(|other| words_of(&other.text) != words_of(&request.text));
    // In other words, it may still be one that waits.
    let may_repeat_one = call.round > 1 && !waiting.is_empty();
    let to_queue = |request: &LaterRequest| LaterRequest {
        needs_review: request.needs_review || may_repeat_one,
        ..request.clone()
    };
    let mut added: Vec<_> =
        reading.later.iter().filter(|request| call.round == 1 || is_new(request)).map(to_queue).collect();
    // "Yes, but don't close the ticket" may withdraw one.
    if call.round > 1 && (!reading.unused.is_empty() || guessing::has_a_denial(&words.text)) {
        waiting.iter_mut().for_each(|request| request.needs_review = true);
    }
    let too_many = added.split_off(MOST_LATER.saturating_sub(waiting.len()).min(added.len()));
    waiting.splice(..0, added);
    call.unused.extend(too_many.into_iter().map(|request| request.text));
}

/// Gives the outcome of `call` what follows it. A call that wasn't done stops the later requests, and names them.
pub fn conclude(call: &Call, outcome: &mut Outcome, capabilities: Capabilities, zone: Option<&str>) {
    let agenda = call.agenda.clone();
    if outcome.status != Status::Done || agenda.later.is_empty() {
        return stop(agenda, outcome);
    }
    // The page is only where this call was answered.
    let capabilities = Capabilities { only_page: false, ..capabilities };
    let next = NextRequest {
        after_call: call.id.clone(),
        agenda,
        capabilities,
        zone: zone.map(str::to_owned),
        language: call.language,
    };
    outcome.sequel = Some(Box::new(Sequel::Next(next)));
}

/// Ends an agenda with `outcome`, which then names what was not started, and offers what was set aside.
pub fn stop(agenda: Agenda, outcome: &mut Outcome) {
    outcome.say_what_was_not_started(&agenda.later_texts());
    if let Some(set_aside) = agenda.set_aside {
        outcome.offer_again(*set_aside);
    }
}

/// The id of the call for the next request. Whoever starts that call, and however often, there is only one.
pub fn call_id(next: &NextRequest) -> String {
    digest(&[b"next request", next.after_call.as_bytes()])[..ID_BYTES]
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

/// What `words` say to an offer to go back, unless they are about something else.
pub fn reply_to_offer<'a>(
    toolset: &Toolset,
    set_aside: &SetAside,
    words: &'a Words,
    language: Language,
) -> Option<OfferReply<'a>> {
    match StockPhrase::of(&words.text, language) {
        Some(StockPhrase::Yes | StockPhrase::GoBack) => return Some(OfferReply::Yes("")),
        Some(StockPhrase::No | StockPhrase::Cancel | StockPhrase::Skip) => return Some(OfferReply::No),
        Some(_) => return None,
        None => {}
    }
    let (opening, rest) = words.text.split_once([',', '.', ';', '!', '\n']).unwrap_or((&words.text, ""));
    let title = if let SetAside::Call { title, .. } = set_aside { title.to_lowercase() } else { String::new() };
    let said = words_of(opening);
    let has = |list: &str| said.iter().any(|word| is_one_of(word, list));
    let is_plain = said
        .iter()
        .all(|word| [ACCEPTING, DECLINING, COURTESIES, "the", &title].iter().any(|list| is_one_of(word, list)));
    let guess = words.reading.tools.first().filter(|_| routing::is_sure_request(toolset, words));
    let is_for_it = |tool: &String| matches!(set_aside, SetAside::Call { call, .. } if call.tool == *tool);
    // "OK, now list the vendors" is another request, and "OK thanks" is only thanks.
    let is_about_something_else = guess.is_some_and(|guess| !rest.trim().is_empty() && !is_for_it(&guess.tool));
    let is_only_thanks = words.text.to_lowercase().contains("thank") && !has("please");
    if !is_plain {
        return None;
    }
    if has(DECLINING) {
        let is_all = words_of(rest).iter().all(|word| is_one_of(word, DECLINING) || is_one_of(word, COURTESIES));
        return (is_all || words.reading.tools.is_empty()).then_some(OfferReply::No);
    }
    let is_a_yes = has(PLAIN_YES) || (has(ACCEPTING) && !is_only_thanks && !is_about_something_else);
    let rest =
        ["and ", "then ", "also "].iter().fold(rest.trim(), |rest, joint| rest.strip_prefix(joint).unwrap_or(rest));
    is_a_yes.then_some(OfferReply::Yes(rest))
}

/// A new call with this `id` and the values of one that was set aside, and its first input. It is approved afresh.
///
/// `words` give it further values. They came with a yes to going back, so the call is shown before it runs.
pub fn resume(tool: &Tool, mut call: Call, id: String, words: Option<Words>) -> (Call, Input) {
    tool_changes::adopt(tool, &mut call);
    // A refusal was about words that the user has since moved on from.
    for parameter in call.parameters.values_mut() {
        if let ParameterState::Rejected { .. } = parameter.state {
            parameter.state = ParameterState::Wanted;
        }
    }
    if words.is_some() {
        call.understanding = Understanding::NeedsReview;
    }
    let history = History { answered_form: call.history.answered_form, ..History::default() };
    let call = Call { id, round: 0, phase: Phase::New, consent: Consent::NotGiven, approvals: None, history, ..call };
    (call, Input::Message { arguments: Arguments::new(), words })
}
