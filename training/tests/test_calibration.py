"""Fitting the calibrator, and the figures."""

from random import Random

from reader import askback, calibration, figures

TOOLS = [{"name": "order_cake", "parameters": {"required": ["flavour"]}}]


def outcome(share, is_right, is_doubted=False, must_ask=False):
    """One flavour was read, and the reader's share in it says how likely it is to be right."""
    case = {"tools": TOOLS, "tool": "order_cake", "asked": [], "values": {"flavour": ["plum"]}, "must_ask": must_ask}
    signs = {"is_doubted": is_doubted, "numbers": {"share": share}}
    result = {
        "prediction": {"tool": "order_cake"},
        "evidence": {"call": {"is_doubted": False, "numbers": {"tool": 1.0}}, "values": {"flavour": signs}},
        "right_values": {"flavour": is_right},
        "is_filled": True,
        "is_complete": True,
    }
    return askback.outcome(case, result)


def outcomes():
    random = Random(1)
    shares = [random.uniform(-4, 8) for _ in range(2000)]
    return [outcome(share, random.random() < 1 / (1 + 2.718**-share)) for share in shares]


def test_the_fit_finds_what_tells_right_from_wrong_and_keeps_wrong_runs_rare():
    fitted = calibration.fit(outcomes())
    measured = figures.figures(outcomes(), fitted)
    assert 0.8 < fitted.value.weights["share"] < 1.2
    assert 0.5 < measured["Wrong runs"] <= 100 * calibration.MOST_WRONG_RUNS
    assert measured["Right runs"] > 35


def test_what_is_in_doubt_never_runs():
    fitted = calibration.fit(outcomes())
    assert [fitted.runs(outcome(8, True, is_doubted)) for is_doubted in (False, True)] == [True, False]


def test_a_request_with_a_cue_is_wrong_to_run_and_no_complete_request():
    conditional = outcome(8, True, must_ask=True)
    assert (conditional.is_right, conditional.is_complete) == (False, False)
