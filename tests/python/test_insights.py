"""The insights agree with a count that is kept here, from what the clients of a random mix of calls saw.

It runs on SQLite, or with two replicas on the PostgreSQL at ASKBACK_TEST_POSTGRES. ASKBACK_TEST_SEED makes another mix.
"""

import itertools
import json
import os
import random
import re
import subprocess
import threading
import uuid
from collections import Counter
from contextlib import ExitStack, asynccontextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import anyio
import httpx2
import pytest
from conftest import BINARY, MODES, PATIENCE_SECONDS, ROOT, TOKEN, listening
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from mcp.types import ElicitResult

pytestmark = pytest.mark.anyio

CALLS = 160
CALLS_AT_ONCE = 8
# A quicker refusal means that nobody saw the form.
READING_SECONDS = 2.1
TOOLS = {
    "book_room": ("Book a meeting room", ["seats", "hours"]),
    "book_desk": ("Book a desk", ["floor"]),
    "pay_invoice": ("Pay an invoice", ["invoice"]),
    "order_lunch": ("Order lunch", ["meals", "drinks"]),
}
# Its questions expire after a second, so nobody tries to answer them.
EXPIRING = "order_lunch"
NO_TOOL = "(no tool)"
ENDINGS = ["completed", "failed", "unknown", "declined", "cancelled", "abandoned", "open"]
# No two calls send the same values, so that none is taken for a repeat of another.
NUMBERS = itertools.count(100)


class Backend(BaseHTTPRequestHandler):
    """Pays, refuses or fails, by the invoice's number."""

    def do_POST(self):
        self.rfile.read(int(self.headers.get("content-length", 0)))
        self.send_response([200, 403, 500][int(self.path.split("/")[-1]) % 3])
        self.send_header("content-length", "0")
        self.end_headers()

    def log_message(self, *_):
        pass


class Person:
    """Makes one call, and adds what they see and do to `count`."""

    def __init__(self, seed, count):
        self.random, self.count = random.Random(seed), count
        self.tool = self.random.choice(list(TOOLS))
        self.approach = None
        self.is_choosing_tool = False

    def react(self, channel, fields, may_walk_away=True):
        """Decides what to do about a question: `answered`, `refused` or `walked away`."""
        self.approach = self.approach or {"words": "llm_followup", "form": "mcp_elicitation"}[channel]
        reaction = self.random.choices(["answered", "refused", "walked away"], [6, 2, int(may_walk_away)])[0]
        if self.tool == EXPIRING:
            reaction = "abandoned"
        self.count["channel", channel, "asked"] += 1
        if reaction != "walked away":
            self.count["channel", channel, reaction] += 1
        if reaction in ("refused", "abandoned"):
            self.count.update(("left at", self.tool, field) for field in fields)
        return reaction

    def end(self, status):
        """`status` is that of the last reply, which may be a question that was left unanswered."""
        unanswered = "abandoned" if self.tool == EXPIRING else "open"
        ending = {"done": "completed", "expired": "abandoned", "form": unanswered, "follow_up": unanswered}
        for group in (
            ("tool", NO_TOOL if self.is_choosing_tool else self.tool),
            ("approach", self.approach or "llm_only"),
        ):
            self.count[*group, "calls"] += 1
            self.count[*group, ending.get(status, status)] += 1

    def some_arguments(self):
        return {field: next(NUMBERS) for field in TOOLS[self.tool][1] if self.random.random() < 0.4}


def field_asked_in(message):
    return re.findall(r"Value of (\w+)\?", message)


async def through_chat(person, http, urls):
    always = {"conversation_id": uuid.uuid4().hex}
    if person.random.random() < 0.5:
        always["client_capabilities"] = {"elicitation": {}}

    async def send(**body):
        response = await http.post(f"{person.random.choice(urls)}/chat", json=always | body)
        return response.raise_for_status().json()

    is_vague = person.tool.startswith("book") and person.random.random() < 0.5
    reply = await send(message="Book" if is_vague else TOOLS[person.tool][0])
    while reply["status"] in ("form", "follow_up"):
        is_form = reply["status"] == "form"
        person.is_choosing_tool = reply["missing_fields"] == ["tool"]
        asked = reply["missing_fields"] if is_form else field_asked_in(reply["message"])
        reaction = person.react("form" if is_form else "words", [] if person.is_choosing_tool else asked)
        if reaction == "refused" and is_form:
            action = person.random.choice(["decline", "cancel"])
            reply = await send(elicitation_response={"id": reply["question_id"], "action": action})
        elif reaction == "refused":
            reply = await send(message="Never mind")
        elif reaction != "answered":
            break
        elif is_form:
            content = {field: person.tool if person.is_choosing_tool else next(NUMBERS) for field in asked}
            reply = await send(
                elicitation_response={"id": reply["question_id"], "action": "accept", "content": content}
            )
        else:
            reply = await send(message=person.tool.replace("_", " ") if person.is_choosing_tool else str(next(NUMBERS)))
    person.end(reply["status"])


