//! Runs the sentence-embedding model, in process and on one thread.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use rten::{Model, ModelOptions, RunOptions, ThreadPool, Value};
use rten_text::models::{Model as _, WordPiece, WordPieceOptions};
use rten_text::normalizers::{Bert, BertOptions, Normalizer};

use crate::english::words_of;

/// The length of a vector.
const WIDTH: usize = 384;
/// The most word pieces that are read. Later words have no vector.
const MAX_PIECES: usize = 160;
/// The most words of a description that are read.
const MAX_DESCRIPTION_WORDS: usize = 40;
/// The most descriptions whose vectors are kept, at 1.5 KiB each.
const MAX_REMEMBERED: usize = 8192;
/// The pieces that open and close a text.
const OPEN: i32 = 101;
const CLOSE: i32 = 102;

/// The embedding model: all-MiniLM-L6-v2, with 8-bit weights.
pub struct Embedder {
    model: Model,
    pieces: WordPiece,
    pool: Arc<ThreadPool>,
    remembered: Mutex<HashMap<String, Vector>>,
}

/// One of the model's files.
#[derive(Clone, Copy, Debug)]
pub struct ModelFile {
    /// Where it is, in the hub's repository and under the model's folder.
    pub path: &'static str,
    /// Its SHA-256, in lower-case hexadecimal.
    pub sha256: &'static str,
    /// Its size.
    pub bytes: u64,
}

/// A file of the model is missing or damaged.
#[derive(Debug, thiserror::Error)]
#[error("can't load the embedding model from {}: {reason}", path.display())]
pub struct LoadError {
    path: PathBuf,
    reason: String,
}

/// A direction in the model's space. The empty one is like nothing.
#[derive(Clone, Debug, Default)]
pub struct Vector(Arc<[f32]>);

/// A text as the model reads it.
pub struct Encoding {
    pub whole: Vector,
    pub words: Vec<Word>,
}

/// A word in its context.
#[derive(Clone, Default)]
pub struct Word {
    pub vector: Vector,
    /// How much it adds to the whole.
    pub weight: f32,
    /// How many pieces spell it.
    pub pieces: usize,
    /// The place of its rarest piece in the vocabulary, which lists common words first.
    pub rank: u32,
}

impl Embedder {
    /// The model's repository on the Hugging Face hub.
    pub const REPOSITORY: &str = "Xenova/all-MiniLM-L6-v2";
    /// The files that [`Self::load`] reads.
    pub const FILES: &[ModelFile] = &[
        ModelFile {
            path: "onnx/model_quantized.onnx",
            sha256: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
            bytes: 22_972_370,
        },
        ModelFile {
            path: "vocab.txt",
            sha256: "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3",
            bytes: 231_508,
        },
    ];

    /// Loads the files, each at its path under `folder`, and checks that they run.
    pub fn load(folder: &Path) -> Result<Self, LoadError> {
        let (weights, vocabulary) = (folder.join(Self::FILES[0].path), folder.join(Self::FILES[1].path));
        let fault = |path: &Path, reason: &dyn ToString| LoadError { path: path.into(), reason: reason.to_string() };
        let listed = std::fs::read_to_string(&vocabulary).map_err(|error| fault(&vocabulary, &error))?;
        let embedder = Self {
            // Unless the weights are laid out now, each run spends most of its time on that.
            model: ModelOptions::with_all_ops()
                .prepack_weights(true)
                .load_file(&weights)
                .map_err(|error| fault(&weights, &error))?,
            pieces: WordPiece::from_vocab(
                listed.lines().map(str::to_owned).zip(0..).collect(),
                WordPieceOptions::default(),
            ),
            pool: Arc::new(ThreadPool::with_num_threads(1)),
            remembered: Mutex::default(),
        };
        let runs = embedder.encode(&["hello"]).is_some();
        if runs { Ok(embedder) } else { Err(fault(folder, &format!("it is not {}", Self::REPOSITORY))) }
    }

    /// The meaning of a name or a description.
    pub(crate) fn meaning(&self, text: &str) -> Vector {
        let words = words_of(text);
        let words: Vec<&str> = words.iter().take(MAX_DESCRIPTION_WORDS).map(String::as_str).collect();
        let key = words.join(" ");
        let remembered = || self.remembered.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(vector) = remembered().get(&key) {
            return vector.clone();
        }
        let vector = self.encode(&words).map(|encoding| encoding.whole).unwrap_or_default();
        let mut remembered = remembered();
        if remembered.len() >= MAX_REMEMBERED {
            remembered.clear();
        }
        remembered.insert(key, vector.clone());
        vector
    }

