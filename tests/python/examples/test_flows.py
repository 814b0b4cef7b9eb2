"""The flows of the examples whose tools come from a source."""

import os
import subprocess
import sys

import httpx2
from starting import PATIENCE_SECONDS, ROOT, started

BINARY = os.environ.get("ASKBACK_BIN", str(ROOT / "target/debug/askback"))
FILESYSTEM_SERVER = ROOT / "tests/node/node_modules/.bin/mcp-server-filesystem"


def play(example, folder, **env):
    files = [ROOT / "examples" / example / name for name in ("flows.yaml", "tools.yaml")]
    env = {"PATH": os.environ["PATH"], "ASKBACK_EMBEDDINGS": os.environ.get("ASKBACK_TEST_EMBEDDINGS", "off")} | env
    command = [BINARY, "test", *files]
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, timeout=PATIENCE_SECONDS)


def test_every_example_with_a_toolset_has_flows():
    folders = [toolset.parent for toolset in ROOT.glob("examples/*/tools.yaml")]
    assert [folder.name for folder in folders if not (folder / "flows.yaml").exists()] == []


def test_the_fastapi_flows_pass_and_create_no_customer(tmp_path):
    with started("fastapi", tmp_path, EXAMPLE_PYTHON=sys.executable) as app:
        played = play("fastapi", tmp_path, CUSTOMERS_URL=app.backend)
        assert played.returncode == 0, played.stdout + played.stderr
        assert httpx2.get(f"{app.backend}/customers", trust_env=False).json() == []


def test_the_wrapped_server_s_flows_pass_and_write_no_note(tmp_path):
    # In place of a download, `npx --yes PACKAGE FOLDER` starts the copy that the tests have.
    (tmp_path / "npx").write_text(f'#!/bin/sh\nexec "{FILESYSTEM_SERVER}" "$3"\n')
    (tmp_path / "npx").chmod(0o755)
    played = play("wrapped-server", tmp_path, PATH=f"{tmp_path}:{os.environ['PATH']}")
    assert played.returncode == 0, played.stdout + played.stderr
    assert not (tmp_path / "todo.txt").exists()
