"""The repository's cases, split by domain into those to train on and those to measure with."""

import zlib
from pathlib import Path
from typing import NamedTuple

from . import json_cases, marked
from .cases import Case

FOLDER = Path(__file__).resolve().parents[2] / "eval"
# One domain in this many is left out.
LEFT_OUT_EVERY = 12
# These are the subjects of held-out.jsonl, or close to them. To train on them would flatter its score.
HELD_OUT_SUBJECTS = frozenset(
    {
        "book_publishing",
        "charity",
        "charity_donations",
        "dairy_herd",
        "farm",
        "fleet",
        "gym",
        "insurance",
        "legal",
        "library",
        "restaurant_tables",
        "telecom",
        "utilities",
        "utility_billing",
    }
)


class Corpus(NamedTuple):
    training: list[Case]
    # Only marked cases, since a reading is measured by the words that it points at.
    left_out: list[Case]


def load() -> Corpus:
    marked_cases = [case for path in sorted(FOLDER.glob("marked/*.txt")) for case in marked.read(path)]
    other_cases = [case for path in sorted(FOLDER.glob("tuning*.jsonl")) for case in json_cases.read(path)]
    training = [case for case in marked_cases + other_cases if not is_left_out(case.domain)]
    return Corpus(training, [case for case in marked_cases if is_left_out(case.domain)])


def is_left_out(domain: str) -> bool:
    """It goes by the name alone, so adding cases never moves a domain from one side to the other."""
    return domain in HELD_OUT_SUBJECTS or zlib.crc32(domain.encode()) % LEFT_OUT_EVERY == 0
