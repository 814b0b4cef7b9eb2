//! Reads what a user said. Every channel and command that takes words comes through here.

mod download;
mod embeddings;

use std::sync::{Arc, OnceLock};

use askback_core::{
    outcome::Arguments,
    reading::Reading,
    toolset::{Choice, Tool, Toolset},
};
use askback_extract::{Asked, Context, Embedder, Extractor, Open};
use jiff::ZonedDateTime;

pub use embeddings::Patience;
use embeddings::{Embeddings, Place};

/// How messages are read.
#[derive(clap::Args, Clone, Debug)]
pub struct ReaderOptions {
    /// The sentence-embedding model: `auto` downloads it when first needed, `off` does without, or a folder that holds it
    #[arg(long, env = "ASKBACK_EMBEDDINGS", default_value = "auto", value_name = "auto|off|DIR")]
    embeddings: Place,
}

/// The models that readers share, whatever their tools.
pub struct Models {
    embeddings: Embeddings,
}

impl ReaderOptions {
    /// Loads and fetches nothing yet.
    pub fn models(&self, patience: Patience) -> anyhow::Result<Arc<Models>> {
        Ok(Arc::new(Models { embeddings: Embeddings::new(self.embeddings.clone(), patience)? }))
    }
}

#[cfg(test)]
impl Models {
    pub fn none() -> Arc<Self> {
        Arc::new(Self { embeddings: Embeddings::new(Place::Nowhere, Patience::Brief).unwrap() })
    }
}

/// What a message is known to be about.
pub enum Occasion {
    /// A request that may be for any tool.
    Request,
    /// A request for this tool, to which a caller has passed these values, by field name.
    Chosen {
        tool: Arc<Tool>,
        given: Arguments,
    },
    Reply(Awaited),
}

/// The answer that a call waits for.
pub struct Awaited {
    pub tool: Arc<Tool>,
    /// The fields just asked for, each with the options that were shown.
    pub asked: Vec<(String, Vec<Choice>)>,
    /// The values so far, by field name.
    pub known: Arguments,
    /// The question is the tool's own, and its answer is taken as it is typed.
    pub scripted: bool,
}

/// Reads messages against one toolset.
pub struct Reader {
    models: Arc<Models>,
    extractors: Arc<Extractors>,
}

/// Each is prepared when it is first needed.
struct Extractors {
    tools: Vec<Arc<Tool>>,
    plain: OnceLock<Extractor>,
    with_model: OnceLock<Extractor>,
}

impl Reader {
    pub fn new(toolset: &Toolset, models: Arc<Models>) -> Self {
        let tools = toolset.tools.values().filter(|tool| tool.can_start_from_words()).cloned().collect();
        Self { models, extractors: Arc::new(Extractors { tools, plain: OnceLock::new(), with_model: OnceLock::new() }) }
    }

    pub async fn read(&self, text: &str, now: ZonedDateTime, occasion: Occasion) -> Reading {
        let needs_model = match &occasion {
            Occasion::Request => !self.extractors.tools.is_empty(),
            Occasion::Chosen { .. } => true,
            Occasion::Reply(awaited) => !awaited.scripted,
        };
        let embedder = if needs_model { self.models.embeddings.get().await } else { None };
        let (extractors, text) = (self.extractors.clone(), text.to_owned());
        let reading = tokio::task::spawn_blocking(move || read(extractors.get(embedder), &text, &now, &occasion));
        // A reading that holds nothing is safe: it leads to a question, or to no call.
        reading.await.unwrap_or_default()
    }
}

impl Extractors {
    fn get(&self, embedder: Option<Arc<Embedder>>) -> &Extractor {
        match embedder {
            Some(embedder) => self.with_model.get_or_init(|| Extractor::with_model(self.tools.clone(), embedder)),
            None => self.plain.get_or_init(|| Extractor::new(self.tools.clone())),
        }
    }
}

fn read(extractor: &Extractor, text: &str, now: &ZonedDateTime, occasion: &Occasion) -> Reading {
    match occasion {
        Occasion::Request => extractor.read(text, &Context { now, open: None }),
        Occasion::Chosen { tool, given } => extractor.read_for(text, now, tool, given),
        Occasion::Reply(Awaited { tool, asked, known, .. }) => {
            let asked: Vec<_> = asked.iter().map(|(field, options)| Asked { field, options }).collect();
            extractor.read(text, &Context { now, open: Some(Open { tool, asked: &asked, known }) })
        }
    }
}
