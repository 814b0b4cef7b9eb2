"""What an operator meets: a full disk, a wrong key, a restore, and sessions of MCP 2025 through the proxy."""

import asyncio
import os
import subprocess
import time

import httpx2
import pytest
from backend import Backend
from channels import Again, Chat, RoundTrip, persist
from cluster import USERS, Cluster
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from mcp.types import ElicitResult


@pytest.fixture
def backend():
    return Backend(seed=1)


@pytest.fixture
def cluster(backend):
    with Cluster("postgres", backend.url) as cluster:
        yield cluster.start()


def test_a_replica_with_another_key_does_not_start(cluster):
    ran = cluster.askback("demo", "--port", "0", ASKBACK_SECRET_KEY="a key that no other replica has ever had")
    assert ran.returncode == 1
    assert "not the key of this database's other replicas" in ran.stderr


def test_a_dump_restores_and_no_earlier_answer_acts_again(cluster):
    kept, stored = (Chat(cluster.port, USERS[0], "note", reference) for reference in ("kept", "stored"))
    carried = RoundTrip(cluster.port, USERS[0], "note", "carried")
    kept.answer(persist(kept.ask), 1)
    questions = stored.ask(), carried.ask()
    shell = {"shell": True, "check": True, "cwd": cluster.folder, "env": os.environ | cluster.env}
    subprocess.run('pg_dump --format custom --file askback.dump "$ASKBACK_DATABASE_URL"', **shell)
    assert stored.answer(questions[0], 2)["status"] == carried.answer(questions[1], 3)["status"] == "done"

    subprocess.run('pg_restore --clean --single-transaction --dbname "$ASKBACK_DATABASE_URL" askback.dump', **shell)
    assert cluster.askback("after-restore").returncode == 0
    for index in range(3):
        cluster.replace(index)
    assert persist(stored.answer, questions[0], 2)["status"] == "unknown"
    assert persist(carried.answer, questions[1], 3)["status"] == "unknown"
    assert cluster.records() == [{"reference": "kept", "amount": 1}]


def test_sessions_of_2025_keep_to_their_replica(cluster):
    async def fill(context, params):
        return ElicitResult(action="accept", content={"amount": 5})

    async def call(user):
        async with httpx2.AsyncClient(headers={"Authorization": f"Bearer {user}-token"}) as http:
            transport = streamable_http_client(f"http://127.0.0.1:{cluster.port}/mcp", http_client=http)
            async with Client(transport, mode="legacy", elicitation_callback=fill) as client:
                return (await client.call_tool("note", {"reference": user})).structured_content["status"]

    assert [asyncio.run(call(user)) for user in USERS] == ["done"] * len(USERS)


def can_mount():
    return subprocess.run(["unshare", "--map-root-user", "--mount", "true"], capture_output=True).returncode == 0


@pytest.mark.skipif(not can_mount(), reason="needs a mount namespace, for a small disk of its own")
def test_a_full_disk_is_named_and_nothing_runs_unrecorded(backend):
    with Cluster("sqlite", backend.url, disk="4m") as cluster:
        cluster.start()
        calls = [Chat(cluster.port, USERS[0], tool, tool) for tool in ("pay", "note")]
        calls.append(RoundTrip(cluster.port, USERS[0], "pay", "carried"))
        questions = [persist(call.ask) for call in calls]
        time.sleep(0.5)
        cluster.inside("sh", "-c", 'cat /dev/zero > "$ASKBACK_DATA_DIR/filler" || true')
        for call, question in zip(calls, questions, strict=True):
            with pytest.raises((Again, AssertionError), match="disk is full, so this request changed nothing"):
                call.answer(question, 7)
        assert not backend.effects

        cluster.inside("sh", "-c", 'rm "$ASKBACK_DATA_DIR/filler"')
        outcomes = [call.answer(question, 7)["status"] for call, question in zip(calls, questions, strict=True)]
        assert outcomes == ["done"] * 3
        assert backend.effects == {"pay": [7], "carried": [7]}
        assert cluster.records() == [{"reference": "note", "amount": 7}]


def test_a_frozen_database_gives_503_a_replica_still_stops_and_the_others_recover(cluster):
    def say(port):
        headers = {"Authorization": f"Bearer {USERS[0]}-token"}
        return httpx2.post(f"http://127.0.0.1:{port}/chat", json={"message": "help"}, headers=headers, timeout=60)

    assert [say(port).status_code for port in cluster.ports] == [200] * 3
    cluster.postgres("freeze")
    try:
        cluster.replicas[1].terminate()
        assert say(cluster.ports[0]).status_code == 503
        assert cluster.replicas[1].wait(timeout=60) == 0
    finally:
        cluster.postgres("thaw")
    assert say(cluster.ports[0]).status_code == 200
