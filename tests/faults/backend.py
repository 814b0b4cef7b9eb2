"""The backend of the fault run. It logs each effect, and ignores Idempotency-Key, so that it hides no repeat."""

import json
import random
import threading
import time
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Backend(ThreadingHTTPServer):
    request_queue_size = 256

    def __init__(self, seed):
        super().__init__(("127.0.0.1", 0), Handler)
        self.seed = seed
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.effects = defaultdict(list)
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def handle_error(self, request, client_address):
        """A replica that is killed drops its connections."""


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        dice = random.Random(f"{self.server.seed} {body}")
        status = dice.choices([201, 500, 403, 422], [92, 2, 2, 4])[0]
        if status in (201, 500):
            self.server.effects[body["reference"]].append(body["amount"])
        time.sleep(dice.random() / 10)
        reply = json.dumps({"errors": {"amount": ["Not that amount."]}} if status == 422 else {}).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(reply)))
        self.end_headers()
        self.wfile.write(reply)

    def log_message(self, *_):
        pass
