//! Starts what a new message in a conversation asks for: a call, one that was set aside, or only a word back.

use std::sync::Arc;

use askback_core::{
    call::{Agenda, Call, Sequel, SetAside},
    engine::{
        self,
        agenda::{self, OfferReply},
        manners::{self, SmallTalk},
    },
    language::Language,
    outcome::{Ending, Outcome, Remark},
    reading::{LaterRequest, Words},
    toolset::Tool,
    user::User,
};
use jiff::Timestamp;

use super::{
    ClientInfo, MessageAtQuestion, Refusal, Runtime, Turn,
    runner::{CallRunner, Delivery},
};
use crate::store::{ActiveCall, CallRow, CallState};

/// A request on its way to becoming a call.
pub(crate) struct Opening<'a> {
    pub runtime: &'a Arc<Runtime>,
    pub user: &'a User,
    pub conversation: &'a str,
    /// The id that its call gets. Whoever else starts one with this id, there is only one.
    pub id: String,
    pub client: &'a ClientInfo,
    pub delivery: Delivery,
    /// The conversation's latest call, if something was to follow it.
    pub latest: Option<WithSequel>,
}

/// A call that has ended, and whose outcome has a sequel.
pub(crate) struct WithSequel {
    pub call_id: String,
    pub outcome: Box<Outcome>,
}

impl WithSequel {
    pub fn of(row: CallRow) -> Option<Self> {
        match row.state {
            CallState::Ended(outcome) if outcome.sequel.is_some() => Some(Self { call_id: row.id, outcome }),
            _ => None,
        }
    }
}

impl Opening<'_> {
    pub async fn start(self, words: Words) -> Result<Turn, Refusal> {
        let toolset = self.runtime.toolset(self.user).in_language(self.language());
        let sequel = self.latest.as_ref().and_then(|latest| latest.outcome.sequel.as_deref()).cloned();
        if let Some(Sequel::Offer { set_aside, .. }) = &sequel {
            match agenda::reply_to_offer(&toolset, set_aside, &words, self.language()) {
                Some(OfferReply::Yes(rest)) => {
                    return Box::pin(self.go_back_to(set_aside.clone(), rest, words.reading.later.clone())).await;
                }
                Some(OfferReply::No) => {
                    return self.end(Ending::Remark(Remark::OfferDeclined), Some(Agenda::default())).await;
                }
                None => {}
            }
        }
        let is_offer_standing = matches!(sequel, Some(Sequel::Offer { .. }));
        let agenda = agenda::taken_over(sequel, &words);
        if let Some(talk) = manners::instead_of_a_request(&toolset, &words.text, self.language()) {
            return self.remark_on(talk, (!is_offer_standing).then_some(agenda)).await;
        }
        self.start_call(words, agenda, is_offer_standing).await
    }

    /// Starts the first of an agenda's later requests. The rest of the agenda goes with it.
    pub async fn start_later(self, mut agenda: Agenda) -> Result<Turn, Refusal> {
        if agenda.later.is_empty() {
            return self.end(Ending::Remark(Remark::NoQuestionOpen), Some(agenda)).await;
        }
        let request = agenda.later.remove(0);
        let earlier = self.runtime.earlier_in(self.user, Some(self.conversation)).await?;
        let words = self.runtime.read_later(self.user, request, self.client.zone.as_deref(), earlier).await;
        self.start_call(words, agenda, false).await
    }

    async fn start_call(self, words: Words, agenda: Agenda, is_offer_standing: bool) -> Result<Turn, Refusal> {
        let recalling =
            self.runtime.recall_for_request(self.user, self.conversation, words, self.client.zone.as_deref());
        let words = Box::pin(recalling).await?;
        let later = words.reading.later.clone();
        if words.reading.tools.is_empty() && later.is_empty() && manners::is_a_regret(&words.text) {
            return self.remark_on(SmallTalk::Undo, (!is_offer_standing).then_some(agenda)).await;
        }
        let toolset = self.runtime.toolset(self.user).in_language(self.language());
        match engine::choose_tool(&toolset, self.id.clone(), self.user, words, agenda.clone()) {
            Ok((tool, call, input)) => self.run(tool, call, input).await,
            Err(no_match) => {
                let agenda = Agenda { later: [later, agenda.later].concat(), ..agenda };
                let is_news = !is_offer_standing || !agenda.later.is_empty();
                self.end(no_match, is_news.then_some(agenda)).await
            }
        }
    }

    async fn remark_on(self, talk: SmallTalk, agenda: Option<Agenda>) -> Result<Turn, Refusal> {
        let memory = self.runtime.memory_of(self.user, self.conversation).await?;
        let remark = manners::remark(&self.runtime.toolset(self.user).in_language(self.language()), &memory, talk);
        self.end(Ending::Remark(remark), agenda).await
    }

    /// `rest` is what the user said after their yes, and `later` the requests that they went on to.
    async fn go_back_to(self, set_aside: SetAside, rest: &str, mut later: Vec<LaterRequest>) -> Result<Turn, Refusal> {
        let as_request =
            |text: &str| LaterRequest { text: text.to_owned(), said_at: Timestamp::now(), needs_review: true };
        let mut call = match set_aside {
            SetAside::Call { call, .. } => *call,
            SetAside::Requests(mut agenda) => {
                if rest.split_whitespace().count() > 1 {
                    agenda.later.push(as_request(rest));
                }
                agenda.later.append(&mut later);
                return self.start_later(agenda).await;
            }
        };
        let mut values = None;
        if !rest.is_empty() {
            match self.runtime.read_reply(&self.active(call.clone()), rest.to_owned(), false).await? {
                MessageAtQuestion::OtherRequest(_) => later.insert(0, as_request(rest)),
                // The user has not seen the question again yet, so they can give it values and no yes.
                MessageAtQuestion::Answer(words) => {
                    values =
                        Some(words).filter(|words| words.reading.act.is_none() && !words.reading.values.is_empty());
                }
            }
        }
        call.agenda.later.append(&mut later);
        let Some(tool) = self.runtime.tool(self.user, &call.tool) else {
            return self.end(Ending::ToolGone, Some(call.agenda)).await;
        };
        let (call, input) = agenda::resume(&tool, call, self.id.clone(), values);
        self.run(tool, call, input).await
    }

    fn language(&self) -> Language {
        self.client.language.unwrap_or(self.runtime.language)
    }

    fn active(&self, call: Call) -> Box<ActiveCall> {
        let mut active = ActiveCall::new(Call { language: self.language(), requester: self.user.clone(), ..call });
        active.conversation = Some(self.conversation.to_owned());
        self.client.apply_to(&mut active);
        active
    }

    async fn run(&self, tool: Arc<Tool>, call: Call, input: engine::Input) -> Result<Turn, Refusal> {
        CallRunner::new(self.runtime, self.user, tool, self.active(call), self.delivery).give(input).await
    }

    /// Replies with no call. If that stops an `agenda`, the latest call keeps what is offered, since the reply isn't stored.
    async fn end(self, ending: Ending, agenda: Option<Agenda>) -> Result<Turn, Refusal> {
        let mut outcome = Outcome::of(None, &ending, self.language());
        if let Some(agenda) = agenda {
            agenda::stop(agenda, &mut outcome);
            if let Some(mut latest) = self.latest {
                latest.outcome.sequel.clone_from(&outcome.sequel);
                self.runtime.store.reword(self.user, &latest.call_id, &latest.outcome).await?;
            }
        }
        Ok(Turn::ended(outcome, Some(self.conversation.to_owned())))
    }
}
