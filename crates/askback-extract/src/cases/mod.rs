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

use crate::{Asked, Context, Embedder, Extractor, Open};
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
pub fn predict(case: &Case, model: Option<&Arc<Embedder>>) -> Prediction {
    let tools = case.declared();
    let extractor = Extractor { model: model.cloned(), ..Extractor::new(tools.clone()) };
    case.predict_by(&tools, |context| extractor.read(&case.message, context))
}

impl Case {
    /// The tools on offer, as tools.
    pub fn declared(&self) -> Vec<Arc<Tool>> {
        let declare = |tool: &CaseTool| Tool::from_schema(&tool.name, &tool.description, tool.parameters.clone());
        self.tools.iter().map(declare).map(Arc::new).collect()
    }

    /// The tool whose question the message answers: the first that has all the fields in `asked`, if there are any.
    pub fn open_tool<'a>(&self, tools: impl IntoIterator<Item = &'a Arc<Tool>>) -> Option<&'a Arc<Tool>> {
        let has_all = |tool: &&Arc<Tool>| self.asked.iter().all(|name| tool.field(name).is_some());
        tools.into_iter().find(has_all).filter(|_| !self.asked.is_empty())
    }

    /// The prediction that `read` makes in the case's context.
    pub(crate) fn predict_by(&self, tools: &[Arc<Tool>], read: impl FnOnce(&Context<'_>) -> Reading) -> Prediction {
        let tool = self.open_tool(tools);
        let fields = self.asked.iter().filter_map(|name| tool?.field(name));
        let asked: Vec<_> = fields.map(|field| Asked { field: &field.name, options: &field.options }).collect();
        let known = Map::new();
        let open = tool.map(|tool| Open { tool, asked: &asked, known: &known });
        Prediction::new(self.id.clone(), read(&Context { now: &self.now.to_zoned_datetime(TimeZone::UTC), open }))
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
