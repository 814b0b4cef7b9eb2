//! A declared capability is a hint. This tells a person's answer from a client's failure to ask them.

use askback_core::{call::Medium, engine::Capabilities, value};
use askback_runtime::Input;
use jiff::SignedDuration;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::calls::Exchange;
use crate::channels::elicitation::Answer;

/// Nobody reads a question and refuses it sooner than this.
const READING_TIME: SignedDuration = SignedDuration::from_secs(2);

/// How to ask, whatever a client declares.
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

/// What was put to the client.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Elicited {
    /// Set if it was a link, and not a form.
    pub page_url: Option<String>,
    /// The form had a choice of several options, which some clients can't draw.
    pub picks_several: bool,
}

/// What came back from an elicitation.
pub(super) enum ElicitationResult {
    Answered(Input),
    /// An error, or something that is no answer.
    Failed,
}

impl Experience {
    fn of(&self, medium: Medium) -> parking_lot::MutexGuard<'_, Trust> {
        (if medium == Medium::Page { &self.links } else { &self.forms }).lock()
    }

    /// What the client declares, less what has failed, and as `--ask-with` overrides it.
    pub fn capabilities(&self, declared: Capabilities, ask_with: Option<AskWith>) -> Capabilities {
        let uses_forms = match ask_with {
            Some(forced) => forced == AskWith::Form,
            None => *self.of(Medium::Form) != Trust::Fails,
        };
        Capabilities {
            forms: declared.forms && uses_forms,
            links: declared.links && ask_with != Some(AskWith::Chat) && *self.of(Medium::Page) != Trust::Fails,
            only_page: ask_with == Some(AskWith::Page),
            through_model: true,
            ..declared
        }
    }

    /// Notes that a question was never seen, unless a person has answered one like it here.
    pub fn note_unseen(&self, medium: Medium) {
        let mut trust = self.of(medium);
        if *trust == Trust::Untried {
            *trust = Trust::Fails;
        }
    }
}

impl Exchange<'_> {
    /// Reads the result of `elicitation/create`.
    pub(super) fn read_result(&self, result: Value) -> ElicitationResult {
        match Answer::deserialize(result) {
            Ok(answer) => ElicitationResult::Answered(answer.into_input(self.dialect().form_kind())),
            Err(_) => ElicitationResult::Failed,
        }
    }

    /// The input that `result` amounts to, after `waited`. If nobody saw the question, this exchange changes so that
    /// it is put another way. Moving on is never consent.
    pub(super) fn input_for(
        &mut self,
        elicited: &Elicited,
        result: ElicitationResult,
        waited: SignedDuration,
    ) -> Input {
        let experience = &self.server.experience;
        let medium = if elicited.page_url.is_some() { Medium::Page } else { Medium::Form };
        let is_trusted = *experience.of(medium) == Trust::Works || self.server.ask_with == Some(AskWith::Form);
        let may_simplify = medium == Medium::Form && !self.has_plain_forms;
        let is_empty_form = |input: &Input| {
            medium == Medium::Form
                && matches!(input, Input::Form { content, .. } if content.values().all(value::is_blank))
        };
        match result {
            ElicitationResult::Answered(Input::Timeout) => return Input::Timeout,
            ElicitationResult::Answered(Input::Decline | Input::Cancel) if waited < READING_TIME && !is_trusted => {}
            ElicitationResult::Answered(input) if is_empty_form(&input) => {
                if may_simplify {
                    self.has_plain_forms = true;
                    return input;
                }
            }
            ElicitationResult::Answered(input) => {
                *experience.of(medium) = Trust::Works;
                return input;
            }
            ElicitationResult::Failed if may_simplify && elicited.picks_several => {
                self.has_plain_forms = true;
                return Input::Unseen;
            }
            ElicitationResult::Failed => {}
        }
        log::info!(tool = self.tool.name, channel:serde = medium; "question_unseen");
        experience.note_unseen(medium);
        match medium {
            Medium::Page => self.capabilities.links = false,
            Medium::Form | Medium::Words => self.capabilities.forms = false,
        }
        Input::Unseen
    }
}
