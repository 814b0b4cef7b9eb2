"""What askback calls in the benchmarks: `backend.py http` is a REST API, and `backend.py mcp` a server on stdio.

`backend.py model` is a language model that calls `list_rows` when it is asked for rows, and else says a word.
"""

import asyncio
import contextlib
import json
import re
import sys

from servers import Json
from wire import INFO

SCHEMA = {"type": "object", "properties": {"text": {"type": "string"}}, "required": ["text"]}
TOOLS = [
    {"name": "read_note", "inputSchema": SCHEMA, "annotations": {"readOnlyHint": True}},
    {"name": "write_note", "inputSchema": SCHEMA, "annotations": {"destructiveHint": False}},
]


def models_reply(request: bytes) -> bytes:
    delta: Json = {"content": "Fine."}
    if "Show the rows" in str(json.loads(request or "{}").get("messages", [{}])[-1].get("content")):
        delta = {"tool_calls": [{"index": 0, "id": "call", "function": {"name": "list_rows", "arguments": "{}"}}]}
    event = {"choices": [{"index": 0, "delta": delta, "finish_reason": "stop"}]}
    return f"data: {json.dumps(event)}\n\ndata: [DONE]\n\n".encode()


async def echo(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    """Replies to each request with its own body, or as the model."""
    with contextlib.suppress(EOFError, OSError), contextlib.closing(writer):
        while True:
            length = re.search(rb"(?i)content-length: *(\d+)", await reader.readuntil(b"\r\n\r\n"))
            body = await reader.readexactly(int(length[1]) if length else 0)
            kind = "application/json"
            if sys.argv[1] == "model":
                kind, body = "text/event-stream", models_reply(body)
            head = f"HTTP/1.1 200 OK\r\nContent-Type: {kind}\r\nContent-Length: {len(body)}\r\n\r\n"
            writer.write(head.encode() + body)


async def serve_http() -> None:
    server = await asyncio.start_server(echo, "127.0.0.1", 0)
    print(f"listening on http://127.0.0.1:{server.sockets[0].getsockname()[1]}", flush=True)
    await server.serve_forever()


def reply_to(request: Json) -> Json:
    match request["method"]:
        case "initialize":
            return {"result": {"protocolVersion": "2025-11-25", "capabilities": {"tools": {}}, "serverInfo": INFO}}
        case "tools/list":
            return {"result": {"tools": TOOLS}}
        case "tools/call":
            return {"result": {"content": [{"type": "text", "text": request["params"]["arguments"]["text"]}]}}
    return {"error": {"code": -32601, "message": "Method not found"}}


if __name__ == "__main__":
    if sys.argv[1] != "mcp":
        asyncio.run(serve_http())
    for request in map(json.loads, sys.stdin):
        if "id" in request:
            print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **reply_to(request)}), flush=True)
