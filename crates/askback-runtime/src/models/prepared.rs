//! A request made fit for any provider, and the way back from the provider's answer.
//!
//! Tools get portable names and schemas. The conversation may have been held with another model, so it is put in the
//! order that providers insist on, and keeps only the thinking that this model can take back.

use std::collections::{HashMap, HashSet};

use askback_core::{nesting::depth_of, value::json};
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use serde::Serialize;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{
    Fault, Format, Message, ModelTurn, Reply, Request, Thinking, ToolCall, ToolSpec,
    aliases::{self, ParameterAliases},
    endpoint::Endpoint,
    tool_schema,
    wire::{Draft, DraftCall, Stop},
};
use crate::random;

/// Said for the user where the model would otherwise speak twice in a row, which providers reject.
const GO_ON: &str = "Please go on.";
const LONGEST_CALL_ID: usize = 40;

/// What is passed back with the model's earlier turns.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum PassBack {
    Thinking,
    /// The server has objected to the thinking.
    Nothing,
}

/// A request in the provider's names.
pub(super) struct Prepared {
    pub request: Request,
    format: Format,
    pass_back: PassBack,
    /// The digest of the server and the model.
    author: String,
    /// The digest of the request so far.
    prompt: Sha256,
    /// Each tool's own name and the aliases of its parameters, by the name that it is shown under.
    tools: HashMap<String, (String, ParameterAliases)>,
    call_ids: HashSet<String>,
}

impl Prepared {
    pub fn new(original: &Request, endpoint: &Endpoint, format: Format, pass_back: PassBack) -> Self {
        let request = Request {
            system: original.system.clone(),
            answer_schema: original.answer_schema.clone(),
            most_tokens: original.most_tokens,
            ..Request::default()
        };
        let mut prepared = Self {
            request,
            format,
            pass_back,
            author: digest_in_letters(Sha256::new_with_prefix(endpoint.identity())),
            prompt: Sha256::new_with_prefix(&original.system),
            tools: HashMap::new(),
            call_ids: HashSet::new(),
        };
        original.tools.iter().for_each(|tool| prepared.add_tool(tool));
        for message in &original.messages {
            match message {
                Message::User(parts) => prepared.add_user_parts(parts),
                Message::Model(turn) => prepared.add_model_turn(turn.clone()),
            }
        }
        prepared.let_the_model_speak();
        prepared
    }

    fn add_tool(&mut self, tool: &ToolSpec) {
        let mut parameters = ParameterAliases::default();
        let shown = ToolSpec {
            name: aliases::of_tool(&tool.name),
            description: if tool.description.is_empty() { &tool.name } else { &tool.description }.clone(),
            schema: tool_schema::portable(&tool.schema, &mut parameters),
        };
        self.add_to_prompt(&shown);
        self.tools.insert(shown.name.clone(), (tool.name.clone(), parameters));
        self.request.tools.push(shown);
    }

    /// Two messages of the user's in a row become one, since the templates of many local models reject them.
    fn add_user_parts(&mut self, parts: &[String]) {
        for part in parts.iter().filter(|part| !part.trim().is_empty()) {
            self.add_to_prompt(part);
            match self.request.messages.last_mut() {
                Some(Message::User(earlier)) => earlier.push(part.clone()),
                _ => self.request.messages.push(Message::user(part)),
            }
        }
    }

    fn add_model_turn(&mut self, mut turn: ModelTurn) {
        if turn.text.trim().is_empty() && turn.calls.is_empty() {
            return;
        }
        self.let_the_model_speak();
        turn.thinking = turn.thinking.filter(|thinking| self.takes_back(thinking));
        for (position, answered) in turn.calls.iter_mut().enumerate() {
            let call = &mut answered.call;
            call.tool = aliases::of_tool(&call.tool);
            // Providers reject a whole request whose history has arguments that are no object.
            let arguments = if call.arguments.is_object() { call.arguments.take() } else { json!({}) };
            call.arguments = match self.tools.get(&call.tool) {
                Some((_, parameters)) => parameters.apply(arguments),
                None => arguments,
            };
            // Thinking names its calls by their ids, so those stay. Others may be another provider's.
            let is_new = self.call_ids.insert(call.id.clone());
            if turn.thinking.is_none() && !(is_new && self.takes_call_id(&call.id)) {
                call.id = format!("earlier_{}_{position}", self.request.messages.len());
            }
        }
        self.add_to_prompt(&turn);
        self.request.messages.push(Message::Model(turn));
    }

    /// A model speaks only after the user, or after the results of its calls.
    fn let_the_model_speak(&mut self) {
        if matches!(self.request.messages.last(), Some(Message::Model(turn)) if turn.calls.is_empty()) {
            self.add_user_parts(&[GO_ON.to_owned()]);
        }
    }

    fn takes_back(&self, thinking: &Thinking) -> bool {
        let is_its_own = thinking.format == self.format && thinking.author == self.author;
        // Anthropic rejects thinking once anything before it has changed, as when an old step no longer fits.
        let is_stale = self.format == Format::Anthropic && thinking.prompt != digest_in_letters(self.prompt.clone());
        self.pass_back == PassBack::Thinking && is_its_own && !is_stale
    }

    /// Some servers that copy Chat Completions read a meaning in their own ids, such as `functions.search:0`.
    fn takes_call_id(&self, id: &str) -> bool {
        let is_plain = id.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-'));
        self.format == Format::ChatCompletions || (is_plain && (1..=LONGEST_CALL_ID).contains(&id.len()))
    }

    fn add_to_prompt(&mut self, part: &impl Serialize) {
        self.prompt.update(serde_json::to_vec(part).unwrap_or_default());
    }

    pub fn has_thinking(&self) -> bool {
        self.request.messages.iter().any(|message| matches!(message, Message::Model(turn) if turn.thinking.is_some()))
    }

    /// The provider's answer in askback's names. `thinking` is what the provider wants back of it.
    pub fn reply(&self, draft: Draft, thinking: Vec<Value>, max_depth: usize) -> Result<Reply, Fault> {
        let is_whole = match draft.stop {
            Some(Stop::Finished) => true,
            Some(Stop::OutOfTokens) if draft.calls.is_empty() && !draft.text.trim().is_empty() => false,
            Some(Stop::OutOfTokens) => return Err(Fault::OutOfTokens),
            // A proxy may close a broken stream tidily. Only the model gives a reason.
            None => return Err(Fault::CutOff),
        };
        let calls: Vec<_> = draft.calls.into_iter().map(|call| self.call(call)).collect();
        if calls.iter().any(|call| depth_of(&call.arguments) > max_depth) {
            return Err(Fault::Malformed);
        }
        let thinking = (is_whole && !thinking.is_empty()).then(|| Thinking {
            format: self.format,
            author: self.author.clone(),
            prompt: digest_in_letters(self.prompt.clone()),
            items: thinking,
        });
        Ok(Reply { text: draft.text, calls, thinking, is_whole })
    }

    fn call(&self, call: DraftCall) -> ToolCall {
        let arguments = match call.arguments.trim() {
            // Some servers send no text at all for a call with no arguments.
            "" => json!({}),
            text => json::parse(text.as_bytes()).unwrap_or_else(|_| text.into()),
        };
        let id = if call.id.is_empty() { random::id() } else { call.id };
        match self.tools.get(&call.name) {
            Some((name, parameters)) => ToolCall { id, tool: name.clone(), arguments: parameters.undo(arguments) },
            None => ToolCall { id, tool: call.name, arguments },
        }
    }
}

fn digest_in_letters(hasher: Sha256) -> String {
    URL_SAFE_NO_PAD.encode(hasher.finalize())
}
