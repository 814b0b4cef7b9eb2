"""For each wire format, how its provider's own SDK judges a request and an answer. Each check raises on a fault."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import anthropic.types
import ollama
import openai.types.chat
import openai.types.responses
from anthropic.types.message_create_params import MessageCreateParams
from google.genai import types as gemini
from ollama._types import ChatRequest
from openai.types.chat.completion_create_params import CompletionCreateParams
from openai.types.responses.response_create_params import ResponseCreateParams
from pydantic import BaseModel, TypeAdapter
from typed_dicts import problems

Json = dict[str, Any]
Check = Callable[[Json], object]


@dataclass
class Sdk:
    request: Check
    answer: Check
    event: Check


def typed_dict(kind: Any) -> Check:
    def check(value: Json) -> None:
        if found := problems(value, kind):
            raise ValueError("\n".join(found))

    return check


def model(kind: Any) -> Check:
    adapter = TypeAdapter(kind)
    return lambda value: adapter.validate_python(value, extra="forbid")


def without(value: Json, *keys: str) -> Json:
    return {key: item for key, item in value.items() if key not in keys}


# `reasoning_content` is not OpenAI's. Other servers add it, and it goes back only to one that sent it.
def chat_request(body: Json) -> None:
    messages = [without(message, "reasoning_content") for message in body["messages"]]
    typed_dict(CompletionCreateParams)(body | {"messages": messages})


def chat_event(chunk: Json) -> None:
    choices = [choice | {"delta": without(choice["delta"], "reasoning_content")} for choice in chunk["choices"]]
    model(openai.types.chat.ChatCompletionChunk)(chunk | {"choices": choices})


class GeminiRequest(BaseModel):
    """The SDK has a type for each member of the body, and none for the whole."""

    contents: list[gemini.Content]
    systemInstruction: gemini.Content | None = None
    tools: list[gemini.Tool] | None = None
    generationConfig: gemini.GenerationConfig | None = None


def ollama_request(body: Json) -> None:
    # The server has `truncate` and `shift`, and its Python client doesn't.
    model(ChatRequest)(without(body, "truncate", "shift", "tools"))
    # `ChatRequest` takes any mapping for these.
    model(list[ollama.Message])(body["messages"])
    model(ollama.Options)(body["options"])
    for tool in body.get("tools", []):
        model(ollama.Tool)(tool | {"function": without(tool["function"], "parameters")})
        # The client's type for a schema has fewer keywords than the server reads, so only those are checked.
        ollama.Tool.model_validate(tool)


SDKS = {
    "responses": Sdk(
        typed_dict(ResponseCreateParams),
        model(openai.types.responses.Response),
        model(openai.types.responses.ResponseStreamEvent),
    ),
    "openai": Sdk(chat_request, model(openai.types.chat.ChatCompletion), chat_event),
    "anthropic": Sdk(
        typed_dict(MessageCreateParams),
        model(anthropic.types.Message),
        model(anthropic.types.RawMessageStreamEvent),
    ),
    "gemini": Sdk(model(GeminiRequest), model(gemini.GenerateContentResponse), model(gemini.GenerateContentResponse)),
    "ollama": Sdk(ollama_request, model(ollama.ChatResponse), model(ollama.ChatResponse)),
}
