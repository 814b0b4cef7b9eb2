//! What the engine is given, and what it gives back.

use indexmap::IndexMap;
use jiff::Timestamp;
use serde_json::Value;

use super::Search;
use crate::{
    approval::{Decision, Pending},
    call::{Capabilities, ServerQuestion, ToolChoice},
    lookup::Rows,
    outcome::Ending,
    question::Question,
    reading::Words,
    secret::PageContent,
    value::Arguments,
};

/// The circumstances of one input.
#[derive(Clone, Copy, Debug)]
pub struct Context {
    /// What the user's client can do.
    pub capabilities: Capabilities,
    /// The time.
    pub now: Timestamp,
}

/// What a form showed, which says what a blank field in its answer means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FormKind {
    /// askback's own, which shows every known value. A blank field was emptied on purpose.
    Own,
    /// A client's, which was sent the known values and may not have shown them. A blank field is asked about once.
    Prefilled,
    /// A client's, in a version of MCP that can't prefill. A blank field says nothing.
    NotPrefilled,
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
        /// The user's words may deny the whole call, or set a condition on it.
        is_call_in_doubt: bool,
    },
    /// A request that fits several tools.
    SeveralTools(ToolChoice),
    /// A submitted form.
    Form {
        /// Its values by field name.
        content: Arguments,
        /// What it showed.
        kind: FormKind,
    },
    /// Words typed beside askback's own form, with the edits that were made in it and not submitted.
    WordsBesideForm {
        /// The edited fields. A blank one was emptied.
        edits: Arguments,
        /// What the user said.
        words: Words,
    },
    /// A submitted page.
    Page(PageContent),
    /// The user said no.
    Decline,
    /// The user, or their client, dropped the question.
    Cancel,
    /// The user has made another request in place of an answer. The call is cancelled, and may be offered again.
    Interrupt,
    /// Nobody answered in time.
    Timeout,
    /// The question did not reach the user, and is to be put in a way that the client can show. It is no answer.
    Unseen,
    /// What came of a [`Step::Lookup`]: its rows, or a sentence that says why there are none.
    Rows(Box<Search>, Result<Rows, String>),
    /// The action has not run, because an earlier attempt at the same final request may have.
    MayRepeat {
        /// The id of that attempt's call.
        earlier_call: String,
    },
    /// The action did nothing, because it could not use these fields' values. Each reason is a sentence.
    Refused(IndexMap<String, String>),
    /// The action did nothing, because its credentials were not accepted. The reason is a sentence.
    Unauthorized(String),
    /// The user is back from the backend's provider. The error is a sentence that says why they are not signed in.
    SignedIn(Result<(), String>),
    /// The action or a lookup did nothing, because the user's account can't be used. The reason is a sentence.
    AccountUnusable(String),
    /// A lookup needs something that this call can't ask for. The reason is a sentence.
    CanNotGoOn(String),
    /// A lookup did nothing, because its credentials were not accepted.
    LookupUnauthorized(Box<Search>, String),
    /// The action has begun, and its server has a question for the user.
    ServerAsks(Box<ServerQuestion>),
    /// An approver has said yes or no to a pending call.
    Decision(Box<Decision>),
    /// The tool or the requester has changed while the call was pending.
    Outdated,
}

impl Input {
    /// What the user said with it, if anything.
    pub(super) fn words(&self) -> Option<&Words> {
        match self {
            Self::Message { words, .. } => words.as_ref(),
            Self::WordsBesideForm { words, .. } => Some(words),
            _ => None,
        }
    }
}

/// What must happen next.
#[derive(Clone, Debug)]
pub enum Step {
    /// Put the question to the user.
    Ask(Box<Question>),
    /// The input said nothing to the page that is open, so the call is as it was.
    KeepWaiting(Box<Question>),
    /// Put the call to its approvers, and tell the user so.
    AwaitApproval(Box<Pending>),
    /// Run the tool's action.
    Run(Ready),
    /// The user has chosen the call's `tool`. Read this first request of theirs for it, and pass that in as a message.
    Reread(String),
    /// Run a read-only tool for a field's `choices`, and pass in what it lists as [`Input::Rows`].
    Lookup(Box<Search>),
    /// The call is over.
    End(Ending),
}

/// An action that may run.
#[derive(Clone, Debug)]
pub struct Ready {
    /// Complete and valid, with the defaults in and no secrets.
    pub arguments: Arguments,
    /// The tool only reads, and runs on less confidence than usual. Its outcome must say what was taken.
    pub is_guess: bool,
    /// Set if the action goes on from its server's question: that question's ticket, and the MCP result that answers it.
    pub server_answer: Option<(String, Value)>,
}