@asynccontextmanager
async def mcp_client(person, http, urls, answer=None):
    transport = streamable_http_client(f"{person.random.choice(urls)}/mcp", http_client=http)
    mode = person.random.choice(list(MODES.values()))
    async with Client(
        transport, mode=mode, elicitation_callback=answer, read_timeout_seconds=PATIENCE_SECONDS
    ) as client:
        yield client


async def through_mcp_forms(person, http, urls):
    async def answer(_context, form):
        fields = form.requested_schema["required"]
        reaction = person.react("form", fields, may_walk_away=False)
        if reaction != "answered":
            await anyio.sleep(READING_SECONDS)
        if reaction == "refused":
            return ElicitResult(action="decline")
        return ElicitResult(action="accept", content={field: next(NUMBERS) for field in fields})

    async with mcp_client(person, http, urls, answer) as client:
        person.end((await client.call_tool(person.tool, person.some_arguments())).structured_content["status"])


async def through_mcp_follow_ups(person, http, urls):
    async with mcp_client(person, http, urls) as client:
        result = await client.call_tool(person.tool, person.some_arguments())
        while result.structured_content["status"] == "follow_up":
            reaction = person.react("words", field_asked_in(result.content[0].text))
            if reaction not in ("answered", "refused"):
                break
            words = str(next(NUMBERS)) if reaction == "answered" else "Never mind"
            continuation = result.structured_content["continuation"]
            result = await client.call_tool(person.tool, {"continuation": continuation, "user_message": words})
    person.end(result.structured_content["status"])


def counted_in(report):
    """A report's figures, under the keys that `Person` counts by."""
    count = Counter()
    for group, rows, figures in [
        ("tool", report["by_tool"], ["calls", *ENDINGS]),
        ("approach", report["approaches"], ["calls", *ENDINGS]),
        ("channel", report["preference"], ["asked", "answered", "refused", "abandoned"]),
    ]:
        count.update({(group, name, figure): row[figure] for name, row in rows.items() for figure in figures})
    count.update({("left at", field["tool"], field["field"]): field["abandoned"] for field in report["fields"]})
    return +count


@pytest.fixture
def environment(tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), Backend) as backend:
        threading.Thread(target=backend.serve_forever, daemon=True).start()
        env = {
            "ASKBACK_DATA_DIR": str(tmp_path),
            "ASKBACK_TOKENS": f"tester:{TOKEN}",
            "ASKBACK_EMBEDDINGS": "off",
            "ASKBACK_LOG_LEVEL": "error",
            "BACKEND_URL": f"http://127.0.0.1:{backend.server_port}",
        }
        if server := os.environ.get("ASKBACK_TEST_POSTGRES"):
            schema = f"test_{uuid.uuid4().hex}"
            subprocess.run(["psql", "--quiet", server, "--command", f"CREATE SCHEMA {schema}"], check=True)
            env |= {"ASKBACK_DATABASE_URL": f"{server}?options[search_path]={schema}", "ASKBACK_SECRET_KEY": schema * 2}
        yield env
        backend.shutdown()


@pytest.fixture
def urls(environment):
    arguments = ["serve", str(ROOT / "tests/python/mix.yaml"), "--rate-limit=0"]
    replicas = 2 if "ASKBACK_DATABASE_URL" in environment else 1
    with ExitStack() as stack:
        yield [stack.enter_context(listening(arguments, environment)) for _ in range(replicas)]


async def test_the_insights_agree_with_what_the_clients_saw(environment, urls):
    seed, count, turns = os.environ.get("ASKBACK_TEST_SEED", "1"), Counter(), anyio.Semaphore(CALLS_AT_ONCE)
    headers = {"Authorization": f"Bearer {TOKEN}"}
    async with httpx2.AsyncClient(headers=headers, trust_env=False, timeout=PATIENCE_SECONDS) as http:

        async def make_call(person):
            through = person.random.choice([through_chat, through_chat, through_mcp_forms, through_mcp_follow_ups])
            async with turns:
                await through(person, http, urls)

        async def reports():
            return [(await http.get(f"{url}/api/insights")).json() for url in urls]

        async with anyio.create_task_group() as calls:
            for number in range(CALLS):
                calls.start_soon(make_call, Person(f"{seed}-{number}", count))
        # The last questions have yet to expire.
        with anyio.move_on_after(PATIENCE_SECONDS):
            while any(counted_in(report) != count for report in await reports()):
                await anyio.sleep(0.2)
        printed = json.loads(subprocess.check_output([BINARY, "stats", "--format", "json"], env=environment))
        for report in [*await reports(), printed]:
            assert dict(counted_in(report)) == dict(count)
            assert report["calls"] == CALLS

    assert {figure for group, _, figure in count if group == "tool"} == {"calls", *ENDINGS}, "the mix is too narrow"
