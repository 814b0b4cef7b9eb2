"""Follows a page as its reader would, in an empty folder with an empty home.

A block marked `file=NAME` is saved. An `sh` block marked `listens=PORT` is left running. The other `sh` blocks share
their variables and functions, and each must print the `text` block after it, in which `...` stands for any word.
Only the ports are changed, to free ones.
"""

import os
import re
import signal
import socket
import subprocess
import time
from contextlib import ExitStack, suppress

import httpx2
from pages import BINARY, PATIENCE_SECONDS, blocks, read

ASKBACK_PORT, BACKEND_PORT = "8001", "3000"


class Reader(ExitStack):
    def __init__(self, home):
        super().__init__()
        self.home, self.folder = home, home / "work"
        self.folder.mkdir()
        (home / "bin").mkdir()
        (home / "bin/askback").symlink_to(BINARY)
        with socket.create_server(("127.0.0.1", 0)) as one, socket.create_server(("127.0.0.1", 0)) as other:
            self.ports = {ASKBACK_PORT: str(one.getsockname()[1]), BACKEND_PORT: str(other.getsockname()[1])}
        self.env = {
            "HOME": str(home),
            "PATH": f"{home / 'bin'}:{os.environ['PATH']}",
            "ASKBACK_PORT": self.ports[ASKBACK_PORT],
            "ASKBACK_EMBEDDINGS": os.environ.get("ASKBACK_TEST_EMBEDDINGS", "off"),
        }

    def local(self, text):
        text = re.sub(rf"\b({'|'.join(self.ports)})\b", lambda port: self.ports[port[0]], text)
        return text.replace("/path/to", str(self.folder))

    def follow(self, page):
        """Returns how many outputs were checked."""
        found = blocks(self.local(read(page)))
        checked = 0
        for block, after in zip(found, [*found[1:], None], strict=True):
            if "file" in block.marks:
                (self.folder / block.marks["file"]).write_text(block.text)
            elif "listens" in block.marks:
                self.start(block.text, int(block.marks["listens"]))
            elif block.language == "sh":
                assert after and after.language == "text", f"no output is shown for:\n{block.text}"
                printed = self.run(block.text)
                pattern = re.escape(after.text).replace(re.escape("..."), r"\w+")
                assert re.fullmatch(pattern, printed), f"{block.text}\nprinted:\n{printed}\nand not:\n{after.text}"
                checked += 1
        return checked

    def run(self, commands):
        script = f"touch ~/shell; . ~/shell; set -a\n{commands}\n{{ export -p; declare -f; }} > ~/shell"
        command = ["bash", "-euo", "pipefail", "-c", script]
        return subprocess.check_output(command, cwd=self.folder, env=self.env, text=True, timeout=PATIENCE_SECONDS)

    def start(self, commands, port):
        process = subprocess.Popen(["bash", "-ec", commands], cwd=self.folder, env=self.env, start_new_session=True)
        self.enter_context(process)
        self.callback(lambda: process.poll() is None and os.killpg(process.pid, signal.SIGKILL))
        deadline = time.monotonic() + PATIENCE_SECONDS
        while process.poll() is None and time.monotonic() < deadline:
            with suppress(httpx2.ConnectError):
                httpx2.get(f"http://127.0.0.1:{port}/healthz", trust_env=False, timeout=PATIENCE_SECONDS)
                return
            time.sleep(0.05)
        raise AssertionError(f"nothing listens after:\n{commands}")
