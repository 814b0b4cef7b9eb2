//! Has the user's words read, and tells the reader what they are about.

use std::{borrow::Cow, sync::Arc};

use askback_core::{
    engine::{
        self,
        routing::{self, LatestCall, Route},
    },
    reading::{Found, LaterRequest, Reading, Words},
    toolset::Tool,
    user::User,
    value::{self, Arguments},
};
use askback_extract::{Earlier, Unsupported};
use jiff::{Timestamp, ZonedDateTime, tz::TimeZone};

use super::{Refusal, Runtime};
use crate::{
    models::Model,
    reader::{Awaited, MOST_WAITING, Occasion, Reader},
    store::ActiveCall,
};

/// What the user said while a question was open.
pub(crate) enum MessageAtQuestion {
    Answer(Words),
    /// They have left the question for another request.
    OtherRequest(Words),
}

impl Runtime {
    /// The time in the zone with this IANA name, or else in the server's own.
    pub(super) fn now_in(&self, zone: Option<&str>) -> ZonedDateTime {
        let zone = zone.and_then(|name| TimeZone::get(name).ok()).unwrap_or_else(TimeZone::system);
        self.reading_time.unwrap_or_else(Timestamp::now).to_zoned_datetime(zone)
    }

    /// The language model, if there is one.
    pub fn model(&self) -> Option<&Model> {
        self.models.language()
    }

    /// Reads this user's messages, against the tools that they may call.
    pub(super) fn reader(&self, user: &User) -> Reader {
        self.catalog(user).reader.for_user(user)
    }

    /// The names of the few tools that `text` most likely asks for.
    pub(crate) async fn likely_tools(&self, user: &User, text: &str) -> Vec<String> {
        self.reader(user).likely_tools(text).await.iter().map(|tool| tool.name.clone()).collect()
    }

    /// The tools that may do what `text` says, out of all that `user` may call.
    pub(crate) async fn find_tools(&self, user: &User, text: &str) -> Vec<Arc<Tool>> {
        self.reader(user).find_tools(text).await
    }

    /// What the user must see of an agent's call, given what they said.
    pub(crate) async fn verify_call(
        &self,
        user: &User,
        text: &str,
        tool: &Arc<Tool>,
        arguments: &Arguments,
        earlier: Earlier,
        zone: Option<&str>,
    ) -> Unsupported {
        self.reader(user).verify_call(text, self.now_in(zone), tool, arguments, earlier).await
    }

    /// The values of `tool` that the built-in extractor finds in `text`.
    pub(crate) async fn values_in(&self, user: &User, text: &str, tool: &Arc<Tool>, zone: Option<&str>) -> Vec<Found> {
        let occasion = Occasion::Chosen { tool: tool.clone(), given: Arguments::new() };
        self.reader(user).read_unaided(text, self.now_in(zone), occasion).await.values
    }

    /// Reads a request that may be for any tool.
    pub(super) async fn read_request(
        &self,
        user: &User,
        text: String,
        zone: Option<&str>,
        earlier: Vec<String>,
    ) -> Result<Words, Refusal> {
        self.read_first(user, text, zone, Occasion::Request, earlier).await
    }

    /// Reads a request that has waited for its turn, as of when it was made.
    pub(super) async fn read_later(
        &self,
        user: &User,
        request: LaterRequest,
        zone: Option<&str>,
        earlier: Vec<String>,
    ) -> Words {
        let LaterRequest { text, said_at, needs_review } = request;
        let then = said_at.to_zoned_datetime(self.now_in(zone).time_zone().clone());
        let reading = Box::pin(self.reader(user).read(&text, then, Occasion::Request, earlier)).await;
        Words { text, reading: Reading { needs_review, ..reading } }
    }

    /// Reads a request in words that no language model may see.
    pub(super) async fn read_request_unaided(
        &self,
        user: &User,
        text: String,
        zone: Option<&str>,
    ) -> Result<Words, Refusal> {
        self.check_message(user, &text)?;
        let reading = Box::pin(self.reader(user).read_unaided(&text, self.now_in(zone), Occasion::Request)).await;
        Ok(Words { text, reading })
    }

