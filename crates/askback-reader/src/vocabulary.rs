//! The word pieces that the encoder knows, and the vector of each.

use std::ops::Range;
use std::path::Path;

use half::f16;
use half::slice::HalfFloatSliceExt;
use tokenizers::Tokenizer;

use crate::algebra::{WIDTH, add, direction};
use crate::weights::Weights;

/// The vocabulary begins with marks and the commonest words, which say little of what a text is about.
pub const FIRST_TELLING_ID: u32 = 2100;
/// Only this many characters of a name, a description or a text's gist are looked at.
const MOST_CHARACTERS: usize = 1000;

pub struct Vocabulary {
    tokenizer: Tokenizer,
    vectors: Vec<f16>,
}

impl Vocabulary {
    pub fn load(path: &Path, weights: &mut Weights) -> anyhow::Result<Self> {
        let mut tokenizer = Tokenizer::from_file(path).map_err(anyhow::Error::from_boxed)?;
        tokenizer.with_padding(None).with_truncation(None).map_err(anyhow::Error::from_boxed)?;
        Ok(Self { tokenizer, vectors: weights.base("encoder.embeddings.word_embeddings.weight", f16::from_f32)? })
    }

    /// The pieces of `text`, each with its bytes.
    pub fn pieces(&self, text: &str) -> Vec<(u32, Range<usize>)> {
        let encoding = self.tokenizer.encode(text, false).unwrap_or_default();
        encoding.get_ids().iter().zip(encoding.get_offsets()).map(|(id, (start, end))| (*id, *start..*end)).collect()
    }

    /// The first few pieces of `text`.
    pub fn ids(&self, text: &str, most: usize) -> Vec<u32> {
        let start = &text[..text.floor_char_boundary(MOST_CHARACTERS)];
        let encoding = self.tokenizer.encode_fast(start, false).unwrap_or_default();
        encoding.get_ids().iter().copied().take(most).collect()
    }

    pub fn vector(&self, id: u32) -> Vec<f32> {
        self.vectors[id as usize * WIDTH..][..WIDTH].to_f32_vec()
    }

    pub fn gist(&self, text: &str) -> Vec<f32> {
        let mut sum = vec![0.0; WIDTH];
        for id in self.ids(text, usize::MAX).into_iter().filter(|id| *id >= FIRST_TELLING_ID) {
            add(&mut sum, &self.vector(id), 1.0);
        }
        direction(sum)
    }
}
