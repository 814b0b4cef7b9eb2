#!/usr/bin/env python3
"""The inbox and the audit page, with 10,000 calls waiting for one approver and a million entries in the trail.

The calls are made over `/chat`. The other entries are copies of one call's, with other users, tools and times.
Each figure is the slowest of five requests.
"""

import asyncio
import sqlite3
import tempfile
import time
from typing import cast

from servers import TOKEN, Json, Server, askback, expect, heading, options, row
from wire import Connection

REQUESTERS, WAITING, ENTRIES, TRIES = 200, 10_000, 1_000_000, 5
TOOL: Json = {
    "name": "buy",
    "description": "Buy goods.",
    "type": "record",
    "approval": {"by": "bench"},
    "parameters": [{"name": "amount", "type": "integer", "required": True}],
}
COPY = """
    WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < :copies)
    INSERT INTO journal (call_id, round, event, user_id, tool, request, position, deadline, at, actor, audit)
    SELECT lower(hex(randomblob(16))), round, event, 'user' || (n % 200), 'tool' || (n % 20), '', 0, 0,
        at - n * 60000000, actor, audit
    FROM copies CROSS JOIN (SELECT * FROM journal WHERE call_id = :call AND audit <> '')
"""
PAGES = {
    "The inbox": "/api/inbox",
    "Its count": "/api/inbox/count",
    "The audit page": "/api/audit",
    "For a requester": "/api/audit?user=user7",
    "For an approver": "/api/audit?user=bench",
    "For a tool and an event": "/api/audit?tool=tool3&event=approved",
    "For a day": "/api/audit?since={day}&until={day}",
    "For a user and a tool that never met": "/api/audit?user=user7&tool=tool3",
    "For a tool and an event that never met": "/api/audit?tool=tool3&event=failed",
    "Its failed notifications": "/api/notifications",
}


async def ask(server: Server, user: int, count: int) -> None:
    connection = Connection(Server(server.pid, server.url, f"{TOKEN}-{user}"))
    for number in range(count):
        body = {"message": f"Buy goods, amount {1000 + number}", "conversation_id": str(number)}
        reply = await connection.fetch("POST /chat", body)
        expect(reply["status"] == "pending", reply)


async def fill(server: Server, database: str) -> None:
    for user in range(REQUESTERS):
        await ask(server, user, WAITING // REQUESTERS + (user == 0))
    request = next(iter(cast(list[Json], await Connection(server).fetch("GET /api/inbox"))))["id"]
    await Connection(server).fetch(f"POST /api/inbox/{request}", {"decision": "approve"})
    call = request.rsplit("-", 1)[0]
    with sqlite3.connect(database) as connection:
        [each] = connection.execute("SELECT count(*) FROM journal WHERE call_id = ? AND audit <> ''", [call]).fetchone()
        connection.execute(COPY, {"call": call, "copies": ENTRIES // each + 1})
    expect(await Connection(server).fetch("GET /api/inbox/count") == {"count": WAITING}, "another count")


async def main() -> None:
    binary = options(__doc__).parse_args().binary
    tokens = ",".join([f"bench:{TOKEN}", *(f"user{user}:{TOKEN}-{user}" for user in range(REQUESTERS))])
    settings = {"tokens": tokens, "owners": "bench", "embeddings": "off"}
    with (
        tempfile.TemporaryDirectory() as data,
        askback(binary, "serve", tools=[TOOL], data_dir=data, **settings) as server,
    ):
        await fill(server, f"{data}/askback.db")
        day = time.strftime("%Y-%m-%d", time.gmtime(time.time() - 100 * 86_400))
        heading("What", "ms")
        for name, path in PAGES.items():
            times = []
            for _ in range(TRIES):
                start = time.perf_counter()
                await Connection(server).fetch(f"GET {path.format(day=day)}")
                times.append(time.perf_counter() - start)
            row(name, max(times) * 1000)


if __name__ == "__main__":
    asyncio.run(main())
