//! Has the language model read a message too, and its claim verified.

use std::sync::Arc;

use askback_core::{
    reading::{Act, Reading},
    toolset::Tool,
    value,
    vocabulary::StockPhrase,
};
use askback_extract::{Claim, Context, Earlier, ModelRole, Open, Said};

use super::{Job, Occasion};
use crate::models::{Fault, MOST_TOOLS_IN_FULL, Model, ToRead};

impl Job {
    /// The reading that comes of the built-in one and the model's. If the model fails, it is the built-in one.
    pub(super) async fn consult(self: &Arc<Self>, model: &Model, own: Reading, earlier: Vec<String>) -> Reading {
        let (asked, role) = (self.occasion.asked(), model.role());
        let open = self.occasion.open(&asked).filter(|_| own.act != Some(Act::NewRequest));
        let is_stock_phrase = matches!(&self.occasion, Occasion::Reply(awaited) if StockPhrase::of(&self.text, awaited.language).is_some());
        if self.text.trim().is_empty()
            || is_stock_phrase
            || open.is_some_and(|open| is_plain_reply(&self.text, &open, &own))
            || !self.reader.may_ask(model)
        {
            return own;
        }
        let message = ToRead { text: &self.text, context: Context { now: &self.now, open }, earlier: &earlier };
        let Ok(claim) = self.claim(model, role, message, &own).await else { return own };
        let earlier = Earlier { texts: earlier, results: Vec::new() };
        self.off_thread(move |job| {
            let asked = job.occasion.asked();
            let given = if let Occasion::Chosen { given, .. } = &job.occasion { Some(given) } else { None };
            let context = Context { now: &job.now, open: job.occasion.open(&asked) };
            job.extractor().verify(&Said { text: &job.text, context, given, earlier: &earlier }, own, &claim, role)
        })
        .await
    }

    async fn claim(
        self: &Arc<Self>,
        model: &Model,
        role: ModelRole,
        message: ToRead<'_>,
        own: &Reading,
    ) -> Result<Claim, Fault> {
        let (all, is_reply) = (&self.reader.extractors.tools, message.context.open.is_some());
        if let Occasion::Chosen { tool, .. } = &self.occasion {
            return model.claim(message, std::slice::from_ref(tool)).await;
        }
        if all.len() <= MOST_TOOLS_IN_FULL {
            return model.claim(message, all).await;
        }
        let likely = self.off_thread(Self::likely_tools).await;
        // Only a leading model's choice of another tool would count, and a reply is seldom for one.
        if role == ModelRole::Assist || is_reply {
            return model.claim_in_shortlist(message, &likely).await;
        }
        // The whole list is long, and is not needed where both readers are sure of one tool.
        let is_own = |tool: &Arc<Tool>| own.tools.first().is_some_and(|guess| guess.tool == tool.name);
        if likely.iter().any(|tool| is_own(tool) && own.confidence >= tool.threshold) {
            let claim = model.claim_in_shortlist(message, &likely).await?;
            if claim.tool.as_ref().is_some_and(is_own) {
                return Ok(claim);
            }
        }
        model.claim_in_catalogue(message, all, &likely).await
    }

    /// The few tools that the message most likely asks for, by its words and its rough meaning.
    pub(super) fn likely_tools(&self) -> Vec<Arc<Tool>> {
        let names = self.extractor().likely_tools(&self.text, &self.now);
        names
            .iter()
            .filter_map(|name| self.reader.extractors.tools.iter().find(|tool| tool.name == *name))
            .cloned()
            .collect()
    }
}

/// Whether a model could add nothing to this reading of a reply: it is a plain move, number or option.
fn is_plain_reply(text: &str, open: &Open<'_>, reading: &Reading) -> bool {
    let text = text.trim();
    let is_sure = reading.confidence >= open.tool.threshold;
    let is_move = match reading.act {
        Some(Act::Yes | Act::Cancel) => true,
        act => is_sure && reading.values.is_empty() && (act.is_some() || !reading.cleared.is_empty()),
    };
    let has_sure_values =
        !reading.values.is_empty() && reading.values.iter().all(|found| found.confidence >= open.tool.threshold);
    is_move
        || (!text.contains(char::is_alphabetic) && is_sure && has_sure_values)
        || value::yes_or_no(&text.into()).is_some_and(|_| text.contains(char::is_alphabetic))
        || open.asked.first().is_some_and(|asked| value::pick(asked.options, text).is_some())
}
