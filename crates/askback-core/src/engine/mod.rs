//! The engine: given a call and an input, it says what must happen next. Every rule about asking lives here.
//!
//! [`advance`] merges an input into a call and then decides. Around it, [`routing`] says what a message is for,
//! [`joining`] whether a fresh call is one that exists already, and [`claiming`] whether an action may be claimed.
//! [`approvals`] has the rules for a call that waits for someone else's yes.
//! In a conversation, [`memory`] says what "it" stands for, [`agenda`] what follows a call, and [`manners`] what is small talk.

pub mod agenda;
pub mod approvals;
mod asking;
mod batch;
mod caller;
mod choosing;
pub mod claiming;
mod decision;
mod files;
mod final_request;
mod finishing;
mod form;
mod guessing;
mod help;
mod input;
pub mod joining;
mod lookups;
pub mod manners;
pub mod memory;
mod notation;
mod offers;
mod picking;
mod readings;
mod reasons;
pub mod recap;
mod refusals;
mod repetition;
mod replies;
pub mod routing;
mod rows;
mod secrets;
mod server_question;
mod status;
#[cfg(test)]
mod tests;
mod tool_changes;
mod unheeded;
mod values;

pub use crate::call::Capabilities;
pub use asking::{ReplyContext, callers_entries, is_shown_when_picked, question, reply_context};
pub use batch::shaped;
pub use choosing::choose_tool;
pub use files::{MOST_FILES, file_ids, note_files};
pub use final_request::{FinalRequest, arguments_of};
pub use finishing::{done, may_be_for_other_values};
pub use input::{Context, FormKind, Input, Ready, Step};
pub use lookups::{Search, lookup_arguments};
pub use repetition::{MOST_REPEATS, MOST_ROUNDS};
pub use secrets::{note_accepted_secrets, note_kept_secrets, note_remembered_secrets, secrets_in};
pub use server_question::ending_without_tool;

use crate::{
    call::{Call, Consent, Notice, ParameterState, Phase, Source, Understanding},
    outcome::Ending,
    toolset::Tool,
};
use status::CallStatus;

/// What came of merging an input into a call.
#[derive(Clone, Debug, Default)]
struct Merged {
    /// What to say before the next question.
    reaction: Option<Notice>,
    /// The input tried to answer the open question. Asking why, or never seeing the question, is no try.
    was_a_try: bool,
}

impl Merged {
    const ANSWER: Self = Self { reaction: None, was_a_try: true };
    const NO_ANSWER: Self = Self { reaction: None, was_a_try: false };

    fn answer_with(reaction: Notice) -> Self {
        Self { reaction: Some(reaction), was_a_try: true }
    }

    fn no_answer_with(reaction: Notice) -> Self {
        Self { reaction: Some(reaction), was_a_try: false }
    }
}

/// Applies one input to the call and says what must happen next.
pub fn advance(tool: &Tool, call: &mut Call, input: Input, context: Context) -> Step {
    try_to_advance(tool, call, input, context).unwrap_or_else(|ending| {
        call.phase = Phase::Ended;
        Step::End(ending)
    })
}

/// Here and below, an error is how the call ends.
fn try_to_advance(tool: &Tool, call: &mut Call, input: Input, context: Context) -> Result<Step, Ending> {
    match input {
        Input::ServerAsks(asked) => server_question::begin(tool, call, asked, context),
        input if matches!(call.phase, Phase::AskingForServer { .. }) => {
            server_question::answer(tool, call, input, context)
        }
        // These two are part of the round that led to them.
        Input::Rows(mut search, found) => {
            if lookups::merge(tool, call, &mut search, found) == lookups::Searched::NeedsWholeList {
                return Ok(Step::Lookup(search));
            }
            look_up_or_decide(tool, call, search.merged, context)
        }
        Input::CanNotGoOn(reason) => Err(Ending::ActionFailed(reason)),
        Input::LookupUnauthorized(search, reason) => {
            refusals::reopen_secrets(call, &reason)?;
            look_up_or_decide(tool, call, search.merged, context)
        }
        Input::AccountUnusable(reason) => {
            // A refused action is a round of its own, and a refused lookup is part of the one that led to it.
            call.round += u32::from(call.phase == Phase::Running);
            refusals::reopen_account(tool, call, reason)?;
            look_up_or_decide(tool, call, Merged::NO_ANSWER, context)
        }
        Input::MayRepeat { earlier_call } => {
            let request = FinalRequest::of(tool, &CallStatus::of(tool, call)?.arguments).exact;
            call.consent = Consent::NeededToRepeat { request, earlier_call };
            let reaction = call.open_question().and_then(|question| question.reaction.clone());
            look_up_or_decide(tool, call, Merged { reaction, was_a_try: false }, context)
        }
        input if matches!(call.phase, Phase::Pending(_)) => approvals::advance(tool, call, input, context),
        input => match routing::page_left_open(tool, call, &input, context.now) {
            Some(question) => Ok(Step::KeepWaiting(Box::new(question))),
            None => next_round(tool, call, &input, context),
        },
    }
}

