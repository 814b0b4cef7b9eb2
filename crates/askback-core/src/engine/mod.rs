//! The engine: given a call and an input, it says what must happen next. Every rule about asking lives here.

mod batch;
mod caller;
mod choosing;
mod decision;
mod form;
mod lookups;
mod offers;
mod page;
mod relay;
mod survey;
#[cfg(test)]
mod tests;
mod words;

use indexmap::IndexMap;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

pub use batch::shaped;
pub use choosing::{begin, choose, stand_in};
pub use decision::{MOST_ROUNDS, MOST_STALLS, question};
pub use lookups::Search;

use crate::{
    call::{Call, Source},
    lookup::Rows,
    outcome::{Arguments, Outcome, Status},
    question::{Channel, Question, Topic},
    reading::{Act, Reading},
    secret::PageContent,
    toolset::Tool,
};
use survey::Survey;
pub use survey::callers_entries;

/// What the user's client can do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Client {
    /// It shows forms.
    pub forms: bool,
    /// Its form is askback's own, which can hold any value.
    pub own_form: bool,
    /// It can be asked to open a page.
    pub links: bool,
    /// A model carries the user's words, so words can approve nothing.
    pub relayed: bool,
    /// Every question goes to the page.
    pub on_page: bool,
    /// The user would rather be asked in words.
    pub prefers_words: bool,
}

/// Something that happens to a call.
#[derive(Clone, Debug)]
pub enum Input {
    /// A request, or a reply to the open question: a caller's arguments, the user's words, or both.
    Message {
        /// What the calling program or model passed.
        arguments: Arguments,
        /// What the user said.
        words: Option<Words>,
    },
    /// A request from a model whose word is checked.
    Proposal {
        /// What it passed.
        arguments: Arguments,
        /// The fields whose values nothing supports, so that the user must see them first.
        unsupported: Vec<String>,
    },
    /// A submitted form.
    Form {
        /// Its values by field name.
        content: Arguments,
        /// It showed the known values, so a field that comes back blank was emptied on purpose.
        showed_values: bool,
    },
    /// Words typed beside askback's own form, with the edits that were made in it and not submitted.
    Beside {
        /// The edited fields. A blank one was emptied.
        edits: Arguments,
        /// What the user said.
        words: Words,
    },
    /// A submitted page.
    Page(PageContent),
    /// What came of a [`Step::Lookup`]: its rows, or a sentence that says why there are none.
    Rows(Box<Search>, Result<Rows, String>),
    /// The action has not run, because an earlier one with the same values may have.
    Repeats,
    /// The user said no.
    Decline,
    /// The user, or their client, dropped the question.
    Cancel,
    /// Nobody answered in time.
    Timeout,
    /// The question did not reach the user, and is to be put in a way that the client can show. It is no answer.
    Unseen,
    /// The action did nothing, because it could not use these fields' values, for these reasons.
    Refused(IndexMap<String, String>),
    /// The action has begun, and has a question of its own for the user.
    Relay(Box<crate::call::ServerQuestion>),
}

/// What the user said, and what an extractor made of it.
#[derive(Clone, Debug)]
pub struct Words {
    /// The message as it was written.
    pub text: String,
    /// What it says.
    pub reading: Reading,
}

impl Words {
    /// Whether they leave a question on the page as it is. Only a refusal, or a correction of a value, moves it.
    pub fn leave_page_open(&self, question: &Question) -> bool {
        let Reading { act, values, cleared, .. } = &self.reading;
        let refuses = *act == Some(Act::Cancel) || (*act == Some(Act::No) && question.approval);
        let corrects = question.topic != Topic::Secret
            && *act != Some(Act::NewRequest)
            && !(values.is_empty() && cleared.is_empty());
        question.channel == Channel::Page && !refuses && !corrects
    }

    /// Whether the user left `question` for another request. Any reply to a scripted question is its answer.
    pub fn changes_subject(&self, question: &Question) -> bool {
        self.reading.act == Some(Act::NewRequest) && !question.scripted
    }
}

