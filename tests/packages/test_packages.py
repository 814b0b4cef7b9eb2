"""The wheel and the npm package, installed in an empty folder with no Rust, run the demo and serve an MCP client."""

import platform
import shutil
import subprocess
import sys
from pathlib import Path

import httpx2
import pytest
from mcp import Client, StdioServerParameters
from mcp.types import ElicitResult

ROOT = Path(__file__).resolve().parents[2]
NPM_PLATFORM = f"{sys.platform}-{'x64' if platform.machine() == 'x86_64' else 'arm64'}"


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packages")
    subprocess.run(["maturin", "build", "--compatibility", "linux", "--out", folder], cwd=ROOT, check=True)
    subprocess.run([ROOT / "packaging/npm/pack", *folder.glob("*.whl"), NPM_PLATFORM, folder], check=True)
    return folder


@pytest.fixture(params=["wheel", "npm"])
def installed(request, packages, tmp_path):
    """The command, and an environment whose path has only Node."""
    (tmp_path / "bin").mkdir()
    for name in "node", "npm":
        (tmp_path / "bin" / name).symlink_to(shutil.which(name))
    env = {"PATH": str(tmp_path / "bin"), "HOME": str(tmp_path), "HF_HUB_OFFLINE": "1", "ASKBACK_TOKENS": "me:my-token"}
    if request.param == "wheel":
        subprocess.run([sys.executable, "-m", "venv", "venv"], cwd=tmp_path, env=env, check=True)
        command, binary = ["venv/bin/pip", "install", "--no-index", *packages.glob("*.whl")], "venv/bin/askback"
    else:
        command = ["npm", "install", "--prefix", ".", "--offline", "--no-audit", *packages.glob("*.tgz")]
        binary = "node_modules/.bin/askback"
    subprocess.run(command, cwd=tmp_path, env=env, check=True)
    return str(tmp_path / binary), env


def test_the_demo_serves_its_chat_and_stops_when_told(installed):
    binary, env = installed
    with subprocess.Popen([binary, "demo", "--port", "0"], env=env, stdout=subprocess.PIPE, text=True) as process:
        try:
            url = process.stdout.readline().split()[-1]
            with httpx2.Client(base_url=url, headers={"Authorization": "Bearer my-token"}, trust_env=False) as http:
                assert "/assets/chat.js" in http.get("/").text
                assert http.post("/chat", json={"message": "Create a vendor called Acme"}).json()["status"] == "done"
        finally:
            process.terminate()
    assert process.returncode == 0


@pytest.mark.anyio
async def test_an_mcp_client_is_asked_on_stdio(installed):
    async def answer(_context, _form):
        return ElicitResult(action="accept", content={"vendor_name": "Acme"})

    binary, env = installed
    server = StdioServerParameters(command=binary, args=["demo", "--stdio"], env=env)
    async with Client(server, elicitation_callback=answer, read_timeout_seconds=30) as client:
        assert "'Acme' created" in (await client.call_tool("create_vendor", {})).content[0].text
