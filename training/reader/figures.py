"""Measures what askback makes of some cases. docs/extraction.md defines the figures."""

from collections.abc import Sequence

from .askback import Outcome
from .calibration import Calibration


def figures(outcomes: list[Outcome], calibration: Calibration) -> dict[str, float]:
    """In percent."""
    runs = [calibration.runs(outcome) for outcome in outcomes]
    complete = [ran and one.is_right for one, ran in zip(outcomes, runs, strict=True) if one.is_complete]
    found = [one.right_values.get(name, False) for one in outcomes for name in one.case["values"]]
    dodges = [one for one in outcomes if one.case["asked"] and not one.case["values"]]
    shares = {
        "Wrong runs": share([ran and not one.is_right for one, ran in zip(outcomes, runs, strict=True)]),
        "Right runs": share(complete),
        "Recall": share(found),
        "Tool": share([one.has_right_tool for one in outcomes]),
        "Dodges taken as values": share([calibration.is_sure_of_a_value(one) for one in dodges]),
    }
    return {name: 100 * value for name, value in shares.items()}


def share(truths: Sequence[bool]) -> float:
    return sum(truths) / len(truths) if truths else float("nan")
