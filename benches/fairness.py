#!/usr/bin/env python3
"""What one user's flood, a long conversation and a frozen database cost everyone else."""

import asyncio
import itertools
import os
import signal
import statistics
import sys
import time
from contextlib import closing

import chat
from servers import HERE, TOKEN, Json, Server, askback, expect, heading, listening, options, postgres, row, running
from wire import Connection

FLOOD, MESSAGE_BYTES, TRIES = 150, 32_000, 15
ROWS = '[{% for n in range(2000) %}{"id": {{ n }}, "name": "Row {{ n }}", "note": "Nothing new"},{% endfor %}]'


async def flood(binary: str, embeddings: str) -> None:
    story = " ".join(f"We met {chat.company(number)} at the fair on day {number}." for number in range(900))
    with askback(binary, "demo", tokens=f"bench:{TOKEN},busy:busy-{TOKEN}", embeddings=embeddings) as server:
        other, busy = Connection(server), Server(server.pid, server.url, f"busy-{TOKEN}")
        await chat.say(other, "first", chat.request(0)[1])
        before = peak = server.rss()
        messages = [f"{chat.request(number)[1]}. {story}"[:MESSAGE_BYTES] for number in range(FLOOD)]
        sent = asyncio.gather(*(chat.say(Connection(busy), number, text) for number, text in enumerate(messages)))
        times = []
        for number in itertools.takewhile(lambda _: not sent.done(), itertools.count(1)):
            start = time.perf_counter()
            reply = await chat.say(other, number, chat.request(number)[1])
            times.append(time.perf_counter() - start)
            expect(reply.get("tool") == chat.request(number)[0], reply)
            peak = max(peak, server.rss())
            await asyncio.sleep(0.05)
        await sent
        row(embeddings, len(times), statistics.median(times) * 1e3, max(times) * 1e3, peak - before)


async def long_conversation(binary: str, results: int) -> None:
    tools: list[Json] = [{"name": "list_rows", "type": "template", "template": ROWS}]
    with running([sys.executable, str(HERE / "backend.py"), "model"]) as backend:
        model = {"model": "openai/scripted", "model_url": listening(backend).url, "model_role": "assist"}
        with askback(binary, "serve", tools=tools, embeddings="off", model_limit="0", **model) as server:
            connection, revision = Connection(server), 0
            path = f"/api/conversations/{(await connection.fetch('POST /api/conversations'))['id']}"

            async def say(text: str) -> None:
                nonlocal revision
                await connection.fetch(f"POST {path}/messages", {"text": text})
                with closing(Connection(server)) as events:
                    async for event in events.stream(f"GET {path}/events?after={revision}"):
                        if event.get("working") is False:
                            revision = event["revision"]
                            return

            for _ in range(results):
                await say("Show the rows")
            expect(revision >= 4 * results, revision)
            start, cpu = time.perf_counter(), server.cpu()
            for _ in range(TRIES):
                await say("Thanks")
            row(results, (time.perf_counter() - start) / TRIES * 1e3, (server.cpu() - cpu) / TRIES * 1e3, server.rss())


async def frozen_database(binary: str) -> None:
    with (
        postgres() as (url, control),
        askback(binary, "demo", embeddings="off", database_url=url, secret_key=os.urandom(32).hex()) as server,
    ):
        await chat.say(Connection(server), 0, "help")
        control("freeze")
        start = time.perf_counter()
        [refusal] = await asyncio.gather(chat.say(Connection(server), 1, "help"), return_exceptions=True)
        expect(" 503 " in str(refusal), refusal)
        refused = time.perf_counter()
        os.kill(server.pid, signal.SIGTERM)
        os.waitid(os.P_PID, server.pid, os.WEXITED | os.WNOWAIT)
        row(refused - start, time.perf_counter() - refused)


async def main() -> None:
    binary = options(__doc__).parse_args().binary
    heading("During a flood, with embeddings", "Another's messages", "Median ms", "Slowest ms", "MiB added")
    for embeddings in "off", "auto":
        await flood(binary, embeddings)
    heading("A short message after this many results of 110 kB", "ms", "CPU ms", "RSS MiB")
    for results in 3, 300:
        await long_conversation(binary, results)
    heading("With PostgreSQL frozen, seconds to a 503", "From SIGTERM to the end")
    await frozen_database(binary)


if __name__ == "__main__":
    asyncio.run(main())
