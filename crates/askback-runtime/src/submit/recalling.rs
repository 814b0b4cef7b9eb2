//! Has the conversation's memory fill in what a message points back to.

use askback_core::{
    call::Phase,
    engine::{
        self,
        memory::{self, Memory},
    },
    question::Question,
    reading::{Reading, Words},
    toolset::Tool,
    user::User,
};

use super::{Refusal, Runtime};
use crate::{reader::Occasion, store::ActiveCall};

impl Runtime {
    pub(super) async fn memory_of(&self, user: &User, conversation: &str) -> Result<Memory, Refusal> {
        Ok(Memory::of(&self.toolset(user), self.store.recent_outcomes(user, conversation).await?))
    }

    /// A request with the remembered values in it. One that leans on memory for its tool is read again, spelled out.
    pub(super) async fn recall_for_request(
        &self,
        user: &User,
        conversation: &str,
        mut words: Words,
        zone: Option<&str>,
    ) -> Result<Words, Refusal> {
        let tool_of = |reading: &Reading| self.tool(user, &reading.tools.first()?.tool);
        if !memory::could_help(tool_of(&words.reading).as_deref(), &words) {
            return Ok(words);
        }
        let (toolset, memory) = (self.toolset(user), self.memory_of(user, conversation).await?);
        if let Some(repeat) = memory.repeat(&toolset, &words) {
            let occasion = Occasion::Chosen { tool: repeat.tool.clone(), given: Default::default() };
            let reading = self.reader(user).read_unaided(&repeat.text, self.now_in(zone), occasion).await;
            return Ok(memory.fill_repeat(repeat, reading.in_place_of(words.reading)));
        }
        if let Some(text) = memory.with_noun(&toolset, &words) {
            let reading = self.reader(user).read_unaided(&text, self.now_in(zone), Occasion::Request).await;
            if tool_of(&reading).is_some_and(|tool| memory.takes_latest_thing(&tool)) {
                words = Words { text, reading: reading.in_place_of(words.reading) };
                // Its tool rests on a guess at what "it" is.
                words.reading.needs_review |= tool_of(&words.reading).is_some_and(|tool| !tool.read_only);
            }
        }
        if let Some(tool) = tool_of(&words.reading) {
            memory.fill_request(&tool, &mut words);
        }
        Ok(words)
    }

    /// The same for a request whose tool the user has just chosen.
    pub(super) async fn recall_for_tool(
        &self,
        active: &ActiveCall,
        tool: &Tool,
        words: &mut Words,
    ) -> Result<(), Refusal> {
        if let Some(conversation) = active.conversation.as_deref().filter(|_| memory::could_help(Some(tool), words)) {
            self.memory_of(&active.call.requester, conversation).await?.fill_request(tool, words);
        }
        Ok(())
    }

    /// The same for the reply to a `question`.
    pub(super) async fn recall_for_reply(
        &self,
        active: &ActiveCall,
        tool: &Tool,
        question: &Question,
        words: &mut Words,
    ) -> Result<(), Refusal> {
        let takes_values =
            matches!(active.call.phase, Phase::Asking(_)) && !question.scripted && !question.wants_secret();
        let may_point_back = takes_values && memory::could_help_reply(tool, words);
        if let Some(conversation) = active.conversation.as_deref().filter(|_| may_point_back) {
            let asked: Vec<_> = question.asked().into_iter().map(|entry| entry.name.clone()).collect();
            let known = engine::reply_context(tool, &active.call, question).known;
            self.memory_of(&active.call.requester, conversation).await?.fill_reply(tool, &known, &asked, words);
        }
        Ok(())
    }
}
