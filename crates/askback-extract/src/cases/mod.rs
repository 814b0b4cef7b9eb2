//! Evaluation cases and their predictions, one JSON object a line.

mod scores;

use std::collections::BTreeMap;
use std::sync::Arc;

use askback_core::reading::Reading;
use askback_core::toolset::Tool;
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{Asked, Context, Evidence, Extractor, Open, Reader};
pub use scores::{Scores, Verdict, score};

/// A message to read, and perhaps what it should be read as.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Case {
    /// What ties it to its prediction.
    pub id: Value,
    /// When the message was sent. Dates are read in UTC.
    pub now: Timestamp,
    /// The tools on offer.
    pub tools: Vec<CaseTool>,
    /// What the user said.
    pub message: String,
    /// The fields just asked for. Empty for an opening message.
    #[serde(default)]
    pub asked: Vec<String>,
    /// The values that the call had when it asked. With none asked for, the message is a reply to a review.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub known: Map<String, Value>,
    /// The right tool, if the case is labelled and one applies.
    #[serde(default)]
    pub tool: Option<String>,
    /// The accepted spellings of each value that the message states.
    #[serde(default)]
    pub values: BTreeMap<String, Vec<Value>>,
}

/// A tool as a case declares it.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct CaseTool {
    /// Its name.
    pub name: String,
    /// What it does.
    #[serde(default)]
    pub description: String,
    /// The JSON Schema of its arguments.
    #[serde(default)]
    pub parameters: Value,
}

/// What the extractor made of a case.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Prediction {
    /// The case's id.
    pub id: Value,
    /// The likeliest tool, if any applies.
    pub tool: Option<String>,
    /// That the tool is right and nothing was missed.
    pub confidence: f64,
    /// The values found, by field name.
    pub values: BTreeMap<String, Predicted>,
}

/// One value of a prediction.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Predicted {
    /// The value in its field's type.
    pub value: Value,
    /// That the user meant it for this field.
    pub confidence: f64,
}

/// Reads a case's message.
pub fn predict(case: &Case, model: Option<&Arc<Reader>>) -> Prediction {
    let tools = case.declared();
    let extractor = Extractor::new(tools.clone(), model.cloned());
    Prediction::new(case.id.clone(), case.in_context(&tools, |context| extractor.read(&case.message, context)))
}

/// The same prediction, with all that its confidences were worked out from. The calibrator is fitted on this.
pub fn predict_with_evidence(case: &Case, model: &Arc<Reader>) -> (Prediction, Option<Evidence>) {
    let tools = case.declared();
    let extractor = Extractor::new(tools.clone(), Some(model.clone()));
    let judged = case.in_context(&tools, |context| extractor.judge(&case.message, context));
    (Prediction::new(case.id.clone(), judged.reading), judged.evidence)
}

impl Case {
    /// The tools on offer, as tools.
    pub fn declared(&self) -> Vec<Arc<Tool>> {
        let declare = |tool: &CaseTool| Tool::from_schema(&tool.name, &tool.description, tool.parameters.clone());
        self.tools.iter().map(declare).map(Arc::new).collect()
    }

    /// The tool whose question the message answers: the first that has all the fields in `asked` and `known`, if any.
    pub fn open_tool<'a>(&self, tools: impl IntoIterator<Item = &'a Arc<Tool>>) -> Option<&'a Arc<Tool>> {
        let names = || self.asked.iter().chain(self.known.keys());
        names().next()?;
        tools.into_iter().find(|tool| names().all(|name| tool.field(name).is_some()))
    }

    /// Calls `read` with the time and the question that surround the message. `tools` are the declared ones.
    pub fn in_context<T>(&self, tools: &[Arc<Tool>], read: impl FnOnce(&Context<'_>) -> T) -> T {
        let tool = self.open_tool(tools);
        let fields = self.asked.iter().filter_map(|name| tool?.field(name));
        let asked: Vec<_> = fields.map(|field| Asked { field: &field.name, options: &field.options }).collect();
        let open = tool.map(|tool| Open { tool, asked: &asked, flagged: &[], known: &self.known });
        read(&Context { now: &self.now.to_zoned_datetime(TimeZone::UTC), open })
    }
}

impl Prediction {
    /// What `reading` predicts for the case with this id.
    pub fn new(id: Value, reading: Reading) -> Self {
        let values = reading.values.into_iter();
        Self {
            id,
            tool: reading.tools.into_iter().next().map(|guess| guess.tool),
            confidence: reading.confidence,
            values: values
                .map(|found| (found.field, Predicted { value: found.value, confidence: found.confidence }))
                .collect(),
        }
    }
}