/// What must happen next.
#[derive(Clone, Debug)]
pub enum Step {
    /// Put the question to the user.
    Ask(Call, Box<Question>),
    /// Run the tool's action. The arguments are complete, valid and sure.
    Run(Call, Arguments),
    /// The user has said which tool they meant: read their request again for it, and pass that in as a message.
    Reread {
        /// The call, whose `tool` is now the chosen one.
        call: Call,
        /// What the user first said.
        request: String,
    },
    /// Run a read-only tool for a field's `choices`, and pass in what it lists as [`Input::Rows`].
    Lookup(Call, Box<Search>),
    /// The call is over.
    End(Call, Box<Outcome>),
}

impl Step {
    /// The call as the input left it.
    pub fn call(&self) -> &Call {
        match self {
            Self::Lookup(call, _)
            | Self::Ask(call, _)
            | Self::Run(call, _)
            | Self::Reread { call, .. }
            | Self::End(call, _) => call,
        }
    }
}

/// What an input came to, once it is merged.
enum Merged {
    /// It was taken in.
    Taken,
    /// Say this before the next question.
    Note(String),
    /// The round was no attempt at an answer, so it is no stall. Say this before the next question.
    Aside(Option<String>),
    /// The user chose this tool.
    Chose(String),
    /// The call ends for this reason.
    Ended(Status, String),
}

impl Merged {
    fn aside(note: impl Into<String>) -> Self {
        Self::Aside(Some(note.into()))
    }

    fn needs(what: &str) -> Self {
        Self::Note(format!("I can't go ahead without {what}. You can say \"cancel\" to stop."))
    }

    fn declined() -> Self {
        Self::Ended(Status::Declined, "The request was declined.".into())
    }

    fn cancelled() -> Self {
        Self::Ended(Status::Cancelled, "The request was cancelled.".into())
    }

    fn failed(reason: String) -> Self {
        Self::Ended(Status::Failed, reason)
    }
}

/// Applies one input to the call and says what must happen next.
pub fn advance(tool: &Tool, mut call: Call, input: Input, client: Client, now: Timestamp) -> Step {
    call.answer = None;
    if let Input::Relay(asked) = &input {
        relay::begin(&mut call, asked.as_ref().clone());
    }
    relay::conclude(tool, take(tool, call, input, client, now))
}

fn take(tool: &Tool, mut call: Call, input: Input, client: Client, now: Timestamp) -> Step {
    // Rows belong to the round that asked for them.
    if let Input::Rows(mut search, found) = input {
        return match lookups::merge(tool, &mut call, &mut search, found) {
            true => Step::Lookup(call, search),
            false => proceed(tool, call, (search.before, search.note), client, now),
        };
    }
    call.round += 1;
    call.supplied.clear();
    let as_asked = match shaped(tool, &call) {
        Ok(as_asked) => as_asked,
        Err(reason) => return end(call, Status::Failed, &reason),
    };
    let survey = call.open.is_some().then(|| Survey::of(&as_asked, &call).ok());
    let before = survey.as_ref().map(|survey| survey.as_ref().map(decision::Shortfall::of).unwrap_or_default());
    // Until it has asked, the tool as declared knows which names are the user's to fill.
    let merging = if call.open.is_some() { &as_asked } else { tool };
    let (note, before) =
        match merge(merging, &mut call, survey.flatten(), input, client, now).unwrap_or_else(Merged::failed) {
            Merged::Taken => (None, before),
            Merged::Note(note) => (Some(note), before),
            Merged::Aside(note) => (note, None),
            Merged::Chose(chosen) => return choosing::reread(call, chosen),
            Merged::Ended(status, reason) => return end(call, status, &reason),
        };
    proceed(tool, call, (before, note), client, now)
}

/// Decides, once every name that can be looked up has been.
fn proceed(
    tool: &Tool,
    mut call: Call,
    (before, note): (Option<decision::Shortfall>, Option<String>),
    client: Client,
    now: Timestamp,
) -> Step {
    let mut step = match shaped(tool, &call).and_then(|tool| Ok((lookups::next(&tool, &mut call)?, tool))) {
        Ok((Some(mut search), _)) => {
            (search.before, search.note) = (before, note);
            Step::Lookup(call, Box::new(search))
        }
        Ok((None, tool)) => decision::decide(&tool, call, before, note, client, now),
        Err(reason) => end(call, Status::Failed, &reason),
    };
    if let Step::Run(_, arguments) = &mut step {
        batch::list_answers(tool, arguments);
    }
    step
}

