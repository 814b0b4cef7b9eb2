"""Runs askback under a memory cap, and times what is sent to it. Linux only; everything is on loopback."""

import contextlib
import http.client
import json
import os
import re
import resource
import socket
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = dict[str, Any]
MIB = 1 << 20
CAP = 512 * MIB
PATIENCE = 60
VERSION = "2026-07-28"
INFO = {"name": "limits", "version": "1"}
META = {
    "io.modelcontextprotocol/protocolVersion": VERSION,
    "io.modelcontextprotocol/clientInfo": INFO,
    "io.modelcontextprotocol/clientCapabilities": {},
}
MCP_HEADERS = {
    "Accept": "application/json, text/event-stream",
    "Content-Type": "application/json",
    "MCP-Protocol-Version": VERSION,
    "Mcp-Method": "tools/call",
}


def call(tool: str, arguments: Json) -> bytes:
    params = {"name": tool, "arguments": arguments, "_meta": META}
    return json.dumps({"jsonrpc": "2.0", "method": "tools/call", "params": params, "id": 1}).encode()


class Askback:
    """One process, in a folder of its own. It is killed if its resident memory passes the cap."""

    def __init__(self, binary: Path, arguments: list[str], files: dict[str, str]) -> None:
        self.folder = tempfile.TemporaryDirectory()
        for name, text in files.items():
            Path(self.folder.name, name).write_text(text)
        self.log = Path(self.folder.name, "log")
        env = {"PATH": os.environ["PATH"], "ASKBACK_DATA_DIR": self.folder.name, "ASKBACK_EMBEDDINGS": "off"}
        with self.log.open("wb") as log:
            pipe = subprocess.PIPE
            command = [str(binary), *arguments]
            self.process = subprocess.Popen(command, cwd=self.folder.name, env=env, stdin=pipe, stdout=pipe, stderr=log)
        resource.prlimit(self.process.pid, resource.RLIMIT_CPU, (PATIENCE, PATIENCE))
        self.port, self.highest = 0, 0
        threading.Thread(target=self.enforce_cap, daemon=True).start()

    def peak(self) -> int:
        """The most resident memory so far, in bytes."""
        with contextlib.suppress(OSError):
            if found := re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{self.process.pid}/status").read_text()):
                self.highest = max(self.highest, int(found[1]) * 1024)
        return self.highest

    def enforce_cap(self) -> None:
        # A cap on address space would count what the allocator reserves and never touches.
        while self.process.returncode is None:
            if self.peak() > CAP:
                self.process.kill()
            time.sleep(0.005)

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        self.folder.cleanup()

    def read_line(self) -> str:
        assert self.process.stdout
        return self.process.stdout.readline().decode() or self.log.read_text()

    def await_listening(self) -> None:
        said = self.read_line()
        found = re.search(r"listening on http://[\d.]+:(\d+)", said)
        assert found, said
        self.port = int(found[1])

    def finish(self) -> str:
        self.process.communicate(timeout=PATIENCE)
        return self.log.read_text()

    def write_line(self, pieces: Iterable[bytes]) -> str:
        assert self.process.stdin
        self.process.stdin.writelines([*pieces, b"\n"])
        self.process.stdin.flush()
        return self.read_line()

    def request(self, path: str, body: bytes | None, headers: dict[str, str] | None = None) -> str:
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as connection:
            connection.request("GET" if body is None else "POST", path, body, headers or {})
            return connection.getresponse().read().decode()

    def call(self, tool: str, arguments: Json) -> str:
        return self.request("/mcp", call(tool, arguments), MCP_HEADERS | {"Mcp-Name": tool})

    def flood(self, path: str, header: str, piece: bytes) -> str:
        """Sends `piece` for ever, and gives the first reply."""
        with socket.create_connection(("127.0.0.1", self.port), PATIENCE) as line:
            line.sendall(f"POST {path} HTTP/1.1\r\nHost: localhost\r\n{header}".encode())

            def send() -> None:
                with contextlib.suppress(OSError):
                    while True:
                        line.sendall(piece)

            threading.Thread(target=send, daemon=True).start()
            reply = http.client.HTTPResponse(line)
            reply.begin()
            return f"{reply.status} {reply.read().decode()}"

    def conversation(self) -> str:
        return f"/api/conversations/{json.loads(self.request('/api/conversations', b''))['id']}"

    def say(self, conversation: str, text: str) -> str:
        """Says `text` in the web chat, and gives what is new once the agent is at rest."""
        revision = json.loads(self.request(f"{conversation}?after={1 << 60}", None))["revision"]
        refusal = self.request(f"{conversation}/messages", json.dumps({"text": text}).encode())
        while not refusal and '"working":true' in self.request(f"{conversation}?after={1 << 60}", None):
            time.sleep(0.002)
        return refusal or self.request(f"{conversation}?after={revision}", None)


@dataclass
class Case:
    """`act` is timed, and what it gives must match `expected`."""

    name: str
    act: Callable[[Askback], str]
    expected: str
    files: dict[str, str]
    arguments: tuple[str, ...] = ()
    command: str = "http"
    prepare: Callable[[Askback], object] = lambda _: None


@dataclass
class Cost:
    seconds: float
    peak: int
    fault: str


def measure(binary: Path, case: Case) -> Cost:
    command = {"http": ["serve", "--no-auth", "--port=0"], "stdio": ["serve", "--stdio"], "check": ["check"]}
    arguments = [*command[case.command], "tools.yaml", *case.arguments]
    with contextlib.closing(Askback(binary, arguments, case.files)) as askback:
        start = time.perf_counter()
        try:
            if case.command == "http":
                askback.await_listening()
            case.prepare(askback)
            start = time.perf_counter()
            said = case.act(askback)
        except (OSError, ValueError, AssertionError, http.client.HTTPException, subprocess.TimeoutExpired) as error:
            said = repr(error)
        seconds, peak = time.perf_counter() - start, askback.peak()
    fault = "over the memory cap" if peak > CAP else "" if re.search(case.expected, said) else said[:300] or "no reply"
    return Cost(seconds, peak, fault)
