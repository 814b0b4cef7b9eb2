//! Takes a transcript's tool calls through the engine, and writes down where each stands.

use askback_core::{
    call::{Call, Medium, NextRequest},
    engine,
    language::Language,
    outcome::{Ending, Outcome},
    value::Arguments,
};
use askback_extract::Unsupported;
use futures_util::{TryStreamExt, stream::FuturesUnordered};
use jiff::{SignedDuration, Timestamp};

use super::{
    driver::Driver,
    lines::{CallLine, Line, LineContent, Lines, Origin, QuestionMark, StoredHalt, StoredSetting, latest_turn},
    support,
};
use crate::{
    store::ActiveCall,
    submit::{CallRunner, ClientInfo, Delivery, Input, Next, Opening, Refusal, Target, Turn, Unprompted, next_after},
};

/// The store keeps a call for far longer than this. So a younger one that it doesn't have has never started.
const FRESH: SignedDuration = SignedDuration::from_hours(1);

/// Lines to write: each at its position, or with none, at the end.
type Changes = Vec<(Option<i64>, Line)>;

impl Driver {
    /// Whether a call from that time could have run although the store doesn't have it.
    fn may_be_forgotten(&self, at: Timestamp) -> bool {
        at.duration_until(Timestamp::now()) > FRESH || self.is_before_restore(at)
    }

    pub(super) fn is_before_restore(&self, at: Timestamp) -> bool {
        at < self.thread.runtime().store.restored_at()
    }

    /// Moves all unfinished calls on, side by side. False if none moved.
    pub(super) async fn advance_calls(&self, lines: &Lines) -> Result<bool, Refusal> {
        let turn = latest_turn(lines);
        let is_stopped = turn.iter().any(|(_, line)| line.halt() == Some(StoredHalt::Stopped));
        let start = turn.first().map_or(0, |(position, _)| *position);
        let unfinished = lines.iter().filter_map(|(position, line)| Some((*position, line, line.unfinished()?)));
        let advancing = FuturesUnordered::new();
        for (position, line, call) in unfinished {
            let is_dropped = is_stopped || position < start;
            advancing.push(async move {
                let mut live = self.thread.live.subscribe();
                let writes = live.borrow().writes;
                let is_running = self.thread.runtime().running(&self.thread.user, &call.id).await?.is_some();
                if is_running && call.question.is_some() {
                    return self.show_as_running(position, line, call).await.map(|()| true);
                }
                let next = tokio::select! {
                    next = self.advance_call(lines, line, call, is_dropped, is_stopped) => next?,
                    // Waiting for an action must not hold up the answers to other forms.
                    true = async { live.wait_for(|live| live.writes != writes).await.is_ok() }, if is_running => return Ok(true),
                };
                let changes = self.changes(Some(position), line, call, next, is_dropped);
                if changes.is_empty() { Ok(false) } else { self.write(changes).await.map(|()| true) }
            });
        }
        advancing.try_fold(false, async |any, moved| Ok(any || moved)).await
    }

    /// Takes the question off a call that was answered, and whose action is under way.
    async fn show_as_running(&self, position: i64, line: &Line, call: &CallLine) -> Result<(), Refusal> {
        let content = LineContent::Call(Box::new(CallLine { question: None, ..call.clone() }));
        self.write(vec![(Some(position), Line { content, ..line.clone() })]).await
    }

    async fn advance_call(
        &self,
        lines: &Lines,
        line: &Line,
        call: &CallLine,
        is_dropped: bool,
        is_stopped: bool,
    ) -> Result<Next, Refusal> {
        let runtime = self.thread.runtime();
        let user = &self.thread.user;
        let ending = match runtime.get_or_end(user, &call.id).await?.map(|turn| turn.next) {
            // A model remembers its own calls, and takes them up again itself.
            Some(Next::Question(_, token)) if is_dropped && !is_stopped && !matches!(line.origin, Origin::Model(_)) => {
                return Ok(Turn::or_later(runtime.interrupt(user, token).await)?.next);
            }
            Some(Next::Question(_, token)) if is_dropped => {
                let cancelled = runtime.submit(user, Target::Token(token), Input::Cancel, ClientInfo::default()).await;
                return Ok(Turn::or_later(cancelled)?.next);
            }
            Some(next) => return Ok(next),
            // The journal would have it if it had acted.
            None if call.question.is_some() && !self.is_before_restore(line.at) => Ending::Expired,
            None if self.may_be_forgotten(line.at) => Ending::NoTrace,
            None if is_dropped => Ending::Cancelled,
            None => return self.start_call(lines, line, call).await,
        };
        Ok(ended(call, &ending, self.language(lines)))
    }

