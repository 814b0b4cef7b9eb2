"""The network and its training, with a tiny encoder."""

import json
from dataclasses import replace

import pytest
import torch
from reader import askback, base_model, corpus, samples, training, weights
from reader.network import CUE_CLASSES, answers

LINES = (
    "order_cake | a {lemon|flavour} cake for {12|guests} please",
    "order_cake | {plum|flavour} one for {Bo Berg|customer} with {figs|toppings} and {rum|toppings}",
    "set_oven | set the {left|oven} oven to {180|celsius}",
    "set_oven | {top|oven} oven up {by 20|celsius+=20}",
    "set_oven?oven | no idea",
    "- | what a lovely day",
)


def reading(reader, layouter, case):
    """The tools that score above even, the likeliest answer for each field of the case's own, and its cues."""
    asked_for = [tool.name for tool in case.tools if reader([layouter.lay_out(case, tool)]).tool > 0]
    if case.tool is None:
        return asked_for
    layout = layouter.lay_out(case, case.tool)
    scores = reader([layout])
    first_span = 1 + scores.fields.options.shape[1]
    values = {}
    for field, answer in zip(case.tool.fields, answers(scores.fields, [layout]).argmax(1).tolist(), strict=True):
        if answer >= first_span:
            first, last = divmod(answer - first_span, len(layout.places))
            values[field.name] = case.message[layout.places[first].start : layout.places[last].end]
        elif answer > 0:
            values[field.name] = field.options[answer - 1]
    cues = [cue for cue, number in CUE_CLASSES.items() if number in scores.cues[0].argmax(1)]
    return [] if case.is_reply else asked_for, values, cues


def test_training_learns_its_cases_and_the_file_keeps_that(bakery, layouter, tiny_reader, tmp_path, monkeypatch):
    monkeypatch.setattr(training, "ENCODER_RATE", 3e-3)
    cases, trained, loaded = bakery(*LINES), tiny_reader(), tiny_reader()
    training.train(trained, layouter, cases, 800, tmp_path / "checkpoint.pt")
    weights.write(trained, loaded, tmp_path / "reader.gz")
    weights.apply(tmp_path / "reader.gz", loaded)
    assert [reading(loaded.eval(), layouter, case) for case in cases] == [
        (["order_cake"], {"flavour": "lemon", "guests": "12"}, []),
        (["order_cake"], {"flavour": "plum", "customer": "Bo Berg", "toppings": "figs and rum"}, []),
        (["set_oven"], {"oven": "left", "celsius": "180"}, []),
        (["set_oven"], {"oven": "top", "celsius": "by 20"}, ["by"]),
        ([], {}, []),
        [],
    ]


def test_a_run_that_is_stopped_and_resumed_is_the_same_run(bakery, layouter, tiny_reader, tmp_path, monkeypatch):
    monkeypatch.setattr(training, "CASES_IN_ROUND", 32)
    cases, whole, resumed = bakery(*LINES), tiny_reader(), tiny_reader()
    training.train(whole, layouter, cases, 15, tmp_path / "whole.pt")
    save = training.save

    def save_and_stop(*arguments):
        save(*arguments)
        raise KeyboardInterrupt

    with monkeypatch.context() as stopping, pytest.raises(KeyboardInterrupt):
        stopping.setattr(training, "save", save_and_stop)
        training.train(tiny_reader(), layouter, cases, 15, tmp_path / "stopped.pt")
    training.train(resumed, layouter, cases, 15, tmp_path / "stopped.pt")
    torch.testing.assert_close(resumed.state_dict(), whole.state_dict())


def test_neither_the_order_of_fields_nor_padding_changes_a_score(bakery, layouter, tiny_reader):
    short, long = bakery(LINES[2], LINES[1])
    reader = tiny_reader().eval()
    alone = reader([layouter.lay_out(short, short.tool)])
    reversed_tool = replace(short.tool, fields=short.tool.fields[::-1])
    padded = reader([layouter.lay_out(short, reversed_tool), layouter.lay_out(long, long.tool)])
    torch.testing.assert_close(padded.tool[:1], alone.tool)
    torch.testing.assert_close(padded.fields.not_stated[:2].flip(0), alone.fields.not_stated)


def test_the_samples_that_rust_is_held_to_have_the_scores_that_this_code_gives(layouter):
    folder = askback.REPOSITORY / "crates/askback-reader/trained"
    reader = base_model.untrained_reader(base_model.download())
    weights.apply(folder / "reader.safetensors.gz", reader)
    cases = {case.message: case for case in corpus.load().left_out}
    committed = [json.loads(line) for line in (folder / "samples.jsonl").open(encoding="utf-8")]
    # A case that has been edited since is passed over.
    compared = 0
    for one in committed:
        case = cases.get(one["message"])
        again = case and json.loads(json.dumps(samples.sample(reader, layouter, case, case.tool or case.tools[0])))
        if again and again["tool"] == one["tool"]:
            assert again["chances"] == pytest.approx(one["chances"], abs=0.003)
            compared += 1
    assert compared > len(committed) / 2
