"""The FastAPI example, of which askback has only the OpenAPI document."""

import sys

import httpx2
import pytest
from starting import started

REQUEST = "Create a customer named Harbour Paints in Leeds"


@pytest.fixture
def app(tmp_path):
    with started("fastapi", tmp_path, EXAMPLE_PYTHON=sys.executable) as example:
        yield example


def customers(app):
    return httpx2.get(f"{app.backend}/customers", trust_env=False).json()


def test_a_sentence_creates_a_nested_record(app):
    reply = app.say(REQUEST)
    # Without the embedding model, askback may show the values first. It must not ask for any.
    if "Is that right?" in reply["message"]:
        reply = app.say("yes")
    assert reply["status"] == "done", reply["message"]
    address = {"street": None, "city": "Leeds", "postcode": None}
    assert customers(app) == [{"id": 1, "name": "Harbour Paints", "address": address}]


def test_a_delete_waits_for_approval(app):
    customer = {"name": "Harbour Paints", "address": {"city": "Leeds"}}
    httpx2.post(f"{app.backend}/customers", json=customer, trust_env=False)
    assert "Do you approve?" in app.say("Delete customer 1")["message"]
    assert len(customers(app)) == 1
    assert app.say("yes")["status"] == "done"
    assert customers(app) == []


def test_a_nested_field_error_comes_back_as_a_question(app):
    form = app.say("Create a customer", client_capabilities={"elicitation": {}})
    again = app.fill(form, **{"name": "Harbour Paints", "address.city": "Lyon", "address.postcode": "99001"})
    assert again["missing_fields"] == ["address.postcode"]
    assert "We don't deliver to postcodes that start with 99." in again["message"]
    app.fill(again, **{"address.postcode": "69001"})
    assert customers(app)[0]["address"] == {"street": None, "city": "Lyon", "postcode": "69001"}
