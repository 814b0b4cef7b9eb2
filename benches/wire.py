"""JSON over HTTP and over pipes. It is written by hand so that the driver leaves the CPU to the server."""

import asyncio
import json
import subprocess
from collections.abc import AsyncIterator
from urllib.parse import urlsplit

from servers import Json, Server, expect

INFO = {"name": "benchmark", "version": "1"}


class Connection:
    """One keep-alive HTTP/1.1 connection, opened on first use."""

    reader: asyncio.StreamReader

    def __init__(self, server: Server) -> None:
        self.url = urlsplit(server.url)
        self.always = {"Host": self.url.netloc, "Content-Type": "application/json"}
        self.always["Accept"] = "application/json, text/event-stream"
        if server.token:
            self.always["Authorization"] = f"Bearer {server.token}"
        self.writer: asyncio.StreamWriter | None = None
        self.headers: dict[str, str] = {}

    def close(self) -> None:
        if self.writer:
            self.writer.close()
            self.writer = None

    async def fetch(self, route: str, message: Json | None = None, headers: dict[str, str] | None = None) -> Json:
        """The one reply to a request, or {} if it has no body."""
        replies = [reply async for reply in self.stream(route, message, headers)]
        expect(len(replies) <= 1, replies)
        return replies[0] if replies else {}

    async def stream(
        self, route: str, message: Json | None = None, headers: dict[str, str] | None = None
    ) -> AsyncIterator[Json]:
        """Sends a request to a route such as `POST /chat`, and yields its JSON reply or each of its events."""
        if self.writer is None or self.reader.at_eof():
            self.close()
            self.reader, self.writer = await asyncio.open_connection(self.url.hostname, self.url.port)
        body = b"" if message is None else json.dumps(message).encode()
        fields = "".join(f"{name}: {value}\r\n" for name, value in (self.always | (headers or {})).items())
        self.writer.write(f"{route} HTTP/1.1\r\nContent-Length: {len(body)}\r\n{fields}\r\n".encode() + body)
        status, *lines = (await self.reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        self.headers = {k.lower(): v.strip() for k, _, v in (line.partition(":") for line in lines)}
        ok = status.split()[1].startswith("2")
        stream = ok and "event-stream" in self.headers.get("content-type", "")
        rest = b""
        async for chunk in self.chunks():
            rest += chunk
            if stream:
                *events, rest = rest.replace(b"\r\n", b"\n").split(b"\n\n")
                for event in events:
                    data = b"\n".join(line[5:] for line in event.split(b"\n") if line.startswith(b"data:"))
                    if data.strip():
                        yield json.loads(data)
        expect(ok, f"{status} {rest.decode(errors='replace')}")
        if rest and not stream:
            yield json.loads(rest)

    async def chunks(self) -> AsyncIterator[bytes]:
        if self.headers.get("transfer-encoding") != "chunked":
            yield await self.reader.readexactly(int(self.headers.get("content-length", 0)))
            return
        while size := int(await self.reader.readuntil(b"\r\n"), 16):
            yield (await self.reader.readexactly(size + 2))[:-2]
        await self.reader.readuntil(b"\r\n")


class Pipes:
    """An MCP session of 2025-11-25 on a process's standard input and output."""

    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdin and process.stdout
        self.input, self.output, self.last = process.stdin, process.stdout, 0
        hello = self.request("initialize", {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": INFO})
        expect("serverInfo" in hello, hello)
        self.send({"method": "notifications/initialized"})

    def send(self, message: Json) -> None:
        self.input.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
        self.input.flush()

    def request(self, method: str, params: Json) -> Json:
        self.last += 1
        self.send({"id": self.last, "method": method, "params": params})
        reply: Json = next((message for message in map(json.loads, self.output) if "id" in message), {})
        expect(reply.get("id") == self.last and "result" in reply, reply)
        return dict(reply["result"])
