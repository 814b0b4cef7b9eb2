//! The one way in for a channel: `submit`, `get` and `subscribe`.

use std::{sync::Arc, time::Duration};

use askback_core::{
    call::Call,
    engine::{self, Capabilities, FormKind},
    language::Language,
    outcome::Status,
    secret::PageContent,
    user::User,
    value::Arguments,
};

use super::{
    CallToken, Next, Refusal, Runtime, Subscription, Turn,
    runner::{CallRunner, Delivery},
    words::MessageAtQuestion,
};
use crate::{
    random,
    store::{ActiveCall, CallState},
};

/// What an input is for.
#[derive(Debug)]
pub enum Target {
    /// A new call of the tool with this name.
    Tool(String),
    /// The conversation with this id. A message there answers its open question, or is a new request.
    Conversation(String),
    /// The stored question with this id.
    Question(String, AnsweredIn),
    /// The question that came with this token.
    Token(CallToken),
}

/// Where the answer to a stored question was given. That limits which questions it can be for.
#[derive(Clone, Debug, PartialEq)]
pub enum AnsweredIn {
    /// In the question's own conversation, whichever that is.
    ItsConversation,
    /// In the conversation with this id.
    Conversation(String),
    /// By the client that started the call, in another call of the tool with this name.
    ToolCall(String),
    /// On the page. The rest of the call stays there, and whoever started it hears the outcome later.
    Page,
    /// In askback's own form inside an MCP host, which has no forms of its own.
    App,
}

/// What the user or their client did.
#[derive(Clone, Debug)]
pub enum Input {
    /// A request or a reply: a caller's arguments, the user's words, or both.
    Message {
        /// What the calling program or model passed.
        arguments: Arguments,
        /// What the user said.
        text: Option<String>,
    },
    /// A submitted form. If the question is on the page, a client's form only says that the link was opened.
    Form {
        /// Its values by field name.
        content: Arguments,
        /// What it showed.
        kind: FormKind,
    },
    /// A submitted page, which may hold secrets.
    Page(PageContent),
    /// The user said no.
    Decline,
    /// The user, or their client, dropped the question.
    Cancel,
    /// Nobody answered in time.
    Timeout,
    /// The question did not reach the user, and is to be put in a way that the client can show.
    Unseen,
}

/// What a client says of itself. What it leaves out stays as it was for the call.
#[derive(Clone, Debug, Default)]
pub struct ClientInfo {
    /// What it can show.
    pub capabilities: Option<Capabilities>,
    /// The user would rather be asked in words.
    pub prefers_words: Option<bool>,
    /// The user's time zone, by its IANA name.
    pub zone: Option<String>,
    /// The language to speak to the user in. A new call without one has the runtime's.
    pub language: Option<Language>,
    /// Its own name. Only a client of that name can carry on a call that it starts.
    pub name: Option<String>,
    /// How long it can wait for a page that its input leaves open.
    pub page_patience: Duration,
    /// It has stopped waiting, and will not hear what comes of this input.
    pub has_left: bool,
}

impl Input {
    /// What a user said, with no arguments.
    pub fn text(text: impl Into<String>) -> Self {
        Self::Message { arguments: Arguments::new(), text: Some(text.into()) }
    }
}

impl From<Capabilities> for ClientInfo {
    fn from(capabilities: Capabilities) -> Self {
        Self { capabilities: Some(capabilities), ..Self::default() }
    }
}

impl ClientInfo {
    pub(crate) fn apply_to(&self, active: &mut ActiveCall) {
        let prefers_words = self.prefers_words.unwrap_or(active.capabilities.prefers_words);
        active.capabilities = Capabilities { prefers_words, ..self.capabilities.unwrap_or(active.capabilities) };
        active.prefers_form = self.prefers_words == Some(false);
        if let Some(language) = self.language {
            active.call.set_language(language);
        }
        if self.zone.is_some() {
            active.zone.clone_from(&self.zone);
        }
    }

    pub(super) fn delivery(&self) -> Delivery {
        Delivery { is_awaited: !self.has_left, page_patience: self.page_patience, may_join: true }
    }
}