    /// Starts a call that the model asked for, or that the user picked.
    async fn start_call(&self, lines: &Lines, line: &Line, call: &CallLine) -> Result<Next, Refusal> {
        let runtime = self.thread.runtime();
        let user = &self.thread.user;
        let language = self.language(lines);
        let Some(tool) = runtime.tool(user, &call.tool) else { return Ok(ended(call, &Ending::NoSuchTool, language)) };
        let Some((_, Line { origin: Origin::Request { setting, .. }, .. })) = latest_turn(lines).first() else {
            return Ok(ended(call, &Ending::Cancelled, language));
        };
        let unsupported = match &line.origin {
            Origin::Model(asked) if !asked.arguments.is_object() && !asked.arguments.is_null() => {
                return Ok(ended(call, &Ending::NotAnObject(None), language));
            }
            Origin::Model(_) => support::unsupported(runtime, user, &tool, &call.arguments, lines, setting).await,
            _ => Unsupported {
                is_call_in_doubt: engine::is_shown_when_picked(&tool, &call.arguments),
                ..Unsupported::default()
            },
        };
        let mut active = ActiveCall::new(Call { language, ..Call::new(call.id.clone(), &tool.name, user) });
        active.conversation = Some(self.thread.id.clone());
        setting.client().apply_to(&mut active);
        let Unsupported { fields: unsupported, is_call_in_doubt } = unsupported;
        let input = engine::Input::Proposal { arguments: call.arguments.clone(), unsupported, is_call_in_doubt };
        let started = CallRunner::new(runtime, user, tool, active, Delivery::WITH_OWN_ID).give(input).await;
        Ok(Turn::or_later(started)?.next)
    }

    /// Puts the first open question in words, if it is asked that way. The others wait, since a typed answer goes to it.
    pub(super) async fn say_first_question(&self, turn: &Lines) -> Result<(), Refusal> {
        let Some(mark) = turn.iter().find_map(|(_, line)| line.open_question()) else { return Ok(()) };
        if turn.iter().any(|(_, line)| matches!(&line.origin, Origin::Question(id) if *id == mark.id)) {
            return Ok(());
        }
        match self.thread.marked_question(mark).await? {
            Some(question) if question.medium == Medium::Words => {
                self.write(vec![(None, Line::said(question.in_words(), Origin::Question(question.id)))]).await
            }
            _ => Ok(()),
        }
    }

    /// With no model, a request is taken as in `/chat`. Its first call gets this `id`.
    pub(super) async fn begin(
        &self,
        id: &str,
        text: &str,
        setting: &StoredSetting,
        at: Timestamp,
    ) -> Result<(), Refusal> {
        let runtime = self.thread.runtime();
        let user = &self.thread.user;
        let say = async |text: &str| self.write(vec![(None, Line::said(text.to_owned(), Origin::Other))]).await;
        let turn = match runtime.get_or_end(user, id).await? {
            Some(turn) => turn,
            None if self.may_be_forgotten(at) => {
                return say("askback stopped at this request. Check whether it was done before asking again.").await;
            }
            None => {
                let client = setting.client();
                let latest = runtime.store.latest_call(user, &self.thread.id).await?;
                match runtime.hear_unprompted(user, &self.thread.id, latest, text.to_owned(), &client).await? {
                    Unprompted::AboutCall(call_id, turn) => {
                        return say(&self.words_about_call(&turn, &call_id).await?).await;
                    }
                    Unprompted::Request(words, latest) => {
                        let (conversation, delivery) = (&self.thread.id, Delivery::WITH_OWN_ID);
                        let opening = Opening {
                            runtime,
                            user,
                            conversation,
                            id: id.to_owned(),
                            client: &client,
                            delivery,
                            latest,
                        };
                        Turn::or_later(Box::pin(opening.start(words)).await)?
                    }
                }
            }
        };
        self.write_first(id, turn).await
    }

