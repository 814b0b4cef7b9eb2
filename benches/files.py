#!/usr/bin/env python3
"""The memory that a 50 MB file adds: while it is uploaded, sent to a backend in each way, and downloaded.

Each step is first done with a small file, so that the code that it needs is loaded. "Added" is the highest RSS during
the step, less the RSS before the first large file. It exits with 1 if any step adds 20 MiB.
"""

import hashlib
import json
import os
import sys
import threading
import time
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.request import Request, urlopen

from servers import TOKEN, Json, Server, askback, expect, heading, options, postgres, row

LARGE, SMALL, MOST_MIB = 50_000_000, 20_000, 20
BODIES: dict[str, Json] = {"multipart": {}, "raw": {"body": "{{ scan }}"}, "base64": {"body": {"scan": "{{ scan }}"}}}


class Backend(BaseHTTPRequestHandler):
    """Says how many bytes it was sent, and gives `content` as a file."""

    content = b""

    def do_POST(self) -> None:
        received = len(self.rfile.read(int(self.headers["Content-Length"])))
        self.reply("application/json", json.dumps({"received": received}).encode())

    def do_GET(self) -> None:
        self.reply("application/pdf", self.content)

    def reply(self, media_type: str, body: bytes) -> None:
        self.send_response(200)
        self.send_header("Content-Type", media_type)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: object) -> None:
        pass


def tools(url: str) -> list[Json]:
    scan = {"name": "scan", "type": "file", "required": True}
    senders = [
        {"name": name, "type": "http", "request": {"method": "POST", "url": url} | body, "parameters": [scan]}
        for name, body in BODIES.items()
    ]
    return [*senders, {"name": "fetch", "type": "http", "request": {"method": "GET", "url": url}}]


def send(server: Server, path: str, body: bytes | None = None, **headers: str) -> bytes:
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    with urlopen(Request(server.url + path, body, {"Authorization": f"Bearer {TOKEN}"} | headers)) as response:
        return bytes(response.read())


def call(server: Server, tool: str, arguments: Json) -> Json:
    """The result of a call over MCP."""
    version = "2026-07-28"
    meta = {"io.modelcontextprotocol/protocolVersion": version, "io.modelcontextprotocol/clientCapabilities": {}}
    params = {"name": tool, "arguments": arguments, "_meta": meta}
    body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}).encode()
    headers = {"content_type": "application/json", "accept": "application/json, text/event-stream"}
    reply = send(server, "/mcp", body, mcp_protocol_version=version, mcp_method="tools/call", mcp_name=tool, **headers)
    outcome = json.loads(reply)["result"]["structuredContent"]
    expect(outcome["status"] == "done", outcome)
    return dict(outcome["result"])


def steps(server: Server, size: int) -> dict[str, Callable[[], bool]]:
    """Each does one thing with a file of this size, and tells whether the file was whole. They go in order."""
    content = Backend.content = b"%PDF-" + os.urandom(size - 5)
    sha256 = hashlib.sha256(content).hexdigest()
    uploaded: Json = {}

    def upload() -> bool:
        uploaded.update(json.loads(send(server, "/api/files?name=scan.pdf", content)))
        return bool(uploaded["sha256"] == sha256)

    def sending(tool: str) -> Callable[[], bool]:
        return lambda: call(server, tool, {"scan": uploaded["id"]})["received"] >= size

    return {
        "Upload": upload,
        **{f"To the backend, {name}": sending(name) for name in BODIES},
        "Download": lambda: send(server, f"/api/files/{uploaded['id']}") == content,
        "From the backend": lambda: call(server, "fetch", {})["sha256"] == sha256,
    }


def peak_rss(server: Server) -> float:
    """The highest RSS in MiB since this was last asked."""
    status = Path(f"/proc/{server.pid}/status").read_text()
    Path(f"/proc/{server.pid}/clear_refs").write_text("5")
    return int(status.split("VmHWM:")[1].split()[0]) / 1024


def measure(binary: str, database: str, url: str, **settings: str) -> float:
    """Prints a row for each step, and gives the most that any added."""
    added = []
    with askback(binary, "serve", tools=tools(url), embeddings="off", **settings) as server:
        for name, step in steps(server, SMALL).items():
            expect(step(), name)
        before = server.rss()
        peak_rss(server)
        for name, step in steps(server, LARGE).items():
            started = time.monotonic()
            expect(step(), name)
            added.append(peak_rss(server) - before)
            row(database, name, time.monotonic() - started, added[-1])
    return max(added)


def main() -> None:
    binary = options(__doc__).parse_args().binary
    backend = ThreadingHTTPServer(("127.0.0.1", 0), Backend)
    threading.Thread(target=backend.serve_forever, daemon=True).start()
    url = f"http://127.0.0.1:{backend.server_port}/"
    heading("Database", "Step", "Seconds", "Added, MiB")
    most = measure(binary, "SQLite", url)
    with postgres() as (database_url, _):
        most = max(most, measure(binary, "PostgreSQL", url, database_url=database_url, secret_key=os.urandom(32).hex()))
    sys.exit(1 if most >= MOST_MIB else 0)


if __name__ == "__main__":
    main()
