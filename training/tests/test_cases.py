"""Reading and varying the cases."""

import json
from random import Random

import pytest
from reader import corpus, json_cases, marked
from reader.cases import Cue, Span
from reader.examples import Examples


def words(case, spans):
    return [case.message[span.start : span.end] for span in spans]


def test_a_mark_gives_a_value_and_its_words(bakery):
    [case] = bakery("order_cake | {Lemon|flavour} for {a dozen|guests=12}, with {figs|toppings} and {rum|toppings}")
    assert case.message == "Lemon for a dozen, with figs and rum"
    assert {name: (label.values, words(case, label.spans)) for name, label in case.labels.items()} == {
        "flavour": (("lemon",), ["Lemon"]),
        "guests": (("12",), ["a dozen"]),
        "toppings": (("figs", "rum"), ["figs", "rum"]),
    }


def test_a_change_and_a_pointer_are_cues_of_their_fields(bakery):
    [case] = bakery("set_oven | turn {it|oven^} up {by 20|celsius+=20} {if the dough is ready|!if}")
    assert [cue for cue, _ in case.cues] == [Cue.POINTER, Cue.CHANGE, Cue.CONDITION]
    assert (case.labels["oven"].cue, case.labels["celsius"].cue) == (Cue.POINTER, Cue.CHANGE)


def test_a_reply_has_what_was_asked_and_what_was_known(bakery):
    flagged, review = bakery("set_oven?celsius <oven=left; celsius=18> | {180|celsius}", "set_oven? <oven=left> | yes")
    assert (flagged.asked, flagged.known) == (("celsius",), {"oven": "left", "celsius": "18"})
    assert (review.is_reply, review.asked, review.tools) == (True, (), (review.tool,))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("bake | bread", "no tool 'bake'"),
        ("order_cake | {lime|flavour}", "not an option"),
        ("order_cake | {8|seats}", "no field 'seats'"),
        ("order_cake | {some|guests}", "some"),
        ("order_cake | {8|guests} or {9|guests}", "marked twice"),
        ("order_cake | {for {8|guests}|!if}", "inside another"),
        ("order_cake | {maybe|!perhaps}", "perhaps"),
    ],
)
def test_a_faulty_line_is_named_with_its_cause(bakery, line, cause):
    with pytest.raises(marked.FaultyFileError, match=f"bakery.txt:5: .*{cause}"):
        bakery(line)


def test_a_file_saved_on_windows_reads_the_same(bakery, tmp_path):
    clean = bakery("order_cake | {plum|flavour} for {Zoë|customer}")
    path = tmp_path / "bakery.txt"
    path.write_text(path.read_text(encoding="utf-8"), encoding="utf-8-sig", newline="\r\n")
    assert marked.read(path) == clean


def test_a_value_in_json_gets_its_words_only_where_they_are_plain():
    properties = {name: {"type": "integer"} for name in ("floor", "seats", "minutes")}
    case = {
        "id": "one",
        "message": "12 seats on floor 2, for an hour",
        "tools": [{"name": "book", "parameters": {"properties": properties}}],
        "tool": "book",
        "values": {"floor": [2], "seats": [12], "minutes": [60]},
    }
    labels = json_cases.parse_case(case, "rooms").labels
    assert [labels[name].spans for name in properties] == [(Span(18, 19),), (Span(0, 2),), ()]


def test_a_marked_case_is_given_to_askback_with_its_types_and_without_a_change_as_a_value(bakery):
    [case] = bakery("set_oven | turn the {top|oven} oven up {by 20|celsius+=20}")
    given = json_cases.as_json(case)
    assert (given["values"], given["must_ask"]) == ({"oven": ["top"]}, True)
    assert tuple(map(json_cases.parse_tool, given["tools"])) == case.tools


def test_no_domain_that_is_measured_is_trained_on():
    cases = corpus.load()
    held_out = {json.loads(line)["domain"] for line in (corpus.FOLDER / "held-out.jsonl").open(encoding="utf-8")}
    measured = held_out | {case.domain for case in cases.left_out}
    assert cases.left_out
    assert not measured & {case.domain for case in cases.training}


def test_varying_a_case_keeps_each_span_on_its_words(bakery):
    names = ["Ito", "Bo Berg", "Acme & Sons", "Noor", "Li", "Quay Café", "Adeyemi", "Paz"]
    cases = bakery(*(f"order_cake | {{{name}|customer}} wants {{plum|flavour}} {{if fresh|!if}}" for name in names))
    examples, random = Examples(cases), Random(1)
    varied = [one.case for case in cases * 50 for one in examples.draw(case, random)]
    assert len({case.message for case in varied}) > 5 * len(cases)
    for case in varied:
        for label in case.labels.values():
            assert words(case, label.spans)[0].lower() == label.values[0].lower()
        assert words(case, [case.cues[0][1]])[0].lower() == "if fresh"
