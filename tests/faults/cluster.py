"""Three replicas behind nginx, on PostgreSQL or on one SQLite file, and the means to break them."""

import contextlib
import json
import os
import shutil
import socket
import subprocess
import tempfile
import time
import urllib.request
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
BINARY = os.environ.get("ASKBACK_BIN", str(ROOT / "target/debug/askback"))
USERS = [f"user{number}" for number in range(12)]
APPROVERS = ["approver0", "approver1"]
NGINX = """daemon off; master_process off; pid nginx.pid; error_log nginx.log;
events {{ worker_connections 4096; }}
http {{
    access_log off;
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp;
    uwsgi_temp_path temp; scgi_temp_path temp;
    {site}
}}"""


def free_ports(count):
    """Below the range of outgoing ports, so that nothing takes a replica's port while it is down."""
    ports = []
    for port in range(20000 + os.getpid() % 10000, 32000):
        with contextlib.suppress(OSError), socket.create_server(("127.0.0.1", port)):
            ports.append(port)
        if len(ports) == count:
            return ports
    raise OSError("no free ports")


def wait_until_ready(port):
    for _ in range(1200):
        with contextlib.suppress(OSError):
            return urllib.request.urlopen(f"http://127.0.0.1:{port}/readyz", timeout=15).close()
        time.sleep(0.05)
    raise TimeoutError(f"nothing is ready on port {port}")


class Cluster(contextlib.ExitStack):
    def __init__(self, database, backend_url, disk=None):
        """`disk` is the size of a file system of its own for the data folder."""
        super().__init__()
        self.database, self.backend_url, self.disk = database, backend_url, disk
        self.entry = []

    def start(self):
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        self.port, *self.ports = free_ports(4)
        self.env = {
            "PATH": os.environ["PATH"],
            "BACKEND_URL": self.backend_url,
            "ASKBACK_DATA_DIR": str(self.folder / "data"),
            "ASKBACK_EMBEDDINGS": "off",
            "ASKBACK_LOG_LEVEL": "warn",
            "ASKBACK_SECRET_KEY": "one key for all the replicas of this run",
            "ASKBACK_TOKENS": ",".join(f"{user}:{user}-token" for user in USERS + APPROVERS),
        }
        if self.disk:
            self.mount()
        if self.database == "postgres":
            self.postgres_folder = self.enter_context(tempfile.TemporaryDirectory())
            self.env["ASKBACK_DATABASE_URL"] = self.postgres("start")
            self.callback(self.postgres, "stop")
        # All at once, on an empty database.
        self.replicas = [self.start_replica(index) for index in range(3)]
        self.callback(lambda: [self.kill(index) for index in range(3)])
        site = (ROOT / "examples/replicas/nginx.conf").read_text()
        for number, port in enumerate([self.port, *self.ports]):
            site = site.replace(f":800{number}", f":{port}")
        (self.folder / "nginx.conf").write_text(NGINX.format(site=site))
        nginx = shutil.which("nginx") or "/usr/sbin/nginx"
        proxy = self.enter_context(subprocess.Popen([nginx, "-p", self.folder, "-e", "nginx.log", "-c", "nginx.conf"]))
        self.callback(proxy.terminate)
        for port in [*self.ports, self.port]:
            wait_until_ready(port)
        return self

    def mount(self):
        """Only the processes that start with `entry` see it, and it ends with them."""
        script = f"mkdir data && mount -t tmpfs -o size={self.disk} none data && echo && exec cat"
        command = ["unshare", "--map-root-user", "--mount", "sh", "-c", script]
        holder = subprocess.Popen(command, cwd=self.folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self.enter_context(holder).stdout.readline()
        self.entry = ["nsenter", "--target", str(holder.pid), "--user", "--mount", "--preserve-credentials"]

    def inside(self, *command, **env):
        return subprocess.run([*self.entry, *command], env=self.env | env, capture_output=True, text=True, timeout=60)

    def postgres(self, verb):
        command = [ROOT / "tests/postgres.sh", verb, self.postgres_folder]
        return subprocess.check_output(command, text=True).strip()

    def start_replica(self, index):
        command = [*self.entry, BINARY, "serve", HERE / "tools.yaml", "--port", str(self.ports[index])]
        with open(self.folder / "replicas.log", "a") as log:
            return subprocess.Popen(command, env=self.env, stdout=subprocess.DEVNULL, stderr=log)

    def kill(self, index):
        self.replicas[index].kill()
        self.replicas[index].wait()

    def replace(self, index):
        assert self.replicas[index].poll() is None, (self.folder / "replicas.log").read_text()[-2000:]
        self.kill(index)
        self.replicas[index] = self.start_replica(index)
        wait_until_ready(self.ports[index])

    def askback(self, *arguments, **env):
        return self.inside(BINARY, *arguments, **env)

    def audit(self):
        return json.loads(self.askback("audit", "--format", "json").stdout)

    def records(self):
        records = json.loads(self.askback("records", "note", "--format", "json").stdout)
        return [{name: record[name] for name in ("reference", "amount")} for record in records]
