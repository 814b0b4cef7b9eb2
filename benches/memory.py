#!/usr/bin/env python3
"""Memory with many questions open, and over a long run. Both parts use the demo on SQLite.

open: two servers each finish 200 exchanges. Then one is left with 100 questions open and the other with 100,000.
"Added" is the growth of the second one's RSS. Then, on each in turn, 100 questions are picked at random and
answered one at a time, and replaced. The figures are medians of ten such rounds. The embedding model is off, and
so is the rate limit. A question through /chat is a form for a vendor, whose answer saves a record.

soak: a steady 50 exchanges a second, with the embedding model, in equal parts: /chat by form, /chat in words,
2026-07-28, a record saved through 2026-07-28, and 2025-11-25 in a session that is opened and closed.
"""

import asyncio
import itertools
import random
import statistics
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

import chat
from load import LEGACY, MODERN, Client
from servers import Server, askback, expect, heading, options, row
from timing import Cost, Worker, measure
from wire import Connection

FEW, ROUNDS, WORKERS, SOAK_RATE = 100, 10, 16, 50
Question = TypeVar("Question")


@dataclass
class Interface(Generic[Worker, Question]):
    name: str
    connect: Callable[[Server], Worker]
    ask: Callable[[Worker, int], Awaitable[Question]]
    finish: Callable[[Worker, Question, int], Awaitable[None]]


class Backlog(Generic[Worker, Question]):
    """The questions that are open on one server."""

    def __init__(self, interface: Interface[Worker, Question], server: Server) -> None:
        self.interface, self.server = interface, server
        self.workers = [interface.connect(server) for _ in range(WORKERS)]
        self.numbers = itertools.count()
        self.questions: list[Question] = []

    async def add(self, count: int) -> None:
        async def step(worker: Worker, _: int) -> None:
            self.questions.append(await self.interface.ask(worker, next(self.numbers)))

        await measure(self.server, self.workers, step, count)

    async def answer(self, count: int) -> Cost:
        random.shuffle(self.questions)

        async def step(worker: Worker, number: int) -> None:
            await self.interface.finish(worker, self.questions.pop(), number)

        return await measure(self.server, self.workers[:1], step, count)


async def open_questions(binary: str, interface: Interface[Worker, Question], count: int) -> None:
    with (
        askback(binary, "demo", embeddings="off", rate_limit="0") as one,
        askback(binary, "demo", embeddings="off", rate_limit="0") as other,
    ):
        few, many = Backlog(interface, one), Backlog(interface, other)
        for backlog in few, many:
            await backlog.add(2 * FEW)
            await backlog.answer(2 * FEW)
        before = other.rss()
        await many.add(count)
        await few.add(FEW)
        added = other.rss() - before
        rounds: list[list[Cost]] = [[], []]
        for _ in range(ROUNDS):
            for backlog, costs in zip((few, many), rounds, strict=True):
                costs.append(await backlog.answer(FEW))
                await backlog.add(FEW)
        times = [statistics.median(cost.ms(50) for cost in costs) for costs in rounds]
        cpu = [statistics.median(cost.cpu_us for cost in costs) for costs in rounds]
        row(interface.name, before, added, *times, *cpu)


async def mixed_exchanges(server: Server, connection: Connection, client: Client, number: int) -> None:
    """One exchange of each of the five kinds."""
    name = chat.company(number)
    await chat.finish(connection, await chat.open_question(connection, number), number)
    tool, sentence = chat.request(number)
    reply = await chat.say(connection, f"words-{number}", sentence)
    expect(reply.get("tool") == tool and reply["status"] in ("done", "follow_up"), reply)
    await client.exchange(number)
    said = await client.answer(await client.ask("create_vendor", {}), {"vendor_name": name})
    expect(f"'{name}' created" in said, said)
    visitor = Client(server, LEGACY)
    await visitor.exchange(number)
    await visitor.close()


async def soak(binary: str, seconds: int) -> None:
    heading("Seconds", "Exchanges", "RSS, MiB", "CPU, % of a core")
    with askback(binary, "demo") as server:
        connection, client = Connection(server), Client(server)
        await mixed_exchanges(server, connection, client, 0)
        server.expect_embeddings()
        start, number, last = time.monotonic(), 0, 0
        row(0, 0, server.rss(), "")
        for mark in [*range(60, seconds, 60), seconds]:
            cpu = server.cpu()
            while time.monotonic() < start + mark:
                number += 1
                await asyncio.wait_for(mixed_exchanges(server, connection, client, number), 60)
                await asyncio.sleep(start + 5 * number / SOAK_RATE - time.monotonic())
            row(mark, 5 * number, server.rss(), (server.cpu() - cpu) / (mark - last) * 100)
            last = mark


async def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--only", choices=["open", "soak"])
    parser.add_argument("--questions", type=int, default=100_000, help=f"how many to leave open; at least {FEW}")
    parser.add_argument("--seconds", type=int, default=600, help="length of the soak")
    args = parser.parse_args()
    if args.only != "soak":
        answers = [f"{what}, {count:,} open" for what in ("Answer ms", "CPU µs") for count in (FEW, args.questions)]
        heading("Through", "RSS before, MiB", "Added, MiB", *answers)
        by_chat = Interface("`/chat`", Connection, chat.open_question, chat.finish)
        await open_questions(args.binary, by_chat, args.questions)
        by_mcp = Interface(MODERN, Client, Client.open_question, Client.finish)
        await open_questions(args.binary, by_mcp, args.questions)
    if args.only != "open":
        await soak(args.binary, args.seconds)


if __name__ == "__main__":
    asyncio.run(main())
