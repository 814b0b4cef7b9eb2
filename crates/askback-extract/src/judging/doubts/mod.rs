//! What always leads to a question, however sure the reader is.

mod calls;
mod orders;
mod values;

pub use calls::of_call;
pub use orders::without_reader;
pub use values::of_value;
