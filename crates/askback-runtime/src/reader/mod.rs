//! Reads what a user said. Every channel and command that takes words comes through here.

mod consulting;
mod download;
mod embeddings;
mod turns;

use std::sync::{Arc, OnceLock};

use askback_core::{
    language::Language,
    reading::{Reading, Words},
    toolset::{Choice, Tool, Toolset},
    user::User,
    value::Arguments,
};
use askback_extract::{
    Asked, Claim, Context, Earlier, Extractor, ModelRole, Open, Reader as LearnedReader, Said, Unsupported,
};
use jiff::ZonedDateTime;

pub use download::{OnBytesReceived, ShowDownload};
use embeddings::Embeddings;
pub use embeddings::{EmbeddingsLocation, Patience};
pub(crate) use turns::MOST_WAITING;
use turns::Turns;

use crate::{
    limits::Limits,
    models::{Model, ModelSettings, ToRead},
};

/// How messages are read.
#[derive(Clone, Debug, Default)]
pub struct ReaderSettings {
    /// Where the learned reader's base model is.
    pub embeddings: EmbeddingsLocation,
    /// Shows the progress of that model's download.
    pub show_download: Option<ShowDownload>,
    /// The language model.
    pub model: ModelSettings,
}

/// The models that readers share, whatever their tools.
pub struct Models {
    embeddings: Embeddings,
    language: Option<Model>,
    turns: Turns,
}

impl ReaderSettings {
    /// Loads and fetches nothing yet.
    pub fn models(&self, patience: Patience, limits: Limits) -> anyhow::Result<Arc<Models>> {
        Ok(Arc::new(Models {
            embeddings: Embeddings::new(self.embeddings.clone(), patience, self.show_download)?,
            language: self.model.model(limits)?,
            turns: Turns::new(std::thread::available_parallelism().map_or(1, usize::from)),
        }))
    }
}

impl Models {
    /// The language model, if there is one.
    pub fn language(&self) -> Option<&Model> {
        self.language.as_ref()
    }

    /// Whether this user has as many messages waiting to be read as they may.
    pub(crate) fn is_full_for(&self, user: &User) -> bool {
        self.turns.is_full_for(user.id())
    }

    /// Forgets the users who have been quiet.
    pub(crate) fn sweep(&self) {
        self.turns.sweep();
        self.language.iter().for_each(Model::sweep);
    }

    #[cfg(test)]
    pub(crate) fn none() -> Arc<Self> {
        Arc::new(Self {
            embeddings: Embeddings::new(EmbeddingsLocation::Nowhere, Patience::Brief, None).unwrap(),
            language: None,
            turns: Turns::new(1),
        })
    }
}

/// What a message is known to be about.
#[derive(Clone)]
pub enum Occasion {
    /// A request that may be for any tool.
    Request,
    /// A request for this tool, to which a caller has passed these values, by field name.
    Chosen {
        /// The tool that was called.
        tool: Arc<Tool>,
        /// The caller's values.
        given: Arguments,
    },
    /// A reply to an open question.
    Reply(Awaited),
}

/// The answer that a call waits for.
#[derive(Clone)]
pub struct Awaited {
    /// The tool that is being called.
    pub tool: Arc<Tool>,
    /// The fields just asked for, each with the options that were shown.
    pub asked: Vec<(String, Vec<Choice>)>,
    /// The fields whose values were shown as unsure.
    pub flagged: Vec<String>,
    /// The values so far, by field name.
    pub known: Arguments,
    /// The question is the tool's own, and its answer is taken as it is typed.
    pub scripted: bool,
    /// The language that the question was asked in.
    pub language: Language,
}

/// Reads messages against one toolset.
#[derive(Clone)]
pub struct Reader {
    models: Arc<Models>,
    extractors: Arc<Extractors>,
    /// Whose turns and allowance it uses. A command that scores cases has no user.
    user: Option<User>,
}

/// Each is prepared when it is first needed.
struct Extractors {
    tools: Vec<Arc<Tool>>,
    plain: OnceLock<Extractor>,
    with_model: OnceLock<Extractor>,
}

impl Reader {
    /// A reader for the tools of `toolset` that can be started in words.
    pub fn new(toolset: &Toolset, models: Arc<Models>) -> Self {
        let tools = toolset.tools.values().filter(|tool| tool.can_start_from_words()).cloned().collect();
        let extractors = Arc::new(Extractors { tools, plain: OnceLock::new(), with_model: OnceLock::new() });
        Self { models, extractors, user: None }
    }

    /// The same reader, for this user's messages.
    pub(crate) fn for_user(&self, user: &User) -> Self {
        Self { user: Some(user.clone()), ..self.clone() }
    }

    fn may_ask(&self, model: &Model) -> bool {
        self.user.as_ref().is_none_or(|user| model.admit(user).is_ok())
    }

    /// The tool and the values in `text`, with the language model's say if there is one. It is shown what came `earlier`.
    pub async fn read(&self, text: &str, now: ZonedDateTime, occasion: Occasion, earlier: Vec<String>) -> Reading {
        let model = self.models.language().filter(|_| self.needs_models(&occasion));
        let job = self.job(text, now, occasion).await;
        let own = job.off_thread(Job::read).await;
        match model {
            Some(model) => job.consult(model, own, earlier).await,
            None => own,
        }
    }

    /// The same in a conversation, where a message may make several requests. These are the words of the first.
    pub async fn read_first(&self, text: &str, now: ZonedDateTime, occasion: Occasion, earlier: Vec<String>) -> Words {
        let model = self.models.language().filter(|_| self.needs_models(&occasion));
        let job = self.job(text, now, occasion).await;
        let first = job.off_thread(|job| Some(job.read_first())).await;
        let Words { text, reading } =
            first.unwrap_or_else(|| Words { text: text.to_owned(), reading: Reading::default() });
        let Some(model) = model else { return Words { text, reading } };
        let job = Arc::new(Job { text: text.clone(), ..Arc::unwrap_or_clone(job) });
        Words { text, reading: job.consult(model, reading.clone(), earlier).await.in_place_of(reading) }
    }

