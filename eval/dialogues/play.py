#!/usr/bin/env python3
"""Plays the dialogues against an askback binary and a mock backend, and scores them."""

import argparse
import json
import os
import re
import secrets
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from typing import Any, ClassVar
from urllib.parse import parse_qsl, unquote, urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import model
from model import Dialogue, Tool, Values, folded
from user import Stop, User

PASS_PERCENT = 90
TOKEN = secrets.token_hex(16)


class Backend(BaseHTTPRequestHandler):
    """Tells the dialogue's user of each request, and replies as the dialogue says."""

    user: ClassVar[User]

    def serve(self) -> None:
        url = urlsplit(self.path)
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        for tool in self.user.dialogue.tools.values():
            if (in_path := tool.route(self.command, unquote(url.path))) is not None:
                return self.send_json(self.result(tool, in_path | dict(parse_qsl(url.query)) | body))
        self.user.wrong_actions.append(f"{self.command} {self.path}")
        return self.send_error(404)

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = serve

    def result(self, tool: Tool, sent: Values) -> Any:
        goal = self.user.receive(tool, sent)
        rows = self.user.dialogue.rows.get(tool.path, [])
        if tool.writes:
            record = sent | (goal.returns if goal and goal.returns else {})
            rows.append(record)
            return record
        if goal and goal.returns is not None:
            return goal.returns
        return [row for row in rows if all(folded(value) in folded(row.get(key, value)) for key, value in sent.items())]

    def send_json(self, value: Any) -> None:
        data = json.dumps(value).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, format: str, *args: Any) -> None:
        pass


@contextmanager
def serving(askback: str, toolset: Path, backend_url: str) -> Iterator[str]:
    """Runs askback with no language model and an empty data folder, and gives its URL."""
    env = {key: value for key, value in os.environ.items() if key == "ASKBACK_EMBEDDINGS" or "ASKBACK_" not in key}
    env |= {"BACKEND_URL": backend_url, "ASKBACK_TOKENS": f"player:{TOKEN}"}
    with tempfile.TemporaryDirectory() as folder, (Path(folder) / "log").open("w") as log:
        command = [askback, "serve", str(toolset), "--port", "0", "--data-dir", f"{folder}/data"]
        process = subprocess.Popen(command, env=env, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        try:
            deadline = time.monotonic() + 120
            while not (url := re.search(r"listening on (http\S+)\n", output := Path(log.name).read_text())):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise SystemExit(f"askback did not start:\n{output}")
                time.sleep(0.05)
            yield url[1]
        finally:
            process.terminate()
            process.wait()


def chat(url: str, conversation: str, message: str) -> Values:
    body = {"message": message, "conversation_id": conversation, "prefer": "chat", "timezone": "UTC"}
    request = Request(f"{url}/chat", json.dumps(body).encode(), {"Authorization": f"Bearer {TOKEN}"})
    try:
        with build_opener(ProxyHandler({})).open(request, timeout=60) as response:
            reply: Values = json.load(response)
    except OSError as error:
        raise Stop(f"dead end: {error}") from error
    return reply


def play(dialogue: Dialogue, url: str, verbose: bool) -> tuple[User, bool]:
    user = Backend.user = User(dialogue, partial(chat, url, dialogue.name))
    failure = ""
    try:
        user.play()
    except Stop as stop:
        failure = str(stop)
    if failure or verbose:
        print(f"== {dialogue.name}: {failure or 'right'}", *user.transcript, sep="\n")
        for goal in dialogue.goals:
            if not goal.done and not goal.abandoned:
                print(f"not done {goal.tool.name} {goal.values}")
        print()
    return user, not failure


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("askback", help="the binary")
    parser.add_argument("--only", metavar="NAME", help="one dialogue, or one toolset")
    parser.add_argument("--verbose", action="store_true", help="print every transcript")
    parser.add_argument("--folder", type=Path, default=Path(__file__).parent, help="where toolsets/ and scripts/ are")
    args = parser.parse_args()

    backend = HTTPServer(("127.0.0.1", 0), Backend)
    threading.Thread(target=backend.serve_forever, daemon=True).start()
    results: list[tuple[User, bool]] = []
    for script in sorted(args.folder.glob("scripts/*.yaml")):
        toolset = args.folder / "toolsets" / script.name
        if dialogues := [each for each in model.load(toolset, script) if args.only in (None, script.stem, each.name)]:
            with serving(args.askback, toolset, f"http://127.0.0.1:{backend.server_port}") as url:
                results += [play(dialogue, url, args.verbose) for dialogue in dialogues]
    if not results:
        parser.error("no such dialogue or toolset")

    right = [user for user, ended_well in results if ended_well]
    wrong = sum(bool(user.wrong_actions) for user, _ in results)
    restated = sum(any(goal.restated for goal in user.dialogue.goals) for user in right)
    smooth = sum(not user.stray_turns and not any(goal.extra_turns for goal in user.dialogue.goals) for user in right)
    print(f"right: {len(right)} of {len(results)}")
    print(f"  needed a restated request: {restated}")
    print(f"  needed no extra turn: {smooth}")
    print(f"dead end: {len(results) - len(right) - wrong}")
    print(f"wrong action: {wrong}")
    return 1 if wrong or len(right) * 100 < len(results) * PASS_PERCENT else 0


if __name__ == "__main__":
    sys.exit(main())
