//! A declared capability is a hint. This tells a person's answer from a client's failure to ask them.

use askback_core::{
    engine::{Client, Input},
    question::{Channel, Question},
    value,
};
use askback_runtime::store::Held;
use jiff::SignedDuration;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

/// Nobody reads a question and refuses it sooner than this.
const READING_TIME: SignedDuration = SignedDuration::from_secs(2);

/// The channel to use whatever a client declares.
#[derive(clap::ValueEnum, Clone, Copy, Debug, PartialEq)]
pub enum AskWith {
    /// Forms, where the client has them; a refusal is always the user's
    Form,
    /// The page
    Page,
    /// Questions in words
    Chat,
}

/// What a connection has shown of one kind of elicitation.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Trust {
    #[default]
    Untried,
    /// A person has answered.
    Works,
    Fails,
}

/// What a connection remembers. In 2026-07-28 over HTTP there is none, so each request starts afresh.
#[derive(Default)]
pub(super) struct Experience {
    forms: Mutex<Trust>,
    links: Mutex<Trust>,
}

/// How one call's forms have fared.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Attempts {
    /// Its forms hold only text fields, since a richer one came back empty or was refused.
    pub plain: bool,
}

/// What came back from an elicitation.
pub(super) enum Reply {
    Answered(Input),
    /// An error, or something that is no answer.
    Failed,
}

impl Experience {
    fn of(&self, channel: Channel) -> parking_lot::MutexGuard<'_, Trust> {
        (if channel == Channel::Page { &self.links } else { &self.forms }).lock()
    }

    /// The client as it declares itself, less what has failed, and as `--ask-with` overrides it.
    pub fn client(&self, declared: Client, ask_with: Option<AskWith>) -> Client {
        let is_forced = ask_with == Some(AskWith::Form);
        Client {
            forms: declared.forms && (is_forced || (ask_with.is_none() && *self.of(Channel::Form) != Trust::Fails)),
            links: declared.links && ask_with != Some(AskWith::Chat) && *self.of(Channel::Page) != Trust::Fails,
            on_page: ask_with == Some(AskWith::Page),
            relayed: true,
            ..declared
        }
    }

    /// Notes that a question was never seen, unless a person has answered one like it here.
    pub fn note_unseen(&self, channel: Channel) {
        let mut trust = self.of(channel);
        if *trust == Trust::Untried {
            *trust = Trust::Fails;
        }
    }

    /// The input that `reply` amounts to, after `waited`. If nobody saw the question, `client` or `attempts` changes
    /// so that it is put another way. Moving on is never consent. The question is made again only after a failure.
    pub fn judge(
        &self,
        (held, question): (&Held, impl Fn() -> Option<Question>),
        reply: Reply,
        waited: SignedDuration,
        ask_with: Option<AskWith>,
        (client, attempts): (&mut Client, &mut Attempts),
    ) -> Input {
        let channel = if held.is_on_page() { Channel::Page } else { Channel::Form };
        let picks_several = |question: Question| question.fields.iter().any(|e| e.list && !e.options.is_empty());
        let is_trusted = *self.of(channel) == Trust::Works || ask_with == Some(AskWith::Form);
        let may_simplify = channel == Channel::Form && !attempts.plain;
        match reply {
            Reply::Answered(Input::Decline | Input::Cancel) if waited < READING_TIME && !is_trusted => {}
            Reply::Answered(Input::Form { content, .. })
                if channel == Channel::Form && content.values().all(value::is_blank) =>
            {
                if may_simplify {
                    attempts.plain = true;
                    return Input::Form { content, showed_values: false };
                }
            }
            Reply::Answered(input) => {
                if !matches!(input, Input::Timeout) {
                    *self.of(channel) = Trust::Works;
                }
                return input;
            }
            Reply::Failed if may_simplify && question().is_some_and(picks_several) => {
                attempts.plain = true;
                return Input::Unseen;
            }
            Reply::Failed => {}
        }
        log::info!(tool = held.call.tool, channel:serde; "question_unseen");
        self.note_unseen(channel);
        *(if channel == Channel::Page { &mut client.links } else { &mut client.forms }) = false;
        Input::Unseen
    }
}
