"""Runs an example by its own start command, and talks to it on /chat."""

import os
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

import httpx2

ROOT = Path(__file__).resolve().parents[3]
TOKEN = "a-token-for-tests"
PATIENCE_SECONDS = 30


class Example:
    def __init__(self, http, backend):
        self.http, self.backend = http, backend

    def say(self, message, **more):
        return self.post(message=message, **more)

    def fill(self, form, **content):
        answer = {"id": form["elicitation_request"]["id"], "action": "accept", "content": content}
        return self.post(elicitation_response=answer)

    def post(self, **body):
        return self.http.post("/chat", json=body).raise_for_status().json()


@contextmanager
def started(name, data, **env):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    env |= {
        "PATH": os.environ["PATH"],
        "ASKBACK_BIN": os.environ.get("ASKBACK_BIN", str(ROOT / "target/debug/askback")),
        "ASKBACK_TOKENS": f"tester:{TOKEN}",
        "ASKBACK_EMBEDDINGS": os.environ.get("ASKBACK_TEST_EMBEDDINGS", "off"),
        "BACKEND_PORT": str(port),
    }
    command = [ROOT / "examples" / name / "start", "--port", "0", "--data-dir", data]
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as process:
        try:
            url = process.stdout.readline().split()[-1]
            headers = {"Authorization": f"Bearer {TOKEN}"}
            with httpx2.Client(base_url=url, headers=headers, trust_env=False, timeout=PATIENCE_SECONDS) as http:
                yield Example(http, f"http://127.0.0.1:{port}")
        finally:
            process.terminate()