    /// Starts the next request of the turn's message, if its latest call is done and had one waiting. False if not.
    pub(super) async fn go_on(&self, turn: &Lines) -> Result<bool, Refusal> {
        let (runtime, user) = (self.thread.runtime(), &self.thread.user);
        let Some(outcome) = latest_outcome(turn) else { return Ok(false) };
        let Some(next) = next_after(&outcome) else { return Ok(false) };
        runtime.note_reported(user, &next.after_call).await;
        match runtime.start_next(user, &self.thread.id, next).await? {
            Some(started) => self.write_first(&engine::agenda::call_id(next), started).await.map(|()| true),
            None => Ok(false),
        }
    }

    /// Says, once, which requests of the turn's message were still waiting when it was stopped.
    pub(super) async fn name_what_a_halt_left(&self, turn: &Lines) -> Result<(), Refusal> {
        let Some(text) = latest_outcome(turn).and_then(|outcome| next_after(&outcome).map(NextRequest::not_started))
        else {
            return Ok(());
        };
        if turn.iter().any(|(_, line)| matches!(&line.content, LineContent::Askback { text: said } if *said == text)) {
            return Ok(());
        }
        self.write(vec![(None, Line::said(text, Origin::Other))]).await
    }

    /// Writes down what came of a request that askback has read itself.
    async fn write_first(&self, id: &str, turn: Turn) -> Result<(), Refusal> {
        if let Some(Outcome { tool: None, message, .. }) = turn.outcome() {
            return self.write(vec![(None, Line::said(message.clone(), Origin::Other))]).await;
        }
        let call = CallLine::new(id.to_owned(), "", None, Arguments::new());
        self.write(self.changes(None, &Line::said(String::new(), Origin::Other), &call, turn.next, false)).await
    }

    /// The call's line as `next` leaves it, and what askback has to say about it. Nothing if it has not moved.
    fn changes(&self, position: Option<i64>, line: &Line, call: &CallLine, next: Next, is_dropped: bool) -> Changes {
        let name = match &next {
            Next::Question(question, _) if call.question.as_ref().is_some_and(|mark| mark.id == question.id) => {
                return Vec::new();
            }
            Next::Question(question, _) => &question.tool,
            Next::Pending(pending) => &pending.tool,
            Next::Outcome(outcome) => outcome.tool.as_ref().unwrap_or(&call.tool),
        };
        let language = match &next {
            Next::Question(question, _) => question.language,
            Next::Pending(pending) => pending.language,
            Next::Outcome(outcome) => outcome.language,
        };
        let tool = self.thread.runtime().tool_in(&self.thread.user, name, language);
        let fresh = CallLine::new(call.id.clone(), name, tool.as_deref(), call.arguments.clone());
        let mut call = CallLine { asked: call.asked.clone(), ..fresh };
        let mut words = None;
        match next {
            Next::Question(question, _) => {
                call.asked = tool.and_then(|tool| engine::recap::wording(&tool, &question));
                call.question = Some(QuestionMark { id: question.id, expires_at: question.expires_at });
            }
            Next::Pending(pending) => call.pending = Some((&*pending).into()),
            Next::Outcome(outcome) => {
                // The model tells of its own calls, and a call that was dropped needs no word.
                if !matches!(line.origin, Origin::Model(_)) && !is_dropped {
                    words = Some((None, Line::said(outcome.message.clone(), Origin::Outcome(call.id.clone()))));
                }
                call.end(*outcome, tool.as_deref());
            }
        }
        let changed = (position, Line { content: LineContent::Call(Box::new(call)), ..line.clone() });
        [changed].into_iter().chain(words).collect()
    }
}

/// How the turn's latest call ended, if it has.
fn latest_outcome(turn: &Lines) -> Option<Outcome> {
    let mut lines = turn.iter().rev();
    lines.find_map(|(_, line)| if let LineContent::Call(call) = &line.content { Some(call) } else { None })?.ended()
}

pub(super) fn ended(call: &CallLine, ending: &Ending, language: Language) -> Next {
    Next::Outcome(Box::new(Outcome::of(Some(&call.tool), ending, language)))
}
