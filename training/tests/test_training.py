"""The network, its training and its figures, with a tiny encoder."""

from dataclasses import replace

import pytest
import torch
from reader import figures, training, weights
from reader.cases import Cue, Span
from reader.reading import Reading, read

LINES = (
    "order_cake | a {lemon|flavour} cake for {12|guests} please",
    "order_cake | {plum|flavour} one for {Bo Berg|customer} with {figs|toppings} and {rum|toppings}",
    "set_oven | set the {left|oven} oven to {180|celsius}",
    "set_oven | {top|oven} oven up {by 20|celsius+=20}",
    "set_oven?oven | no idea",
    "- | what a lovely day",
)


def shorten_rounds(monkeypatch, steps):
    monkeypatch.setattr(training, "STEPS_IN_ROUND", steps)
    monkeypatch.setattr(training, "CASES_IN_ROUND", steps * training.BATCH_SIZE)


def test_training_learns_its_cases_and_the_file_keeps_that(bakery, layouter, tiny_reader, tmp_path, monkeypatch):
    monkeypatch.setattr(training, "ENCODER_RATE", 3e-3)
    cases, trained, loaded = bakery(*LINES), tiny_reader(), tiny_reader()
    training.train(trained, layouter, cases, 750, tmp_path / "checkpoint.pt")
    weights.write(trained, loaded, tmp_path / "reader.gz")
    weights.apply(tmp_path / "reader.gz", loaded)
    readings = [read(loaded, layouter, case) for case in cases]
    assert [case.message for case, one in zip(cases, readings, strict=True) if not figures.is_right(case, one)] == []
    assert [one.cues for one in readings] == [set(), set(), set(), {Cue.CHANGE}, set(), set()]


def test_a_run_that_is_stopped_and_resumed_is_the_same_run(bakery, layouter, tiny_reader, tmp_path, monkeypatch):
    shorten_rounds(monkeypatch, 2)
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


def test_a_checkpoint_is_not_resumed_with_other_cases(bakery, layouter, tiny_reader, tmp_path, monkeypatch):
    shorten_rounds(monkeypatch, 1)
    training.train(tiny_reader(), layouter, bakery(*LINES), 1, tmp_path / "checkpoint.pt")
    mended = bakery(*LINES[:-1], "- | what a rainy day")
    with pytest.raises(training.OtherRunError, match="Use another folder"):
        training.train(tiny_reader(), layouter, mended, 1, tmp_path / "checkpoint.pt")


def test_neither_the_order_of_fields_nor_padding_changes_a_score(bakery, layouter, tiny_reader):
    short, long = bakery(LINES[2], LINES[1])
    reader = tiny_reader().eval()
    alone = reader([layouter.lay_out(short, short.tool)])
    reversed_tool = replace(short.tool, fields=short.tool.fields[::-1])
    padded = reader([layouter.lay_out(short, reversed_tool), layouter.lay_out(long, long.tool)])
    torch.testing.assert_close(padded.tool[:1], alone.tool)
    torch.testing.assert_close(padded.fields.not_stated[:2].flip(0), alone.fields.not_stated)


def test_a_message_that_is_not_read_to_its_end_has_no_chance(bakery, layouter, tiny_reader):
    [case] = bakery("set_oven?oven | " + "the left one " * 100)
    assert read(tiny_reader(), layouter, case).chance == 0


def test_right_runs_are_counted_down_to_the_first_wrong_one_too_many(bakery):
    [case] = bakery("set_oven | {left|oven} to {180|celsius}")
    right, wrong = {"oven": Span(0, 4), "celsius": Span(8, 11)}, {"oven": Span(0, 7), "celsius": Span(8, 11)}
    chances = [(0.9, right), (0.8, wrong), (0.7, right), (0.6, wrong)]
    results = [(case, Reading(case.tool, values, chance=chance)) for chance, values in chances]
    assert [figures.right_runs(results, most_wrong) for most_wrong in (0, 0.25)] == [0.25, 0.5]
