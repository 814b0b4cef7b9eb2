"""The official Python client gets askback's questions answered."""

import anyio
import pytest
from mcp.types import ElicitResult

pytestmark = pytest.mark.anyio

# A quicker refusal means that nobody saw the form.
READING_SECONDS = 2.1


async def test_a_form_supplies_what_is_missing(connect, bookings):
    forms = []

    async def answer(_context, form):
        forms.append(form)
        return ElicitResult(action="accept", content={"seats": 6})

    async with connect(answer) as client:
        result = await client.call_tool("book_room", {"room": "Loft"})
    assert [form.requested_schema["required"] for form in forms] == [["seats"]]
    assert result.content[0].text == "Booked Loft for 6."
    assert len(bookings()) == 1


async def test_a_declined_form_saves_nothing(connect, bookings):
    async def answer(_context, _form):
        await anyio.sleep(READING_SECONDS)
        return ElicitResult(action="decline")

    async with connect(answer) as client:
        result = await client.call_tool("book_room", {"room": "Loft"})
    assert result.is_error
    assert bookings() == []


async def test_a_client_without_forms_finishes_through_a_follow_up(connect, bookings):
    async with connect() as client:
        asked = await client.call_tool("book_room", {"room": "Loft"})
        assert asked.content[0].text.startswith("Not done yet")
        assert bookings() == []
        reply = {"continuation": asked.structured_content["continuation"], "user_message": "6"}
        result = await client.call_tool("book_room", reply)
    assert result.structured_content["arguments"] == {"room": "Loft", "seats": 6}
    assert len(bookings()) == 1
