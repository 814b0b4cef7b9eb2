#!/usr/bin/env python3
"""Says each sentence of a file to an API that is imported unedited, and counts how often the right operation is taken.

A case is `{message, tools, values}`. `tools` are the operations that serve it. `values` is given only if the message
is a complete request, and holds its arguments. A request that then only wants a yes for a DELETE counts as run.
"""

import argparse
import json
import re
import statistics
import subprocess
import sys
import tempfile
import threading
import time
import urllib.request
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

Json = dict[str, Any]
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Backend(BaseHTTPRequestHandler):
    """Accepts everything, and notes the method of each request."""

    methods: list[str] = []  # noqa: RUF012

    def answer(self) -> None:
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.methods.append(self.command)
        self.send_response(200)
        self.send_header("Content-Length", "2")
        self.end_headers()
        self.wfile.write(b"[]" if self.command == "GET" else b"{}")

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = answer

    def log_message(self, *_: object) -> None:
        pass


def say(url: str, conversation: int, message: str, has_forms: bool = False) -> Json:
    body = {"message": message, "conversation_id": str(conversation)}
    forms: Json = {"client_capabilities": {"elicitation": {}}} if has_forms else {}
    with DIRECT.open(f"{url}/chat", json.dumps(body | forms).encode()) as response:
        reply: Json = json.load(response)
    return reply


def offered_in(reply: Json) -> list[str]:
    fields = reply.get("elicitation_request", {}).get("params", {}).get("requestedSchema", {}).get("properties", {})
    if list(fields) == ["tool"]:
        return [option["const"] for option in fields["tool"]["oneOf"]]
    return [reply["tool"]] if reply.get("tool") else []


def verdict(url: str, number: int, case: Json) -> tuple[list[str], str]:
    """What is to be counted of one case, and what happened."""
    Backend.methods.clear()
    reply = say(url, number, case["message"], has_forms=True)
    offered, marks = offered_in(reply), []
    has_written = any(method != "GET" for method in Backend.methods)
    if "approve" in reply["message"] and len(offered) == 1:
        reply = say(url, number, "yes")
    arguments = reply.get("arguments") if reply["status"] == "done" else None
    is_first = offered[0] in case["tools"] if offered else not case["tools"]
    is_right = is_first and arguments is not None and arguments == case.get("values")
    marks += ["first"] * is_first + ["offered"] * (is_first or bool(set(offered) & set(case["tools"])))
    marks += ["complete"] * ("values" in case) + ["ran rightly"] * is_right
    marks += ["wrong write"] * (has_written and not is_right)
    return marks, f"{reply['status']} {offered} {arguments or reply['message']!r}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("document", type=Path)
    parser.add_argument("cases", type=Path)
    parser.add_argument("--show", action="store_true", help="print each case that falls short")
    args = parser.parse_args()
    backend = ThreadingHTTPServer(("127.0.0.1", 0), Backend)
    threading.Thread(target=backend.serve_forever, daemon=True).start()
    source = {"openapi": str(args.document.resolve()), "base_url": f"http://127.0.0.1:{backend.server_port}"}
    cases = [json.loads(line) for line in args.cases.read_text().splitlines()]
    counts: Counter[str] = Counter()
    seconds = []
    with tempfile.TemporaryDirectory() as folder:
        headers = {"headers": {"Authorization": "Bearer none", "Api-Key": "none", "X-Developer-Key": "none"}}
        Path(folder, "tools.yaml").write_text(json.dumps({"sources": [source | headers]}))
        flags = ["--port", "0", "--no-auth", "--log-level", "error", "--data-dir", folder]
        with subprocess.Popen([args.binary, "serve", f"{folder}/tools.yaml", *flags], stdout=subprocess.PIPE) as server:
            try:
                assert server.stdout
                [url] = re.findall(r"http://[\d.:]+", server.stdout.readline().decode())
                for number, case in enumerate(cases):
                    started = time.monotonic()
                    marks, what = verdict(url, number, case)
                    seconds.append(time.monotonic() - started)
                    counts.update(marks)
                    if args.show and (
                        "first" not in marks
                        or ("complete" in marks) != ("ran rightly" in marks)
                        or "wrong write" in marks
                    ):
                        print(f"{marks} {case['message']}\n    {what:.260}")
            finally:
                server.terminate()
    first, offered = counts["first"] / len(cases), counts["offered"] / len(cases)
    print(
        f"{len(cases)} cases: first {first:.0%}, offered {offered:.0%}, ran rightly {counts['ran rightly']} of "
        f"{counts['complete']}, wrong writes {counts['wrong write']}; first message {seconds[0]:.2f} s, "
        f"median {statistics.median(seconds) * 1000:.0f} ms"
    )
    is_enough = first >= 0.6 and offered >= 0.8 and counts["ran rightly"] >= 0.4 * counts["complete"]
    return 0 if is_enough and not counts["wrong write"] else 1


if __name__ == "__main__":
    sys.exit(main())
