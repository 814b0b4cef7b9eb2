//! Asks a model which tool and values a message states. What it answers is a claim, still to be verified.

mod answer;
mod catalogue;
mod prompt;

use std::sync::Arc;

use askback_core::toolset::Tool;
use askback_extract::{Claim, Context};

use super::{Fault, Message, Model, Request};
pub use catalogue::MOST_TOOLS_IN_FULL;

/// A model's thinking counts as well.
const MOST_TOKENS: u32 = 4096;

/// A message for a model to read.
#[derive(Clone, Copy)]
pub struct ToRead<'a> {
    /// The user's words.
    pub text: &'a str,
    /// The time, and the question that they may answer.
    pub context: Context<'a>,
    /// What was said and done before, oldest first.
    pub earlier: &'a [String],
}

/// The tools that one request shows.
#[derive(Clone, Copy, Default)]
struct Shown<'a> {
    /// With their fields, in the instructions. These are the same for every message, so that providers can cache them.
    always: &'a [Arc<Tool>],
    /// By name and purpose alone, in the instructions too.
    listed: &'a [Arc<Tool>],
    /// With their fields, for this message.
    likely: &'a [Arc<Tool>],
}

impl Model {
    /// Which of `tools` the model reads in the message, and with what values. A fault is logged.
    pub async fn claim(&self, message: ToRead<'_>, tools: &[Arc<Tool>]) -> Result<Claim, Fault> {
        self.claim_among(message, Shown { always: tools, ..Shown::default() }).await
    }

    /// The same for a question of the examination, which is no user's and must keep none waiting.
    pub(super) async fn claim_when_idle(&self, message: ToRead<'_>, tools: &[Arc<Tool>]) -> Result<Claim, Fault> {
        let shown = Shown { always: tools, ..Shown::default() };
        self.complete_when_idle(&request(message, shown), |text| answer::parse(text, message, shown)).await
    }

    async fn claim_among(&self, message: ToRead<'_>, shown: Shown<'_>) -> Result<Claim, Fault> {
        self.complete(&request(message, shown), |text| answer::parse(text, message, shown)).await
    }
}

/// The user's words are a message of their own, so that nothing in them can pass for the circumstances.
fn request(message: ToRead<'_>, shown: Shown<'_>) -> Request {
    Request {
        system: prompt::instructions(shown),
        messages: vec![
            Message::user(prompt::circumstances(message, shown)),
            Message::model("Understood. What is the message?"),
            Message::user(message.text),
        ],
        answer_schema: Some(answer::schema(message, shown)),
        most_tokens: Some(MOST_TOKENS),
        ..Request::default()
    }
}

impl<'a> Shown<'a> {
    /// The tools whose fields the model sees. The tool in question comes first, since it has the fields as they were asked.
    fn in_full(self, message: ToRead<'a>) -> impl Iterator<Item = &'a Tool> {
        let others = self.likely.iter().chain(self.always).map(Arc::as_ref);
        message.context.open.map(|open| open.tool).into_iter().chain(others)
    }
}