fn next_round(tool: &Tool, call: &mut Call, input: &Input, context: Context) -> Result<Step, Ending> {
    call.round += 1;
    if call.open_question().is_some_and(|question| question.has_expired(context.now)) {
        return Err(Ending::Expired);
    }
    if let Some(words) = input.words() {
        agenda::add_later(call, words);
    }
    match input {
        Input::Timeout => return Err(Ending::Expired),
        Input::Decline => return Err(Ending::Declined),
        Input::Cancel | Input::Interrupt => return Err(Ending::Cancelled),
        Input::SeveralTools(choice) => return choosing::ask(tool, call, choice.clone(), None, context),
        _ => {}
    }
    if let Phase::ChoosingTool(choice, _) = &call.phase {
        return choosing::answer(tool, call, choice.clone(), input, context);
    }
    if let Some(notice) = tool_changes::adopt(tool, call) {
        if let Some(ending) = tool_changes::refusal_in(tool, call, input) {
            return Err(ending);
        }
        return look_up_or_decide(tool, call, Merged::no_answer_with(notice), context);
    }
    let mut merged = merge(tool, call, input, context.capabilities)?;
    if let Some(candidates) = input.words().and_then(|words| words.reading.could_mean.clone()) {
        call.set_state(&candidates.field, ParameterState::Wanted);
        merged.reaction = Some(Notice::CouldMean { labels: candidates.labels, has_more: candidates.has_more });
    }
    look_up_or_decide(tool, call, merged, context)
}

fn merge(tool: &Tool, call: &mut Call, input: &Input, capabilities: Capabilities) -> Result<Merged, Ending> {
    match (&call.phase, input) {
        (_, Input::SignedIn(Ok(()))) => secrets::note_signed_in(tool, call),
        (_, Input::SignedIn(Err(reason))) => refusals::reopen_account(tool, call, reason.clone())?,
        (Phase::Asking(open), _) => {
            let as_asked = shaped(tool, call)?;
            let named = if reasons::are_given_by(open) { call.unused.clone() } else { Vec::new() };
            let merged = merge_answer(&as_asked, call, input, capabilities)?;
            if merged.was_a_try {
                repetition::note(&as_asked, call, input);
                call.unused.retain(|phrase| !named.contains(phrase));
            }
            return Ok(merged);
        }
        (_, Input::Message { arguments, words }) => {
            let new_arguments = caller::merge(tool, call, arguments)?;
            if let Some(words) = words {
                readings::merge(tool, call, words, &new_arguments, None)?;
            }
            readings::review_if_left_out(tool, call, new_arguments.valid.keys())?;
        }
        (_, Input::Proposal { arguments, unsupported, is_call_in_doubt }) => {
            let new_arguments = caller::merge(tool, call, arguments)?;
            readings::review_if_left_out(tool, call, new_arguments.valid.keys())?;
            unsupported.iter().for_each(|name| values::put_to_review(call, name));
            if *is_call_in_doubt {
                call.understanding = Understanding::NeedsReview;
            }
        }
        (_, Input::Refused(problems)) => {
            repetition::note(tool, call, input);
            refusals::reopen_fields(tool, call, problems);
        }
        (_, Input::Unauthorized(reason)) => refusals::reopen_secrets(call, reason)?,
        _ => {}
    }
    Ok(Merged::NO_ANSWER)
}

/// `tool` has the fields that the open question showed.
fn merge_answer(tool: &Tool, call: &mut Call, input: &Input, capabilities: Capabilities) -> Result<Merged, Ending> {
    let status = CallStatus::of(tool, call)?;
    match input {
        Input::Message { arguments, words: None } => {
            let new_arguments = caller::merge(tool, call, arguments)?;
            readings::review_if_left_out(tool, call, new_arguments.valid.keys())?;
            Ok(Merged::ANSWER)
        }
        Input::Message { arguments, words: Some(words) } => {
            let reply = replies::Reply::new(tool, call, status, words, capabilities)?;
            let new_arguments = caller::merge(tool, call, arguments)?;
            reply.merge(call, &new_arguments)
        }
        Input::WordsBesideForm { edits, words } => {
            let reply = replies::Reply::new(tool, call, status.clone(), words, capabilities)?;
            form::merge_edits(tool, call, &status, edits);
            reply.merge(call, &caller::NewArguments::default())
        }
        Input::Form { content, kind } => form::merge(tool, call, &status, content, *kind, Source::Form),
        Input::Page(content) => secrets::merge_page(tool, call, &status, content),
        _ => Ok(Merged::NO_ANSWER),
    }
}

/// Decides, once every name that can be looked up has been.
fn look_up_or_decide(tool: &Tool, call: &mut Call, merged: Merged, context: Context) -> Result<Step, Ending> {
    let as_shaped = shaped(tool, call)?;
    if let Some(mut search) = lookups::next(&as_shaped, call)? {
        if CallStatus::of(&as_shaped, call)?.lacks_credential() {
            return decision::ask_for_credentials(&as_shaped, call, merged, context);
        }
        search.merged = merged;
        return Ok(Step::Lookup(Box::new(search)));
    }
    let mut step = decision::decide(&as_shaped, call, merged, context)?;
    if let Step::Run(ready) = &mut step {
        batch::list_answers(tool, &mut ready.arguments);
    }
    Ok(step)
}
