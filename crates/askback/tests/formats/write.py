"""Has a released askback write the stored data that later versions must be able to open.

    python3 write.py ASKBACK FOLDER POSTGRES_URL

Run it once for each new format, with the binary that releases it. FOLDER is named after the format, and has
`tools.yaml` and `ask.yaml`. POSTGRES_URL names an empty database, such as the one that `tests/postgres.sh` starts.
The same things are done on each database, which leaves these files in FOLDER:

    sqlite/data/         the data folder
    postgres/dump.sql    the output of pg_dump
    */heard.json         what the user was told, by name, and the times that a test must move to the present

The keys and tokens in them guard nothing else.
"""

import json
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import threading
import time
import urllib.request
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

Json = Any

PATIENCE_SECONDS = 30
POSTGRES_KEY = "a throwaway key for the stored test data"
POSTGRES_TOKEN = "owner-token"
SUPPLIERS = [{"id": 7, "name": "Acme Paints"}, {"id": 9, "name": "Acme Ropes"}, {"id": 12, "name": "Birch"}]
FAILING_INVOICE = 41
HANGING_INVOICE = 42
TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?Z")
WITH_FORMS = {"client_capabilities": {"elicitation": {}}}
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Mocks(ThreadingHTTPServer):
    """The proxy that answers for `shop.test`, and a scripted language model."""

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), MockHandler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.model_turns: list[Json] = []
        self.is_hanging = threading.Event()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def model_will_call(self, tool: str, arguments: Json) -> None:
        function = {"name": tool, "arguments": json.dumps(arguments)}
        self.model_turns.append({"tool_calls": [{"index": 0, "id": f"call_{tool}", "function": function}]})

    def model_will_say(self, text: str) -> None:
        self.model_turns.append({"content": text})


class MockHandler(BaseHTTPRequestHandler):
    server: Mocks

    def do_GET(self) -> None:
        self.reply(200, json.dumps(SUPPLIERS))

    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers.get("content-length", 0))) or "{}")
        if self.path.endswith("/chat/completions"):
            self.stream_model_turn()
        elif body.get("invoice") == FAILING_INVOICE:
            self.reply(500, "{}")
        elif body.get("invoice") == HANGING_INVOICE:
            self.server.is_hanging.set()
            time.sleep(PATIENCE_SECONDS)
        else:
            self.reply(201, '{"id": 1}')

    def stream_model_turn(self) -> None:
        turn = self.server.model_turns.pop(0)
        reason = "tool_calls" if "tool_calls" in turn else "stop"
        choices = [{"index": 0, "delta": turn}, {"index": 0, "delta": {}, "finish_reason": reason}]
        events = [json.dumps({"choices": [choice]}) for choice in choices] + ["[DONE]"]
        self.reply(200, "".join(f"data: {event}\n\n" for event in events), "text/event-stream")

    def reply(self, status: int, text: str, media_type: str = "application/json") -> None:
        self.send_response(status)
        self.send_header("content-type", media_type)
        self.send_header("content-length", str(len(text)))
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, format: str, *args: Any) -> None:
        pass


class User:
    """The owner's clients, for one running server."""

    def __init__(self, url: str, token: str) -> None:
        self.url = url
        self.token = token

    def request(self, path: str, body: Json = None, headers: dict[str, str] | None = None) -> Json:
        usual = {"authorization": f"Bearer {self.token}", "accept": "application/json, text/event-stream"}
        all_headers = usual | {"content-type": "application/json"} | (headers or {})
        data = None if body is None else json.dumps(body).encode()
        with DIRECT.open(urllib.request.Request(self.url + path, data, all_headers), timeout=PATIENCE_SECONDS) as reply:
            text = reply.read().decode()
        found = re.search(r"^(?:data: ?)?([{\[].*)$", text, re.MULTILINE)
        return json.loads(found[1]) if found else text

    def chat(self, conversation: str, body: Json, expected: str, headers: dict[str, str] | None = None) -> Json:
        reply = self.request("/chat", {"conversation_id": conversation} | body, headers)
        assert reply["status"] == expected, reply
        if "url" in reply:
            # The port is of no use to a later server.
            reply = json.loads(json.dumps(reply).replace(self.url, ""))
        return reply

    def say(self, conversation: str, message: str, expected: str) -> Json:
        return self.chat(conversation, {"message": message}, expected)

    def open_form(self, conversation: str, message: str) -> Json:
        return self.chat(conversation, {"message": message} | WITH_FORMS, "form")

    def fill(self, form: Json, content: Json, expected: str) -> Json:
        answer = {"id": form["question_id"], "action": "accept", "content": content}
        return self.chat(form["conversation_id"], {"elicitation_response": answer}, expected)

    def call_over_mcp(self, tool: str, arguments: Json) -> Json:
        """As a client with no forms, which is given follow-ups."""
        meta = {
            "io.modelcontextprotocol/protocolVersion": "2026-07-28",
            "io.modelcontextprotocol/clientInfo": {"name": "test-client", "version": "1"},
            "io.modelcontextprotocol/clientCapabilities": {},
        }
        params = {"name": tool, "arguments": arguments, "_meta": meta}
        headers = {"mcp-protocol-version": "2026-07-28", "mcp-method": "tools/call", "mcp-name": tool}
        response = self.request("/mcp", {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}, headers)
        assert response["result"]["structuredContent"]["status"] == "follow_up", response
        return response["result"]

    def converse_on_the_web(self, *messages: Json) -> Json:
        """Starts a conversation, and gives its id and its items."""
        conversation = self.request("/api/conversations", {})["id"]
        items = []
        for message in messages:
            self.request(f"/api/conversations/{conversation}/messages", message)
            items = self.items_at_rest(conversation)
        return {"id": conversation, "items": items}

    def items_at_rest(self, conversation: str) -> Json:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while (transcript := self.request(f"/api/conversations/{conversation}"))["working"]:
            assert time.monotonic() < deadline, transcript
            time.sleep(0.05)
        return transcript["items"]


