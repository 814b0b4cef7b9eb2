//! Takes a transcript's tool calls through the engine, and writes down where each stands.

use askback_core::{
    engine::Input,
    outcome::{Arguments, Outcome, Status},
    question::Channel,
};
use futures_util::{TryStreamExt, stream::FuturesUnordered};
use jiff::{SignedDuration, Timestamp};

use super::{
    Setting,
    driver::Driver,
    support,
    transcript::{Content, Halt, Line, Lines, Origin, ToolUse, latest_turn},
};
use crate::submit::{Refusal, Speaker, Turn};

/// The store keeps a call for far longer than this. So a younger one that it doesn't have has never started.
const FRESH: SignedDuration = SignedDuration::from_hours(1);

type Changes = Vec<(Option<i64>, Line)>;

impl Driver {
    /// Whether a call from that time could have run although the store doesn't have it.
    fn may_be_forgotten(&self, at: Timestamp) -> bool {
        at.duration_until(Timestamp::now()) > FRESH || at < self.thread.runtime().store.restored_at()
    }

    /// Moves all unfinished calls on, side by side. False if none moved.
    pub(super) async fn settle_calls(&self, lines: &Lines) -> Result<bool, Refusal> {
        let turn = latest_turn(lines);
        let is_stopped = turn.iter().any(|(_, line)| line.halt() == Some(Halt::Stopped));
        let start = turn.first().map_or(0, |(position, _)| *position);
        let unfinished = lines.iter().filter_map(|(position, line)| Some((*position, line, line.unfinished()?)));
        let settling = FuturesUnordered::new();
        for (position, line, call) in unfinished {
            let is_dropped = is_stopped || position < start;
            settling.push(async move {
                let turn = self.settle(lines, line, call, is_dropped).await?;
                let changes = self.changes(Some(position), line, call, turn, is_dropped);
                if changes.is_empty() { Ok(false) } else { self.write(changes).await.map(|()| true) }
            });
        }
        settling.try_fold(false, async |any, moved| Ok(any || moved)).await
    }

    async fn settle(&self, lines: &Lines, line: &Line, call: &ToolUse, is_dropped: bool) -> Result<Turn, Refusal> {
        let (runtime, user) = (self.thread.runtime(), &self.thread.user);
        let ended = |status, reason| Ok(Turn::ended(Outcome::nothing_done(status, &call.tool, reason)));
        let turn = match (runtime.look(user, &call.id).await?, runtime.tool(&call.tool)) {
            (Some(Turn::Asked(held, _)), _) if is_dropped => runtime.answer(user, held, Input::Cancel).await,
            (Some(turn), _) => Ok(turn),
            (None, _) if call.question.is_some() => {
                ended(Status::Expired, "The question expired before it was answered.")
            }
            (None, _) if self.may_be_forgotten(line.at) => {
                Ok(Turn::ended(Outcome::unknown(&call.tool, "askback stopped at this call, and has no trace of it.")))
            }
            (None, _) if is_dropped => ended(Status::Cancelled, "The request was cancelled."),
            (None, None) => ended(Status::Failed, "There is no tool of that name."),
            (None, Some(tool)) => {
                let Some((_, Line { origin: Origin::Request { setting, .. }, .. })) = latest_turn(lines).first() else {
                    return ended(Status::Cancelled, "The request was cancelled.");
                };
                let unsupported = match &line.origin {
                    Origin::Model(asked) if !asked.fn_arguments.is_object() && !asked.fn_arguments.is_null() => {
                        return ended(Status::Failed, "The arguments must be one JSON object.");
                    }
                    Origin::Model(_) => support::unsupported(runtime, &tool, &call.arguments, lines, setting).await,
                    _ => Vec::new(),
                };
                let input = Input::Proposal { arguments: call.arguments.clone(), unsupported };
                runtime.start(&self.speaker(setting), call.id.clone(), &tool, input).await
            }
        };
        Turn::or_later(turn)
    }

    /// Puts the first open question in words, if that is its channel. The others wait, since a typed answer goes to it.
    pub(super) async fn voice(&self, turn: &Lines) -> Result<(), Refusal> {
        let first = turn.iter().find_map(|(_, line)| line.unfinished()?.question.as_ref());
        let Some(question) = first.filter(|question| question.channel == Channel::Words) else { return Ok(()) };
        if turn.iter().any(|(_, line)| matches!(&line.origin, Origin::Question(id) if *id == question.id)) {
            return Ok(());
        }
        let words = Content::Askback { text: question.in_words() };
        self.write(vec![(None, Line::new(words, Origin::Question(question.id.clone())))]).await
    }

    /// With no model, a request is one call, as in `/chat`.
    pub(super) async fn begin(&self, id: &str, text: &str, setting: &Setting, at: Timestamp) -> Result<(), Refusal> {
        let runtime = self.thread.runtime();
        let turn = match runtime.look(&self.thread.user, id).await? {
            Some(turn) => turn,
            None if self.may_be_forgotten(at) => {
                let text = "askback stopped at this request. Check whether it was done before asking again.";
                return self.write(vec![(None, Line::said(text.into()))]).await;
            }
            None => Turn::or_later(runtime.begin(&self.speaker(setting), id.to_owned(), text.to_owned()).await)?,
        };
        if let Turn::Ended(outcome) = &turn
            && outcome.tool.is_none()
        {
            return self.write(vec![(None, Line::said(outcome.message.clone()))]).await;
        }
        let call = ToolUse::new(id.to_owned(), "", None, Arguments::new());
        self.write(self.changes(None, &Line::said(String::new()), &call, turn, false)).await
    }

    /// The call's line as `turn` leaves it, and what askback has to say about it. Nothing if it has not moved.
    fn changes(&self, position: Option<i64>, line: &Line, call: &ToolUse, turn: Turn, is_dropped: bool) -> Changes {
        let name = match &turn {
            Turn::Asked(_, question) if call.question.as_ref().is_some_and(|shown| shown.id == question.id) => {
                return Vec::new();
            }
            Turn::Asked(_, question) => &question.tool,
            Turn::Ended(outcome) => outcome.tool.as_ref().unwrap_or(&call.tool),
        };
        let tool = self.thread.runtime().tool(name);
        let mut call = ToolUse::new(call.id.clone(), name, tool.as_deref(), call.arguments.clone());
        let words = match turn {
            Turn::Asked(_, question) => {
                call.question = Some(*question);
                None
            }
            Turn::Ended(outcome) => {
                // The model tells of its own calls, and a call that was dropped needs no word.
                let is_told = matches!(line.origin, Origin::Model(_)) || is_dropped;
                let words = (!is_told).then(|| outcome.message.clone());
                call.end(*outcome, tool.as_deref());
                words
            }
        };
        let changed = (position, Line { content: Content::Call(Box::new(call)), ..line.clone() });
        [changed].into_iter().chain(words.map(|text| (None, Line::said(text)))).collect()
    }

    fn speaker(&self, setting: &Setting) -> Speaker {
        Speaker {
            user: self.thread.user.clone(),
            conversation: self.thread.id.clone(),
            client: Some(setting.client),
            joins: false,
            prefers_words: Some(setting.client.prefers_words),
            zone: setting.zone.clone(),
        }
    }
}
