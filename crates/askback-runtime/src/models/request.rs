//! What a model is asked, and what it answers, in terms that are the same for every provider.

use serde::Serialize;
use serde_json::Value;

/// One request to a model.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Request {
    /// The instructions. Providers cache them and the tools, as long as neither changes between requests.
    pub system: String,
    /// The conversation, which starts with the user.
    pub messages: Vec<Message>,
    /// The tools that the model may call, under their own names.
    pub tools: Vec<ToolSpec>,
    /// The JSON Schema of the answer. Every object in it must be closed and must require all its properties.
    pub answer_schema: Option<Value>,
    /// The most tokens in the answer, thinking included. With none, the limit is the provider's.
    pub most_tokens: Option<u32>,
}

/// One side's turn in a conversation.
#[derive(Clone, Debug, Serialize)]
pub enum Message {
    /// What the user says. Each text is sent as a part of its own.
    User(Vec<String>),
    /// What the model said earlier.
    Model(ModelTurn),
}

impl Message {
    /// The user's message, in one part.
    pub fn user(text: impl Into<String>) -> Self {
        Self::User(vec![text.into()])
    }

    /// An earlier answer of the model's that is only text.
    pub fn model(text: impl Into<String>) -> Self {
        Self::Model(ModelTurn { text: text.into(), ..ModelTurn::default() })
    }
}

/// An earlier turn of the model's. It holds the results of its calls, since providers reject a call that has none.
#[derive(Clone, Debug, Default, Serialize)]
pub struct ModelTurn {
    /// Its words for the user.
    pub text: String,
    /// The tools that it called.
    pub calls: Vec<AnsweredCall>,
    /// What its provider wants back.
    pub thinking: Option<Thinking>,
}

/// A call, and what came of it.
#[derive(Clone, Debug, Serialize)]
pub struct AnsweredCall {
    /// What the model asked for.
    pub call: ToolCall,
    /// What it is told.
    pub result: String,
}

/// A tool as a model is shown it.
#[derive(Clone, Debug, Serialize)]
pub struct ToolSpec {
    /// Its name.
    pub name: String,
    /// What it does.
    pub description: String,
    /// The JSON Schema of its arguments, with no references.
    pub schema: Value,
}

/// A model's request to call a tool.
#[derive(Clone, Debug, Serialize)]
pub struct ToolCall {
    /// What the provider knows the call by.
    pub id: String,
    /// The tool's name. The model may have made it up.
    pub tool: String,
    /// An object, unless the model wrote something else.
    pub arguments: Value,
}

/// All that a model said in one turn.
#[derive(Clone, Debug)]
pub struct Reply {
    /// Its words for the user.
    pub text: String,
    /// The tools that it wants called.
    pub calls: Vec<ToolCall>,
    /// What its provider wants back with this turn.
    pub thinking: Option<Thinking>,
    /// False if the text ran into the limit of tokens.
    pub is_whole: bool,
}

/// A turn's reasoning and signatures, which its provider wants back unchanged. Nobody else is shown them.
#[derive(Clone, Debug, Serialize)]
pub struct Thinking {
    /// The wire format that `items` are written in.
    pub format: Format,
    /// A digest of the server's address and the model's name.
    pub author: String,
    /// A digest of the request that the turn answered.
    pub prompt: String,
    /// The provider's own blocks, items or parts.
    pub items: Vec<Value>,
}

/// The shape of the requests and replies on the wire.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Format {
    /// OpenAI's Responses API.
    Responses,
    /// OpenAI's Chat Completions API, which most other servers copy.
    ChatCompletions,
    /// Anthropic's Messages API.
    Anthropic,
    /// Gemini's `generateContent`.
    Gemini,
    /// Ollama's own `/api/chat`.
    Ollama,
}