class Installation:
    def __init__(self, askback: Path, toolsets: Path, data: Path, settings: dict[str, str]) -> None:
        self.askback = askback
        self.toolsets = toolsets
        self.data = data
        self.mocks = Mocks()
        self.environment = settings | {
            "HOME": str(data.parent),
            "ASKBACK_DATA_DIR": str(data),
            "ASKBACK_EMBEDDINGS": "off",
            "HTTP_PROXY": self.mocks.url,
            "NO_PROXY": "127.0.0.1",
            "TZ": "UTC",
        }

    def run(self, *arguments: str) -> str:
        return subprocess.check_output([self.askback, *arguments], env=self.environment, text=True).strip()

    @contextmanager
    def serving(self, settings: dict[str, str]) -> Iterator[User]:
        """The server ends by SIGKILL."""
        command = [str(self.askback), "serve", "tools.yaml", "ask.yaml", "--port", "0", "--log-level", "warn"]
        environment = self.environment | settings
        with subprocess.Popen(command, cwd=self.toolsets, env=environment, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                link = next(word for line in server.stdout for word in line.split() if word.startswith("http://"))
                has_tokens = "ASKBACK_TOKENS" in environment
                token = POSTGRES_TOKEN if has_tokens else (self.data / "token").read_text().strip()
                user = User(f"http://{urlsplit(link).netloc}", token)
                yield user
                # Reading the metrics saves the insights that are still in memory.
                user.request("/metrics")
            finally:
                server.kill()


def finish_calls(user: User) -> Json:
    page = user.say("report", "Send the report", "page")
    user.request(page["url"], {"action": "accept", "content": {"api_key": "remembered-key"}})
    user.say("vendor", "Add a vendor with email sales@paints.example", "follow_up")
    user.say("vendor", "Harbour Paints", "done")
    done_form = user.open_form("done", "Order chairs")
    declined_form = user.open_form("declined", "Order chairs")
    decline = {"elicitation_response": {"id": declined_form["question_id"], "action": "decline"}}
    return {
        "done_form": done_form,
        "done": user.fill(done_form, {"quantity": 3}, "done"),
        "declined_form": declined_form,
        "declined": user.chat("declined", decline, "declined"),
        "keyed": user.chat("keyed", {"message": "Pay invoice 40"}, "done", {"idempotency-key": "payment-40"}),
        "unknown": user.say("unknown", f"Pay invoice {FAILING_INVOICE}", "unknown"),
    }


def leave_questions_open(user: User) -> Json:
    form = user.open_form("rejected", "Order chairs")
    questions = [{"question": "How should the crate travel?", "options": ["By rail", "By sea"]}, {"question": "To?"}]
    batch = user.call_over_mcp("ask_user_questions", {"questions": questions})
    first_answer = {"continuation": batch["structuredContent"]["continuation"], "user_message": "By sea"}
    return {
        "missing": user.say("missing", "Order chairs with email desk@words.example", "follow_up"),
        "rejected": user.fill(form, {"quantity": 500, "email": "desk@form.example", "delivery": "express"}, "form"),
        "review": user.say("review", "Name a boat, maybe Puffin", "follow_up"),
        "record_approval": user.say("record_approval", "Write off a debt of 250", "follow_up"),
        "http_approval": user.say("http_approval", "Refund order 17", "follow_up"),
        "secret_page": user.say("secret_page", "Close account 88", "page"),
        "which_tool": user.say("which_tool", "Reserve for 6 people", "follow_up"),
        "which_row": user.say("which_row", "Create a contract with Acme, email desk@rows.example", "follow_up"),
        "batch": user.call_over_mcp("ask_user_questions", first_answer),
        "continuation": user.call_over_mcp("order_chairs", {"email": "desk@mcp.example"}),
    }


def converse_without_a_model(user: User) -> Json:
    return {
        "web_outcome": user.converse_on_the_web({"text": "Add a vendor"}, {"text": "Leith Glass"}),
        "web_form": user.converse_on_the_web({"text": "Order chairs with email desk@web.example"}),
        "web_words": user.converse_on_the_web(
            {"text": "Add a vendor with email sales@ropes.example", "prefer": "chat"}
        ),
    }


def converse_with_a_model(user: User, mocks: Mocks) -> Json:
    mocks.model_will_call("list_suppliers", {})
    mocks.model_will_say("There are three suppliers.")
    mocks.model_will_call("order_chairs", {"email": "desk@model.example"})
    messages = [{"text": "Who supplies us?"}, {"text": "Order chairs for desk@model.example"}]
    return {"web_model": user.converse_on_the_web(*messages)}


def leave_an_action_running(user: User, mocks: Mocks) -> Json:
    form = user.open_form("killed", "Pay an invoice")

    def answer() -> None:
        with suppress(OSError):
            user.fill(form, {"invoice": HANGING_INVOICE}, "no reply")

    threading.Thread(target=answer, daemon=True).start()
    assert mocks.is_hanging.wait(PATIENCE_SECONDS)
    return {"killed_form": form}


def use(installation: Installation) -> Json:
    """Does everything, and gives what the user was told."""
    mocks = installation.mocks
    with installation.serving({"ASKBACK_MODEL": "openai/small", "ASKBACK_MODEL_URL": mocks.url}) as user:
        heard = converse_with_a_model(user, mocks)
    with installation.serving({}) as user:
        heard |= finish_calls(user)
        heard |= leave_questions_open(user)
        heard |= converse_without_a_model(user)
        heard |= leave_an_action_running(user, mocks)
    heard["token"] = installation.run("token", "add", "second")
    heard["records"] = json.loads(installation.run("records", "add_vendor", "--format", "json"))
    heard["stats"] = json.loads(installation.run("stats", "--format", "json"))
    return heard


def save_heard(heard: Json, dump: str, folder: Path) -> None:
    heard["written_at"] = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    heard["times"] = sorted(set(TIME.findall(dump + json.dumps(heard))))
    lines = [f"{json.dumps(name)}: {json.dumps(value)}" for name, value in heard.items()]
    (folder / "heard.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


def write_data_folder(askback: Path, folder: Path, scratch: Path) -> None:
    data = scratch / "data"
    heard = use(Installation(askback, folder, data, {}))
    # Closing the last connection moves the write-ahead log, which is much larger, into the database.
    with closing(sqlite3.connect(data / "askback.db")) as database:
        dump = "\n".join(database.iterdump())
    shutil.copytree(data, folder / "sqlite" / "data")
    save_heard(heard, dump, folder / "sqlite")


def write_postgres_dump(askback: Path, folder: Path, scratch: Path, url: str) -> None:
    settings = {
        "ASKBACK_DATABASE_URL": url,
        "ASKBACK_SECRET_KEY": POSTGRES_KEY,
        "ASKBACK_TOKENS": f"owner:{POSTGRES_TOKEN}",
    }
    heard = use(Installation(askback, folder, scratch / "unused", settings))
    dump = subprocess.check_output(["pg_dump", "--inserts", "--no-owner", "--no-privileges", url], text=True)
    # Only psql knows its backslash commands. Without a schema's name, the dump loads into each test's own.
    dump = re.sub(r"^(\\(un)?restrict |SET |SELECT pg_catalog\.set_config|--).*\n", "", dump, flags=re.MULTILINE)
    dump = re.sub(r"\n{3,}", "\n\n", dump.replace(" public.", " ")).strip() + "\n"
    (folder / "postgres").mkdir()
    (folder / "postgres" / "dump.sql").write_text(dump)
    save_heard(heard, dump, folder / "postgres")


def main() -> None:
    askback, folder, url = Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve(), sys.argv[3]
    with tempfile.TemporaryDirectory() as scratch:
        write_data_folder(askback, folder, Path(scratch))
        write_postgres_dump(askback, folder, Path(scratch), url)


if __name__ == "__main__":
    main()
