//! Reads the base model's numbers, and adds what was trained. `training/reader/weights.py` describes that file.

use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use anyhow::{Context, ensure};
use flate2::read::GzDecoder;
use half::f16;
use safetensors::tensor::Metadata;
use safetensors::{Dtype, SafeTensors};

use crate::Reader;

/// The format opens with the length of its header, in this many bytes.
const LENGTH_BYTES: usize = 8;

/// Both files. The base model is read a tensor at a time, since the whole of it would triple the memory needed.
pub struct Weights {
    base: BufReader<File>,
    base_index: Metadata,
    base_start: u64,
    trained: Vec<u8>,
    trained_index: Metadata,
    trained_start: usize,
}

impl Weights {
    pub fn open(base: &Path, compressed: &[u8]) -> anyhow::Result<Self> {
        let expected = Reader::FILES[0];
        let file = File::open(base).context(expected.path)?;
        ensure!(file.metadata()?.len() == expected.bytes, "{} is not that model's", expected.path);
        let mut base = BufReader::new(file);
        let mut length = [0; LENGTH_BYTES];
        base.read_exact(&mut length)?;
        let length = u64::from_le_bytes(length);
        let base_index = serde_json::from_reader(base.by_ref().take(length)).context(expected.path)?;

        let mut trained = Vec::new();
        GzDecoder::new(compressed).read_to_end(&mut trained)?;
        let (header, trained_index) = SafeTensors::read_metadata(&trained)?;
        let (base_start, trained_start) = (LENGTH_BYTES as u64 + length, LENGTH_BYTES + header);
        Ok(Self { base, base_index, base_start, trained, trained_index, trained_start })
    }

    /// The numbers of the tensor that the training code calls `name`, row after row.
    pub fn get(&mut self, name: &str) -> anyhow::Result<Vec<f32>> {
        if let Some(whole) = self.trained(name) {
            return Ok(whole);
        }
        let mut numbers = self.base(name, |number| number)?;
        if let Some((steps, sizes)) = self.trained(&format!("{name}.steps")).zip(self.trained(&format!("{name}.step")))
        {
            let columns = steps.len() / sizes.len();
            for ((row, steps), size) in numbers.chunks_mut(columns).zip(steps.chunks(columns)).zip(sizes) {
                row.iter_mut().zip(steps).for_each(|(number, steps)| *number += steps * size);
            }
        }
        Ok(numbers)
    }

    /// A tensor as it is in the base model, with each number converted.
    pub fn base<T>(&mut self, name: &str, convert: impl Fn(f32) -> T) -> anyhow::Result<Vec<T>> {
        const BYTES_AT_ONCE: usize = 1 << 16;
        let own_name = name.strip_prefix("encoder.").unwrap_or(name);
        let (start, end) = self.base_index.info(own_name).with_context(|| format!("it has no {name}"))?.data_offsets;
        self.base.seek(SeekFrom::Start(self.base_start + start as u64))?;
        let mut numbers = Vec::with_capacity((end - start) / size_of::<f32>());
        let mut buffer = vec![0; BYTES_AT_ONCE];
        for at in (start..end).step_by(BYTES_AT_ONCE) {
            let bytes = &mut buffer[..BYTES_AT_ONCE.min(end - at)];
            self.base.read_exact(bytes)?;
            numbers.extend(bytes.as_chunks().0.iter().map(|one| convert(f32::from_le_bytes(*one))));
        }
        Ok(numbers)
    }

    fn trained(&self, name: &str) -> Option<Vec<f32>> {
        let info = self.trained_index.info(name)?;
        let bytes = &self.trained[self.trained_start..][info.data_offsets.0..info.data_offsets.1];
        Some(match info.dtype {
            Dtype::I8 => bytes.iter().map(|byte| f32::from(byte.cast_signed())).collect(),
            Dtype::F16 => bytes.as_chunks().0.iter().map(|one| f16::from_le_bytes(*one).to_f32()).collect(),
            _ => bytes.as_chunks().0.iter().map(|one| f32::from_le_bytes(*one)).collect(),
        })
    }
}
