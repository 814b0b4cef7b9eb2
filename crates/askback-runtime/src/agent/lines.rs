//! What the agent reads from, and writes in, a transcript's stored lines.

use askback_core::{
    engine::recap::{self, Settled},
    language::Language,
    outcome::Outcome,
    toolset::Tool,
    value::Arguments,
};
use jiff::Timestamp;

pub(super) use crate::store::format::transcript::{
    CallLine, Line, LineContent, ModelCall, Origin, PendingMark, QuestionMark, SelectedValue, StoredHalt, StoredSetting,
};
use crate::{models::Thinking, submit::ClientInfo};

/// A transcript's lines, each with its position.
pub(super) type Lines = [(i64, Line)];

/// The latest request and all that followed it.
pub(super) fn latest_turn(lines: &Lines) -> &Lines {
    &lines[lines.iter().rposition(|(_, line)| line.is_request()).unwrap_or(lines.len())..]
}

impl Line {
    pub(super) fn new(content: LineContent, origin: Origin) -> Self {
        Self { at: Timestamp::now(), content, origin }
    }

    /// askback's own words.
    pub(super) fn said(text: String, origin: Origin) -> Self {
        Self::new(LineContent::Askback { text }, origin)
    }

    /// The model's words, with what its provider wants back of that turn.
    pub(super) fn spoken(text: String, thinking: Option<Thinking>) -> Self {
        let thinking = thinking.map(|thinking| Box::new(thinking.into()));
        Self::new(LineContent::Model { text, thinking }, Origin::Other)
    }

    pub(super) fn notice(reason: StoredHalt, text: String) -> Self {
        Self::new(LineContent::Notice { reason, text, dismissed: false }, Origin::Other)
    }

    pub(super) fn is_request(&self) -> bool {
        matches!(self.origin, Origin::Request { .. })
    }

    pub(super) fn is_spoken(&self) -> bool {
        matches!(self.content, LineContent::Model { .. })
    }

    pub(super) fn is_aside(&self) -> bool {
        matches!(self.origin, Origin::Aside)
    }

    /// Its call, if that has not ended and its turn waits for it.
    pub(super) fn unfinished(&self) -> Option<&CallLine> {
        match &self.content {
            LineContent::Call(call) if call.outcome.is_none() && call.pending.is_none() => Some(call),
            _ => None,
        }
    }

    /// The question that its call waits on.
    pub(super) fn open_question(&self) -> Option<&QuestionMark> {
        self.unfinished()?.question.as_ref()
    }

    pub(super) fn halt(&self) -> Option<StoredHalt> {
        match self.content {
            LineContent::Notice { reason, dismissed: false, .. } => Some(reason),
            _ => None,
        }
    }

    /// Whether it responds to the request whose call has this id. Words about an earlier call can land after a request.
    pub(super) fn responds_to(&self, call_id: &str) -> bool {
        match (&self.content, &self.origin) {
            (LineContent::Notice { .. }, _) | (_, Origin::Approval) => false,
            (_, Origin::Outcome(id)) => id == call_id,
            (_, Origin::Question(id)) => id.starts_with(call_id),
            _ => true,
        }
    }
}

impl CallLine {
    pub(super) fn new(id: String, name: &str, tool: Option<&Tool>, arguments: Arguments) -> Self {
        let title = tool.map_or(name, |tool| &tool.title).to_owned();
        Self {
            id,
            tool: name.to_owned(),
            title,
            arguments,
            question: None,
            asked: None,
            pending: None,
            selected: Vec::new(),
            outcome: None,
            for_model: None,
        }
    }

    /// How it ended, if it has.
    pub(super) fn ended(&self) -> Option<Outcome> {
        self.outcome.clone().map(Outcome::from)
    }

    pub(super) fn end(&mut self, outcome: Outcome, tool: Option<&Tool>) {
        if let (Some(done), Some(tool)) = (&outcome.done, tool) {
            self.arguments = done.arguments.clone();
            let stored = |Settled { name, title, value }| SelectedValue { name, title, value };
            self.selected = recap::settled_values(tool, done, outcome.language).into_iter().map(stored).collect();
        }
        (self.question, self.pending) = (None, None);
        self.outcome = Some(outcome.into());
    }
}

impl StoredSetting {
    pub(super) fn of(client: &ClientInfo) -> Self {
        let mut capabilities = client.capabilities.unwrap_or_default();
        capabilities.prefers_words = client.prefers_words.unwrap_or_default();
        let language = client.language.map(|language| language.code().to_owned());
        Self { capabilities: capabilities.into(), zone: client.zone.clone(), language }
    }

    pub(super) fn language(&self) -> Option<Language> {
        self.language.as_ref()?.parse().ok()
    }

    pub(super) fn client(&self) -> ClientInfo {
        let capabilities: askback_core::engine::Capabilities = self.capabilities.into();
        ClientInfo {
            prefers_words: Some(capabilities.prefers_words),
            zone: self.zone.clone(),
            language: self.language(),
            ..capabilities.into()
        }
    }
}
