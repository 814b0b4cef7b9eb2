#!/usr/bin/env python3
"""askback beside FastMCP and the TypeScript SDK, in one run.

CPU: one exchange is a call to ask_user_question, its question, the answer and the result, at concurrency 16.
askback is plain `askback serve`: it checks a token, validates answers, limits the rate, keeps insights and logs
to a file. The peers do none of these. Each server is warmed up in both versions, the SDK for longest, since Node
compiles as it goes. Then the servers take turns, round after round. A figure is the median of the rounds, of the
CPU time of the server's whole process.

Start: the time from starting a server on stdio to its reply to `initialize`, as the median of alternating starts
that follow an unmeasured one. askback's data folder exists by then, so its very first start has a row of its own.
Idle memory is the RSS a second after that reply.

The peers are installed into a cache folder when first needed, and askback downloads its embedding model once.
"""

import asyncio
import hashlib
import os
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import chat
from load import LEGACY, MODERN, exchanges
from servers import HERE, Server, askback, environment, expect, heading, options, row, running
from wire import Connection, Pipes

PEERS = HERE / "peers"
SDK, OTHER = "TypeScript SDK", "The other askback"
# Exchanges in a round, and in the warm-up of each version. A round takes each server a second or two.
SIZES = {"askback": (4000, 1000), OTHER: (4000, 1000), "FastMCP": (500, 300), SDK: (1500, 6000)}
START_SECONDS = 60


def cache_for(lock: str) -> Path:
    """A folder for what a lock file installs. It changes when the file does."""
    digest = hashlib.sha256((PEERS / lock).read_bytes()).hexdigest()[:12]
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "askback-benches", digest)


def fastmcp_command(venv: Path | None) -> list[str]:
    if venv is None:
        venv = cache_for("requirements.txt")
        if not (venv / "installed").exists():
            subprocess.run([sys.executable, "-m", "venv", venv], check=True)
            install = ["-m", "pip", "install", "--quiet", "-r", str(PEERS / "requirements.txt")]
            subprocess.run([venv / "bin/python", *install], check=True, stdout=sys.stderr)
            (venv / "installed").touch()
    return [str(venv / "bin/python"), str(PEERS / "fastmcp_server.py")]


def sdk_command() -> list[str]:
    folder = PEERS
    if not (folder / "node_modules").exists():
        folder = cache_for("package-lock.json")
        shutil.copytree(PEERS, folder, dirs_exist_ok=True)
        if not (folder / "node_modules/.package-lock.json").exists():
            subprocess.run(["npm", "ci", "--no-audit", "--no-fund"], cwd=folder, check=True, stdout=sys.stderr)
    return ["node", str(folder / "sdk_server.mjs")]


@contextmanager
def peer(command: list[str]) -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = free.getsockname()
    with running([*command, str(address[1])]) as process:
        deadline = time.monotonic() + START_SECONDS
        while True:
            with socket.socket() as probe:
                if probe.connect_ex(address) == 0:
                    break
            expect(process.poll() is None and time.monotonic() < deadline, f"{command} did not start")
            time.sleep(0.02)
        yield Server(process.pid, f"http://127.0.0.1:{address[1]}", token=None)


async def compare_cpu(servers: dict[str, Server], rounds: int, scale: float) -> None:
    for name, server in servers.items():
        for version in MODERN, LEGACY:
            await exchanges(server, version, int(SIZES[name][1] * scale) + 1)
    cases = [(name, version, False) for version in (MODERN, LEGACY) for name in servers] + [("askback", MODERN, True)]
    costs: dict[tuple[str, str, bool], list[float]] = defaultdict(list)
    for _ in range(rounds):
        for name, version, progress in cases:
            cost = await exchanges(servers[name], version, int(SIZES[name][0] * scale) + 1, progress=progress)
            costs[name, version, progress].append(cost.cpu_us)
    heading("Version", "Server", "CPU for an exchange, µs", "Least and most", "Times askback's")
    for (name, version, progress), figures in costs.items():
        median, ours = statistics.median(figures), statistics.median(costs["askback", version, False])
        label = f"{name}, with a `progressToken`" if progress else name
        row(version, label, median, f"{min(figures):,.0f} to {max(figures):,.0f}", median / ours)


def start(command: list[str], data: str) -> tuple[float, float]:
    """Milliseconds to the first reply, and MiB once idle."""
    before = time.perf_counter()
    with running(command, environment(data)) as process:
        Pipes(process)
        elapsed = time.perf_counter() - before
        time.sleep(1)
        return elapsed * 1e3, Server(process.pid).rss()


def compare_starts(binary: str, fastmcp: list[str], rounds: int) -> None:
    ours = [binary, "serve", "--stdio"]
    starts: dict[str, list[tuple[float, float]]] = defaultdict(list)
    for _ in range(rounds + 1):
        with tempfile.TemporaryDirectory() as data:
            first = start(ours, data)
            starts["`askback serve --stdio`"].append(start(ours, data))
            starts["The same, with an empty data folder"].append(first)
            starts["FastMCP on stdio"].append(start(fastmcp, data))
    medians = {name: list(map(statistics.median, zip(*runs[1:], strict=True))) for name, runs in starts.items()}
    heading("Server", "First reply, ms", "Times sooner than FastMCP", "Idle RSS, MiB")
    for name, (ms, rss) in medians.items():
        row(name, ms, medians["FastMCP on stdio"][0] / ms, rss)


async def demo_memory(binary: str) -> None:
    with askback(binary, "demo") as server:
        connection = Connection(server)
        for count in 1, 200:
            for number in range(count):
                tool, sentence = chat.request(number)
                reply = await chat.say(connection, f"{count}-{number}", sentence)
                expect(reply.get("tool") == tool, reply)
            server.expect_embeddings()
            row(f"`askback demo` with the embedding model, after message {count}", server.rss())


async def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--venv", type=Path, help="a virtual environment that has peers/requirements.txt")
    parser.add_argument("--beside", help="another build of askback, whose CPU is measured in the same rounds")
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--scale", type=float, default=1, help="multiplies the numbers of exchanges")
    parser.add_argument("--only", choices=["cpu", "start", "memory"])
    args = parser.parse_args()
    fastmcp, sdk = fastmcp_command(args.venv), sdk_command()
    if args.only in (None, "start"):
        compare_starts(args.binary, fastmcp, args.rounds)
    if args.only == "start":
        return
    with askback(args.binary, "serve") as ours, peer(fastmcp) as python, peer(sdk) as node, ExitStack() as more:
        servers = {"askback": ours, "FastMCP": python, SDK: node}
        if args.beside:
            servers[OTHER] = more.enter_context(askback(args.beside, "serve"))
        if args.only != "cpu":
            time.sleep(1)
            heading("Server over HTTP", "RSS, MiB")
            for name, server in servers.items():
                row(f"{name}, idle", server.rss())
            await demo_memory(args.binary)
        if args.only != "memory":
            await compare_cpu(servers, args.rounds, args.scale)


if __name__ == "__main__":
    asyncio.run(main())
