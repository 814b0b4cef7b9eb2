"""Links lead somewhere, toolsets load, and the manual names the commands and flags that the binary has."""

import json
import os
import re
import subprocess
from urllib.parse import unquote, urlsplit

import pytest
from pages import BINARY, PAGES, PATIENCE_SECONDS, ROOT, anchors, blocks, links, read

MANUAL = [page for page in PAGES if page.startswith("docs/")]
# Other programs' settings are YAML too.
OTHER_YAML = ("extensions:", "services:")
TOOLSETS = [
    pytest.param(block.text, id=f"{page}-{number}")
    for page in PAGES
    for number, block in enumerate(blocks(read(page)))
    if block.language == "yaml" and not block.text.startswith(OTHER_YAML) and " steps:" not in block.text
]

# What the examples' sources point at.
VENDOR = {"properties": {"name": {"type": "string"}, "address": {"properties": {"city": {"type": "string"}}}}}
API = {
    "openapi": "3.1.0",
    "paths": {
        "/vendors": {
            "post": {
                "operationId": "createVendor",
                "requestBody": {"content": {"application/json": {"schema": VENDOR}}},
            },
            "delete": {"operationId": "purgeVendors"},
        },
        "/vendors/{id}": {
            "patch": {
                "operationId": "updateVendor",
                "parameters": [{"name": "id", "in": "path"}],
                "requestBody": {"content": {"application/json": {"schema": {"properties": {"status": {}}}}}},
            }
        },
    },
}
FILESYSTEM_SERVER = ROOT / "tests/node/node_modules/.bin/mcp-server-filesystem"


def askback(*arguments, **options):
    return subprocess.run([BINARY, *arguments], capture_output=True, text=True, timeout=PATIENCE_SECONDS, **options)


def commands():
    listed = askback("--help").stdout.split("Commands:\n")[1].split("\n\n")[0]
    return set(re.findall(r"^  ([a-z-]+)", listed, re.MULTILINE)) - {"help"}


def flags(text):
    return set(re.findall(r"(?<![\w-])--[a-z][a-z-]*", text))


@pytest.mark.parametrize("page", PAGES)
def test_links_and_anchors_resolve(page):
    broken = []
    for link in links(read(page)):
        url = urlsplit(link)
        target = (ROOT / page).parent / unquote(url.path) if url.path else ROOT / page
        if not url.scheme and not (
            target.exists() and (not url.fragment or url.fragment in anchors(target.read_text()))
        ):
            broken.append(link)
    assert broken == []


def test_the_manual_stays_short():
    words = [word for page in ["README.md", *MANUAL] for word in read(page).split() if re.search(r"\w", word)]
    assert len(words) <= 25_000


def test_the_readme_lists_every_page():
    assert set(MANUAL) - set(links(read("README.md"))) == set()


@pytest.mark.parametrize("toolset", TOOLSETS)
def test_a_toolset_loads(toolset, tmp_path):
    (tmp_path / "tools.yaml").write_text(toolset.replace("/path/to", str(tmp_path)))
    (tmp_path / "api.yaml").write_text(json.dumps(API))
    (tmp_path / "shop.py").write_text(blocks(read("docs/python.md"))[0].text)
    # In place of a download, `npx -y PACKAGE FOLDER` starts the copy that the tests have.
    (tmp_path / "npx").write_text(f'#!/bin/sh\nexec "{FILESYSTEM_SERVER}" "$3"\n')
    (tmp_path / "npx").chmod(0o755)
    env = {name: "https://example.test" for name in re.findall(r"\$\{(\w+)\}", toolset)}
    env |= {"NOTES_FOLDER": str(tmp_path), "HOME": str(tmp_path), "PATH": f"{tmp_path}:{os.environ['PATH']}"}
    checked = askback("check", "tools.yaml", cwd=tmp_path, env=env)
    assert checked.returncode == 0, checked.stderr


def test_the_flows_pass_with_the_toolset_before_them(tmp_path):
    toolset, *flows = [block.text for block in blocks(read("docs/testing.md")) if block.language == "yaml"]
    (tmp_path / "tools.yaml").write_text(toolset)
    env = {"ASKBACK_EMBEDDINGS": os.environ.get("ASKBACK_TEST_EMBEDDINGS", "off")}
    assert flows
    for text in flows:
        (tmp_path / "flows.yaml").write_text(text)
        played = askback("test", "flows.yaml", "tools.yaml", cwd=tmp_path, env=env)
        assert played.returncode == 0, played.stdout + played.stderr


def test_the_table_of_commands_is_the_binary_s():
    table = read("docs/operating.md").split("## Commands")[1].split("\n\n")[1]
    assert set(re.findall(r"`askback ([a-z-]+)", table)) == commands()


def test_every_flag_is_in_the_manual():
    taken = set().union(*(flags(askback(command, "--help").stdout) for command in commands())) - {"--help"}
    assert taken - flags("\n".join(map(read, MANUAL))) == set()
