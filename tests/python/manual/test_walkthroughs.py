"""The README, the tutorial and the HTTP API page work as printed."""

import json
import re
import time

import httpx2
import pytest
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client
from mcp.types import ElicitResult
from pages import PATIENCE_SECONDS, blocks, read
from reader import ASKBACK_PORT, Reader

TUTORIAL = "docs/tutorial.md"


@pytest.fixture
def reader(tmp_path):
    with Reader(tmp_path) as reader:
        yield reader


async def call_each_way(reader, page, tool, arguments, content):
    """Calls the tool by the page's stdio settings and by its URL. Gives what each asked for, and its result."""
    markdown = reader.local(read(page))
    [settings] = [json.loads(block.text) for block in blocks(markdown) if block.language == "json"]
    [server] = settings["mcpServers"].values()
    url = re.search(r"`(http://\S+/mcp)`", markdown)[1]
    token = (reader.home / re.search(r"~/(\S+/token)", markdown)[1]).read_text()
    heard = []

    async def answer(_context, form):
        heard.append(form.requested_schema["required"])
        return ElicitResult(action="accept", content=content)

    async with httpx2.AsyncClient(headers={"Authorization": f"Bearer {token.strip()}"}, trust_env=False) as http:
        for way in StdioServerParameters(**server, env=reader.env), streamable_http_client(url, http_client=http):
            async with Client(way, elicitation_callback=answer, read_timeout_seconds=PATIENCE_SECONDS) as client:
                heard.append((await client.call_tool(tool, arguments)).content[0].text)
    return heard


def start_as_in_readme(reader):
    [commands] = [block.text for block in blocks(read("README.md")) if "askback serve" in block.text]
    reader.start(commands, int(reader.ports[ASKBACK_PORT]))


def test_the_readme_s_message_keeps_the_day_and_asks_for_the_room(reader):
    start_as_in_readme(reader)
    body = json.dumps({"message": re.search(r'say "(.*?)"', read("README.md"))[1]})
    header = "Authorization: Bearer $(cat ~/.local/share/askback/token)"
    reply = json.loads(reader.run(reader.local(f"curl -s localhost:8001/chat -H \"{header}\" -d '{body}'")))
    assert (reply["status"], reply["tool"], reply["missing_fields"]) == ("follow_up", "book_room", ["room"])


@pytest.mark.anyio
async def test_the_readme_s_mcp_settings_reach_the_starter(reader):
    start_as_in_readme(reader)
    heard = await call_each_way(reader, "README.md", "book_room", {"day": "2030-03-01"}, {"room": "small"})
    assert heard == [["room"], "Booked the small room for 2030-03-01."] * 2


def test_the_http_api_page_prints_what_it_shows(reader):
    assert reader.follow("docs/http-api.md") >= 3


@pytest.mark.parametrize(
    ("guide", "outputs"), [("approvals", 1), ("rows", 2), ("python", 1), ("testing", 1), ("channels", 1)]
)
def test_a_guide_prints_what_it_shows(reader, guide, outputs):
    assert reader.follow(f"docs/{guide}.md") == outputs


def test_the_tutorial_prints_what_it_shows(reader):
    assert reader.follow(TUTORIAL) == 2


@pytest.mark.anyio
async def test_the_tutorial_s_tool_asks_an_mcp_client_for_the_floor(reader):
    reader.follow(TUTORIAL)
    heard = await call_each_way(reader, TUTORIAL, "report_fault", {"equipment": "dishwasher"}, {"floor": 1})
    filed = "Ticket {}: the dishwasher on floor 1."
    assert heard == [["floor"], filed.format(3), ["floor"], filed.format(4)]


def test_the_tutorial_s_last_edit_brings_an_approval_without_a_restart(reader):
    reader.follow(TUTORIAL)
    toolset = reader.folder / "tools.yaml"
    toolset.write_text(toolset.read_text().replace("type: http\n", "type: http\n" + blocks(read(TUTORIAL))[-1].text))
    deadline = time.monotonic() + PATIENCE_SECONDS
    while reader.run('say "Report a broken printer on floor 5"').startswith("Ticket"):
        assert time.monotonic() < deadline, "the edit never took effect"
        time.sleep(0.2)
    assert reader.run("say yes").endswith("the printer on floor 5.\n")