impl Runtime {
    /// Gives `target` an input, and does all that follows until there is something to tell the user.
    ///
    /// However often an answer is submitted, its action runs at most once. A repeat gets the first one's outcome.
    pub async fn submit(
        self: &Arc<Self>,
        user: &User,
        target: Target,
        input: Input,
        client: ClientInfo,
    ) -> Result<Turn, Refusal> {
        // Unoptimised, each wrapper around futures this large would keep copies of them on the stack.
        match (target, input) {
            (Target::Tool(name), Input::Message { arguments, text }) => {
                Box::pin(self.call_tool(user, &name, arguments, text, &client)).await
            }
            (Target::Conversation(id), Input::Message { arguments, text: Some(text) }) if arguments.is_empty() => {
                Box::pin(self.hear_message(user, &id, text, &client)).await
            }
            (Target::Tool(_) | Target::Conversation(_), _) => Err(Refusal::NoSuchQuestion),
            (Target::Question(id, place), input) => {
                let turn = Box::pin(self.answer_question(user, &id, &place, input, client)).await?;
                // Elsewhere, it is the conversation's own channel that goes on, once it hears the outcome.
                Ok(if place == AnsweredIn::ItsConversation { self.go_on(user, turn).await } else { turn })
            }
            (Target::Token(token), input) => Box::pin(self.answer_token(user, token, input, &client)).await,
        }
    }

    /// Where this user's call stands, once any action has ended. None if there is no such call.
    ///
    /// Looking doesn't end a question whose tool is missing here, since another process may serve that tool.
    pub async fn get(self: &Arc<Self>, user: &User, call_id: &str) -> Result<Option<Turn>, Refusal> {
        match self.store.call(user, call_id).await?.map(|row| row.state) {
            Some(CallState::Open(active)) if !active.has_expired() && self.tool(user, &active.call.tool).is_none() => {
                Err(Refusal::NotServedHere)
            }
            _ => self.get_or_end(user, call_id).await,
        }
    }

    /// [`Self::get`] for whoever waits on the call, and must hear an ending if its tool has gone.
    pub(crate) async fn get_or_end(self: &Arc<Self>, user: &User, call_id: &str) -> Result<Option<Turn>, Refusal> {
        match self.row_at_rest(user, call_id).await? {
            Some(row) => self.current_turn(user, row).await.map(Some),
            None => self.turn_from_journal(user, call_id).await,
        }
    }

    /// Follows this user's call while it is answered elsewhere.
    pub fn subscribe(self: &Arc<Self>, user: &User, call_id: &str) -> Subscription {
        Subscription::new(self, user, call_id)
    }

    async fn call_tool(
        self: &Arc<Self>,
        user: &User,
        name: &str,
        arguments: Arguments,
        text: Option<String>,
        client: &ClientInfo,
    ) -> Result<Turn, Refusal> {
        self.admit(user)?;
        let tool = self.tool(user, name).ok_or(Refusal::NoSuchTool)?;
        let mut active = ActiveCall::new(Call { language: self.language, ..Call::new(random::id(), name, user) });
        client.apply_to(&mut active);
        active.client_name.clone_from(&client.name);
        let words = match text.filter(|_| tool.can_start_from_words()) {
            Some(text) => Some(Box::pin(self.read_for(user, &tool, &arguments, text, client.zone.as_deref())).await?),
            None => None,
        };
        CallRunner::new(self, user, tool, active, client.delivery())
            .give(engine::Input::Message { arguments, words })
            .await
    }

    async fn answer_question(
        self: &Arc<Self>,
        user: &User,
        question_id: &str,
        place: &AnsweredIn,
        input: Input,
        mut client: ClientInfo,
    ) -> Result<Turn, Refusal> {
        // A call's own id stands for its first round, and so finds where the call has got to.
        let (call_id, round) = Call::parse_question_id(question_id).unwrap_or((question_id.trim(), 0));
        let Some(row) = self.row_at_rest(user, call_id).await? else {
            return self.turn_from_journal(user, call_id).await?.ok_or(Refusal::NoSuchQuestion);
        };
        if !place.may_answer(&row.state, row.conversation.as_deref(), &client) {
            return Err(Refusal::NoSuchQuestion);
        }
        let mut active = match row.state {
            CallState::Open(active) if active.call.round < round => return Err(Refusal::NoSuchQuestion),
            CallState::Open(active) if active.call.round == round => active,
            // The page moves on by itself, so a client that sent its user there may name any of its questions.
            CallState::Open(active) if active.capabilities.only_page && place.waits_for_page() => active,
            // A no is to the call, whichever of its questions the App was showing when the page moved on.
            CallState::Open(active) if *place == AnsweredIn::App && matches!(input, Input::Decline) => active,
            // An earlier round's form or page can't take back what has since gone to the approvers.
            CallState::Pending(active) if active.call.round == round || matches!(input, Input::Message { .. }) => {
                return Box::pin(self.hear_at_pending(user, active, input, &client)).await;
            }
            _ => return Box::pin(self.late_answer(user, row, place, &input)).await,
        };
        match place {
            AnsweredIn::Page => {
                active.capabilities.only_page = true;
                client.has_left = true;
            }
            AnsweredIn::App => active.capabilities.forms = false,
            _ => {}
        }
        let is_tool_call = matches!(place, AnsweredIn::ToolCall(_));
        self.answer(user, active, input, &client, is_tool_call).await
    }

