"""Measures readings against marked cases. training/README.md defines the figures."""

from collections.abc import Collection
from itertools import groupby

from .cases import Case, Cue, Field, Kind, Span
from .reading import Reading

Result = tuple[Case, Reading]
# A parser finds the edges of the other kinds of value, so words that overlap the marked ones will do there.
EXACT_KINDS = (Kind.TEXT, Kind.TEXT_LIST, Kind.INTEGER_LIST)


def figures(results: list[Result]) -> dict[str, float]:
    """In percent."""
    stated = [(case, reading, field) for case, reading in results for field in stated_fields(case)]
    dodges = [reading for case, reading in results if case.asked and not case.labels]
    shares = {
        "Tool": share([reading.tool == case.tool for case, reading in results]),
        "Recall": share([is_field_right(*one) for one in stated]),
        "Wholly right": share([is_right(case, reading) for case, reading in results]),
        "Right runs, at 1% wrong runs": right_runs(results, 0.01),
        "Right runs, at 2% wrong runs": right_runs(results, 0.02),
        "Dodges taken as values, at any chance": share([bool(reading.values) for reading in dodges]),
    }
    for cue in Cue:
        # Most denials are simply read as fitting no tool.
        noticed = [cue in reading.cues or reading.tool is None for case, reading in results if cue in cues_of(case)]
        shares[f"Cue noticed: {cue.name.lower().replace('_', ' ')}"] = share(noticed)
    return {name: 100 * value for name, value in shares.items()}


def share(outcomes: list[bool]) -> float:
    return sum(outcomes) / len(outcomes) if outcomes else float("nan")


def cues_of(case: Case) -> set[Cue]:
    return {cue for cue, _ in case.cues or ()}


def stated_fields(case: Case) -> list[Field]:
    return [field for field in (case.tool.fields if case.tool else ()) if field.name in case.labels]


def is_field_right(case: Case, reading: Reading, field: Field) -> bool:
    label, found = case.labels[field.name], reading.values.get(field.name)
    if reading.tool != case.tool or found is None:
        return False
    if not isinstance(found, Span):
        return found == label.values[0]
    marked = Span(label.spans[0].start, label.spans[-1].end)
    if field.kind in EXACT_KINDS:
        return case.message[found.start : found.end] == case.message[marked.start : marked.end]
    return found.start < marked.end and marked.start < found.end


def is_right(case: Case, reading: Reading) -> bool:
    has_same_fields = reading.tool == case.tool and reading.values.keys() == case.labels.keys()
    return has_same_fields and all(is_field_right(case, reading, field) for field in stated_fields(case))


def is_complete(case: Case, fields: tuple[Field, ...], given: Collection[str]) -> bool:
    if case.is_reply:
        return bool(given) and all(name in given for name in case.asked)
    return all(field.name in given for field in fields if field.is_required)


def would_run(case: Case, reading: Reading) -> bool:
    return reading.tool is not None and not reading.cues and is_complete(case, reading.tool.fields, reading.values)


def should_run(case: Case) -> bool:
    return case.tool is not None and not case.cues and is_complete(case, case.tool.fields, case.labels)


def right_runs(results: list[Result], most_wrong: float) -> float:
    """The share of complete requests that run rightly, at the lowest cut-off that keeps wrong runs to `most_wrong`."""
    runs = [(one.chance, should_run(case) and is_right(case, one)) for case, one in results if would_run(case, one)]
    right = wrong = 0
    for _, equally_sure in groupby(sorted(runs, reverse=True), key=lambda run: run[0]):
        verdicts = [is_good for _, is_good in equally_sure]
        wrong += verdicts.count(False)
        if wrong > most_wrong * len(results):
            break
        right += verdicts.count(True)
    return right / max(sum(should_run(case) for case, _ in results), 1)
