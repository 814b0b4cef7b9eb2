"""Starts the built binary, and connects the official client to it over each transport, in each version."""

import json
import os
import subprocess
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

import httpx2
import pytest
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

ROOT = Path(__file__).resolve().parents[2]
BINARY = os.environ.get("ASKBACK_BIN", str(ROOT / "target/debug/askback"))
TOKEN = "a-token-for-tests"
PATIENCE_SECONDS = 20
# The client's handshake always offers 2025-11-25, so it can't be made to speak 2025-06-18.
MODES = {"2025-11-25": "legacy", "2026-07-28": "auto"}


@pytest.fixture
def anyio_backend():
    return "asyncio"


@contextmanager
def listening(arguments, env):
    command = [BINARY, *arguments, "--port", "0"]
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().split()[-1]
        finally:
            process.kill()


@asynccontextmanager
async def reachable(transport, data):
    arguments = ["serve", str(ROOT / "tests/tools.yaml"), "--data-dir", str(data)]
    env = {"ASKBACK_TOKENS": f"tester:{TOKEN}", "ASKBACK_EMBEDDINGS": os.environ.get("ASKBACK_TEST_EMBEDDINGS", "off")}
    if transport == "stdio":
        yield StdioServerParameters(command=BINARY, args=[*arguments, "--stdio"], env=env)
        return
    with listening(arguments, env) as url:
        async with httpx2.AsyncClient(headers={"Authorization": f"Bearer {TOKEN}"}, trust_env=False) as http:
            yield streamable_http_client(f"{url}/mcp", http_client=http)


@pytest.fixture(params=[(transport, version) for transport in ("stdio", "http") for version in MODES], ids="-".join)
def connect(request, tmp_path):
    """Opens a client, which declares forms only if it is given a way to answer them."""
    transport, version = request.param

    @asynccontextmanager
    async def connected(answer=None):
        options = {"mode": MODES[version], "elicitation_callback": answer, "read_timeout_seconds": PATIENCE_SECONDS}
        async with reachable(transport, tmp_path) as server, Client(server, **options) as client:
            assert client.protocol_version == version
            yield client

    return connected


@pytest.fixture
def bookings(tmp_path):
    """Reads what the tool has saved."""
    command = [BINARY, "records", "book_room", "--data-dir", tmp_path]
    return lambda: json.loads(subprocess.check_output(command, timeout=PATIENCE_SECONDS))