    /// Gives an open question its answer. With `may_change_subject`, another request in its place cancels the call.
    pub(super) async fn answer(
        self: &Arc<Self>,
        user: &User,
        mut active: Box<ActiveCall>,
        input: Input,
        client: &ClientInfo,
        may_change_subject: bool,
    ) -> Result<Turn, Refusal> {
        client.apply_to(&mut active);
        active.call.requester = user.clone();
        let input = match input {
            Input::Message { arguments, text: Some(text) } => {
                match Box::pin(self.read_reply(&active, text, !may_change_subject)).await? {
                    MessageAtQuestion::OtherRequest(words) if may_change_subject => {
                        let mut turn = self.give(user, active, engine::Input::Cancel, client.delivery()).await?;
                        if let (Next::Outcome(outcome), Some(wanted)) = (&mut turn.next, words.reading.tools.first())
                            && outcome.status == Status::Cancelled
                        {
                            outcome.say_other_tool_is_wanted(&wanted.tool);
                        }
                        return Ok(turn);
                    }
                    MessageAtQuestion::OtherRequest(mut words) => {
                        words.reading.later.clear();
                        engine::Input::Message { arguments, words: Some(words) }
                    }
                    MessageAtQuestion::Answer(words) => engine::Input::Message { arguments, words: Some(words) },
                }
            }
            Input::Message { arguments, text: None } => engine::Input::Message { arguments, words: None },
            Input::Form { content, kind } => engine::Input::Form { content, kind },
            Input::Page(content) => engine::Input::Page(content),
            Input::Decline => engine::Input::Decline,
            Input::Cancel => engine::Input::Cancel,
            Input::Timeout => engine::Input::Timeout,
            Input::Unseen => engine::Input::Unseen,
        };
        self.give(user, active, input, client.delivery()).await
    }

    /// Gives a call that waits for an answer its next input.
    pub(crate) async fn give(
        self: &Arc<Self>,
        user: &User,
        active: Box<ActiveCall>,
        input: engine::Input,
        delivery: Delivery,
    ) -> Result<Turn, Refusal> {
        if !active.call.open_question().is_some_and(|question| question.addressee.includes(user)) {
            return Err(Refusal::NoSuchQuestion);
        }
        self.wait_for_tool(&active.call).await;
        match self.tool(user, &active.call.tool) {
            Some(tool) => CallRunner::new(self, user, tool, active, delivery).give(input).await,
            None => Box::pin(self.end_without_tool(user, active)).await,
        }
    }
}

impl AnsweredIn {
    /// Whether a call in this state and conversation can be answered here.
    fn may_answer(&self, state: &CallState, conversation: Option<&str>, client: &ClientInfo) -> bool {
        match (self, state) {
            (Self::ItsConversation, _) => conversation.is_some(),
            (Self::Conversation(id), _) => conversation == Some(id),
            (Self::ToolCall(tool), CallState::Open(active)) => {
                active.call.tool == *tool && active.client_name == client.name && conversation.is_none()
            }
            (Self::ToolCall(tool), CallState::Pending(active)) => active.call.tool == *tool && conversation.is_none(),
            (Self::ToolCall(tool), CallState::Running { tool: its_tool, .. }) => its_tool == tool,
            (Self::ToolCall(tool), CallState::Ended(outcome)) => {
                outcome.tool.as_ref().is_none_or(|its_tool| its_tool == tool)
            }
            (Self::Page, CallState::Open(active)) => active.call.is_on_page(),
            (Self::Page | Self::App, _) => true,
        }
    }

    /// Whether a client here sends its user to the page, and comes back to ask how it went.
    fn waits_for_page(&self) -> bool {
        matches!(self, Self::ItsConversation | Self::ToolCall(_))
    }
}
