//! What always leads to a question, however sure the reader is.

mod calls;
mod orders;
mod values;

pub use calls::{has_unknown_language, is_in_the_request, is_stray, lacks_currency, of_call, reverses_the_tool};
pub use orders::{is_said_in_its_own_words, without_reader};
pub use values::{is_more_than_a_value, of_value, takes_a_bound, takes_a_change};
