//! Flags that several commands share. Each group builds the plain settings that `askback-runtime` takes.

mod agent;
mod limits;
mod period;
mod reader;

pub use agent::AgentOptions;
pub use limits::LimitOptions;
pub use period::PeriodOptions;
pub use reader::{ReaderOptions, model_in_environment};
