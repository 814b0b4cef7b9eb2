#!/usr/bin/env python3
"""What the insights cost: CPU for each exchange with and without them, and a report over a million calls.

Usage: insights.py BINARY
"""

import json
import os
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ROUNDS = 5
EXCHANGES = 12_000
DAYS, TOOLS, FIELDS, CALLS = 90, 20, 5, 1_000_000


@contextmanager
def serving(binary: str, data: str, *flags: str) -> Iterator[tuple[str, int]]:
    command = [binary, "serve", "--port", "0", "--no-auth", "--rate-limit", "0", "--data-dir", data, *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            assert server.stdout
            yield server.stdout.readline().split()[-1], server.pid
        finally:
            server.terminate()


def cpu_per_exchange(binary: str, keep_days: int) -> float:
    with tempfile.TemporaryDirectory() as data, serving(binary, data, f"--keep-insights={keep_days}") as (url, pid):
        driver = [sys.executable, str(Path(__file__).with_name("load.py")), f"{url}/mcp", f"--pid={pid}"]
        load = ["--era=modern", f"--exchanges={EXCHANGES}", "--concurrency=16"]
        return float(json.loads(subprocess.check_output(driver + load))["cpu_us_per_exchange"])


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


def report_times(binary: str) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as data, serving(binary, data) as (url, _):
        fill(os.path.join(data, "askback.db"))
        start = time.perf_counter()
        calls = json.loads(subprocess.check_output([binary, "stats", "--format=json", "--data-dir", data]))["calls"]
        middle = time.perf_counter()
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"{url}/api/insights", timeout=60).read()
        seconds = {"stats_seconds": middle - start, "page_seconds": time.perf_counter() - middle}
        return {"calls": calls} | {name: round(value, 2) for name, value in seconds.items()}


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    binary = sys.argv[1]
    print(json.dumps(report_times(binary)), flush=True)
    pairs = [(cpu_per_exchange(binary, 0), cpu_per_exchange(binary, 90)) for _ in range(ROUNDS)]
    without, recording = (statistics.median(figures) for figures in zip(*pairs, strict=True))
    added = round((recording / without - 1) * 100, 1)
    print(json.dumps({"cpu_us_without": without, "cpu_us_recording": recording, "added_percent": added}))


if __name__ == "__main__":
    main()
