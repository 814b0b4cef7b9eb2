"""From a sentence to a row in the Laravel example's database."""

import sqlite3
from contextlib import closing

import pytest
from starting import started


@pytest.fixture
def app(tmp_path):
    with started("laravel", tmp_path, EXAMPLE_DATA=str(tmp_path)) as example:
        yield example


@pytest.fixture
def rows(tmp_path):
    def read():
        with closing(sqlite3.connect(tmp_path / "vendors.sqlite")) as database:
            return database.execute("select name, email, created_by from vendors order by id").fetchall()

    return read


def test_a_whole_request_needs_no_question(app, rows):
    reply = app.say("Add a vendor named 'Harbour Paints'")
    assert reply["message"] == "Vendor 'Harbour Paints' created successfully!"
    assert rows() == [("Harbour Paints", None, "tester")]
    assert app.say("List all vendors")["message"] == "Harbour Paints"


def test_a_client_with_forms_is_sent_one(app, rows):
    form = app.say("Register a new vendor", client_capabilities={"elicitation": {}})
    assert (form["status"], rows()) == ("form", [])
    reply = app.fill(form, vendor_name="Mill Lane Timber", email="yard@timber.example")
    assert reply["extraction_method"] == "hybrid_elicitation"
    assert rows() == [("Mill Lane Timber", "yard@timber.example", "tester")]


def test_a_client_without_forms_is_asked_in_words(app, rows):
    assert app.say("Register a new vendor")["follow_up_prompt"] == "What is the vendor's name?"
    app.say("Its name is 'Mill Lane Timber'")
    assert rows() == [("Mill Lane Timber", None, "tester")]


def test_a_taken_email_comes_back_as_a_question(app, rows):
    app.say("Add a vendor named 'Harbour Paints' with email sales@paints.example")
    question = app.say("Add a vendor named 'Harbour Inks' with email sales@paints.example")
    assert question["missing_fields"] == ["email"]
    assert "The email has already been taken." in question["message"]
    app.say("inks@paints.example")
    assert rows()[1:] == [("Harbour Inks", "inks@paints.example", "tester")]


def test_an_error_about_a_renamed_value_asks_for_its_parameter(app, rows):
    form = app.say("Register a new vendor", client_capabilities={"elicitation": {}})
    again = app.fill(form, vendor_name="x" * 121, email="yard@timber.example")
    assert again["missing_fields"] == ["vendor_name"]
    app.fill(again, vendor_name="Mill Lane Timber")
    assert rows() == [("Mill Lane Timber", "yard@timber.example", "tester")]
