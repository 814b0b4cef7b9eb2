//! Follows a conversation as it changes.

use std::{collections::BTreeMap, time::Duration};

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Serialize;
use tokio::{sync::watch, time::Instant};

use super::{Content, Live, Thread, Transcript};
use crate::submit::Refusal;

/// How often the store is asked for what other processes have written.
const POLL: Duration = Duration::from_secs(1);

/// A change to a conversation.
#[derive(Debug, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Update {
    /// The items that changed.
    Transcript(Transcript),
    /// More of the model's text.
    Draft {
        /// The bytes of text before it, so 0 starts anew.
        offset: usize,
        /// The new part.
        text: String,
    },
}

/// One reader's place in a conversation.
pub struct Following {
    thread: Thread,
    live: watch::Receiver<Live>,
    revision: i64,
    /// What was last reported. None before the first update.
    working: Option<bool>,
    writes: u64,
    draft: String,
    /// The position of the latest item that ended a draft.
    draft_ended: i64,
    next_poll: Instant,
    /// When each open question expires, by its position.
    deadlines: BTreeMap<i64, Timestamp>,
}

impl Thread {
    /// The first update has whatever changed after revision `after`.
    pub async fn follow(&self, after: i64) -> Result<Following, Refusal> {
        let lines = self.lines().await?;
        let unfinished = || lines.iter().filter_map(|(position, line)| Some((*position, line.unfinished()?)));
        // An answer may have been taken by a process that stopped before it could tell the transcript.
        if unfinished().next().is_some() {
            self.drive();
        }
        Ok(Following {
            deadlines: unfinished().filter_map(|(at, call)| Some((at, call.question.as_ref()?.expires_at))).collect(),
            thread: self.clone(),
            live: self.live.subscribe(),
            revision: after,
            working: None,
            writes: 0,
            draft: String::new(),
            draft_ended: 0,
            next_poll: Instant::now(),
        })
    }
}

impl Following {
    /// Waits for the next change.
    pub async fn next(&mut self) -> Result<Update, Refusal> {
        loop {
            let writes = self.live.borrow_and_update().writes;
            if writes != self.writes || Instant::now() >= self.next_poll {
                self.writes = writes;
                self.next_poll = Instant::now() + POLL;
                if let Some(transcript) = self.look().await? {
                    return Ok(Update::Transcript(transcript));
                }
            }
            if let Some(draft) = self.more_draft() {
                return Ok(draft);
            }
            tokio::time::timeout_at(self.next_poll, self.live.changed()).await.ok();
        }
    }

    async fn look(&mut self) -> Result<Option<Transcript>, Refusal> {
        if self.deadlines.values().any(|deadline| *deadline <= Timestamp::now()) {
            self.deadlines.retain(|_, deadline| *deadline > Timestamp::now());
            self.thread.wake().await?;
        }
        let transcript = self.thread.transcript(self.revision).await?;
        let working = Some(transcript.conversation.working);
        if transcript.items.is_empty() && working == self.working {
            return Ok(None);
        }
        self.revision = transcript.conversation.revision;
        self.working = working;
        for item in &transcript.items {
            match &item.content {
                Content::Call(call) => match &call.question {
                    Some(question) => drop(self.deadlines.insert(item.position, question.expires_at)),
                    None => drop(self.deadlines.remove(&item.position)),
                },
                Content::Model { .. } | Content::Notice { .. } => {
                    self.draft.clear();
                    self.draft_ended = self.draft_ended.max(item.position);
                }
                _ => {}
            }
        }
        Ok(Some(transcript))
    }

    fn more_draft(&mut self) -> Option<Update> {
        let live = self.live.borrow();
        if live.draft_follows < self.draft_ended {
            return None;
        }
        // A write that this reader has yet to see comes before the text that followed it.
        if live.writes != self.writes || live.draft.is_empty() || live.draft == self.draft {
            return None;
        }
        let offset = if live.draft.starts_with(&self.draft) { self.draft.len() } else { 0 };
        self.draft.truncate(offset);
        self.draft.push_str(&live.draft[offset..]);
        Some(Update::Draft { offset, text: live.draft[offset..].to_owned() })
    }
}
