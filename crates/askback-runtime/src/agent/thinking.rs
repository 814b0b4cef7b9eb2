//! A model's reasoning, to and from its stored form.

use crate::{
    models::{Format, Thinking},
    store::format::{
        same_variants,
        transcript::{StoredThinking, StoredWireFormat},
    },
};

same_variants!(StoredWireFormat, Format: Responses, ChatCompletions, Anthropic, Gemini, Ollama);

impl From<Thinking> for StoredThinking {
    fn from(Thinking { format, author, prompt, items }: Thinking) -> Self {
        Self { format: format.into(), author, prompt, items }
    }
}

impl From<StoredThinking> for Thinking {
    fn from(StoredThinking { format, author, prompt, items }: StoredThinking) -> Self {
        Self { format: format.into(), author, prompt, items }
    }
}
