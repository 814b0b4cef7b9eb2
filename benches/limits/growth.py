"""Work that is within the limits, at any multiple of a usual size."""

import json
from collections.abc import Iterator
from functools import partial

from excess import act, tool
from rig import Askback, Case

NAME = {"name": "name", "type": "string", "description": "The vendor's name", "required": True}
SENTENCE = "Add a vendor called Harbour Paints, who are in Leith and deliver 40 tins on Friday. "


def chat(askback: Askback, message: str) -> str:
    return askback.request("/chat", json.dumps({"message": message}).encode())


def cases(backend: str, times: int) -> Iterator[Case]:
    # The first message loads the extractor's weights and patterns.
    case = partial(Case, prepare=partial(chat, message="What is the weather on 3 May?"))
    asks = "follow_up|done|no_match"
    yield case("message, 3 KB", partial(chat, message=SENTENCE * 36 * times), asks, tool(parameters=[NAME]))
    files = tool(parameters=[{"name": "items", "type": "array", "items": {"type": "string"}, "uniqueItems": True}])
    items = {"items": [f"item {n}" for n in range(5000 * times)]}
    yield case("arguments, 5,000 items", partial(act, arguments=items), "done", files)
    files = tool(parameters=[NAME | {"enum": [f"Vendor number {n}" for n in range(500 * times)]}])
    yield case("options, 500", partial(chat, message="Add a vendor: vendor numbr 77"), asks, files)
    files = tool(parameters=[NAME | {"name": f"field_{n}", "description": f"Detail {n}"} for n in range(30 * times)])
    yield case("fields, 30", partial(chat, message=SENTENCE), asks, files)
    tools = [
        {"name": f"add_{n}", "description": f"Add a vendor of kind {n}.", "type": "record", "parameters": [NAME]}
        for n in range(100 * times)
    ]
    yield case("tools, 100", partial(chat, message=SENTENCE), asks, {"tools.yaml": json.dumps(tools)})
    yield Case("loading 100 tools", Askback.finish, "^$", {"tools.yaml": json.dumps(tools)}, command="check")
    files = tool(type="http", request={"method": "GET", "url": f"{backend}/rows/{5000 * times}"})
    yield case("backend's reply, 5,000 rows", act, "done", files)

    def converse(askback: Askback) -> str:
        conversation = askback.conversation()
        return [askback.say(conversation, "Add a vendor") for _ in range(50 * times)][-1]

    yield case("conversation, 50 requests", converse, "done", tool())
