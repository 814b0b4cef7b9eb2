"""A client of `/chat`, and varied things to say to the demo's tools."""

import random

from servers import Json, expect
from wire import Connection

PLACES = ["Alder", "Birch", "Copper", "Dune", "Ember", "Falcon", "Granite", "Harbour", "Indigo", "Juniper"]
PLACES += ["Kestrel", "Lantern", "Meadow", "Nimbus", "Orchard", "Pebble", "Quartz", "Raven", "Summit", "Timber"]
ENDINGS = ["", "field", "gate", "wood", "stone", "brook", "ridge", "vale", "ford", "crest"]
ENDINGS += ["haven", "moor", "port", "wick", "bury", "dale", "holm", "mere", "shaw", "worth"]
TRADES = ["Paints", "Freight", "Textiles", "Foods", "Optics", "Metals", "Plastics", "Printing", "Motors", "Glass"]
TRADES += ["Ceramics", "Logistics", "Bakery", "Farms", "Tools", "Marine", "Energy", "Media", "Labs", "Roofing"]
TRADES += ["Dairy", "Cables", "Paper", "Lighting", "Furniture"]
MONTHS = ["January", "March", "April", "June", "August", "October"]


def company(number: int) -> str:
    """One of 10,000 different names."""
    rest, place = divmod(number * 7919 % 10_000, len(PLACES))
    trade, ending = divmod(rest, len(ENDINGS))
    return f"{PLACES[place]}{ENDINGS[ending]} {TRADES[trade]}"


def request(number: int) -> tuple[str, str]:
    """A whole request about `company(number)`, and the tool that it means."""
    pick, name = random.Random(number), company(number)
    amount, day = pick.randrange(500, 90_000), f"{pick.randrange(1, 29)} {pick.choice(MONTHS)} 2031"
    sentences = [
        ("create_vendor", f"Create a vendor called {name}"),
        ("create_vendor", f"Please add {name} as a supplier, their email is sales{number}@example.com"),
        ("create_vendor", f"Register a new vendor named {name}, based in {pick.choice(['Leeds', 'Oslo', 'Porto'])}"),
        ("create_contract", f"Create a contract with {name} for {amount} EUR starting {day}"),
        ("create_contract", f"I need a contract with {name}, worth ${amount:,}, that starts on {day}"),
    ]
    return pick.choice(sentences)


def bare_request(number: int) -> str:
    """A request for a vendor that leaves out its name."""
    pick = random.Random(number)
    opening, verb = pick.choice(["", "Please ", "Can you ", "I want to "]), pick.choice(["create", "add", "register"])
    return f"{opening}{verb} a {pick.choice(['', 'new '])}{pick.choice(['vendor', 'supplier'])}".capitalize()


async def say(connection: Connection, conversation: object, message: str, forms: bool = False) -> Json:
    body: Json = {"conversation_id": str(conversation), "message": message}
    return await connection.fetch("POST /chat", body | ({"client_capabilities": {"elicitation": {}}} if forms else {}))


async def fill_in(connection: Connection, question: str, content: Json) -> None:
    """Answers a form, after which the tool must run with just these values."""
    body = {"elicitation_response": {"id": question, "action": "accept", "content": content}}
    reply = await connection.fetch("POST /chat", body)
    expect(reply["status"] == "done" and reply["arguments"] == content, reply)


async def open_question(connection: Connection, number: int) -> str:
    """Leaves the demo's form for a vendor open, in a conversation of its own, and gives its id."""
    reply = await say(connection, number, "Create a vendor", forms=True)
    expect(reply["status"] == "form" and reply["missing_fields"] == ["vendor_name"], reply)
    return str(reply["question_id"])


async def finish(connection: Connection, question: str, number: int) -> None:
    await fill_in(connection, question, {"vendor_name": company(number)})
