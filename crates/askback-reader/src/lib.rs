//! The reader: a small encoder that reads a message beside a tool.
//!
//! It scores the tool, points at the words of each field's value or picks its option, and marks cues such as a
//! condition. It gives chances, and parses nothing. The Python package in the repository's `training/` folder trains it.
//!
//! `layout` makes the input, `encoder` runs it, and `heads` turns the result into [`Marks`]. `weights` reads the files.

mod algebra;
mod encoder;
mod heads;
mod input;
mod layout;
mod marks;
mod vocabulary;
mod weights;

use std::num::NonZero;
use std::ops::Range;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Context;
use rayon::{ThreadPool, ThreadPoolBuilder};

use encoder::{Encoder, GLANCE_LAYERS, LAYERS};
use heads::Heads;
pub use input::{FieldKind, FieldText, ToolText};
use layout::{Layout, MessagePieces};
pub use marks::{Chance, Cue, FieldMarks, Marks};
use vocabulary::Vocabulary;
use weights::Weights;

/// What training has added to the base model.
const TRAINED: &[u8] = include_bytes!("../trained/reader.safetensors.gz");
/// A tool whose first score is this far behind the best one's is not read to the end.
const HOPELESS_GAP: f32 = 2.5;
/// The most tools that are read to the end.
const MOST_FINALISTS: usize = 3;
/// The most messages that are read at once. Each takes one thread.
const MOST_THREADS: usize = 4;

/// The loaded model.
pub struct Reader {
    vocabulary: Vocabulary,
    encoder: Encoder,
    heads: Heads,
    threads: Vec<ThreadPool>,
    readings_begun: AtomicUsize,
}

/// One of the base model's files.
#[derive(Clone, Copy, Debug)]
pub struct ModelFile {
    /// Where it is, in the hub's repository and under the model's folder.
    pub path: &'static str,
    /// Its SHA-256, in lower-case hexadecimal.
    pub sha256: &'static str,
    /// Its size.
    pub bytes: u64,
}

impl Reader {
    /// The base model's repository on the Hugging Face hub.
    pub const REPOSITORY: &str = "sentence-transformers/all-MiniLM-L12-v2";
    /// The revision that training starts from.
    pub const REVISION: &str = "a50ef00143b4d5391434df20ae11632588ac25be";
    /// The files that [`Self::load`] reads.
    pub const FILES: [ModelFile; 2] = [
        ModelFile {
            path: "model.safetensors",
            sha256: "d2d541e5f101695ae495eacd867a8d025ecfe8f9674fb23aa6cf93cdb60a5542",
            bytes: 133_466_304,
        },
        ModelFile {
            path: "tokenizer.json",
            sha256: "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037",
            bytes: 466_247,
        },
    ];

    /// Loads the base model from `folder`, and adds what was trained.
    pub fn load(folder: &Path) -> anyhow::Result<Self> {
        Self::load_with(folder, TRAINED)
    }

    /// The same, with the bytes of another training run's `reader.safetensors.gz`.
    pub fn load_with(folder: &Path, trained: &[u8]) -> anyhow::Result<Self> {
        let [base, tokenizer] = Self::FILES.map(|file| folder.join(file.path));
        let load = || {
            let mut weights = Weights::open(&base, trained)?;
            let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
            let threads = (0..cores.min(MOST_THREADS)).map(|_| ThreadPoolBuilder::new().num_threads(1).build());
            anyhow::Ok(Self {
                vocabulary: Vocabulary::load(&tokenizer, &mut weights)?,
                encoder: Encoder::load(&mut weights)?,
                heads: Heads::load(&mut weights)?,
                threads: threads.collect::<Result<_, _>>()?,
                readings_begun: AtomicUsize::new(0),
            })
        };
        load().with_context(|| format!("can't load {} from {}", Self::REPOSITORY, folder.display()))
    }

    /// The marks of the few likeliest of `tools`, each with its place among them.
    ///
    /// The bytes in `skipped`, in order, are not read. Nor is the middle of a long message. A value may span either.
    pub fn read(&self, message: &str, skipped: &[Range<usize>], tools: &[ToolText]) -> Vec<(usize, Marks)> {
        // Left to itself, the matrix library would spread one small product over every core, which costs more in all.
        let thread = &self.threads[self.readings_begun.fetch_add(1, Ordering::Relaxed) % self.threads.len()];
        thread.install(|| {
            let message = MessagePieces::new(&self.vocabulary, message, skipped);
            let glance = |(place, tool): (usize, &ToolText)| {
                let layout = Layout::new(&self.vocabulary, &message, tool);
                let states = self.encoder.run(self.encoder.embed(&self.vocabulary, &layout), &layout, 0..GLANCE_LAYERS);
                (self.heads.glance(&states, &layout) + tool.head_start, place, layout, states)
            };
            let mut glances: Vec<_> = tools.iter().enumerate().map(glance).collect();
            glances.sort_by(|one, other| other.0.total_cmp(&one.0));
            let least = glances.first().map_or(0.0, |(best, ..)| best - HOPELESS_GAP);
            let finalists = glances.into_iter().take(MOST_FINALISTS).filter(|(score, ..)| *score >= least);
            let finish = |(_, place, layout, states)| {
                let states = self.encoder.run(states, &layout, GLANCE_LAYERS..LAYERS);
                (place, self.heads.marks(&states, &layout, &message))
            };
            finalists.map(finish).collect()
        })
    }

    /// A rough meaning of `text`, from its words alone. The sum of the products of two is their cosine.
    pub fn gist(&self, text: &str) -> Vec<f32> {
        self.vocabulary.gist(text)
    }
}
