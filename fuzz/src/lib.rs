//! What the fuzz targets do with an input, and what they hold to be true. A finding is a panic.

pub mod answer;
mod dialogue;
mod exercise;
pub mod extractor;
mod fixtures;
pub mod grafting;
pub mod openapi;
mod promises;
pub mod toolset;
