"""`askback wrap` in front of a server on the official Python SDK."""

import sys
from pathlib import Path

import pytest
from conftest import BINARY, PATIENCE_SECONDS
from mcp import Client, StdioServerParameters
from mcp.types import ElicitResult

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize("tool", ["book", "book_in_the_older_way"])
async def test_a_form_with_a_field_that_may_be_null_is_relayed(tmp_path, tool):
    forms = []

    async def answer(_context, form):
        forms.append(form.requested_schema)
        return ElicitResult(action="accept", content={"name": "Sales", "note": "by the window"})

    server = [sys.executable, str(Path(__file__).with_name("optional_field_server.py"))]
    arguments = ["wrap", "--data-dir", str(tmp_path), "--embeddings", "off", "--", *server]
    wrapped = StdioServerParameters(command=BINARY, args=arguments)
    async with Client(wrapped, elicitation_callback=answer, read_timeout_seconds=PATIENCE_SECONDS) as client:
        if tool == "book_in_the_older_way":
            assert "an older version next time" in (await client.call_tool(tool, {})).content[0].text
        result = await client.call_tool(tool, {})
    assert [form["properties"]["note"]["type"] for form in forms] == ["string"], result
    assert result.content[0].text == "Booked for {'name': 'Sales', 'note': 'by the window'}"
