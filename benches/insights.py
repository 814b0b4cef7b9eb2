#!/usr/bin/env python3
"""What the insights cost: CPU for each exchange with and without them, and a report over a million calls.

The CPU figures are medians of alternating runs of ask_user_question in 2026-07-28, at concurrency 16.
"""

import asyncio
import json
import sqlite3
import statistics
import subprocess
import tempfile
import time

from load import MODERN, exchanges
from servers import askback, environment, expect, heading, options, row
from wire import Connection

ROUNDS = 5
DAYS, TOOLS, FIELDS, CALLS = 90, 20, 5, 1_000_000


async def cpu_per_exchange(binary: str, keep_days: int, count: int) -> float:
    with askback(binary, "serve", keep_insights=str(keep_days)) as server:
        return (await exchanges(server, MODERN, count)).cpu_us


def fill(database: str) -> None:
    """Writes the sums that a million calls leave at their most spread out: every label, for every tool and day."""
    approaches, channels = ["llm_only", "llm_followup", "mcp_elicitation"], ["form", "words", "page"]
    groups = [
        ("started completed failed declined abandoned questions_of_completed", approaches),
        ("asked answered refused left needless answer_milliseconds", channels),
        ("field_missing field_corrected field_abandoned", [f"field_{n}" for n in range(FIELDS)]),
        ("answer_time", [str(n) for n in range(7)]),
        ("kept changed unchecked", [str(n) for n in range(30, 100)]),
    ]
    today, amount = int(time.time()) // 86_400, CALLS // (DAYS * TOOLS * len(approaches)) + 1
    rows = (
        (today - day, f"tool_{tool}", measure, label, amount)
        for day in range(DAYS)
        for tool in range(TOOLS)
        for measures, labels in groups
        for measure in measures.split()
        for label in labels
    )
    with sqlite3.connect(database) as connection:
        insert = "INSERT INTO insight_counts (day, tool, measure, label, amount, due) VALUES (?, ?, ?, ?, ?, 0)"
        connection.executemany(insert, rows)


async def report_times(binary: str) -> None:
    with tempfile.TemporaryDirectory() as data, askback(binary, "serve", data_dir=data) as server:
        fill(f"{data}/askback.db")
        start = time.perf_counter()
        calls = json.loads(subprocess.check_output([binary, "stats", "--format=json"], env=environment(data)))["calls"]
        expect(calls >= CALLS, calls)
        row(f"`askback stats` over {calls:,} calls, s", time.perf_counter() - start)
        start = time.perf_counter()
        page = await Connection(server).fetch("GET /api/insights")
        expect(page["calls"] > 0, page)
        row("The page's figures, s", time.perf_counter() - start)


async def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--exchanges", type=int, default=12_000, help="in each run")
    args = parser.parse_args()
    heading("What", "Figure")
    await report_times(args.binary)
    pairs = [[await cpu_per_exchange(args.binary, days, args.exchanges) for days in (0, 90)] for _ in range(ROUNDS)]
    without, recording = (statistics.median(figures) for figures in zip(*pairs, strict=True))
    row("CPU for an exchange without insights, µs", without)
    row("With them, µs", recording)
    row("Added, %", (recording / without - 1) * 100)


if __name__ == "__main__":
    asyncio.run(main())
