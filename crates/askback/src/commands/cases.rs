//! Evaluation cases as lines of JSON, read through the same reader as `/chat`.

use std::{path::PathBuf, sync::Arc};

use anyhow::Context;
use askback_core::toolset::{Tool, Toolset};
use askback_extract::cases::{Case, Prediction};
use askback_runtime::{
    reader::{Awaited, Models, Occasion, Patience, Reader},
    sources::{Loader, Recipe},
};
use jiff::{Timestamp, tz::TimeZone};
use serde_json::{Map, Value, json};

use super::options::ReaderOptions;
use crate::data_folder::DataFolder;

/// The models, in the roles that they would have in `askback serve`. None is examined for this.
pub async fn models_as_served(options: &ReaderOptions, data: &DataFolder) -> anyhow::Result<Arc<Models>> {
    let settings = options.settings();
    let models = settings.models(Patience::Whole, Default::default())?;
    if let Some(model) = models.language().filter(|_| settings.model.role.is_none())
        && data.has_store()
    {
        model.recall_examination(&data.store().await?).await?;
    }
    Ok(models)
}

/// Turns cases into predictions.
pub struct Predictor {
    models: Arc<Models>,
    /// For the cases that bring no tools of their own.
    own: Option<Prepared>,
    /// The last case's tools, which the next often shares.
    last: Option<Prepared>,
}

struct Prepared {
    declared: Value,
    toolset: Toolset,
    reader: Reader,
}

impl Prepared {
    fn new(declared: Value, toolset: Toolset, models: &Arc<Models>) -> Self {
        Self { declared, reader: Reader::new(&toolset, models.clone()), toolset }
    }
}

impl Predictor {
    pub async fn new(files: &[PathBuf], options: &ReaderOptions, data: &DataFolder) -> anyhow::Result<Self> {
        let models = models_as_served(options, data).await?;
        let toolset =
            Loader::new(Default::default(), &options.settings().model).load(&Recipe::Files(files.to_vec())).await?;
        let own = (!files.is_empty()).then(|| {
            let declare = |tool: &Arc<Tool>| json!({"name": tool.name, "description": tool.description, "parameters": tool.schema});
            Prepared::new(toolset.tools.values().map(declare).collect(), toolset, &models)
        });
        Ok(Self { models, own, last: None })
    }

    /// The case on line `number`, and what the reader makes of it. A blank line has none.
    pub async fn predict(&mut self, number: usize, line: &str) -> anyhow::Result<Option<(Case, Prediction)>> {
        let line = line.trim_start_matches('\u{feff}');
        if line.trim().is_empty() {
            return Ok(None);
        }
        let (case, prepared) = self.parse(number, line).with_context(|| format!("line {number} is not a case"))?;
        let occasion = match case.open_tool(prepared.toolset.tools.values()) {
            None if case.asked.is_empty() && case.known.is_empty() => Occasion::Request,
            None => anyhow::bail!("line {number}: no tool has all the fields in `asked` and `known`"),
            Some(tool) => {
                let asked =
                    case.asked.iter().filter_map(|name| Some((name.clone(), tool.field(name)?.options.clone())));
                Occasion::Reply(Awaited {
                    tool: tool.clone(),
                    asked: asked.collect(),
                    flagged: Vec::new(),
                    known: case.known.clone(),
                    scripted: false,
                    language: Default::default(),
                })
            }
        };
        let reading =
            prepared.reader.read(&case.message, case.now.to_zoned_datetime(TimeZone::UTC), occasion, Vec::new()).await;
        let prediction = Prediction::new(case.id.clone(), reading);
        Ok(Some((case, prediction)))
    }

    fn parse(&mut self, number: usize, line: &str) -> anyhow::Result<(Case, &Prepared)> {
        let mut fields: Map<String, Value> = serde_json::from_str(line).context("each line must be one JSON object")?;
        fields.entry("id").or_insert(number.into());
        fields.entry("now").or_insert_with(|| Timestamp::now().to_string().into());
        // One accepted spelling need not be written as a list.
        for spellings in fields.get_mut("values").and_then(Value::as_object_mut).into_iter().flat_map(Map::values_mut) {
            if !spellings.is_array() {
                *spellings = json!([spellings.take()]);
            }
        }
        let Some(declared) = fields.get("tools").cloned() else {
            let own = self.own.as_ref().context("it has no `tools`, and no toolset file was given")?;
            fields.insert("tools".into(), own.declared.clone());
            return Ok((serde_path_to_error::deserialize(Value::from(fields))?, own));
        };
        let case: Case = serde_path_to_error::deserialize(Value::from(fields))?;
        self.last.take_if(|last| last.declared != declared);
        let prepared = self.last.get_or_insert_with(|| {
            let tools = case.declared().into_iter().map(|tool| (tool.name.clone(), tool));
            Prepared::new(declared, Toolset { tools: tools.collect(), ..Toolset::default() }, &self.models)
        });
        Ok((case, prepared))
    }
}