    /// Reads `words` in one pass.
    pub(crate) fn encode(&self, words: &[&str]) -> Option<Encoding> {
        let mut ids = vec![OPEN];
        let mut ranges = Vec::new();
        for word in words {
            let start = ids.len();
            ids.extend(self.spell(word)?.into_iter().take(MAX_PIECES - start));
            ranges.push(start..ids.len());
        }
        ids.push(CLOSE);
        let states = self.run(&ids)?;
        let rows = |range: std::ops::Range<usize>| states[range.start * WIDTH..range.end * WIDTH].chunks(WIDTH);
        let word = |range: std::ops::Range<usize>| Word {
            vector: Vector::along(rows(range.clone())),
            weight: rows(range.clone()).map(|row| dot(row, row).sqrt()).fold(0.0, f32::max),
            pieces: range.len(),
            rank: ids[range].iter().max().map_or(0, |id| id.unsigned_abs()),
        };
        Some(Encoding { whole: Vector::along(rows(0..ids.len())), words: ranges.into_iter().map(word).collect() })
    }

    fn spell(&self, word: &str) -> Option<Vec<i32>> {
        let (plain, _) = Bert::new(BertOptions { lowercase: true, strip_accents: true }).normalize(word).ok()?;
        let mut ids = Vec::new();
        for part in plain.split_inclusive(|c: char| !c.is_alphanumeric()) {
            let (letters, mark) = part.split_at(part.trim_end_matches(|c: char| !c.is_alphanumeric()).len());
            for text in [letters, mark.trim()].into_iter().filter(|text| !text.is_empty()) {
                self.pieces.encode_with_offsets(text, &mut |_, id| ids.push(id.cast_signed())).ok()?;
            }
        }
        Some(ids)
    }

    /// A row of numbers for each piece.
    fn run(&self, ids: &[i32]) -> Option<Vec<f32>> {
        let count = ids.len();
        let input = |name, data: Vec<i32>| {
            Some((self.model.find_node(name)?, Value::from_shape([1, count], data).ok()?.into()))
        };
        let inputs = vec![
            input("input_ids", ids.to_vec())?,
            input("attention_mask", vec![1; count])?,
            input("token_type_ids", vec![0; count])?,
        ];
        let options = RunOptions::default().with_thread_pool(Some(self.pool.clone()));
        let [output] = self.model.run_n(inputs, [self.model.find_node("last_hidden_state")?], Some(options)).ok()?;
        let (shape, states) = output.into_shape_vec::<f32, 3>().ok()?;
        (shape == [1, count, WIDTH]).then_some(states)
    }
}

impl Vector {
    /// The direction of the sum of `rows`.
    fn along<'a>(rows: impl Iterator<Item = &'a [f32]>) -> Self {
        let mut sum = [0.0; WIDTH];
        rows.for_each(|row| sum.iter_mut().zip(row).for_each(|(total, part)| *total += part));
        let length = dot(&sum, &sum).sqrt();
        if length > 0.0 { Self(sum.iter().map(|part| part / length).collect()) } else { Self::default() }
    }

    /// The direction that `vectors` share.
    pub fn mean<'a>(vectors: impl IntoIterator<Item = &'a Self>) -> Self {
        Self::along(vectors.into_iter().map(|vector| &*vector.0))
    }

    /// The likeness of the likest of `others`, and at least zero.
    pub fn closest<'a>(&self, others: impl IntoIterator<Item = &'a Self>) -> f64 {
        others.into_iter().map(|other| self.likeness(other)).fold(0.0, f64::max)
    }

    /// Its numbers.
    #[cfg(feature = "fitting")]
    pub fn parts(&self) -> &[f32] {
        &self.0
    }

    /// The sum of its numbers, each times its weight.
    pub fn weighed(&self, weights: &[f32]) -> f32 {
        dot(&self.0, weights)
    }

    /// The cosine of the angle to `other`.
    pub fn likeness(&self, other: &Self) -> f64 {
        dot(&self.0, &other.0).into()
    }
}

/// Sums in lanes, which the compiler turns into vector instructions.
fn dot(a: &[f32], b: &[f32]) -> f32 {
    const LANES: usize = 16;
    let mut sums = [0.0; LANES];
    for (a, b) in a.as_chunks::<LANES>().0.iter().zip(b.as_chunks::<LANES>().0) {
        for lane in 0..LANES {
            sums[lane] += a[lane] * b[lane];
        }
    }
    sums.iter().sum()
}