    /// Reads a request for a tool that is already chosen, and has been passed `arguments`.
    pub(super) async fn read_for(
        &self,
        user: &User,
        tool: &Arc<Tool>,
        arguments: &Arguments,
        text: String,
        zone: Option<&str>,
    ) -> Result<Words, Refusal> {
        let given = tool
            .fields
            .iter()
            .filter_map(|field| Some((field.name.clone(), value::at(arguments, &field.path)?.clone())));
        self.read(user, text, zone, Occasion::Chosen { tool: tool.clone(), given: given.collect() }, Vec::new()).await
    }

    /// Reads what the user said to a call's open question. In a conversation, it `may_go_on` to other requests.
    pub(crate) async fn read_reply(
        &self,
        active: &ActiveCall,
        text: String,
        may_go_on: bool,
    ) -> Result<MessageAtQuestion, Refusal> {
        let (call, user) = (&active.call, &active.call.requester);
        let Some((tool, question)) = self.tool(user, &call.tool).zip(self.question(active)) else {
            return Ok(MessageAtQuestion::Answer(Words { text, reading: Reading::default() }));
        };
        let context = engine::reply_context(&tool, call, &question);
        let is_for_a_row = context.is_for_a_row;
        let awaited = Awaited {
            tool: match context.tool {
                Cow::Borrowed(_) => tool.clone(),
                Cow::Owned(as_asked) => Arc::new(as_asked),
            },
            asked: context.asked,
            flagged: question.flagged().map(|entry| entry.name.clone()).collect(),
            known: context.known,
            // What is typed while a secret is asked for may be that secret, so no model may see it.
            scripted: question.scripted || question.wants_secret(),
            language: call.language,
        };
        let earlier = self.earlier_in(user, active.conversation.as_deref()).await?;
        // Words seldom move a question on the page, and nothing must wait behind an answer that isn't taken.
        let may_go_on =
            may_go_on && !is_for_a_row && active.conversation.is_some() && !awaited.scripted && !call.is_on_page();
        let (zone, occasion) = (active.zone.as_deref(), Occasion::Reply(awaited));
        let mut words = match may_go_on {
            true => self.read_first(user, text, zone, occasion, earlier).await?,
            false => self.read(user, text, zone, occasion, earlier).await?,
        };
        if routing::route(&self.toolset(user), LatestCall::Waiting(&question), &words) == Route::ChangeOfSubject {
            return Ok(MessageAtQuestion::OtherRequest(words));
        }
        if !is_for_a_row {
            self.recall_for_reply(active, &tool, &question, &mut words).await?;
        }
        Ok(MessageAtQuestion::Answer(words))
    }

    /// Refuses a message that is too long, or that would wait behind too many of its user's own.
    pub(crate) fn check_message(&self, user: &User, text: &str) -> Result<(), Refusal> {
        let most = self.limits.max_message;
        if text.len() > most {
            return Err(Refusal::MessageTooLong(most));
        }
        if self.models.is_full_for(user) { Err(Refusal::TooManyWaiting(MOST_WAITING)) } else { Ok(()) }
    }

    /// Reads a message that may make several requests.
    async fn read_first(
        &self,
        user: &User,
        text: String,
        zone: Option<&str>,
        occasion: Occasion,
        earlier: Vec<String>,
    ) -> Result<Words, Refusal> {
        self.check_message(user, &text)?;
        Ok(Box::pin(self.reader(user).read_first(&text, self.now_in(zone), occasion, earlier)).await)
    }

    async fn read(
        &self,
        user: &User,
        text: String,
        zone: Option<&str>,
        occasion: Occasion,
        earlier: Vec<String>,
    ) -> Result<Words, Refusal> {
        self.check_message(user, &text)?;
        Ok(Words { reading: Box::pin(self.reader(user).read(&text, self.now_in(zone), occasion, earlier)).await, text })
    }
}