    /// The built-in reading alone.
    pub async fn read_unaided(&self, text: &str, now: ZonedDateTime, occasion: Occasion) -> Reading {
        self.job(text, now, occasion).await.off_thread(Job::read).await
    }

    /// What the user must see of an agent's call, given what they said.
    pub async fn verify_call(
        &self,
        text: &str,
        now: ZonedDateTime,
        tool: &Arc<Tool>,
        arguments: &Arguments,
        earlier: Earlier,
    ) -> Unsupported {
        let role = self.models.language().map_or(ModelRole::Assist, Model::role);
        let (tool, claim) = (tool.clone(), Claim::of_call(tool, arguments));
        let job = self.job(text, now, Occasion::Chosen { tool: tool.clone(), given: Arguments::new() }).await;
        let verifying = job.off_thread(move |job| {
            let said = Said {
                text: &job.text,
                context: Context { now: &job.now, open: None },
                given: None,
                earlier: &earlier,
            };
            Some(job.extractor().verify_call(&said, &tool, &claim, role))
        });
        verifying.await.unwrap_or(Unsupported { fields: Vec::new(), is_call_in_doubt: true })
    }

    /// The few tools that `text` most likely asks for, by the built-in reader's index.
    pub async fn likely_tools(&self, text: &str) -> Vec<Arc<Tool>> {
        self.job(text, ZonedDateTime::now(), Occasion::Request).await.off_thread(Job::likely_tools).await
    }

    /// The same, and the one that the language model picks from the whole catalogue.
    pub async fn find_tools(&self, text: &str) -> Vec<Arc<Tool>> {
        let mut tools = self.likely_tools(text).await;
        if let Some(model) = self.models.language().filter(|model| self.may_ask(model)) {
            let message = ToRead { text, context: Context { now: &ZonedDateTime::now(), open: None }, earlier: &[] };
            let picked = model
                .claim_in_catalogue(message, &self.extractors.tools, &tools)
                .await
                .ok()
                .and_then(|claim| claim.tool);
            let is_new = |picked: &Arc<Tool>| tools.iter().all(|tool| tool.name != picked.name);
            tools.extend(picked.filter(is_new));
        }
        tools
    }

    fn needs_models(&self, occasion: &Occasion) -> bool {
        match occasion {
            Occasion::Request => !self.extractors.tools.is_empty(),
            Occasion::Chosen { .. } => true,
            Occasion::Reply(awaited) => !awaited.scripted,
        }
    }

    async fn job(&self, text: &str, now: ZonedDateTime, occasion: Occasion) -> Arc<Job> {
        let learned = if self.needs_models(&occasion) { self.models.embeddings.get().await } else { None };
        Arc::new(Job { reader: self.clone(), learned, text: text.to_owned(), now, occasion })
    }
}

impl Extractors {
    fn get(&self, learned: Option<Arc<LearnedReader>>) -> &Extractor {
        match learned {
            Some(learned) => self.with_model.get_or_init(|| Extractor::new(self.tools.clone(), Some(learned))),
            None => self.plain.get_or_init(|| Extractor::new(self.tools.clone(), None)),
        }
    }
}

/// One message on its way to a reading.
#[derive(Clone)]
struct Job {
    reader: Reader,
    learned: Option<Arc<LearnedReader>>,
    text: String,
    now: ZonedDateTime,
    occasion: Occasion,
}

impl Job {
    /// A reading that holds nothing is safe: it leads to a question, or to no call.
    async fn off_thread<T: Default + Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Self) -> T + Send + 'static,
    ) -> T {
        let (job, user) = (self.clone(), self.reader.user.as_ref().map_or("", User::id));
        self.reader.models.turns.take(user, move || work(&job)).await.unwrap_or_default()
    }

    fn extractor(&self) -> &Extractor {
        self.reader.extractors.get(self.learned.clone())
    }

    /// The reading of a yes, a number or the like in the language of the open question.
    fn read_short_reply(&self) -> Option<Reading> {
        let Occasion::Reply(awaited) = &self.occasion else { return None };
        let asked = self.occasion.asked();
        self.extractor().read_short_reply(&self.text, awaited.language, &self.now, self.occasion.open(&asked)?)
    }

    fn read_first(&self) -> Words {
        if let Some(reading) = self.read_short_reply() {
            return Words { text: self.text.clone(), reading };
        }
        let asked = self.occasion.asked();
        self.extractor().read_first(&self.text, &Context { now: &self.now, open: self.occasion.open(&asked) })
    }

    fn read(&self) -> Reading {
        let (text, now, asked) = (&self.text, &self.now, self.occasion.asked());
        match &self.occasion {
            Occasion::Chosen { tool, given } => self.extractor().read_for(text, now, tool, given),
            occasion => self
                .read_short_reply()
                .unwrap_or_else(|| self.extractor().read(text, &Context { now, open: occasion.open(&asked) })),
        }
    }
}

impl Occasion {
    fn asked(&self) -> Vec<Asked<'_>> {
        let Self::Reply(awaited) = self else { return Vec::new() };
        awaited.asked.iter().map(|(field, options)| Asked { field, options }).collect()
    }

    fn open<'a>(&'a self, asked: &'a [Asked<'a>]) -> Option<Open<'a>> {
        let Self::Reply(Awaited { tool, flagged, known, .. }) = self else { return None };
        Some(Open { tool, asked, flagged, known })
    }
}