/// `asked` is the survey behind the open question, if there is one.
fn merge(
    tool: &Tool,
    call: &mut Call,
    asked: Option<Survey<'_>>,
    input: Input,
    client: Client,
    now: Timestamp,
) -> Result<Merged, String> {
    let too_late = || Merged::Ended(Status::Expired, "The question expired before it was answered.".into());
    if call.open.as_ref().is_some_and(|open| now >= open.expires_at) {
        return Ok(too_late());
    }
    let seen = |call: &Call| decision::build(tool, call, call.open.as_ref()?, asked.as_ref()?).ok();
    Ok(match input {
        Input::Timeout => too_late(),
        Input::Decline => Merged::declined(),
        Input::Cancel => Merged::cancelled(),
        Input::Unseen | Input::Relay(_) | Input::Rows(..) => Merged::Aside(None),
        _ if call.undecided.is_some() && call.open.is_none() => Merged::Taken,
        _ if call.undecided.is_some() => choosing::merge(call, input),
        _ if call.open.is_some() && call.fingerprint != tool.fingerprint => adopt_changed(tool, call),
        Input::Message { arguments, words } => {
            let seen = words.as_ref().and_then(|_| seen(call));
            caller::merge(tool, call, arguments)?;
            match (words, seen) {
                (Some(words), Some(seen)) => words::merge_reply(tool, call, &seen, words, client)?,
                (Some(words), None) => words::merge_request(tool, call, words)?,
                (None, _) => Merged::Taken,
            }
        }
        Input::Form { content, showed_values } => match asked {
            Some(asked) => form::merge(tool, call, asked, &content, showed_values, Source::Form),
            None => Merged::Taken,
        },
        Input::Beside { edits, words } => {
            let Some(seen) = seen(call) else { return Ok(Merged::Taken) };
            form::merge_edits(tool, call, &edits)?;
            words::merge_reply(tool, call, &seen, words, client)?
        }
        Input::Page(content) => page::merge(tool, call, &content)?,
        Input::Repeats => {
            (call.repeats, call.approved) = (true, None);
            Merged::Taken
        }
        Input::Proposal { arguments, unsupported } => {
            caller::merge(tool, call, arguments)?;
            call.values
                .iter_mut()
                .filter(|(name, _)| unsupported.contains(name))
                .for_each(|(_, known)| known.confidence = 0.0);
            Merged::Taken
        }
        Input::Refused(problems) => reopen_refused(tool, call, problems),
    })
}

/// Each new answer looks like progress, so refusals have a count of their own.
fn reopen_refused(tool: &Tool, call: &mut Call, problems: IndexMap<String, String>) -> Merged {
    call.refusals = call.refusals.saturating_add(1);
    if call.refusals >= MOST_STALLS {
        let reasons: Vec<_> = problems.iter().map(|(name, problem)| format!("`{name}`: {problem}")).collect();
        return Merged::failed(format!("The request was refused {} times. {}", call.refusals, reasons.join(" ")));
    }
    call.demanded.clear();
    for (name, problem) in problems {
        if call.values.shift_remove(&name).is_none() && tool.field(&name).is_some_and(|field| !field.sensitive) {
            call.demanded.insert(name.clone());
        }
        call.reopened.insert(name, Some(problem));
    }
    Merged::Taken
}

/// The answer was for a tool that is gone. What still fits the new one is kept, and the user sees it all again.
fn adopt_changed(tool: &Tool, call: &mut Call) -> Merged {
    call.values.retain(|name, known| {
        let fits = tool.field(name).and_then(|field| field.read(&field.options, &known.value).ok());
        fits.map(|value| known.value = value).is_some()
    });
    call.reopened.clear();
    call.settled.clear();
    call.sought.clear();
    call.approved = None;
    call.confidence = 0.0;
    Merged::aside("This tool changed while the question was open, so please look again.")
}

fn end(mut call: Call, status: Status, reason: &str) -> Step {
    call.open = None;
    let outcome = Outcome::nothing_done(status, &call.tool, reason);
    Step::End(call, Box::new(outcome))
}
